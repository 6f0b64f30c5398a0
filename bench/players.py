"""Opponents for the strength benchmark. Each takes a game and returns the actions to play."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator

import fourfall as ff

Player = Callable[[ff.Game, random.Random], list[int]]

_WIN = 1000
_DEPTH = 4


def at_random(game: ff.Game, rng: random.Random) -> list[int]:
    return [rng.choice(game.legal_actions())]


def engine(nodes: int) -> Player:
    solver = ff.Solver(threads=1, book=False)

    def choose(game: ff.Game, _: random.Random) -> list[int]:
        found = solver.solve(game.view(game.turn), ff.Limit(nodes=nodes))
        return [move.action for move in found.turn_moves]

    return choose


def _kept_lead(game: ff.core.Game) -> int:
    """For the player to move in Pop 10, where four moves rarely reach a win."""
    _, _, kept = game.position.partition("kept=")
    x, o = map(int, kept.split()[0].split(",")) if kept else (0, 0)
    return x - o if game.turn == 1 else o - x


def _search(
    game: ff.core.Game, actions: list[int], depth: int, alpha: int, beta: int, collect: bool
) -> tuple[int, int]:
    """Plain alpha-beta: the best value for the player to move, and the first action to reach it."""
    mover, length, best = game.turn, game.length, (-2 * _WIN, -1)
    for action in actions:
        game.play_action(action)
        sign = 1 if game.turn == mover else -1
        if (ending := game.outcome) is not None:
            value = 0 if ending[0] is None else (_WIN + depth) * (1 if ending[0] == mover else -1)
        elif depth == 1:
            value = sign * _kept_lead(game) if collect else 0
        else:
            window = sorted((sign * max(alpha, best[0]), sign * beta))
            value = (
                sign
                * _search(game, game.legal_actions(), depth - 1, window[0], window[1], collect)[0]
            )
        game.rewind(length)
        if value > best[0]:
            best = value, action
        if value >= beta:
            break
    return best


def look_ahead(game: ff.Game, rng: random.Random) -> list[int]:
    """Sees four moves ahead, and chooses at random among the moves that look equal."""
    actions = game.legal_actions()
    rng.shuffle(actions)
    return [
        _search(
            game.copy().native,
            actions,
            _DEPTH,
            -2 * _WIN,
            2 * _WIN,
            game.variant.target is not None,
        )[1]
    ]


def _whole_turns(game: ff.core.Game) -> Iterator[list[int]]:
    """Each way to play the turn. The game shows its result while it is being yielded."""
    length = game.length
    for action in game.legal_actions():
        game.play_action(action)
        if "pending=swap" in game.position:
            yield from ([action, *rest] for rest in _whole_turns(game))
        else:
            yield [action]
        game.rewind(length)


def careful(game: ff.Game, rng: random.Random) -> list[int]:
    """Takes any win in this turn, or else leaves the others the fewest winning tiles."""
    scratch, mover = game.copy().native, game.turn
    scratch.seed = None
    rated = []
    for turn in _whole_turns(scratch):
        if scratch.outcome is not None and scratch.outcome[0] == mover:
            return turn
        trays, _, hands, *_ = scratch.position.split()
        seen = {
            *trays.replace("/", ",").split(","),
            *hands.removeprefix("hands=").split("/")[mover - 1].split(","),
        }
        passes = game.variant.moves[turn[0]].token == "pass"  # a discard gives a second chance
        rated.append((len(set(ff.core.winning_tiles(scratch)) - seen), passes, rng.random(), turn))
    return min(rated)[-1]


OPPONENTS: dict[str, Player] = {"random": at_random, "look-ahead": look_ahead, "careful": careful}
