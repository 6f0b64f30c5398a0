"""What `analyze` and `puzzles` share: their input games, and their progress bar."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Generator, Iterator, Sequence
from typing import Any

from fourfall import notation
from fourfall.analysis.batch import Entry, entry_for
from fourfall.analysis.review import Review
from fourfall.analysis.task import Task
from fourfall.cli.files import Inputs, are_regular, input_files
from fourfall.cli.options import FileOptions
from fourfall.cli.progress import progress_bar
from fourfall.errors import FourfallError
from fourfall.solver import Solver


def entries_of(inputs: Inputs, solver: Solver, task: Task) -> Iterator[Entry]:
    """The games that can be analysed, numbered on through all the files and the rejected games."""

    def read(path: str, **arguments: Any) -> Iterator[Entry]:
        for record in notation.read(path, **arguments):
            try:
                yield entry_for(record, inputs.accepted + inputs.rejected + 1, solver, task)
            except FourfallError as error:
                inputs.reject(error)

    return inputs.through(read)


def _count_games(files: Sequence[str], options: FileOptions) -> int | None:
    """How many games there are, if a progress bar needs that and the files can be read twice."""
    if not sys.stderr.isatty() or not are_regular(input_files(files)):
        return None
    count = 0
    for path in files:
        with contextlib.suppress(FourfallError, OSError):
            records = notation.read(path, on_error=lambda _: None, **options.read_arguments())
            count += sum(1 for _ in records)
    return count


def with_progress(
    reviews: Iterator[Review], files: Sequence[str], options: FileOptions
) -> Generator[Review]:
    """The same reviews, while a terminal shows how many are done. Closing it removes the bar."""
    total = _count_games(files, options)
    with progress_bar("games") as report:
        report(0, total)
        for done, review in enumerate(reviews, 1):
            report(done, total)
            yield review
