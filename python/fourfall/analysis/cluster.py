"""Analysis on a Dask cluster. Each group of games is a task for one thread."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable
from typing import TYPE_CHECKING

from fourfall.analysis.evaluator import Evaluator, StoppedError
from fourfall.analysis.task import Job, Task
from fourfall.analysis.workers import Timed, timed
from fourfall.cluster import Cluster, Run, stopping_if_cancelled
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client


def _evaluate_on_worker(run: Run[Solver], task: Task, jobs: list[Job]) -> Timed | None:
    """Evaluate a group, or return None if it was cancelled."""

    def make(solver: Solver) -> tuple[Solver, Evaluator]:
        return solver, Evaluator(solver, task)

    # Under a node limit the table is cleared for each game, so it cannot be shared.
    solver, evaluator = make(run.new_solver()) if task.limits_nodes else run.shared(make)
    with contextlib.suppress(StoppedError), stopping_if_cancelled(solver):
        return timed(evaluator, jobs)
    return None


class ClusterWorkers(Cluster):
    """A cluster's threads, as the workers of an analysis."""

    def __init__(self, client: Client, solver: Solver, task: Task) -> None:
        super().__init__(client)
        self._evaluate = functools.partial(_evaluate_on_worker, Run.of(Solver, solver), task)

    def start(self, jobs: list[Job]) -> Callable[[], Timed]:
        return functools.partial(self.result, self.submit(functools.partial(self._evaluate, jobs)))
