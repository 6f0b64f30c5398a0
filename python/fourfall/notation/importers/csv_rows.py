"""Splits delimited text into rows with the csv module, so that a stray quote costs only its row.

Left to themselves, csv, pandas and pyarrow all take the following rows into that row's cell.
"""

from __future__ import annotations

import importlib.util
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.containers.text import OVERLONG_LINE
from fourfall.notation.limits import (
    MAX_RECORD,
    MAX_TOKEN,
    MAX_VALUES,
    record_too_long,
    too_many_values,
)

SPACES = " "  # as a delimiter: any run of them


def _own_csv_module() -> Any:
    """A second instance of the module, whose limit on a cell's length is ours alone to raise."""
    spec = importlib.util.find_spec("_csv")
    assert spec is not None
    assert spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_RECORD)
    return module


_csv = _own_csv_module()


def _first_row(lines: Iterable[str], delimiter: str, strict: bool) -> list[str] | None:
    try:
        row = next(_csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict))
    except _csv.Error:
        return None
    return [cell.strip() for cell in row]


def _trimmed_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line without quotes. Most lines have no white space to trim."""
    cells = line.split(delimiter)
    text = "".join(cells)
    return cells if " " not in text and text.isprintable() else list(map(str.strip, cells))


def cells_of(line: str, delimiter: str, further_lines: Iterable[str] = ()) -> list[str] | None:
    """The trimmed cells of the row that starts with the line, or None if a quote is stray."""
    if '"' not in line or delimiter == SPACES:
        return line.split() if delimiter == SPACES else _trimmed_cells(line, delimiter)
    taken = [line + "\n"]

    def lines() -> Iterator[str]:
        yield taken[0]
        for further in further_lines:
            taken.append(further + "\n")
            yield taken[-1]

    row = _first_row(lines(), delimiter, strict=True)
    # Blanks after a closing quote are harmless; other faults are not.
    padded = f'" {delimiter}' in taken[-1][:-1] + delimiter
    if row is None and padded and sum(each.count('"') for each in taken) % 2 == 0:
        return _first_row(taken, delimiter, strict=False)
    return row


def rows_of(
    lines: Iterator[tuple[int, str]], delimiter: str
) -> Iterator[tuple[int, list[str] | NotationError]]:
    """Each row with the number of its first line. Blank lines are no rows."""
    reread: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def further_lines() -> Iterator[str]:
        length = 0
        while length <= MAX_TOKEN and (
            entry := (reread.popleft() if reread else next(lines, None))
        ):
            taken.append(entry)
            length += len(entry[1]) + 1
            yield entry[1][: MAX_TOKEN + 1]

    while entry := (reread.popleft() if reread else next(lines, None)):
        number, line = entry
        if line is OVERLONG_LINE:
            yield number, record_too_long()
        elif len(line) > MAX_VALUES and line.count(delimiter) > MAX_VALUES:
            yield number, too_many_values()
        elif '"' not in line and delimiter != SPACES:
            if delimiter in line or line.strip():
                yield number, _trimmed_cells(line, delimiter)
        elif line.strip():
            taken.clear()
            cells = cells_of(line, delimiter, further_lines())
            if cells is None:
                reread.extendleft(reversed(taken))
            cause = "a quoted cell has a stray quote, or is not closed within the limit of 1 MiB"
            yield number, cells or NotationError(cause)
