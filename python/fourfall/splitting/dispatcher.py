"""Keeps a cluster's threads on the subproblems that are most likely to be needed."""

from __future__ import annotations

import collections
import functools
import itertools
import math
import operator
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from fourfall.cluster import SECONDS_BETWEEN_CHECKS, Cluster, Run
from fourfall.evaluation import Limit
from fourfall.splitting import worker
from fourfall.splitting.facts import FactExchange
from fourfall.splitting.solver_like import SolverLike
from fourfall.splitting.tree import Subproblem

if TYPE_CHECKING:
    from distributed import Future

_SECONDS_BETWEEN_COUNTS = 1.0  # of the workers, which may come and go

# While there are more threads than subproblems that are probably needed, a search gets only this
# share of its limit. It is then split sooner, which gives the other threads useful work.
_SHARE_WHILE_WORK_IS_SHORT = 0.05

# A longer search that is already under way is cancelled and begun again with this share. That is
# enough to learn a move to split it by, since its worker's table still has what it proved.
_SHARE_OF_RESTART = 0.02


class _Search(NamedTuple):
    future: Future
    address: str  # of its worker
    share: float  # of the limit
    started: float


def _share_for(subproblem: Subproblem, work_is_short: bool) -> float:
    """The multiple of the limit that its next search gets."""
    if subproblem.is_searched_whole:
        return 2.0**subproblem.searches
    return _SHARE_WHILE_WORK_IS_SHORT if work_is_short and subproblem.game.variant.has_score else 1


def _next_for(last_path: tuple[int, ...], doubts: dict[Subproblem, tuple[int, int]]) -> Subproblem:
    """Of the least doubtful, the first that shares the most moves with a worker's last one.

    The worker's table holds the cheap facts near that one, which no other worker is sent.
    """

    def shared_moves(each: Subproblem) -> int:
        return sum(itertools.takewhile(bool, map(operator.eq, each.path, last_path)))

    least = min(doubts.values())
    return max((each for each, doubt in doubts.items() if doubt == least), key=shared_moves)


class Dispatcher:
    """Answers subproblems with searches of `limit` each. `save` is given the facts they prove."""

    def __init__(
        self,
        cluster: Cluster,
        run: Run[SolverLike],
        limit: Limit,
        facts: FactExchange,
        save: Callable[[bytes], None],
    ) -> None:
        self.nodes = 0
        self._cluster, self._run, self._limit = cluster, run, limit
        self._facts, self._save = facts, save
        self._running: dict[Subproblem, _Search] = {}
        self._last_paths: dict[str, tuple[int, ...]] = {}  # by the worker's address
        self._finished = threading.Event()
        self._threads, self._counted = cluster.threads(), time.monotonic()

    def step(self, *roots: Subproblem) -> None:
        """Take in the searches that end within a moment, and start the next.

        Between subproblems of equal doubt, those of an earlier root go first.
        """
        self._finished.clear()
        for subproblem, search in list(self._running.items()):
            if search.future.done():
                del self._running[subproblem]
                self._receive(subproblem, self._cluster.result(search.future), search.address)
        doubts: dict[Subproblem, tuple[int, int]] = {}
        for rank, root in enumerate(roots):
            for answered in root.settle():
                self._publish(answered)
            doubts |= {each: (doubt, rank) for doubt, each in root.open_subproblems()}
        for needless in self._running.keys() - doubts.keys():
            self._cluster.cancel(self._running.pop(needless).future)
        needed = [each for each, (doubt, _) in doubts.items() if doubt == 0]
        work_is_short = len(needed) < sum(self._threads.values())
        if work_is_short:
            self._restart_long_searches(needed)
        waiting = {each: doubt for each, doubt in doubts.items() if each not in self._running}
        for address in self._idle_threads()[: len(waiting)]:
            subproblem = _next_for(self._last_paths.get(address, ()), waiting)
            del waiting[subproblem]
            self._start(subproblem, address, _share_for(subproblem, work_is_short))
        if roots[0].bound is None:
            self._finished.wait(SECONDS_BETWEEN_CHECKS)

    def _idle_threads(self) -> list[str]:
        """The address of each one's worker."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            self._threads, self._counted = self._cluster.threads(), time.monotonic()
        idle = collections.Counter(self._threads)
        idle.subtract(search.address for search in self._running.values())
        return list(idle.elements())

    def _restart_long_searches(self, subproblems: list[Subproblem]) -> None:
        longest = (self._limit.time or math.inf) * _SHARE_WHILE_WORK_IS_SHORT
        for subproblem in subproblems:
            search = self._running.get(subproblem)
            if (
                search is not None
                and search.share > _share_for(subproblem, work_is_short=True)
                and time.monotonic() - search.started > longest
            ):
                self._cluster.cancel(search.future)
                self._start(subproblem, search.address, _SHARE_OF_RESTART)

    def _start(self, subproblem: Subproblem, address: str, share: float) -> None:
        seconds, nodes = self._limit.time, self._limit.nodes
        limit = Limit(seconds and seconds * share, nodes and math.ceil(nodes * share))
        question = subproblem.game, subproblem.target, limit, self._facts.news_for(address)
        future = self._cluster.submit(
            functools.partial(worker.search, self._run, *question), address
        )
        future.add_done_callback(lambda _: self._finished.set())
        self._running[subproblem] = _Search(future, address, share, time.monotonic())
        self._last_paths[address] = subproblem.path

    def _receive(self, subproblem: Subproblem, report: worker.Report, address: str) -> None:
        self.nodes += report.all_nodes
        subproblem.nodes += report.nodes
        self._facts.add(report.facts, address, len(self._threads))
        self._save(report.facts)
        subproblem.receive(report.bound, report.action)
        subproblem.receive_child_bounds(report.child_bounds)

    def _publish(self, answered: Subproblem) -> None:
        """No worker knows what only the answers of several prove together."""
        if answered.game.variant.has_score:
            self._facts.add(fact := answered.fact())
            self._save(fact)
