"""Where the games of a batch are evaluated, and the workers of this process."""

from __future__ import annotations

import functools
import time
from collections.abc import Callable
from typing import Protocol

from fourfall.analysis.decision import Decision
from fourfall.analysis.evaluator import Evaluator
from fourfall.analysis.task import Job, Task
from fourfall.solver import Solver

# The decisions of some games, and the seconds that they took.
Timed = tuple[list[list[Decision]], float]


class Workers(Protocol):
    """Whatever evaluates groups of games: this process's threads, or a cluster."""

    def capacity(self) -> int:
        """How many groups may be under way at once."""

    def start(self, jobs: list[Job]) -> Callable[[], Timed]:
        """Begin on a group, and return a function that waits for the answer."""

    def close(self) -> None:
        """Give up the groups that are still under way."""


def timed(evaluator: Evaluator, jobs: list[Job]) -> Timed:
    """Evaluate a group, and measure how long that takes."""
    started = time.monotonic()
    return evaluator.evaluate(jobs), time.monotonic() - started


class LocalWorkers:
    """The solver's own threads, which share each group. They work only while it is awaited."""

    def __init__(self, solver: Solver, task: Task) -> None:
        self._evaluator = Evaluator(solver, task)

    def capacity(self) -> int:
        return 1

    def start(self, jobs: list[Job]) -> Callable[[], Timed]:
        return functools.partial(timed, self._evaluator, jobs)

    def close(self) -> None:
        """Nothing runs in the background."""
