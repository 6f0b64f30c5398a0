"""Finds the values of the moves at each decision of some games. All the search happens here."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fourfall import core
from fourfall.evaluation import Limit, default_limit
from fourfall.game import Game
from fourfall.solver import Solver
from fourfall.variant import Variant

DEFAULT_SECONDS = 1.0
_MOST_REMEMBERED = 30_000  # positions

# As the core gives them, which is cheap to store and to send to another machine.
MoveValues = list["core.Answer"]
GameValues = list[MoveValues]  # for each judged decision, in order


class StoppedError(Exception):
    """The solver was told to stop, so some positions may not have been searched at all."""


@dataclass(frozen=True)
class Task:
    """What is asked about each game."""

    limit: Limit | None = None  # None leaves it to each variant's default
    skip: int = 0
    weak: bool = False
    every_move: bool = False  # else the best moves and the played one are enough

    def limit_for(self, variant: Variant) -> Limit:
        return self.limit or default_limit(variant, DEFAULT_SECONDS)

    @property
    def limits_nodes(self) -> bool:
        return self.limit is not None and self.limit.nodes is not None


@dataclass(slots=True)
class _Question:
    game: Game
    played: int
    ply: int
    answer: MoveValues | None = None


class Evaluator:
    def __init__(self, solver: Solver, task: Task) -> None:
        self._solver = solver
        self._task = task
        self._stops = solver.native.stops
        self._remembered: dict[object, MoveValues] = {}

    def values(self, games: Sequence[Game]) -> list[GameValues]:
        if not self._task.limits_nodes:
            by_variant = itertools.groupby(games, lambda game: game.variant)
            return [each for _, group in by_variant for each in self._together(list(group))]
        # Within a node limit, what is proven depends on what the table holds. So that a game's
        # rows do not depend on the others, nothing is shared.
        found = []
        for game in games:
            self._solver.clear()
            self._remembered.clear()
            found += self._together([game])
        return found

    def _together(self, games: list[Game]) -> list[GameValues]:
        """The games are of one variant."""
        variant = games[0].variant
        limit = self._task.limit_for(variant)
        # Only a search without a limit can spare itself the values of the other moves.
        focused = variant.has_score and limit == Limit() and not self._task.every_move
        asked: dict[object, _Question] = {}
        by_game = [list(self._questions(game, focused, asked))[::-1] for game in games]

        # Latest first, because what is proven late in a game speeds up what comes before.
        pending = sorted(
            (question for question in asked.values() if question.answer is None),
            key=lambda question: -question.ply,
        )
        self._check_not_stopped()
        answers = self._solver.compare_moves(
            variant,
            [question.game.native.search_position() for question in pending],
            limit,
            self._task.weak,
            [question.played for question in pending] if focused else [],
        )
        self._check_not_stopped()
        for question, answer in zip(pending, answers, strict=True):
            question.answer = answer
        if not variant.is_quatro:
            self._remember(asked)
        return [[question.answer or [] for question in each] for each in by_game]

    def _check_not_stopped(self) -> None:
        if self._stops != self._solver.native.stops:
            raise StoppedError

    def _questions(
        self, played: Game, focused: bool, asked: dict[object, _Question]
    ) -> Iterator[_Question]:
        """From the last decision to the first. Equal ones are the same object, kept in `asked`."""
        variant, game = played.variant, played.copy()
        actions = game.native.actions()
        for ply in range(len(actions) - 1, self._task.skip - 1, -1):
            game.native.rewind(ply)
            if not game.turn:
                continue
            if variant.is_quatro:  # what a player knows depends on the moves before
                key: object = object()
                asked[key] = _Question(game.copy(), actions[ply], ply)
            else:
                position = game.position
                key = (variant, position, actions[ply] if focused else None)
                if key not in asked:
                    start = Game.for_replay(variant, position)
                    asked[key] = _Question(start, actions[ply], ply, self._remembered.get(key))
            yield asked[key]

    def _remember(self, asked: dict[object, _Question]) -> None:
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        for key, question in itertools.islice(asked.items(), _MOST_REMEMBERED):
            self._remembered[key] = question.answer or []
