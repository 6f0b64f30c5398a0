"""Running this package's work on the workers of a Dask cluster."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import importlib
import pickle
import threading
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from distributed import Client, Future

SECONDS_BETWEEN_CHECKS = 0.1


class RemoteSolver(Protocol):
    """What a cluster needs of `Solver`, which uses this module and so cannot be named here."""

    def settings(self) -> dict[str, Any]: ...
    def stop(self) -> None: ...


_Solver = TypeVar("_Solver", bound=RemoteSolver)
_Kept = TypeVar("_Kept")

# On a worker: what its threads share in the latest run, by that run's name.
_kept: dict[str, Any] = {}
_keeping = threading.Lock()


@functools.cache
def source_digest() -> str:
    """A digest of the package's Python source, which tells builds of one version number apart."""
    files = Path(__file__).parent.rglob("*.py")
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


@dataclass(frozen=True)
class Run(Generic[_Solver]):
    """One use of a cluster. Each has its own solvers, so that stopping one stops no other."""

    name: str
    new_solver: Callable[[], _Solver]

    @classmethod
    def of(cls, solver_class: Callable[..., _Solver], like: RemoteSolver) -> Run[_Solver]:
        """A new run, whose tasks each search with one thread and the other settings of `like`."""
        settings = {**like.settings(), "threads": 1}
        return cls(uuid.uuid4().hex, functools.partial(solver_class, **settings))

    def shared(self, make: Callable[[_Solver], _Kept]) -> _Kept:
        """On a worker: what `make` makes of a new solver, once for all the tasks of this run.

        Another run takes its place, so that a worker holds one table.
        """
        with _keeping:
            if self.name not in _kept:
                _kept.clear()
                _kept[self.name] = make(self.new_solver())
            kept: _Kept = _kept[self.name]
        return kept


def is_cancelled() -> Callable[[], bool]:
    """In a task: a test of whether nobody waits for it now, as after Ctrl-C or a client's kill."""
    from distributed import get_worker

    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return lambda: bool(task.state == "cancelled")


@contextlib.contextmanager
def stopping_if_cancelled(solver: RemoteSolver) -> Iterator[None]:
    """Stop the solver once this task is cancelled.

    Dask cannot interrupt a running task. It only marks it, so a thread watches for the mark.
    """
    cancelled, done = is_cancelled(), threading.Event()

    def watch() -> None:
        while not done.wait(SECONDS_BETWEEN_CHECKS):
            if cancelled():
                solver.stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


class Cluster:
    """Workers that all have this Fourfall. The scheduler gives a lost one's tasks to another."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._under_way: set[Future] = set()
        # Tasks whose results have been read. Dask sends one batch of messages every 10 ms, so
        # letting go of these before the next task is sent would keep that one waiting.
        self._read: list[Future] = []
        installed, self._checked = _portable_calls()
        self._ours = installed()
        with self._failures_named():
            versions = client.run(installed)
        self._refuse_other_versions(versions)

    def threads(self) -> dict[str, int]:
        """How many each worker has, by its address."""
        with self._failures_named():
            return dict(self._client.nthreads())

    def capacity(self) -> int:
        """How many tasks to have under way, so that no thread idles while the oldest is awaited."""
        return 4 * max(1, sum(self.threads().values()))

    def submit(self, work: Callable[[], object], worker: str | None = None) -> Future:
        """Start work that returns no dict: on that worker, for as long as it lives."""
        place = {"workers": [worker], "allow_other_workers": True} if worker else {}
        # Each task checks the version again, since a worker may join at any time.
        with self._failures_named():
            future = self._client.submit(
                self._checked, self._ours, pickle.dumps(work), pure=False, **place
            )
        self._under_way.add(future)
        self._release_read()
        return future

    def wait(self, future: Future, give_up: Callable[[], bool]) -> bool:
        """Wait until the task has ended, and return True, or until `give_up` says so."""
        ended = threading.Event()
        future.add_done_callback(lambda _: ended.set())
        while not ended.wait(SECONDS_BETWEEN_CHECKS):
            if give_up():
                return False
        return True

    def result(self, future: Future) -> Any:
        """Wait for a task, which returns None if it found itself cancelled."""
        with self._failures_named():
            answer = future.result()
        self._under_way.remove(future)
        self._read.append(future)
        if isinstance(answer, dict):
            self._refuse_other_versions(answer)
        if answer is None:
            raise ConnectionError("the Dask cluster failed: it cancelled a search")
        return answer

    def cancel(self, future: Future) -> None:
        # Letting go of a task cancels it, and needs no answer from a scheduler that may be gone.
        self._under_way.remove(future)
        future.release()

    def close(self) -> None:
        for future in list(self._under_way):
            self.cancel(future)
        self._release_read()

    def _release_read(self) -> None:
        while self._read:
            self._read.pop().release()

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
