"""Checks a book against itself, and against searches that use no book."""

from __future__ import annotations

import contextlib
import os
import random

from fourfall.book.building import OnProgress, Path
from fourfall.book.memory import BOOK_COPIES, check_memory
from fourfall.book_file import BUILT_IN_PATH, Book
from fourfall.errors import BookError
from fourfall.openings import random_opening
from fourfall.solver import Solver

_GAMES_AT_ONCE = 10_000  # so that a large sample takes no more memory than a small one


def verify(
    path: Path = BUILT_IN_PATH,
    sample: int = 1000,
    *,
    threads: int | None = None,
    memory_mb: float = 256,
    seed: int | None = None,
    on_progress: OnProgress | None = None,
) -> Book:
    """Check a book, and return it.

    Raises BookError unless the checksum matches, each score is the best among the position's
    children, and `sample` random positions get the same scores from a search without the book.
    """
    with contextlib.suppress(OSError):  # `Book` says why a file cannot be read
        check_memory(f"checking {os.fspath(path)}", BOOK_COPIES * os.path.getsize(path), memory_mb)
    book = Book(path)
    try:
        book.native.check_consistency()
    except BookError as error:
        raise error.at(book.path) from None
    rng = random.Random(seed)
    with_book, without = Solver(1, memory_mb, path), Solver(threads, memory_mb, book=False)
    done = 0

    def report(index: int, _: object) -> None:
        if on_progress is not None:
            on_progress(done + index + 1, sample)

    while done < sample:
        # At the full depth, on whose scores all others rest.
        count = min(_GAMES_AT_ONCE, sample - done)
        games = [random_opening(book.variant, book.depth, rng) for _ in range(count)]
        stored = with_book.solve_many(games, advice=False)
        searched = without.solve_many(games, advice=False, on_result=report)
        for game, ours, theirs in zip(games, stored, searched, strict=True):
            if ours.score != theirs.score:
                raise BookError(
                    f"the book scores {game.move_text or 'the empty grid'} as {ours.score}, but a "
                    f"search gives {theirs.score}"
                ).at(book.path)
        done += count
    return book
