"""Splits delimited text into rows, so that a stray quote costs only its own row."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterator

from fourfall.errors import NotationError
from fourfall.notation.limits import MAX_RECORD, MAX_TOKEN, record_too_long
from fourfall.notation.source import OVERLONG_LINE

DELIMITERS = "\t,;|"
_MAX_FIELDS = 100_000


def cells_of(text: str, delimiter: str) -> list[str] | None:
    """The trimmed cells of one row, or None if its quotes do not pair up."""
    if '"' not in text:
        return [cell.strip() for cell in text.split(delimiter, _MAX_FIELDS)]
    if text.count(delimiter) > _MAX_FIELDS + text.count('"') * MAX_TOKEN:
        return None
    # The limit is global to the process, so it is raised only for the moment.
    previous = csv.field_size_limit(MAX_RECORD)
    try:
        for strict in (True, False):
            try:
                return [
                    cell.strip()
                    for cell in next(
                        csv.reader(
                            [text], delimiter=delimiter, skipinitialspace=True, strict=strict
                        )
                    )
                ]
            except csv.Error:
                # Blanks after a closing quote are harmless; other faults are not.
                if f'" {delimiter}' not in text + delimiter or text.count('"') % 2:
                    break
        return None
    finally:
        csv.field_size_limit(previous)


def rows_of(
    lines: Iterator[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str] | NotationError]]:
    """Each row with the number of its first line. Blank lines are no rows."""
    reread: deque[tuple[int, str]] = deque()
    while entry := (reread.popleft() if reread else next(lines, None)):
        number, line = entry
        if line is OVERLONG_LINE:
            yield number, record_too_long()
        elif delimiter in line or line.strip():
            cells = cells_of(line, delimiter)
            if cells is None and line.count('"') % 2:
                cells = _continued(line, delimiter, lines, reread)
            yield (
                number,
                cells
                or NotationError(
                    "a quoted cell has a stray quote, or is not closed within the limit of 1 MiB"
                ),
            )


def _continued(
    first: str, delimiter: str, lines: Iterator[tuple[int, str]], reread: deque[tuple[int, str]]
) -> list[str] | None:
    """The row that goes on over further lines. If there is none, those are read again."""
    taken = []
    length = 0
    while length <= MAX_TOKEN and (entry := (reread.popleft() if reread else next(lines, None))):
        taken.append(entry)
        length += len(entry[1]) + 1
        if entry[1].count('"') % 2:
            if cells := cells_of("\n".join([first, *(line for _, line in taken)]), delimiter):
                return cells
            break
    reread.extendleft(reversed(taken))
    return None
