"""Finds the values of the moves at each decision of some games. All the search starts here."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

from fourfall import core
from fourfall.analysis.decision import Decision, Saved
from fourfall.analysis.inference import share_proofs
from fourfall.analysis.judge import label_of
from fourfall.analysis.lines import add_lines
from fourfall.analysis.task import MOST_HISTORY, Job, Task
from fourfall.analysis.themes import note_tactics, theme_of
from fourfall.evaluation import Limit
from fourfall.solver import Solver
from fourfall.variant import Variant

_MOST_REMEMBERED = 30_000  # positions

# Few games are searched side by side, so that the processor's caches still hold a game's proofs at
# its next position. Each thread after the first adds so many, so that two seldom meet in one game.
_GAMES_A_THREAD = 4

# A position, and the action that was played there if only that and the best are asked for.
_Question = tuple[core.Position, int | None]
# A question's place in the order of search, and the decisions that ask it.
_Waiting = tuple[tuple[int, int], list[Decision]]


class StoppedError(Exception):
    """The solver was told to stop, so some positions may not have been searched at all."""


def _walk_back(job: Job) -> Iterator[tuple[Decision, core.Position | None]]:
    """Each decision from the last to the first, with its position unless it is not to be judged."""
    variant, game = job.game.variant, job.game.native.copy()
    actions, turns = game.actions(), game.turns()
    hidden_tiles, unseen = variant.is_quatro, job.game.hidden_players
    empty_at_start = game.cells().count(0) + len(actions) if variant.has_score else None
    for ply in reversed(range(len(actions))):
        if not (player := turns[ply]):
            continue
        game.rewind(ply)
        text = game.view(player).position if hidden_tiles else game.position
        empty_cells = None if empty_at_start is None else empty_at_start - ply
        decision = Decision(ply + 1, player, actions[ply], text, empty_cells)
        if ply < job.skip or player in unseen:
            yield decision, None
            continue
        if not hidden_tiles:
            note_tactics(decision, game)
        yield decision, game.search_position()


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
        """The decisions of a game from what an earlier run saved.

        The oldest format lacks the lines, and ignored repetition, so those are searched for now.
        """
        decisions, remaining = [], list(saved.answers)
        for decision, position in _walk_back(job):
            if position is not None:
                if position.has_history and saved.lines is None:
                    return self.evaluate([job])[0]
                decision.answers = remaining.pop()
            decisions.append(decision)
        decisions.reverse()
        self._judge(job, decisions)
        if saved.lines is None:
            self._add_lines([job], [decisions])
        else:
            for decision in decisions:
                decision.refutation, decision.best_line = saved.lines.get(decision.ply, ([], []))
        return decisions

    def _together(self, jobs: list[Job]) -> list[list[Decision]]:
        """Evaluate games of one variant side by side."""
        variant = jobs[0].game.variant
        # Only a search without a limit can spare itself the values of the other moves.
        unlimited = self._task.limit_for(variant) == Limit()
        focused = variant.has_score and unlimited and not self._task.every_move
        games: list[list[Decision]] = [[] for _ in jobs]
        waiting: dict[_Question, _Waiting] = {}
        history, side_by_side = 0, 1 + _GAMES_A_THREAD * (self._solver.threads - 1)
        for number, (job, decisions) in enumerate(zip(jobs, games, strict=True)):
            for decision, position in _walk_back(job):
                decisions.append(decision)
                if position is None:
                    continue
                question = position, decision.action if focused else None
                if known := self._remembered.get((variant, question)):
                    decision.answers = known
                    continue
                # Latest first, because what is proven late in a game speeds up what comes before.
                place = number // side_by_side, -decision.ply
                waiting.setdefault(question, (place, []))[1].append(decision)
                history += decision.ply
                if history > MOST_HISTORY:
                    self._answer(variant, waiting)
                    waiting, history = {}, 0
        self._answer(variant, waiting)
        for job, decisions in zip(jobs, games, strict=True):
            decisions.reverse()
            self._judge(job, decisions)
        self._add_lines(jobs, games)
        return games

    def _answer(self, variant: Variant, waiting: dict[_Question, _Waiting]) -> None:
        """Search each position once, and give its answers to the decisions that wait for them."""
        ordered = sorted(waiting.items(), key=lambda item: item[1][0])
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
        for (question, (_, decisions)), answers in zip(ordered, found, strict=True):
            for decision in decisions:
                decision.answers = answers
            # A position with a history is large, and belongs to its game alone.
            if not (question[0].has_history or variant.is_quatro):
                self._remembered[variant, question] = answers

    def _judge(self, job: Job, decisions: list[Decision]) -> None:
        """Turn a game's answers into values that agree with each other, labels and themes."""
        judged = [decision for decision in decisions if decision.answers]
        settled = [decision.read_answers() for decision in judged]
        if not all(settled):
            share_proofs(job.game, judged, self._task.weak)
        hidden_tiles = job.game.variant.is_quatro
        for decision in judged:
            if (before := decision.before) is not None:
                decision.label, decision.exact = label_of(decision, before)
                decision.theme = decision.theme or theme_of(decision, before, hidden_tiles)

    def _add_lines(self, jobs: list[Job], games: list[list[Decision]]) -> None:
        played = [job.game for job in jobs]
        add_lines(played, games, self._solver, self._task, self._check_not_stopped)

    def _check_not_stopped(self) -> None:
        if self._stops != self._solver.stops:
            raise StoppedError
