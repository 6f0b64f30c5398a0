"""Searches the frontier of a book, in shards that survive a kill, and puts the book together."""

from __future__ import annotations

import contextlib
import operator
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from fourfall import core
from fourfall.book.memory import new_frontier
from fourfall.book.scoring import UNKNOWN, scores_here, scores_on_cluster
from fourfall.book.shard import Shard
from fourfall.book_file import Book, book_bytes
from fourfall.errors import BookError
from fourfall.output import atomic_write_binary
from fourfall.solver import Solver
from fourfall.variant import Variant, as_variant

if TYPE_CHECKING:
    from distributed import Client

Path = str | os.PathLike[str]
OnProgress = Callable[[int, int], object]


def _frontier_depth(variant: Variant, depth: int) -> int:
    """The depth that was asked for, or the number of cells if that is less."""
    if operator.index(depth) < 0:
        raise BookError(f"the depth of a book must be 0 or more, not {depth}")
    return min(depth, variant.columns * variant.rows)


def _solver_or_default(solver: Solver | None) -> Solver:
    """The solver that was given, or a new one."""
    if not isinstance(solver, Solver | None):
        raise TypeError(f"solver must be a Solver, not {solver!r}")
    return Solver() if solver is None else solver


def _resumed(path: str, wanted: Shard) -> Shard:
    """The work that is saved at `path`, which must be for the shard that is wanted, if there is
    any.
    """
    if not os.path.exists(path):
        return wanted
    found = Shard.load(path)
    if found != wanted:
        raise BookError(f"the file holds {found}, not {wanted}; remove it to start afresh").at(path)
    return found


def _search(
    path: str,
    wanted: Shard,
    frontier: core.Frontier,
    solver: Solver,
    on_progress: OnProgress | None,
    client: Client | None,
) -> Shard:
    """Solve the rest of a shard, and append the scores to its file every few seconds."""
    shard = _resumed(path, wanted)
    shard.save(path)
    report = on_progress or (lambda _done, _total: None)
    todo = shard.positions[len(shard.scores) :]
    if client is None:
        pieces = scores_here(solver, frontier, shard.variant, shard.depth, todo)
    else:
        pieces = scores_on_cluster(client, solver, shard.variant, shard.depth, todo)
    report(len(shard.scores), len(shard.positions))
    with contextlib.closing(pieces):
        for piece in pieces:
            scores, unsolved, _ = piece.partition(UNKNOWN)
            shard.append(path, scores)
            if unsolved:
                break
            report(len(shard.scores), len(shard.positions))
    if not shard.finished:
        raise BookError("the solver was stopped; build again to go on from here").at(path)
    shard.save(path)
    return shard


def _write_book(path: Path, shard: Shard, frontier: core.Frontier, scores: bytes) -> Book:
    """Work out the scores above the frontier, write the book, and read it back."""
    content = book_bytes(shard.variant, shard.depth, frontier.complete(scores))
    with atomic_write_binary(path) as file:
        file.write(content)
    return Book(path)


def build(
    path: Path,
    depth: int,
    variant: Variant | str = "classic",
    *,
    solver: Solver | None = None,
    on_progress: OnProgress | None = None,
    client: Client | None = None,
) -> Book:
    """Write a book of every position of up to `depth` moves.

    Work is saved as it goes in `path` + ".partial", and the same call goes on from there.
    `on_progress` is given the positions that are solved, and their total. A book that is too
    large for the machine, or for a solver with little memory, raises BookError at once. With a
    Dask `client`, its workers do the search, each with a solver like `solver`.
    """
    variant = as_variant(variant)
    depth = _frontier_depth(variant, depth)
    solver = _solver_or_default(solver)
    frontier = new_frontier(variant, depth, solver.memory_mb)
    partial = os.fspath(path) + ".partial"
    whole = Shard(variant, depth, 1, 1, len(frontier))
    shard = _search(partial, whole, frontier, solver, on_progress, client)
    book = _write_book(path, shard, frontier, bytes(shard.scores))
    os.remove(partial)
    return book


def build_shard(
    path: Path,
    depth: int,
    variant: Variant | str = "classic",
    *,
    number: int,
    count: int,
    solver: Solver | None = None,
    on_progress: OnProgress | None = None,
    client: Client | None = None,
) -> None:
    """Solve shard `number` of `count`, from 1, as `build` would. Work is saved in `path` itself."""
    if not 1 <= operator.index(number) <= operator.index(count) < 2**32:
        raise BookError(f"there is no shard {number} of {count}; shards count from 1")
    variant = as_variant(variant)
    depth = _frontier_depth(variant, depth)
    solver = _solver_or_default(solver)
    frontier = new_frontier(variant, depth, solver.memory_mb, for_shard=True)
    wanted = Shard(variant, depth, number, count, len(frontier))
    _search(os.fspath(path), wanted, frontier, solver, on_progress, client)


def merge(shards: Iterable[Path], path: Path) -> Book:
    """Write the book that a whole set of finished shards makes."""
    loaded = {os.fspath(each): Shard.load(os.fspath(each)) for each in shards}
    if not loaded:
        raise BookError("there are no shards to merge")
    first = next(iter(loaded.values()))
    for name, shard in loaded.items():
        if (shard.variant, shard.depth, shard.count) != (first.variant, first.depth, first.count):
            raise BookError(f"the file holds {shard}, which does not go with {first}").at(name)
        if not shard.finished:
            raise BookError(f"{shard} is unfinished or damaged; build it again to go on").at(name)
    by_number = {shard.number: shard for shard in loaded.values()}
    for number in range(1, first.count + 1):
        if number not in by_number:
            raise BookError(f"shard {number}/{first.count} is missing")
    scores = b"".join(by_number[number].scores for number in sorted(by_number))
    return _write_book(path, first, new_frontier(first.variant, first.depth), scores)
