"""Files of drawn grids, with blank lines, rulers or captions between them."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from fourfall.errors import FourfallError, PositionError, ambiguous
from fourfall.grids.cells import BLANK, Board
from fourfall.grids.detection import own_order_note, standing_styles
from fourfall.grids.drawings import is_caption, is_decoration, is_row, read_drawing, tidied
from fourfall.grids.positions import drawn_position
from fourfall.notation.containers.text import lines_of
from fourfall.notation.importers.board_rows import attach_position
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.raw_record import RawRecord, Settings, take_sample
from fourfall.patterns import lazy_pattern

_LONGEST_DRAWING = 60  # lines
_HEADING = lazy_pattern(r"[^\W\d_xo][^\W\d_]|^#|^\s*\d{1,4}[.:)]\s*$", re.IGNORECASE)
_COLUMNS_TOO = {"1", "2", "b", "g", "k"}  # symbols for cells that are also moves


def _drawings(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines of each drawing, with the number of the first.

    Once rows have been seen, a drawing ends at a blank line, at a heading, or at the next row after
    its ruler or caption.
    """
    drawing: list[str] = []
    start = 0
    has_rows = is_closed = False
    for number, line in enumerate(map(tidied, lines), 1):
        is_grid = bool(line.strip()) and is_row(line) and not is_decoration(line)
        is_footer = is_caption(line) or (is_decoration(line) and any(map(str.isalnum, line)))
        is_heading = not (is_grid or is_footer or is_decoration(line)) and _HEADING.search(line)
        if has_rows and (not line.strip() or is_heading or (is_grid and is_closed)):
            yield start, drawing
            drawing, has_rows, is_closed = [], False, False
        if line.strip():
            start = start if drawing else number
            drawing += [line][: _LONGEST_DRAWING - len(drawing)]
            is_closed = is_closed or (has_rows and is_footer)
            has_rows = has_rows or is_grid
    if drawing:
        yield start, drawing


def _board(lines: list[str], settings: Settings) -> tuple[Board, list[str]]:
    """The board and its headings. Any other line is a damaged row, and must not be left out."""
    if len(lines) == _LONGEST_DRAWING:
        raise PositionError("bad position: too many lines; put a blank one between grids")
    board, headings = read_drawing(lines, settings.variant)
    for line in itertools.filterfalse(_HEADING.search, headings):
        raise PositionError(f"bad position: {line[:60]!r} is not a row of cells")
    return board, headings


def _is_plainly_drawn(lines: list[str], settings: Settings) -> bool:
    """Whether the lines are a grid, even a damaged one, and could not be short games."""
    try:
        board, headings = _board(lines, settings)
    except PositionError:
        return sum(map(is_row, lines)) > max(3, len(lines) - 3) and "." in "".join(lines)
    height, width = len(board.lines), len(board.lines[0])
    if len(headings) > height + 1 or width < min(4, settings.variant.columns):
        return False
    if width == settings.variant.columns * settings.variant.rows:  # each line is a whole board
        return False
    symbols = set(itertools.chain(*board.lines))
    if symbols <= _COLUMNS_TOO | {"0"}:
        fits_the_grid = height > 1 and width == settings.variant.columns and not settings.zero_based
        return "0" in symbols and (height >= 4 or set(board.lines[0]) == {"0"} or fits_the_grid)
    could_be_letters = symbols <= _COLUMNS_TOO | {BLANK} and symbols - {
        "1",
        "2",
        BLANK,
    }  # e is blank
    return height >= 4 or not could_be_letters


def _fits(head: Head, settings: Settings) -> bool:
    drawings = list(itertools.islice(_drawings(head.text.split("\n")[:200]), 5))
    return 2 * sum(_is_plainly_drawn(lines, settings) for _, lines in drawings) >= len(drawings)


def _raw_record(number: int, lines: list[str], settings: Settings) -> RawRecord:
    try:
        board, headings = _board(lines, settings)
        position = drawn_position(board, settings.variant, settings.note, settings.cell_order)
    except FourfallError as error:
        return RawRecord.refused(number, error)
    raw = RawRecord(number, tags={"Caption": " ".join(headings)} if headings else {})
    attach_position(raw, position, settings.variant)
    return raw


def _are_upside_down(drawings: Iterable[list[str]], settings: Settings) -> bool:
    """Whether some drawings stand only on their heads, and none only upright.

    If all stand both ways, as full grids do, a note says that they are taken to be upright.
    """
    shown = set()
    for lines in drawings:
        with contextlib.suppress(FourfallError):
            styles = standing_styles([_board(lines, settings)[0]], settings.variant)
            shown.add(frozenset(style.order.bottom_first for style in styles))
    if {True, False} in shown and not shown & {frozenset([True]), frozenset([False])}:
        settings.note(own_order_note("rows-from-top", "rows-from-bottom"))
    return {True} in shown and {False} not in shown


def _read(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    drawings = _drawings(lines_of(blocks))
    first = take_sample(drawings, settings) if settings.look_ahead else []
    if sum(len(lines) == 1 and is_row(lines[0]) for _, lines in first[:4]) == 4:
        raise ambiguous("each row could be a grid by itself; take out the blank lines in a grid")
    if not settings.cell_order and _are_upside_down((lines for _, lines in first), settings):
        settings = replace(settings, cell_order="rows-from-bottom")
    for count, (number, lines) in enumerate(itertools.chain(first, drawings), 1):
        raw = _raw_record(number, lines, settings)
        raw.label = str(count)
        yield raw


IMPORTER = Importer("grids", _read, _fits)
