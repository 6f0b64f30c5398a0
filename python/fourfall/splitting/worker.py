"""A worker's part: a short search of one subproblem."""

from __future__ import annotations

import functools
import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

from fourfall import core
from fourfall.cluster import Run, is_cancelled
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.splitting.solver_like import SolverLike

_GLANCE = Limit(nodes=1000)


class Report(NamedTuple):
    """What a search found. Without a `bound`, `action` is the one that it was busy with."""

    bound: int | None
    action: int | None
    nodes: int
    all_nodes: int  # this and the next are the worker's, since its last report
    facts: bytes
    child_bounds: dict[int, int]  # by action: the answers that an unfinished search has found


class _CancelledError(Exception):
    """Ends one search, where a stop would end those of the worker's other threads too."""


class _Searcher:
    """A worker's solver, and the watch on all its searches, cancelled ones too."""

    def __init__(self, solver: SolverLike) -> None:
        self.solver, self.watch = solver, core.Watch(keeps_facts=True)
        self._reported, self._lock = 0, threading.Lock()

    def take_nodes(self) -> int:
        """How many it has searched since the last call."""
        with self._lock:
            before, self._reported = self._reported, self.watch.so_far().nodes
            return self._reported - before


def _stopper(cancelled: Callable[[], bool]) -> Callable[[], None]:
    def check_in() -> None:
        if cancelled():
            raise _CancelledError

    return check_in


def _by_result(found: core.Answer, target: int) -> tuple[int | None, int | None]:
    """The bound and the action in a weak solve's answer. Only an exact one's action is proven."""
    if found.lower >= target:
        return found.lower, found.action if found.exact else None
    return found.upper if found.upper < target else None, found.action


def _child_bounds(
    ask: Callable[[Game, int, Limit], core.Answer], game: Game, target: int
) -> Iterator[tuple[int, int]]:
    """Those that the table gives at a glance. They would otherwise pass for work to be shared."""
    for action in game.legal_actions():
        after = game.copy()
        after.play_action(action)
        if (bound := ask(after, 1 - target, _GLANCE).score) is not None:
            yield action, bound


def search(
    run: Run[SolverLike], game: Game, target: int, limit: Limit, facts: list[bytes]
) -> Report | None:
    """Search with the help of other workers' facts. Return None if the task was cancelled."""
    searcher = run.shared(_Searcher)
    solver, watch = searcher.solver, searcher.watch
    for block in facts:
        solver.native.restore(game.variant.native, block)
    ask = functools.partial(solver.test_target, watch=watch, check_in=_stopper(is_cancelled()))
    try:
        found = ask(game, target, limit)
        is_open = game.variant.has_score and found.score is None
        child_bounds = dict(_child_bounds(ask, game, target)) if is_open else {}
    except _CancelledError:
        return None
    answer = (found.score, found.action) if game.variant.has_score else _by_result(found, target)
    return Report(*answer, found.nodes, searcher.take_nodes(), watch.take_facts(), child_bounds)
