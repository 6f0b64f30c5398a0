"""Finds the fields of a row that hold a board and its side to move."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from fourfall.errors import FourfallError, PositionError, ambiguous
from fourfall.grids.cells import MOST_CELLS, Board, lines_in, symbol_of, symbols_of
from fourfall.grids.detection import standing_styles, unplayable_boards
from fourfall.grids.drawings import read_drawing, tidied
from fourfall.grids.style import shape_of
from fourfall.notation.importers.fields import fields_named, text_of, texts_in
from fourfall.notation.raw_record import Row, Settings
from fourfall.variant import Variant

# All by `plain_name`, the surest first.
BOARD_NAMES = (
    "board", "boardstate", "gamestate", "grid", "cells", "state", "position", "observation", "obs",
    "fen",
)  # fmt: skip
_MOVER_NAMES = (
    "tomove", "toplay", "sidetomove", "playertomove", "currentplayer", "nextplayer", "playerturn",
    "stm", "mark", "turn", "player", "side", "next", "mover", "color", "colour",
)  # fmt: skip
_FEWEST_CELLS = 12
_MOST_COLUMNS = 16
_MOST_EXTRA_COLUMNS = 4


def cell_columns(names: Sequence[str]) -> list[list[int]]:
    """The indices of the fields that are cells: in one list, or in one for each row or column.

    Cells are many names that differ only in their numbers, such as cell_7, r2c3 or d4.
    """
    if len(set(names[:1000])) < _FEWEST_CELLS:  # as in a row of cells, which is often tried
        return []
    kinds: defaultdict[str, list[tuple[tuple[int, ...], int]]] = defaultdict(list)
    for index, name in enumerate(names[:1000]):
        name = name.strip().lower()[:30]
        numbers = tuple(map(int, re.findall(r"[0-9]+", name)))
        if re.fullmatch(r"[a-p][0-9]+", name):
            numbers, name = (ord(name[0]), *numbers), "a0"
        if numbers:
            kinds[re.sub(r"[0-9]+", "0", name)].append((numbers, index))
    if not kinds:
        return []
    kind, cells = max(kinds.items(), key=lambda each: len(each[1]))
    if kind == "0" and len(cells) <= _MOST_COLUMNS:  # bare numbers so few are a ruler, or moves
        return []
    lines = [
        [index for _, index in line]
        for _, line in itertools.groupby(sorted(cells), lambda cell: cell[0][:-1])
    ]
    return lines if _is_grid([numbers for numbers, _ in cells]) else []


def _is_grid(places: list[tuple[int, ...]]) -> bool:
    """Whether cells with these numbers make a grid, as the moves of a game, d1 d2 e1, do not."""
    if not _FEWEST_CELLS <= len(set(places)) == len(places) <= MOST_CELLS:
        return False
    if len(places[0]) == 1:
        return max(places)[0] - min(places)[0] == len(places) - 1
    sides = [[place[side] for place in places] for side in (-2, -1)]
    sizes = [len(set(side)) for side in sides]
    in_order = any(len(list(itertools.groupby(side))) == len(set(side)) for side in sides)
    return in_order and min(sizes) > 3 and sizes[0] * sizes[1] == len(places)


def board_in(value: Any, variant: Variant) -> Board | None:
    """The board in one value, which is a list, a list of lists, or text that spells one out."""
    lines = None
    if isinstance(value, str) and "\n" in value.strip() and not value.lstrip().startswith("["):
        with contextlib.suppress(PositionError):
            return read_drawing(list(map(tidied, value.split("\n")[:50])), variant)[0]
    elif isinstance(value, str):
        lines = lines_in(" ".join(value.split("\n")).strip())
    elif isinstance(value, list) and 0 < len(value) <= MOST_CELLS:
        if all(isinstance(line, list) and len(line) <= MOST_CELLS for line in value):
            found = [symbols_of(list(map(text_of, line))) for line in value]
            lines = None if None in found else [line or [] for line in found]
        elif flat := symbols_of([cell if type(cell) is str else text_of(cell) for cell in value]):
            lines = [flat]
        elif all(isinstance(row, str) for row in value):
            lines = lines_in("/".join(value))
    return Board(lines) if lines else None


def is_whole_board(board: Board | None, variant: Variant) -> bool:
    """Whether this is surely a board, though no name says so: it has as many cells as a grid."""
    if board is None:
        return False
    count, length = shape_of(board)
    return count * length == variant.columns * variant.rows or (
        min(count, length) >= 4 and not board.is_flat
    )


def _board_field(sample: Sequence[Row], variant: Variant) -> int | None:
    def holds(index: int, test: Callable[[Any], object]) -> bool:
        values = [row.values[index] for row in sample[:20] if row.values[index]]
        return 2 * sum(bool(test(value)) for value in values) >= len(values) > 0

    def is_board(value: Any) -> bool:
        """Short text under such a name is more likely a number or a word."""
        board = board_in(value, variant)
        if not isinstance(value, str):
            return board is not None
        fewest = min(_FEWEST_CELLS, variant.columns * variant.rows)
        has_rows = re.match(r"\S+/\S+/\S", value[:40])  # as position text and FEN have
        return bool(has_rows or (board and sum(map(len, board.lines)) >= fewest))

    names = sample[0].names
    named = (index for index in fields_named(names, BOARD_NAMES) if holds(index, is_board))
    unnamed = (
        index
        for index in range(min(len(names), 100))
        if holds(index, lambda value: is_whole_board(board_in(value, variant), variant))
    )
    return next(itertools.chain(named, unnamed), None)


def _cells_among(columns: list[int], sample: Sequence[Row], settings: Settings) -> list[int]:
    """The cells among columns that are merely numbered, and so may include a label or an index."""
    variant = settings.variant
    cells = variant.columns * variant.rows
    if not 0 < len(columns) - cells <= _MOST_EXTRA_COLUMNS:
        return columns

    def texts(chosen: list[int], rows: Sequence[Row]) -> list[list[str]]:
        return [[text_of(row.values[at]) for at in chosen] for row in rows]

    def faults(chosen: list[int], rows: Sequence[Row]) -> int:
        boards = [Board([line]) for line in map(symbols_of, texts(chosen, rows)) if line]
        try:
            styles = standing_styles(boards, variant, settings.cell_order) if boards else []
        except FourfallError:
            styles = []
        counts = (unplayable_boards(style, boards, variant) for style in styles)
        return len(rows) - len(boards) + min(counts, default=len(boards))

    choices = [columns[start : start + cells] for start in range(len(columns) - cells + 1)]
    for rows in (sample[:100], sample):
        counts = [faults(chosen, rows) for chosen in choices]
        choices = [each for each, n in zip(choices, counts, strict=True) if n == min(counts)]
        if len(choices) == 1 or min(counts) == len(rows):
            return choices[0]
    if all(texts(chosen, sample) == texts(choices[0], sample) for chosen in choices):
        return choices[0]
    both = " and ".join(f"{each[0] + 1} to {each[-1] + 1}" for each in choices[:2])
    raise ambiguous(
        f"the cells could be both the fields {both}; give the table a header in which only the "
        "cells are numbered"
    )


def find_board(sample: Sequence[Row], settings: Settings) -> list[list[int]] | int | None:
    """The columns of the cells, or the one field that holds a board, if the rows have either."""
    columns = cell_columns(sample[0].names)
    if len(columns) == 1:
        columns = [_cells_among(columns[0], sample, settings)]
    cells = [text_of(row.values[at]) for row in sample[:20] for line in columns for at in line]
    if 10 * sum(symbol_of(cell) is not None for cell in cells) > 9 * len(cells) and any(cells):
        return columns
    return _board_field(sample, settings.variant)


def mover_field(sample: Sequence[Row]) -> int | None:
    """The field for the side to move. One of the same name may count turns or hold names."""
    for index in fields_named(sample[0].names, _MOVER_NAMES):
        texts = texts_in(sample, index)
        symbols = [symbol for text in texts if (symbol := symbol_of(text))]
        if 10 * len(symbols) > 9 * len(texts) and len(set(symbols)) <= 2:
            return index
    return None
