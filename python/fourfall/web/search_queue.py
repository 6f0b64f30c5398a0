"""Lets every tab share one solver, one search at a time.

So there is one table, which `--memory` bounds, and the cores are never oversubscribed. The shortest
search goes first, and interrupts a long one, which starts again later with what the table kept. A
click is therefore answered at once, however deep another tab is searching.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from fourfall.solver import Solver

_Answer = TypeVar("_Answer")

# A search no longer than this is let finish, since stopping it would save nothing.
_BRIEF_SECONDS = 0.05
_SECONDS_BETWEEN_CHECKS = 0.002
_NICENESS = 10


def _give_way() -> None:
    """Lowers this thread's priority, so that its searches leave the cores to a click's own work."""
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


@dataclass(eq=False)
class _Search:
    seconds: float  # how long it may be expected to take
    work: Callable[[Solver], Any]
    answer: asyncio.Future[Any]


class SearchQueue:
    """The waiting searches. `serve` must be running for any of them to be done."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._waiting: list[_Search] = []
        self._arrival = asyncio.Event()

    async def run(self, seconds: float, work: Callable[[Solver], _Answer]) -> _Answer:
        """The answer of an uninterrupted run of `work`. Cancelling this call stops the search."""
        answer: asyncio.Future[_Answer] = asyncio.get_running_loop().create_future()
        search = _Search(seconds, work, answer)
        self._waiting.append(search)
        self._arrival.set()
        try:
            return await answer
        finally:
            self._waiting.remove(search)

    def _next(self) -> _Search | None:
        """The shortest search that is still wanted, and of equal ones the oldest."""
        wanted = (search for search in self._waiting if not search.answer.done())
        return min(wanted, key=lambda search: search.seconds, default=None)

    async def serve(self) -> None:
        """Runs searches on a thread of their own, until it is cancelled."""
        with ThreadPoolExecutor(1, "search", _give_way) as thread:
            while True:
                self._arrival.clear()
                if (search := self._next()) is None:
                    await self._arrival.wait()
                else:
                    running = asyncio.wrap_future(thread.submit(search.work, self._solver))
                    await self._watch(search, running)

    def _must_yield(self, search: _Search) -> bool:
        return search.answer.done() or (
            search.seconds > _BRIEF_SECONDS and self._next() is not search
        )

    async def _watch(self, search: _Search, running: asyncio.Future[Any]) -> None:
        """Waits for the search, and hands its answer over unless it had to be stopped."""
        try:
            while not running.done() and not self._must_yield(search):
                await asyncio.wait([running], timeout=_SECONDS_BETWEEN_CHECKS)
            finished = running.done()
        finally:
            # A stop reaches only a call that has begun, so it is repeated until the work ends.
            while not running.done():
                self._solver.stop()
                await asyncio.wait([running], timeout=_SECONDS_BETWEEN_CHECKS)
        error = running.exception()
        if finished and not search.answer.done():
            if error is None:
                search.answer.set_result(running.result())
            else:
                search.answer.set_exception(error)
