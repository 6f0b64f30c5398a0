"""The workers of a Dask cluster. Each group of games is a Dask task for one thread."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fourfall.analysis.evaluator import Evaluator, StoppedError
from fourfall.analysis.task import Job, Task
from fourfall.analysis.workers import Timed, timed
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client, Future

_SECONDS_BETWEEN_CHECKS = 0.1

_Settings = tuple[tuple[str, Any], ...]


@functools.cache
def source_digest() -> str:
    """A digest of the package's Python source, which tells builds of one version number apart."""
    files = Path(__file__).parents[1].rglob("*.py")
    texts = sorted(file.read_text(encoding="utf-8") for file in files)
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:8]


def _portable_calls() -> tuple[Callable[[], str], Callable[[str, bytes], Any]]:
    """Two functions for a worker: one names its Fourfall, and one works only if that is ours.

    They are nested so that Dask sends their code instead of their names, and they use nothing of
    this package directly. So they also run on a worker that has another Fourfall, or none.
    """
    this_module = __name__

    def installed() -> str:
        name = "no Fourfall"
        with contextlib.suppress(ImportError):
            name = f"Fourfall {importlib.import_module('fourfall').__version__}"
            name += f" (source {importlib.import_module(this_module).source_digest()})"
        return name

    def checked(expected: str, pickled_work: bytes) -> Any:
        if installed() != expected:
            return {importlib.import_module("distributed").get_worker().address: installed()}
        return pickle.loads(pickled_work)()

    return installed, checked


@functools.lru_cache(maxsize=1)
def _run_solver(run: str, settings: _Settings, task: Task) -> tuple[Solver, Evaluator]:
    """The solver that a worker's threads share, and keep between the groups of one run.

    Each run has its own, so that stopping one run does not stop another.
    """
    solver = Solver(**dict(settings))
    return solver, Evaluator(solver, task)


@contextlib.contextmanager
def _stopping_if_cancelled(solver: Solver) -> Iterator[None]:
    """Stop the solver once nobody waits for this task, as after Ctrl-C or a kill of the client.

    Dask cannot interrupt a running task. It only marks it, so a thread watches for the mark.
    """
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    done = threading.Event()

    def watch() -> None:
        while not done.wait(_SECONDS_BETWEEN_CHECKS):
            if task.state == "cancelled":
                solver.stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _evaluate_on_worker(run: str, settings: _Settings, task: Task, jobs: list[Job]) -> Timed | None:
    """Evaluate a group, or return None if it was cancelled."""
    # Under a node limit the table is cleared for each game, so it cannot be shared.
    make = _run_solver.__wrapped__ if task.limits_nodes else _run_solver
    solver, evaluator = make(run, settings, task)
    with contextlib.suppress(StoppedError), _stopping_if_cancelled(solver):
        return timed(evaluator, jobs)
    return None


class ClusterWorkers:
    """A cluster's threads. The scheduler gives the groups of a lost worker to another."""

    def __init__(self, client: Client, solver: Solver, task: Task) -> None:
        self._client = client
        settings = tuple({**solver.settings(), "threads": 1}.items())
        self._evaluate = functools.partial(_evaluate_on_worker, uuid.uuid4().hex, settings, task)
        self._under_way: set[Future] = set()
        installed, self._checked = _portable_calls()
        self._ours = installed()
        with self._failures_named():
            versions = client.run(installed)
        self._refuse_other_versions(versions)

    def capacity(self) -> int:
        # More than one a thread, so that none idles while the oldest group is awaited.
        with self._failures_named():
            return 4 * max(1, sum(self._client.nthreads().values()))

    def start(self, jobs: list[Job]) -> Callable[[], Timed]:
        # Each task checks the version again, since a worker may join at any time.
        work = pickle.dumps(functools.partial(self._evaluate, jobs))
        with self._failures_named():
            future = self._client.submit(self._checked, self._ours, work, pure=False)
        self._under_way.add(future)
        return functools.partial(self._wait, future)

    def close(self) -> None:
        # Letting go of a task cancels it, and needs no answer from a scheduler that may be gone.
        while self._under_way:
            self._under_way.pop().release()

    def _wait(self, future: Future) -> Timed:
        with self._failures_named():
            answer = future.result()
        self._under_way.remove(future)
        if isinstance(answer, dict):
            self._refuse_other_versions(answer)
        if answer is None:
            raise ConnectionError("the Dask cluster failed: it cancelled a search")
        decisions, seconds = answer
        return decisions, seconds

    def _refuse_other_versions(self, by_address: dict[str, str]) -> None:
        for address, theirs in sorted(by_address.items()):
            if theirs != self._ours:
                raise ConnectionError(
                    f"the Dask worker at {address} has {theirs}, but this is {self._ours}; "
                    "install the same on every machine"
                )

    @contextlib.contextmanager
    def _failures_named(self) -> Iterator[None]:
        """Turn the many ways in which a lost scheduler shows into one ConnectionError."""
        from distributed import KilledWorker
        from distributed.client import FutureCancelledError

        try:
            yield
        except FutureCancelledError as error:
            raise ConnectionError(f"the Dask cluster failed: {error.reason}") from None
        except Exception as error:
            if isinstance(error, KilledWorker | OSError) or self._client.status != "running":
                raise ConnectionError(f"the Dask cluster failed: {error}") from None
            raise
