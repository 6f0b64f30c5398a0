"""Scores a range of a book's frontier, here or on a Dask cluster, a few seconds' work at a time."""

from __future__ import annotations

import collections
import contextlib
import functools
import time
from collections.abc import Generator
from typing import TYPE_CHECKING

from fourfall import core
from fourfall.book.memory import new_frontier
from fourfall.book_file import Book, built_in
from fourfall.solver import Solver
from fourfall.variant import Variant

if TYPE_CHECKING:
    from distributed import Client, Future

    from fourfall.cluster import Run

_SECONDS_A_PIECE = 2.0
UNKNOWN = core.UNKNOWN.to_bytes(1, "little", signed=True)  # the score of what a stop left out

Pieces = Generator[bytes, None, None]


def _book_a_move_short(solver: Solver, variant: Variant, depth: int) -> core.Book | None:
    """The solver's book, if it ends just before the frontier, whose scores it then bounds."""
    setting = solver.settings()["book"]
    if setting is False:
        return None
    book = built_in() if setting is True else Book(setting)
    return book.native if (book.variant, book.depth) == (variant, depth - 1) else None


def _timed_scores(
    solver: Solver, variant: Variant, frontier: core.Frontier, book: core.Book | None, piece: range
) -> tuple[bytes, float]:
    started = time.monotonic()
    scores = solver.score_frontier(variant, frontier, piece, book)
    return scores, time.monotonic() - started


def _next_size(scores: bytes, seconds: float, least: int) -> int:
    return max(least, len(scores) * 2 if seconds < _SECONDS_A_PIECE else len(scores) // 2)


def scores_here(
    solver: Solver, frontier: core.Frontier, variant: Variant, depth: int, todo: range
) -> Pieces:
    size, stops = solver.threads, solver.stops
    book = _book_a_move_short(solver, variant, depth)
    while todo and solver.stops == stops:
        scores, seconds = _timed_scores(solver, variant, frontier, book, todo[:size])
        todo, size = todo[size:], _next_size(scores, seconds, solver.threads)
        yield scores


def _score_on_worker(
    run: Run[Solver], variant: Variant, depth: int, piece: range
) -> tuple[bytes, float]:
    from fourfall.cluster import stopping_if_cancelled

    solver, frontier, book = run.shared(
        lambda new: (
            new,
            new_frontier(variant, depth, new.memory_mb, for_shard=True),
            _book_a_move_short(new, variant, depth),
        )
    )
    with stopping_if_cancelled(solver):
        return _timed_scores(solver, variant, frontier, book, piece)


def scores_on_cluster(
    client: Client, solver: Solver, variant: Variant, depth: int, todo: range
) -> Pieces:
    """The pieces come in order. The workers copy the settings of `solver`, whose stop ends them."""
    from fourfall.cluster import Cluster, Run

    score = functools.partial(_score_on_worker, Run.of(Solver, solver), variant, depth)
    under_way: collections.deque[Future] = collections.deque()
    size, stops = 1, solver.stops
    with contextlib.closing(Cluster(client)) as cluster:
        while (todo or under_way) and solver.stops == stops:
            for _ in range(cluster.capacity() - len(under_way)):
                if todo:
                    under_way.append(cluster.submit(functools.partial(score, todo[:size])))
                    todo = todo[size:]
            if not cluster.wait(under_way[0], lambda: solver.stops != stops):
                return
            scores, seconds = cluster.result(under_way.popleft())
            size = _next_size(scores, seconds, 1)
            yield scores
