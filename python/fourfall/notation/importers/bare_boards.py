"""Boards without a header, one to a line: Kaggle's, the UCI data set, and others like them."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator

from fourfall.errors import FourfallError, NotationError
from fourfall.grids.cells import LONGEST_BOARD, Board, split_cells, symbol_of, symbols_of
from fourfall.grids.detection import most_playable, own_order_note, standing_styles
from fourfall.notation.containers.text import OVERLONG_LINE, lines_of
from fourfall.notation.importers import delimited, tables
from fourfall.notation.importers.board_fields import board_in, cell_columns, is_whole_board
from fourfall.notation.importers.csv_rows import cells_of
from fourfall.notation.importers.data_sets import UCI_NAMES, UCI_ORDER, unnamed_fields
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.limits import record_too_long
from fourfall.notation.raw_record import RawRecord, Row, Rows, Settings
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant

_UCI_CELLS = len(UCI_NAMES)
_UCI_DISCS = 8
_FIRST_LINES = 10
_BARE_CELLS = lazy_pattern(r"\w+,[-\w,.]*\w", re.ASCII)


def _values(line: str, variant: Variant) -> list[str]:
    """The values of a line: each cell by itself, or the whole board as one, and any labels."""
    line = line[:LONGEST_BOARD].strip()
    if _BARE_CELLS.fullmatch(line):  # the usual line, which needs no closer look
        return line.split(",")
    if line.count("[") > 1 or (len(line) > 1 and line.isalnum()):
        return [line]
    if '"' in line and not line.startswith("["):
        delimiter, _ = delimited.split_widest(line)
        return cells_of(line, delimiter) or [line]
    values = split_cells(line) if any(map(line.__contains__, ",;\t| ")) else [line]
    while len(values) > variant.columns * variant.rows and not values[-1].strip():
        values.pop()
    needs_trimming = " " in line or '"' in line or "'" in line
    return [value.strip("\"' ") for value in values] if needs_trimming else values


def _is_board(line: str, variant: Variant) -> bool:
    """Moves in columns 1 and 2 alone are spelt as cells too, but never fill a grid."""
    if line.startswith('{"') and '":' in line:  # an object, whose other members would be lost
        return False
    values = _values(line, variant)
    symbols = [symbol for value in values if (symbol := symbol_of(value))]
    if len(symbols) >= max(variant.columns * variant.rows, len(values) - 4):
        return len(set(symbols)) <= 4 and (variant.has_score or not set(symbols) <= {"1", "2"})
    boards = (
        board_in(value, variant) for value in values[:5] if len(value) > 11 and "/" not in value
    )
    return any(is_whole_board(board, variant) for board in boards)


def _is_uci(line: str, variant: Variant) -> bool:
    """The data set has x, o and b. In numbers, it is known by its 8 discs and its result."""
    values = [value.lower().removesuffix(".0") for value in _values(line, variant)]
    cells, result = values[:_UCI_CELLS], values[_UCI_CELLS:]
    columns = ["".join(cells[start : start + 6]) for start in range(0, _UCI_CELLS, 6)]
    if len(cells) == _UCI_CELLS and set(cells) == {"b", "x", "o"}:
        return result in ([], ["win"], ["loss"], ["draw"]) and not any(
            "b" in column.rstrip("b") for column in columns
        )
    is_recoded = set(values) == {"0", "1", "2"} and len(result) == 1
    stands = not any("0" in column.rstrip("0") for column in columns)
    return is_recoded and stands and cells.count("0") == _UCI_CELLS - _UCI_DISCS


def _possible_orders(lines: list[str], variant: Variant) -> list[str]:
    """The orders in which the cells of lines like the data set's could run."""
    cells = (symbols_of(_values(line, variant)[:_UCI_CELLS]) for line in lines)
    boards = [Board([each]) for each in cells if each and len(each) == _UCI_CELLS]
    try:
        styles = standing_styles(boards, variant) if boards else []
    except FourfallError:
        return []
    return [style.order.name for style in most_playable(styles, boards, variant)]


def _may_run_as_uci(head: Head, settings: Settings) -> bool:
    """Whether the boards allow the data set's order. The first lines may leave that open."""
    orders = _possible_orders(head.lines[:_FIRST_LINES], settings.variant)
    if len(orders) > 1:
        orders = _possible_orders(head.lines, settings.variant)
    return not orders or UCI_ORDER.name in orders


def _fits_uci(head: Head, settings: Settings) -> bool:
    boards = [line for line in head.lines[:_FIRST_LINES] if _is_board(line, settings.variant)]
    mostly = 10 * sum(_is_uci(line, settings.variant) for line in boards) > 7 * len(boards)
    return (
        mostly
        and settings.cell_order in (None, UCI_ORDER.name)
        and not delimited.IMPORTER.fits(head, settings)
        and _may_run_as_uci(head, settings)
    )


def _fits(head: Head, settings: Settings) -> bool:
    lines = head.lines[:_FIRST_LINES]
    mostly = 2 * sum(_is_board(line, settings.variant) for line in lines) >= len(lines)
    return mostly and not (delimited.IMPORTER.fits(head, settings) or _fits_uci(head, settings))


def _rows(lines: Iterable[str], settings: Settings, uci: bool) -> Rows:
    names: tuple[str, ...] = (*UCI_NAMES, "class") if uci else ()
    started = False
    for number, line in enumerate(lines, 1):
        values = _values(line, settings.variant)
        # A title has too few cells to be a row, even a damaged one.
        started = (
            started
            or len(values) > _UCI_CELLS // 2
            or _is_board(line, settings.variant)
            or not any(map(str.isalpha, line[:100]))
        )
        if line is OVERLONG_LINE:
            yield RawRecord(number, error=record_too_long())
        elif started and any(values):
            names = names or unnamed_fields(len(values))
            if uci and len(values) == _UCI_CELLS:
                values.append("")
            if len(values) == len(names):
                yield Row(number, names, values)
            else:
                cause = f"the line has {len(values)} values, where {len(names)} were expected"
                yield RawRecord(number, error=NotationError(cause))


def _read(blocks: Iterable[str], settings: Settings, uci: bool = False) -> Iterator[RawRecord]:
    lines = lines_of(blocks)
    first = list(itertools.islice(lines, _FIRST_LINES if settings.look_ahead else 1))
    lines = itertools.chain(first, lines)
    if any(cell_columns(delimited.split_widest(line)[1]) for line in first):  # a header after all
        return delimited.read((line + "\n" for line in lines), settings)
    if uci and not (settings.cell_order or settings.format):
        for rival in _possible_orders(first, settings.variant):
            if rival != UCI_ORDER.name:
                settings.note(own_order_note(UCI_ORDER.name, rival))
    return tables.read_rows(_rows(lines, settings, uci), settings)


IMPORTER = Importer("boards", _read, _fits)
UCI = Importer("uci", lambda blocks, settings: _read(blocks, settings, uci=True), _fits_uci)
