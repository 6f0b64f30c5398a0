"""Finds the lines that explain an error: its refutation, and the best line in its place.

A line follows the game's own decisions for as long as the players chose best moves, since those
are searched already. From there, all the lines of a group are searched together, a move at a time.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from fourfall import core
from fourfall.analysis.decision import Decision
from fourfall.analysis.row import ERRORS
from fourfall.analysis.task import MOST_HISTORY, Task
from fourfall.analysis.value import Value
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.solver import Solver

NEAR_END = 12  # a line goes to the end of the game if that is proven and at most so many moves away
FIRST_MOVES = 3  # of any other line

# An end that is proven may have to be proven again, from a table that has lost part of the proof.
_EFFORT_FOR_AN_END = 20


@dataclass(slots=True)
class _Line:
    """A line that is being found. Its `actions` are those of the decision that it explains."""

    actions: list[int]
    length: int  # at most
    kept: int  # if it does not reach the end of the game
    must_end: bool  # whether the end is proven to come after `length` moves

    def may_grow(self, game: Game) -> bool:
        """Whether there is room for a move, given the game at the line's end."""
        return len(self.actions) < self.length and game.native.outcome is None


def _planned(actions: list[int], decision: Decision, value: Value, lead: int) -> _Line:
    """The line after a move of this value. `lead` is 1 if the line starts with the move itself."""
    left = value.distance or (decision.empty_cells if value.result == "draw" else None)
    if left and left - 1 <= NEAR_END:
        return _Line(actions, lead + left - 1, lead + left - 1, must_end=True)
    may_end = value.result == "draw" and not left  # a draw has no distance, so only trying tells
    return _Line(actions, lead + (NEAR_END if may_end else FIRST_MOVES), lead + FIRST_MOVES, False)


def _next_action(line: _Line, decision: Decision) -> int | None:
    """A best move that suits the line, the played one if possible. None if none is known."""
    best = decision.best
    if line.must_end and (before := decision.before):  # then looking best is not enough
        best = [action for action in best if decision.moves[action].low == before.high]
    return decision.action if decision.action in best else next(iter(best), None)


def _follow(line: _Line, decisions: list[Decision], index: int, hidden_tiles: bool) -> bool:
    """Extend a line along the game, from decisions[index]. Say whether `_search` must finish it."""
    proven = True
    while len(line.actions) < line.length and index < len(decisions):
        decision = decisions[index]
        if (action := _next_action(line, decision)) is None:
            break
        line.actions.append(action)
        proven = decision.moves[action].result is not None
        index += 1
        stays = action == decision.action and index < len(decisions)
        if not (stays and decision.leads_to(decisions[index], hidden_tiles)):
            swaps = (each.follow_up for each in decision.answers if each.action == action)
            line.actions += (swap for swap in swaps if swap is not None)
            break
    if hidden_tiles:
        return False
    return len(line.actions) > line.kept or (proven and len(line.actions) < line.length)


def _open_lines(game: Game, decisions: list[Decision], task: Task) -> Iterator[tuple[_Line, Game]]:
    """Start each line of a game, and give those that need a search, each with a game at its end."""
    hidden_tiles = game.variant.is_quatro
    judged = [decision for decision in decisions if decision.answers]

    def after(ply: int, line: _Line) -> tuple[_Line, Game]:
        twin = game.copy()
        twin.native.rewind(ply)
        for action in line.actions:
            twin.native.play_action(action)
        return line, twin

    for index, decision in enumerate(judged):
        if task.refutations and decision.label in ERRORS:
            line = _planned(decision.refutation, decision, decision.after, lead=0)
            linked = index + 1 < len(judged) and decision.leads_to(judged[index + 1], hidden_tiles)
            if _follow(line, judged if linked else [], index + 1, hidden_tiles):
                yield after(decision.ply, line)
        if task.best_lines and decision.needs_explaining and decision.before:
            line = _planned(decision.best_line, decision, decision.before, lead=1)
            if _follow(line, judged, index, hidden_tiles):
                yield after(decision.ply - 1, line)


def _limit_for_an_end(limit: Limit) -> Limit:
    """A limit that is ample for proving again what was proven within `limit`."""
    seconds, nodes = limit.time, limit.nodes
    return Limit(
        None if seconds is None else _EFFORT_FOR_AN_END * seconds + 1,
        None if nodes is None else min(_EFFORT_FOR_AN_END * nodes + 100_000, 2**62),
    )


def _search(
    lines: list[tuple[_Line, Game]],
    solver: Solver,
    limit: Limit,
    weak: bool,
    check: Callable[[], None],
) -> None:
    """Extend lines with best moves. Each stops at its length, or after a move that is unproven."""
    going = lines
    while going := [(line, game) for line, game in going if line.may_grow(game)]:
        sharing: dict[core.Position, list[tuple[_Line, Game]]] = {}
        for line, game in going:
            sharing.setdefault(game.native.search_position(), []).append((line, game))
        answers = solver.solve_many([same[0][1] for same in sharing.values()], limit, weak)
        check()
        going = []
        for same, found in zip(sharing.values(), answers, strict=True):
            for line, game in same:
                if found.best_move is not None:
                    line.actions.append(found.best_move.action)
                    game.native.play_action(found.best_move.action)
                    if found.exact:
                        going.append((line, game))
    for line, game in lines:
        if game.native.outcome is None:
            del line.actions[line.kept :]


def add_lines(
    games: list[Game],
    decisions: list[list[Decision]],
    solver: Solver,
    task: Task,
    limit: Limit,
    check: Callable[[], None],
) -> None:
    """Fill in the lines of some judged games of one variant. `check` follows each search."""
    unfinished = itertools.chain.from_iterable(
        _open_lines(*each, task) for each in zip(games, decisions, strict=True)
    )
    at_once = max(1, MOST_HISTORY // max(game.ply + NEAR_END for game in games))
    while lines := list(itertools.islice(unfinished, at_once)):
        ending = [each for each in lines if each[0].must_end]
        _search(ending, solver, _limit_for_an_end(limit), False, check)
        _search([each for each in lines if not each[0].must_end], solver, limit, task.weak, check)
