"""Where the games of a batch are evaluated: in this process, or on a Dask cluster."""

from __future__ import annotations

import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from fourfall.analysis.evaluator import Evaluator, GameValues, Task
from fourfall.game import Game
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client

# The values of some games, and the seconds that they took.
Timed = tuple[list[GameValues], float]


class Workers(Protocol):
    def capacity(self) -> int:
        """How many groups of games may be under way at once."""

    def start(self, games: list[Game]) -> Callable[[], Timed]:
        """Returns a function that waits for the answer."""


def _timed(evaluator: Evaluator, games: list[Game]) -> Timed:
    started = time.monotonic()
    return evaluator.values(games), time.monotonic() - started


class LocalWorkers:
    """The solver's own threads share each group."""

    def __init__(self, solver: Solver, task: Task) -> None:
        self._evaluator = Evaluator(solver, task)

    def capacity(self) -> int:
        return 1

    def start(self, games: list[Game]) -> Callable[[], Timed]:
        return functools.partial(_timed, self._evaluator, games)


_Settings = tuple[tuple[str, Any], ...]


@functools.lru_cache(maxsize=1)
def _process_evaluator(settings: _Settings, task: Task) -> Evaluator:
    """The threads of a worker share a table, and keep it between groups."""
    return Evaluator(Solver(**dict(settings)), task)


def _evaluate_on_worker(settings: _Settings, task: Task, games: list[Game]) -> Timed:
    # Under a node limit the table is cleared for each game, so it cannot be shared.
    make = _process_evaluator.__wrapped__ if task.limits_nodes else _process_evaluator
    return _timed(make(settings, task), games)


class ClusterWorkers:
    """Each group is a task for one thread. The scheduler runs those of a lost worker again."""

    def __init__(self, client: Client, solver: Solver, task: Task) -> None:
        self._client = client
        self._settings = tuple({**solver.__getstate__(), "threads": 1}.items())
        self._task = task

    def capacity(self) -> int:
        # More than one a thread, so that none idles while the oldest group is awaited.
        with self._failures_named():
            return 4 * max(1, sum(self._client.nthreads().values()))

    def start(self, games: list[Game]) -> Callable[[], Timed]:
        # Bound beforehand, so that Dask does not look through the arguments for its own objects.
        work = functools.partial(_evaluate_on_worker, self._settings, self._task, games)
        with self._failures_named():
            future = self._client.submit(work, pure=False)

        def wait() -> Timed:
            with self._failures_named():
                answer: Timed = future.result()
            return answer

        return wait

    @contextlib.contextmanager
    def _failures_named(self) -> Iterator[None]:
        """How a lost scheduler shows depends on what the client was doing at that moment."""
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
