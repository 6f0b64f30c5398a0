"""Keeps a cluster's threads on the subproblems that are most likely to be needed."""

from __future__ import annotations

import collections
import functools
import math
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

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
_SHARE_WHILE_WORK_IS_SHORT = 0.2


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
        self._running: dict[Subproblem, tuple[Future, str]] = {}  # each with its worker
        self._finished = threading.Event()
        self._threads, self._counted = cluster.threads(), time.monotonic()

    def step(self, root: Subproblem) -> None:
        """Take in the searches that end within a moment, and start the next."""
        self._finished.clear()
        for subproblem, (future, address) in list(self._running.items()):
            if future.done():
                del self._running[subproblem]
                self._receive(subproblem, self._cluster.result(future), address)
        for answered in root.settle():
            self._publish(answered)
        by_doubt = sorted(root.open_subproblems(), key=lambda pair: pair[0])
        wanted = [each for _, each in by_doubt]
        needed = sum(doubt == 0 for doubt, _ in by_doubt)
        for needless in self._running.keys() - set(wanted):
            self._cluster.cancel(self._running.pop(needless)[0])
        waiting = (each for each in wanted if each not in self._running)
        for address, subproblem in zip(self._idle_threads(), waiting, strict=False):
            self._start(subproblem, address, self._limit_for(subproblem, needed))
        if root.bound is None:
            self._finished.wait(SECONDS_BETWEEN_CHECKS)

    def _idle_threads(self) -> list[str]:
        """The address of each one's worker."""
        if time.monotonic() - self._counted > _SECONDS_BETWEEN_COUNTS:
            self._threads, self._counted = self._cluster.threads(), time.monotonic()
        idle = collections.Counter(self._threads)
        idle.subtract(address for _, address in self._running.values())
        return list(idle.elements())

    def _limit_for(self, subproblem: Subproblem, needed: int) -> Limit:
        """The limit of its next search, while so many subproblems are probably needed."""
        times: float = 1
        if subproblem.is_searched_whole:
            times = 2**subproblem.searches
        elif subproblem.game.variant.has_score and needed < sum(self._threads.values()):
            times = _SHARE_WHILE_WORK_IS_SHORT
        seconds, nodes = self._limit.time, self._limit.nodes
        return Limit(seconds and seconds * times, nodes and math.ceil(nodes * times))

    def _start(self, subproblem: Subproblem, address: str, limit: Limit) -> None:
        question = subproblem.game, subproblem.target, limit, self._facts.news_for(address)
        future = self._cluster.submit(
            functools.partial(worker.search, self._run, *question), address
        )
        future.add_done_callback(lambda _: self._finished.set())
        self._running[subproblem] = future, address

    def _receive(self, subproblem: Subproblem, report: worker.Report, address: str) -> None:
        self.nodes += report.all_nodes
        subproblem.nodes += report.nodes
        self._facts.add(report.facts, address, len(self._threads))
        self._save(report.facts)
        subproblem.receive(report.bound, report.action)

    def _publish(self, answered: Subproblem) -> None:
        """No worker knows what only the answers of several prove together."""
        if answered.game.variant.has_score:
            self._facts.add(fact := answered.fact())
            self._save(fact)
