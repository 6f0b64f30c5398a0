"""Where the games of a batch are evaluated, and the workers of this process."""

from __future__ import annotations

import functools
import queue
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from fourfall.analysis.decision import Decision
from fourfall.analysis.evaluator import Evaluator, StoppedError
from fourfall.analysis.task import Job, Task
from fourfall.evaluation import Limit
from fourfall.solver import Solver

# The decisions of some games, and the seconds that they took.
Timed = tuple[list[list[Decision]], float]

_GAMES_A_SHARE = 12  # what one thread takes at a time
_MEGABYTES_A_THREAD = 8  # a larger table makes the searches just past the book no quicker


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


class _SeparateSolvers:
    """Workers that are threads of this process, each with games and a small solver of its own.

    They stand in for `solver`, and a stop of that one ends their work too.
    """

    def __init__(self, solver: Solver, task: Task) -> None:
        self._replaced, self._stops = solver, solver.stops
        memory = min(_MEGABYTES_A_THREAD, solver.memory_mb / solver.threads)
        self._solvers = [Solver(1, memory) for _ in range(solver.threads)]
        self._idle: queue.LifoQueue[Evaluator] = queue.LifoQueue()
        for each in self._solvers:
            self._idle.put(Evaluator(each, task))
        self._threads = ThreadPoolExecutor(solver.threads, "analysis")

    def capacity(self) -> int:
        return 2  # so that they have work while the answers of one group are written

    def start(self, jobs: list[Job]) -> Callable[[], Timed]:
        shares = [
            self._threads.submit(self._evaluate, jobs[first : first + _GAMES_A_SHARE])
            for first in range(0, len(jobs), _GAMES_A_SHARE)
        ]

        def wait() -> Timed:
            found = [share.result() for share in shares]
            seconds = sum(seconds for _, seconds in found) / len(self._solvers)
            return [game for games, _ in found for game in games], seconds

        return wait

    def _evaluate(self, jobs: list[Job]) -> Timed:
        if self._replaced.stops != self._stops:
            raise StoppedError
        evaluator = self._idle.get()
        try:
            return timed(evaluator, jobs)
        finally:
            self._idle.put(evaluator)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for solver in self._solvers:
            solver.stop()


class LocalWorkers:
    """The threads of this process.

    Usually they are the solver's own, which share each group, and work only while it is awaited.
    But the book makes every search of classic 7x6 so brief that sharing costs more than it saves,
    so a long run of such games goes to separate solvers.
    """

    def __init__(self, solver: Solver, task: Task) -> None:
        self._solver, self._task = solver, task
        self._evaluator = Evaluator(solver, task)
        self._stops = solver.stops
        self._separate: _SeparateSolvers | None = None
        has_book = solver.settings()["book"] is True
        self._may_separate = has_book and solver.threads > 1 and task.limit in (None, Limit())

    def capacity(self) -> int:
        return self._separate.capacity() if self._separate and self._may_separate else 1

    def start(self, jobs: list[Job]) -> Callable[[], Timed]:
        # It ends for good, so that no search under a time limit has to share the cores.
        self._may_separate &= all(str(job.game.variant) == "classic" for job in jobs)
        self._may_separate &= self._solver.stops == self._stops
        if self._may_separate and (self._separate or len(jobs) > _GAMES_A_SHARE):
            self._separate = self._separate or _SeparateSolvers(self._solver, self._task)
            return self._separate.start(jobs)
        return functools.partial(timed, self._evaluator, jobs)

    def close(self) -> None:
        if self._separate:
            self._separate.close()
