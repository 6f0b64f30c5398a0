"""The sheets of an Excel workbook, read with openpyxl and handed on as tab-separated text."""

from __future__ import annotations

import contextlib
import datetime
import itertools
import warnings
from collections import deque
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Any

from fourfall.errors import NotationError
from fourfall.extras import require
from fourfall.notation.limits import MAX_RECORD, MAX_TOKEN, over_limit

if TYPE_CHECKING:
    import zipfile

_MOST_ROWS = 1 << 20  # Excel's own limit
_MOST_TAGS = 1_000_000  # of XML, in a row or in a part that is parsed as one tree
_MOST_SHARED_TEXTS_TAGS = 4_500_000  # four for each text
_FIRST_ROUNDED = 1e15  # Excel keeps 15 digits of a number
_ROWS_A_BLOCK = 64
_MOST_ROWS_AHEAD = 1 << 17  # that are read before the first of them is a record


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    """openpyxl holds a whole row of a sheet in memory, and the whole of any other part."""
    is_sheet = name.startswith("xl/worksheets/") and name.endswith(".xml")
    most_tags = _MOST_SHARED_TEXTS_TAGS if name == "xl/sharedStrings.xml" else _MOST_TAGS
    length = tags = 0
    with archive.open(name) as part:
        while block := part.read(MAX_TOKEN):
            if is_sheet and b"row>" in block:
                length = tags = 0
            length, tags = length + len(block), tags + block.count(b"<")
            if length > MAX_RECORD or tags > most_tags:
                raise over_limit(
                    f"{'a row of ' if is_sheet else ''}the workbook's part {name[:40]!r} is past "
                    f"the limit of 64 MiB or {most_tags:,} XML tags"
                )


@contextlib.contextmanager
def _library_errors() -> Iterator[None]:
    """openpyxl meets damage with any kind of error, and warns of styles that we do not read."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except MemoryError:
        raise over_limit("the workbook is too large for the memory") from None
    except Exception as error:
        raise NotationError(f"the workbook is damaged: {str(error)[:200]}") from None


def _cell_text(value: object) -> str:
    if isinstance(value, int | float) and _FIRST_ROUNDED <= abs(value) < 1e300:
        return f"{value:.14E}"  # as Excel shows it, which the readers refuse as moves
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if any(map(text.__contains__, '"\t\r\n')) else text


class NumberCells:
    """Which cells of a sheet hold numbers, as its text does not show. Kept only if `is_wanted`."""

    def __init__(self) -> None:
        self.is_wanted = False
        self._rows: deque[tuple[int, set[str]]] = deque(maxlen=_MOST_ROWS_AHEAD)
        self._line = 1

    def add(self, row: tuple[object, ...], text: str) -> None:
        numbers = {str(value) for value in row if isinstance(value, int | float)}
        self._rows.append((self._line, numbers.difference(row)))
        self._line += 1 + text.count("\n") + text.count("\r") - text.count("\r\n")

    def holds(self, line: int, text: str) -> bool:
        """Whether the text is a number in the row on that line. Earlier rows are forgotten."""
        while self._rows and self._rows[0][0] < line:
            self._rows.popleft()
        return bool(self._rows) and self._rows[0][0] == line and text in self._rows[0][1]


def _sheet_text(sheet: Any, numbers: NumberCells) -> Iterator[str]:
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
    rows = itertools.islice(sheet.iter_rows(values_only=True), _MOST_ROWS)
    while True:
        lines: list[str] = []
        with _library_errors():
            for row in itertools.islice(rows, _ROWS_A_BLOCK):
                cells = list(map(_cell_text, row))
                # One long text can be shared by every cell, so measure before joining.
                too_long = sum(map(len, cells)) > MAX_RECORD
                lines.append(" " * (MAX_RECORD + 1) if too_long else "\t".join(cells))
                if numbers.is_wanted:
                    numbers.add(row, lines[-1])
                if len(lines[-1]) > MAX_TOKEN:
                    break
        if not lines:
            return
        yield "\n".join(lines) + "\n"


def sheets(
    archive: zipfile.ZipFile, stream: IO[bytes]
) -> Iterator[tuple[str | None, Iterator[str], NumberCells]]:
    """The title, text and numbers of each sheet. The only sheet of a workbook needs no title."""
    require("openpyxl", "xlsx", "reading a workbook")
    import openpyxl

    for name in archive.namelist():
        if not name.startswith("xl/media/"):
            _check_size(archive, name)
    with _library_errors():
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    with contextlib.closing(book):
        for sheet in book.worksheets:
            title, numbers = sheet.title if len(book.worksheets) > 1 else None, NumberCells()
            yield title, _sheet_text(sheet, numbers), numbers
