"""Files of drawn grids, with blank lines, rulers or captions between them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from fourfall.errors import FourfallError, PositionError
from fourfall.grids.cells import BLANK, Board
from fourfall.grids.drawings import is_caption, is_decoration, is_row, read_drawing, tidied
from fourfall.grids.positions import drawn_position
from fourfall.notation.containers.text import lines_of
from fourfall.notation.importers.board_rows import attach_position
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.raw_record import RawRecord, Settings

_LONGEST_DRAWING = 60  # lines
_COLUMNS_TOO = {"1", "2", "b", "g", "k"}  # symbols for cells that are also moves


def _drawings(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines of each drawing, with the number of the first.

    Once rows have been seen, a drawing ends at a blank line, at a heading, or at the next row after
    its caption.
    """
    drawing: list[str] = []
    start = 0
    has_rows = is_closed = False
    for number, line in enumerate(map(tidied, lines), 1):
        row = bool(line.strip()) and is_row(line) and not is_decoration(line)
        belongs = is_decoration(line) or is_caption(line) or (row and not is_closed)
        if has_rows and not (line.strip() and belongs):
            yield start, drawing
            drawing, has_rows, is_closed = [], False, False
        if line.strip():
            start = start if drawing else number
            drawing += [line][: _LONGEST_DRAWING - len(drawing)]
            is_closed = is_closed or (
                has_rows
                and (is_caption(line) or (is_decoration(line) and any(map(str.isalnum, line))))
            )
            has_rows = has_rows or row
    if drawing:
        yield start, drawing


def _is_plainly_drawn(board: Board, settings: Settings) -> bool:
    """Whether its rows could not be short games, each on its line."""
    symbols = set(itertools.chain(*board.lines))
    width = len(board.lines[0])
    if symbols <= _COLUMNS_TOO | {"0"}:
        is_tall = len(board.lines) >= 4 or set(board.lines[0]) == {"0"}
        return (
            "0" in symbols
            and width >= 4
            and (
                is_tall
                or (
                    not settings.zero_based
                    and width == settings.variant.columns
                    and len(board.lines) > 1
                )
            )
        )
    if symbols <= _COLUMNS_TOO | {BLANK} and len(symbols - {"1", "2"}) > 1:  # e is a blank
        return len(board.lines) >= 4
    return width >= min(4, settings.variant.columns)


def _fits(head: Head, settings: Settings) -> bool:
    drawings = list(itertools.islice(_drawings(head.text.split("\n")[:200]), 5))
    drawn = 0
    for _, lines in drawings:
        try:
            board, headings = read_drawing(lines, settings.variant)
        except PositionError:
            drawn += sum(map(is_row, lines)) > max(3, len(lines) - 3) and any(
                "." in line for line in lines
            )
        else:
            drawn += (
                _is_plainly_drawn(board, settings)
                and len(headings) <= len(board.lines) + 1
                and all(any(map(str.isalpha, each)) for each in headings)
            )
    return 2 * drawn >= len(drawings) > 0


def _read(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    for count, (number, lines) in enumerate(_drawings(lines_of(blocks)), 1):
        raw = RawRecord(number, label=str(count))
        try:
            if len(lines) == _LONGEST_DRAWING:
                raise PositionError("bad position: too many lines; put a blank one between grids")
            board, headings = read_drawing(lines, settings.variant)
            raw.tags = {"Caption": " ".join(headings)} if headings else {}
            attach_position(
                raw, drawn_position(board, settings.variant, settings.note), settings.variant
            )
        except FourfallError as error:
            raw.error = error
        yield raw


IMPORTER = Importer("grids", _read, _fits)
