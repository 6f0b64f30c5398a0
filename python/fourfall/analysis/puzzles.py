"""Puzzles from the players' own games: positions whose one winning move was missed."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fourfall.analysis.players import identity_of, name_of
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.task import Task
from fourfall.evaluation import default_limit
from fourfall.game import Game
from fourfall.notation import Note, Record
from fourfall.render.scene import player_name
from fourfall.render.words import counted
from fourfall.solver import Solver
from fourfall.variant import Move, Variant

_DEFAULT_SECONDS = 1.0  # for each position, to prove that no other move wins


class _Miss(NamedTuple):
    """A move that gave up a win of known length. The first four fields put misses in order."""

    again: bool  # whether the player had missed the same win at their move before
    distance: int
    game: int
    ply: int
    variant: Variant
    row: Row


@dataclass(frozen=True)
class Puzzle:
    """A position with exactly one winning move, and the best line from it to the win."""

    start: Game
    solution: list[Move]
    missed: Row  # what was played in the game

    @property
    def question(self) -> str:
        """Such as "x to move and win in 3 moves"."""
        mover = player_name(self.start.variant, self.start.turn)
        return f"{mover} to move and win in {counted(len(self.solution), 'move')}"

    @property
    def origin(self) -> str:
        """Such as "Ann played 4 at move 17 of game 3"."""
        row = self.missed
        name = name_of(row.player_name, row.player)
        return f"{name} played {row.move} at move {row.ply} of game {row.game}"

    def record(self, number: int) -> Record:
        """The puzzle as a record, whose moves are the solution."""
        game = self.start.copy()
        game.play(self.solution)
        tags = {"Event": f"Puzzle {number}", "Position": self.start.position}
        notes = {0: Note(comments=[self.question]), 1: Note([1], [self.origin])}
        return Record.from_game(game, tags, notes)


class PuzzleFinder:
    """Collects the misses of analysed games, and then proves puzzles from them.

    `player` keeps only that player's misses, and `min_distance` only wins of at least that length.
    """

    def __init__(self, player: str | None = None, min_distance: int = 1) -> None:
        self._player = None if player is None else identity_of(player)
        self._min_distance = min_distance
        self._misses: dict[tuple[Variant, int], _Miss] = {}  # one for a position and its mirror

    def add(self, review: Review) -> None:
        """Note the misses of one game."""
        variant = review.game.variant
        if variant.is_quatro:  # with hidden tiles, no move is ever proven not to win
            return
        missed: set[tuple[int, int, int]] = set()  # the ply, the winning action and its distance
        for row, decision in zip(review.rows, review.decisions, strict=True):
            distance = row.distance_before or 0
            if row.result_before != "win" or distance < self._min_distance:
                continue
            winning = [action for action, value in decision.moves.items() if value.result == "win"]
            identity = identity_of(name_of(row.player_name, row.player))
            if len(winning) == 1 and decision.after.high <= 0 and self._player in (None, identity):
                key = Game.for_replay(variant, row.position).key(mirror=True)
                again = (row.ply - 2, winning[0], distance) in missed
                missed.add((row.ply, winning[0], distance))
                miss = _Miss(again, distance, row.game, row.ply, variant, row)
                self._misses.setdefault((variant, key), miss)

    def puzzles(self, solver: Solver, task: Task, count: int) -> list[Puzzle]:
        """Up to `count` puzzles, shortest wins first.

        A win that stood for several turns is much the same puzzle at each, so the later turns are
        taken only if there are too few others.
        """
        found = itertools.islice(self._proven(solver, task), count)
        return sorted(found, key=lambda puzzle: len(puzzle.solution))

    def _proven(self, solver: Solver, task: Task) -> Iterator[Puzzle]:
        """Prove each puzzle as it is asked for.

        A puzzle is a bare position, so it is proven afresh: its game's history may have mattered.
        """
        for miss in sorted(self._misses.values(), key=lambda miss: miss[:4]):
            start = Game(miss.variant, position=miss.row.position)
            limit = task.limit or default_limit(miss.variant, _DEFAULT_SECONDS)
            values = solver.score_moves(start, limit, weak=True)
            may_win = [move for move, value in values.items() if value.upper == "win"]
            if len(may_win) != 1 or values[may_win[0]].result != "win":
                continue
            solution = solver.best_line(start, limit)
            end = start.copy()
            end.play(solution)
            won = end.outcome is not None and end.outcome.winner == start.turn
            if won and len(solution) == miss.distance:
                yield Puzzle(start, solution, miss.row)
