"""Checks a book against itself, and against searches that use no book."""

from __future__ import annotations

import random

from fourfall.book.building import OnProgress, Path
from fourfall.book_file import BUILT_IN_PATH, Book
from fourfall.errors import BookError
from fourfall.openings import random_opening
from fourfall.solver import Solver


def verify(
    path: Path = BUILT_IN_PATH,
    sample: int = 1000,
    *,
    threads: int | None = None,
    memory_mb: float = 256,
    seed: int | None = None,
    on_progress: OnProgress | None = None,
) -> Book:
    """Raise BookError unless the checksum matches, each score is the best among the position's
    children, and `sample` random positions get the same scores from a search without the book."""
    book = Book(path)
    try:
        book.native.check_consistency()
    except BookError as error:
        raise error.at(book.path) from None
    rng = random.Random(seed)
    # At the full depth, on whose scores all others rest.
    games = [random_opening(book.variant, book.depth, rng) for _ in range(sample)]
    stored = Solver(1, memory_mb, path).solve_many(games, advice=False)
    searched = Solver(threads, memory_mb, book=False).solve_many(
        games,
        advice=False,
        on_result=None if on_progress is None else lambda index, _: on_progress(index + 1, sample),
    )
    for game, ours, theirs in zip(games, stored, searched, strict=True):
        if ours.score != theirs.score:
            raise BookError(
                f"the book scores {game.move_text or 'the empty grid'} as {ours.score}, but a "
                f"search gives {theirs.score}"
            ).at(book.path)
    return book
