"""Finds the values of the moves at each decision of some games. All the search starts here."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence

from fourfall import core
from fourfall.analysis.decision import Decision, Saved
from fourfall.analysis.inference import share_proofs
from fourfall.analysis.judge import is_in_doubt, label_of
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
# Some decisions of one game, latest first, each with its position.
_Walk = Iterable[tuple[Decision, core.Position]]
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


def _first_walk(job: Job, decisions: list[Decision]) -> _Walk:
    """The decisions that are to be judged. It leaves all of the game's in `decisions`, in order."""
    for decision, position in _walk_back(job):
        decisions.append(decision)
        if position is not None:
            yield decision, position
    decisions.reverse()


def _second_walk(job: Job, by_ply: dict[int, Decision]) -> _Walk:
    for twin, position in _walk_back(job) if by_ply else ():
        if position is not None and twin.ply in by_ply:
            yield by_ply[twin.ply], position


class Evaluator:
    """Runs one task on one solver, and remembers the answers for positions that come up again."""

    def __init__(self, solver: Solver, task: Task) -> None:
        self._solver = solver
        self._task = task
        self._stops = solver.stops
        self._remembered: dict[tuple[Variant, _Question, bool], list[core.Answer]] = {}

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
        games: list[list[Decision]] = [[] for _ in jobs]
        self._search(variant, map(_first_walk, jobs, games), self._limit_for(jobs), again=False)
        if self._task.looks_twice(variant):
            doubts = list(map(self._doubts, jobs, games))
            if count := sum(map(len, doubts)):
                limit = self._task.limit_of_second_look(count / len(jobs))
                self._search(variant, map(_second_walk, jobs, doubts), limit, again=True)
        for job, decisions in zip(jobs, games, strict=True):
            self._judge(job, decisions)
        self._add_lines(jobs, games)
        return games

    def _limit_for(self, jobs: list[Job]) -> Limit:
        length = sum(job.game.ply for job in jobs) / len(jobs)
        return self._task.limit_for(jobs[0].game.variant, max(length, 1))

    def _search(self, variant: Variant, walks: Iterable[_Walk], limit: Limit, again: bool) -> None:
        """Give the decisions their answers. A first look's are no answer to a second."""
        # Only a search without a limit can spare itself the values of the other moves.
        focused = variant.has_score and limit == Limit() and not self._task.every_move
        waiting: dict[_Question, _Waiting] = {}
        history, side_by_side = 0, 1 + _GAMES_A_THREAD * (self._solver.threads - 1)
        for number, walk in enumerate(walks):
            for decision, position in walk:
                question = position, decision.action if focused else None
                if known := self._remembered.get((variant, question, again)):
                    decision.answers = known
                    continue
                # Latest first, because what is proven late in a game speeds up what comes before.
                place = number // side_by_side, -decision.ply
                waiting.setdefault(question, (place, []))[1].append(decision)
                history += decision.ply
                if history > MOST_HISTORY:
                    self._answer(variant, waiting, limit, again)
                    waiting, history = {}, 0
        self._answer(variant, waiting, limit, again)

    def _answer(
        self, variant: Variant, waiting: dict[_Question, _Waiting], limit: Limit, again: bool
    ) -> None:
        """Search each position once, and give its answers to the decisions that wait for them."""
        ordered = sorted(waiting.items(), key=lambda item: item[1][0])
        self._check_not_stopped()
        found = self._solver.compare_moves(
            variant,
            [position for (position, _), _ in ordered],
            limit,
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
                self._remembered[variant, question, again] = answers

    def _read_answers(self, job: Job, decisions: list[Decision]) -> list[Decision]:
        """Turn a game's answers into values that agree, and return the decisions that have some."""
        judged = [decision for decision in decisions if decision.answers]
        settled = [decision.read_answers() for decision in judged]
        if not all(settled):
            share_proofs(job.game, judged, self._task.weak)
        return judged

    def _doubts(self, job: Job, decisions: list[Decision]) -> dict[int, Decision]:
        """The decisions that deserve a second look, by ply.

        A played move takes its value from the next decision, so that one is looked at too.
        """
        judged, doubts = self._read_answers(job, decisions), {}
        for decision, following in itertools.zip_longest(judged, judged[1:]):
            if decision.before is not None and is_in_doubt(decision, decision.before):
                doubts[decision.ply] = decision
                linked = following and decision.leads_to(following, hidden_tiles=False)
                if linked and decision.after.result is None:
                    doubts[following.ply] = following
        return doubts

    def _judge(self, job: Job, decisions: list[Decision]) -> None:
        """Give a game's decisions their values, labels and themes."""
        judged = self._read_answers(job, decisions)
        hidden_tiles = job.game.variant.is_quatro
        for decision in judged:
            if (before := decision.before) is not None:
                decision.label, decision.exact = label_of(decision, before)
                decision.theme = decision.theme or theme_of(decision, before, hidden_tiles)

    def _add_lines(self, jobs: list[Job], games: list[list[Decision]]) -> None:
        played, limit = [job.game for job in jobs], self._limit_for(jobs)
        add_lines(played, games, self._solver, self._task, limit, self._check_not_stopped)

    def _check_not_stopped(self) -> None:
        if self._stops != self._solver.stops:
            raise StoppedError
