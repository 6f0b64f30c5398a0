"""The searches that a page can ask for. Each yields its answers as they come."""

from __future__ import annotations

import dataclasses
import functools
import random
import time
from collections.abc import AsyncIterator
from typing import Any

from fourfall.agents import LEVELS, Engine, level
from fourfall.analysis import Row, analyze
from fourfall.analysis.explanation import explain
from fourfall.errors import NotationError, PositionError
from fourfall.evaluation import Evaluation, Limit, default_limit, merit, position_value
from fourfall.game import Game
from fourfall.render.board import value_of
from fourfall.solver import Solver
from fourfall.variant import Move, Variant
from fourfall.web.message import Message
from fourfall.web.positions import can_be_advised, game_in
from fourfall.web.search_queue import SearchQueue

Answers = AsyncIterator[dict[str, Any]]

OPPONENTS = ("random", *LEVELS)

# The search for values is repeated, each time for longer, up to the last round's time.
_FIRST_ROUND_SECONDS = 0.02
_ROUND_GROWTH = 4
_LAST_ROUND_SECONDS = 20.0
_LAST_QUATRO_ROUND_SECONDS = 2.5  # its estimates have settled by then
_SECONDS_A_REVIEWED_MOVE = 0.3
_SECONDS_A_MOVE_OF_THE_LINE = 0.05
_SECONDS_A_LINE = 0.3  # what a whole best line is expected to take
_SECONDS_A_MOVE_OF_BEST = 1.0


def _better_proven(earlier: Evaluation | None, later: Evaluation) -> Evaluation:
    """Of two values of a move, the later, unless the table has lost what the earlier proved."""
    if earlier is None or later.exact:
        return later
    lost_proof = earlier.exact or (earlier.result is not None and later.result is None)
    return earlier if lost_proof else later


def _values_answer(values: dict[Move, Evaluation]) -> dict[str, Any]:
    top = max(map(merit, values.values()))
    best = [move for move, value in values.items() if merit(value) == top]
    return {
        "values": [value_of(move, value) for move, value in values.items()],
        "value": value_of(best[0], position_value(list(values.values()))),
        "best": [move.token for move in best],
        "line": [move.token for move in values[best[0]].turn_moves],
    }


def _timed_values(game: Game, limit: Limit, solver: Solver) -> tuple[dict[Move, Evaluation], float]:
    started = time.monotonic()
    return solver.score_moves(game, limit), time.monotonic() - started


def _advisable_game(request: Message) -> Game:
    game = game_in(request)
    if not can_be_advised(game):
        raise PositionError("no player with a known hand has a move to choose here")
    return game


def _last_row(game: Game, limit: Limit, solver: Solver) -> Row | None:
    """The judgement of the game's last move, or None if the solver was stopped."""
    rows = list(analyze(game, solver, limit, skip=game.ply - 1))
    return rows[-1] if rows else None


class Jobs:
    """The searches, within the limit that the command was given, if any."""

    def __init__(self, queue: SearchQueue, limit: Limit | None) -> None:
        self._queue = queue
        self._given = limit or Limit()

    def _limit(self, seconds: float) -> Limit:
        """So many seconds, or less if the given limit says so."""
        given = self._given
        return Limit(seconds if given.time is None else min(seconds, given.time), given.nodes)

    def _limit_for(self, variant: Variant, seconds: float) -> Limit:
        """As `_limit`, but by default none for a variant that is always solved quickly."""
        return default_limit(variant, seconds) if self._given == Limit() else self._limit(seconds)

    async def values(self, request: Message) -> Answers:
        """The value of every move, again and again as it deepens, and then the best line."""
        game = _advisable_game(request)
        usual = _LAST_QUATRO_ROUND_SECONDS if game.variant.is_quatro else _LAST_ROUND_SECONDS
        last_round = usual if self._given.time is None else self._given.time
        values: dict[Move, Evaluation] = {}
        seconds = min(_FIRST_ROUND_SECONDS, last_round)
        while True:
            search = functools.partial(_timed_values, game, self._limit(seconds))
            found, spent = await self._queue.run(seconds, search)
            values = {move: _better_proven(values.get(move), found[move]) for move in found}
            answer: dict[str, Any] = _values_answer(values) | {"seconds": seconds}
            yield answer
            # A round that ends well before its time has proven all it can, or met a node limit.
            if seconds == last_round or spent < seconds / 2:
                break
            if all(value.exact for value in values.values()):
                break
            seconds = min(seconds * _ROUND_GROWTH, last_round)
        if not game.variant.is_quatro and position_value(list(values.values())).exact:
            limit = self._limit(_SECONDS_A_MOVE_OF_THE_LINE)
            line = await self._queue.run(_SECONDS_A_LINE, lambda s: s.best_line(game, limit))
            if line and line[0].token in answer["best"]:
                answer["line"] = [move.token for move in line]
        yield answer | {"final": True}

    async def review(self, request: Message) -> Answers:
        """A row for each decision after the first `skip` moves, from the last one back.

        That order lets what is proven late in the game speed up what comes before.
        """
        game = game_in(request)
        limit = self._limit_for(game.variant, _SECONDS_A_REVIEWED_MOVE)
        names = request.items("names", str)
        turns, hidden = game.turns, game.hidden_players
        for ply in range(len(turns), max(0, request.optional("skip", int) or 0), -1):
            if turns[ply - 1] in (0, *hidden):
                continue
            game.rewind(ply)
            judge = functools.partial(_last_row, game.copy(), limit)
            if row := await self._queue.run(_SECONDS_A_REVIEWED_MOVE, judge):
                name = names[row.player - 1] if row.player <= len(names) else None
                sentence = explain(dataclasses.replace(row, player_name=name), game.variant)
                yield {"row": dataclasses.asdict(row) | {"explanation": sentence}}
        yield {"final": True}

    async def reply(self, request: Message) -> Answers:
        """The move of a built-in opponent. A request can name no other."""
        game, name = _advisable_game(request), request.required("level", str)
        if name not in OPPONENTS:
            raise NotationError(f"the levels are {', '.join(OPPONENTS)}")
        limit = self._limit_for(game.variant, _SECONDS_A_MOVE_OF_BEST)

        def choose(solver: Solver) -> Move | str:
            agent = Engine(solver, limit) if name == "best" else level(name, random.getrandbits(64))
            return agent(game.view(game.turn))

        seconds = _SECONDS_A_MOVE_OF_BEST if name == "best" else 0
        yield {"move": str(await self._queue.run(seconds, choose)), "final": True}
