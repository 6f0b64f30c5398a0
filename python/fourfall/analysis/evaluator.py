"""Finds the values of the moves at each decision of some games. All the search starts here."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from fourfall import core
from fourfall.analysis.decision import Decision, Saved
from fourfall.analysis.inference import share_proofs
from fourfall.analysis.task import Job, Task
from fourfall.evaluation import Limit
from fourfall.solver import Solver
from fourfall.variant import Variant

_MOST_REMEMBERED = 30_000  # positions
# A position may hold its game's history, so those that wait together hold at most so many moves.
_MOST_HISTORY = 100_000

# A position, and the action that was played there if only that and the best are asked for.
_Question = tuple[core.Position, int | None]


class StoppedError(Exception):
    """The solver was told to stop, so some positions may not have been searched at all."""


def _walk_back(job: Job) -> Iterator[tuple[Decision, core.Position | None]]:
    """Each decision from the last to the first, with its position unless it is not to be judged."""
    game = job.game.native.copy()
    actions, turns = game.actions(), game.turns()
    empty_at_start = game.cells().count(0) + len(actions) if job.game.variant.has_score else None
    for ply in reversed(range(len(actions))):
        if not turns[ply]:
            continue
        game.rewind(ply)
        empty_cells = None if empty_at_start is None else empty_at_start - ply
        decision = Decision(ply + 1, turns[ply], actions[ply], empty_cells)
        yield decision, game.search_position() if ply >= job.skip else None


class Evaluator:
    """Runs one task on one solver, and remembers the answers for positions that come up again."""

    def __init__(self, solver: Solver, task: Task) -> None:
        self._solver = solver
        self._task = task
        self._stops = solver.stops
        self._remembered: dict[tuple[Variant, _Question], list[core.Answer]] = {}

    def evaluate(self, jobs: Sequence[Job]) -> list[list[Decision]]:
        """The decisions of each game. Raises StoppedError if the solver is stopped."""
        if not self._task.limits_nodes:
            by_variant = itertools.groupby(jobs, lambda job: job.game.variant)
            return [each for _, group in by_variant for each in self._together(list(group))]
        # Within a node limit, what is proven depends on what the table holds. So that a game's
        # rows do not depend on the others, nothing is shared.
        found = []
        for job in jobs:
            self._solver.clear()
            self._remembered.clear()
            found += self._together([job])
        return found

    def restore(self, job: Job, saved: Saved) -> list[Decision]:
        """The decisions of a game from the answers that an earlier run saved.

        Answers that were found without regard to history are searched again where that matters.
        """
        decisions, remaining = [], list(saved.answers)
        outdated = not saved.knew_history and not job.game.variant.is_quatro
        for decision, position in _walk_back(job):
            if position is not None:
                if position.has_history and outdated:
                    return self.evaluate([job])[0]
                decision.answers = remaining.pop()
            decisions.append(decision)
        return self._concluded(job, decisions[::-1])

    def _together(self, jobs: list[Job]) -> list[list[Decision]]:
        """Evaluate games of one variant side by side."""
        variant = jobs[0].game.variant
        # Only a search without a limit can spare itself the values of the other moves.
        unlimited = self._task.limit_for(variant) == Limit()
        focused = variant.has_score and unlimited and not self._task.every_move
        games: list[list[Decision]] = [[] for _ in jobs]
        waiting: dict[_Question, list[Decision]] = {}
        history = 0
        for job, decisions in zip(jobs, games, strict=True):
            for decision, position in _walk_back(job):
                decisions.append(decision)
                if position is None:
                    continue
                question = position, decision.action if focused else None
                if known := self._remembered.get((variant, question)):
                    decision.answers = known
                    continue
                waiting.setdefault(question, []).append(decision)
                history += decision.ply
                if history > _MOST_HISTORY:
                    self._answer(variant, waiting)
                    waiting, history = {}, 0
        self._answer(variant, waiting)
        return [self._concluded(job, each[::-1]) for job, each in zip(jobs, games, strict=True)]

    def _answer(self, variant: Variant, waiting: dict[_Question, list[Decision]]) -> None:
        """Search each position once, and give its answers to the decisions that wait for them."""
        # Latest first, because what is proven late in a game speeds up what comes before.
        ordered = sorted(waiting.items(), key=lambda item: -item[1][0].ply)
        self._check_not_stopped()
        found = self._solver.compare_moves(
            variant,
            [position for (position, _), _ in ordered],
            self._task.limit_for(variant),
            self._task.weak,
            [played for (_, played), _ in ordered if played is not None],
        )
        self._check_not_stopped()
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered.clear()
        for (question, decisions), answers in zip(ordered, found, strict=True):
            for decision in decisions:
                decision.answers = answers
            if not question[0].has_history:  # else it is large, and belongs to this game alone
                self._remembered[variant, question] = answers

    def _concluded(self, job: Job, decisions: list[Decision]) -> list[Decision]:
        """Turn the answers for a game's decisions into values that agree with each other."""
        judged = [decision for decision in decisions if decision.answers]
        settled = [decision.read_answers() for decision in judged]
        if not all(settled):
            share_proofs(job.game, judged, self._task.weak)
        return decisions

    def _check_not_stopped(self) -> None:
        if self._stops != self._solver.stops:
            raise StoppedError
