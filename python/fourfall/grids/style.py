"""Finds what the symbols of some boards mean, and in which order their cells come.

Gravity decides both: under the wrong reading, discs float.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from fourfall.errors import PositionError, ambiguous
from fourfall.grids.cells import BLANK, MOST_CELLS, Board, line_slices, symbol_of
from fourfall.variant import Variant

# The symbols that may stand for an empty cell, the likeliest first.
_EMPTY_SYMBOLS = (BLANK, "0", "-", "*", "b", "w", "k", "-1", "o", "2")
# The symbols that may stand for the two colours, the one that usually begins first.
_COLOUR_PAIRS = (
    ("x", "o"), ("1", "2"), ("1", "-1"), ("0", "1"), ("+", "-"),
    *itertools.combinations("rybgwk", 2), ("x", "0"), ("x", "y"),
)  # fmt: skip
_OCCUPIED = str.maketrans("xo.", "110")
_MOST_TRIED = 100  # boards


@dataclass(frozen=True)
class Order:
    """A grid, and the order in which its cells are written."""

    columns: int
    rows: int
    by_columns: bool = False
    bottom_first: bool = False

    def __str__(self) -> str:
        lines = "column by column, each" if self.by_columns else "row by row"
        side = "bottom" if self.bottom_first else "top"
        return f"{self.columns}x{self.rows}, {lines} from the {side}"


@dataclass(frozen=True)
class Style:
    """One way to write boards."""

    empty: str
    colours: tuple[str, str]
    order: Order

    @cached_property
    def letters(self) -> dict[str, str]:
        """What position text has for each symbol."""
        return {BLANK: ".", self.empty: ".", self.colours[0]: "x", self.colours[1]: "o"}

    @cached_property
    def _letter_table(self) -> bytes:
        """`letters` for `bytes.translate`, with ? for any other character."""
        return "".join(self.letters.get(chr(code), "?") for code in range(256)).encode()

    def _cells_of(self, lines: list[list[str]]) -> str:
        """The letter for each symbol. Those of one character, as most are, are turned in bulk."""
        cells = "".join(map("".join, lines)).encode().translate(self._letter_table).decode()
        if "?" not in cells and len(cells) == sum(map(len, lines)):
            return cells
        try:
            return "".join([self.letters[symbol] for line in lines for symbol in line])
        except KeyError as error:
            raise PositionError(
                f"bad position: {error} is not a cell; expected one of {self.empty}, "
                f"{self.colours[0]} and {self.colours[1]}"
            ) from None

    def rows_of(self, board: Board) -> list[str]:
        """The board's rows from the top, in the letters of position text."""
        order, lines = self.order, board.lines
        if order.by_columns and min(map(len, lines)) < order.rows:
            lines = [line + [BLANK] * (order.rows - len(line)) for line in lines]
        cells = self._cells_of(lines)
        if order.by_columns:
            rows = [cells[row :: order.rows] for row in range(order.rows)]
        else:
            rows = [cells[row] for row in line_slices(len(cells), order.columns)]
        if order.bottom_first:
            rows.reverse()
        return ["." * order.columns] * (order.rows - len(rows)) + rows

    def standing_cells(self, board: Board) -> str | None:
        """The board's cells, unless discs float or nearly all cells have one colour."""
        try:
            cells = "".join(self.rows_of(board))
        except PositionError:
            return None
        discs = int(cells.translate(_OCCUPIED), 2)
        floats = (discs >> self.order.columns) & ~discs
        return None if floats or 4 * max(map(cells.count, "xo")) > 3 * len(cells) else cells


def shape_of(board: Board) -> tuple[int, int]:
    """How many lines the board has, and how long they are: 0 if they differ."""
    lengths = set(map(len, board.lines))
    return len(board.lines), lengths.pop() if len(lengths) == 1 else 0


def _grids_of(cells: int, variant: Variant) -> list[tuple[int, int]]:
    """The (columns, rows) that a flat list may have. A grid that was chosen is not doubted."""
    if cells == variant.columns * variant.rows:
        return [(variant.columns, variant.rows)]
    if (variant.columns, variant.rows) != (7, 6):
        return []
    sizes = ((rows + wider, rows) for wider in (1, 0, 2, 3, -1) for rows in range(4, 11))
    return [(columns, rows) for columns, rows in sizes if columns * rows == cells]


def _orders(board: Board, variant: Variant) -> list[Order]:
    """The orders that the board's shape allows, the likeliest first."""
    count, length = shape_of(board)
    if board.is_flat:
        grids = [(*grid, way) for grid in _grids_of(length, variant) for way in (False, True)]
    elif not length:  # a stack for each column, as high as its discs
        fits = count == variant.columns and max(map(len, board.lines)) <= variant.rows
        return [Order(variant.columns, variant.rows, True, True)] if fits else []
    else:
        # Empty rows at the top may be left out.
        grids = [(length, max(count, variant.rows) if length == variant.columns else count, False)]
        grids += [] if board.drawn else [(count, length, True)]
        grids.sort(key=lambda grid: grid[:2] != (variant.columns, variant.rows))
    return [
        Order(columns, rows, by_columns, bottom_first)
        for columns, rows, by_columns in grids
        for bottom_first in (by_columns, not by_columns)
        if columns * (rows + 1) <= MOST_CELLS
    ]


def _alphabets(boards: Sequence[Board]) -> Iterator[tuple[str, tuple[str, str]]]:
    """The ways to take the symbols as an empty cell and two colours. A fourth symbol is a fault."""
    counts = Counter(each for board in boards for each in set(itertools.chain(*board.lines)))
    symbols = {symbol for symbol, _ in counts.most_common(3)}
    movers = {symbol_of(board.mover) for board in boards if board.mover}
    for empty in [BLANK] if BLANK in symbols else _EMPTY_SYMBOLS:
        pairs = [pair for pair in _COLOUR_PAIRS if empty not in pair and symbols <= {empty, *pair}]
        if pairs:
            yield empty, min(pairs, key=lambda pair: not movers <= set(pair))


def find_style(
    boards: Sequence[Board], variant: Variant, note: Callable[[str], object] = lambda _: None
) -> Style:
    """The style under which most of the boards, which have one shape, obey gravity.

    If gravity allows several orders, the usual one for the shape is taken and noted. If that is not
    among them, the boards are refused.
    """
    orders = _orders(boards[0], variant)
    if not orders:
        count, length = shape_of(boards[0])
        given = length if count == 1 else f"{count} lines of {length or 'unequal lengths'}"
        raise PositionError(
            f"bad position: a board of {variant} has {variant.columns * variant.rows} cells in "
            f"{variant.rows} rows, not {given}"
        )
    tried = boards[:: len(boards) // _MOST_TRIED + 1]
    styles = [Style(*alphabet, order) for alphabet in _alphabets(boards) for order in orders]
    if not styles:
        symbols = ", ".join(sorted(set(itertools.chain(*boards[0].lines))))
        raise PositionError(f"bad position: {symbols} are not an empty cell and two colours")
    readings = {style: [style.standing_cells(board) for board in tried] for style in styles}
    best = min(styles, key=lambda style: readings[style].count(None))
    unread = readings[best].count(None)
    if 2 * unread > len(tried):
        if len(tried) > 3:
            raise PositionError(
                "bad position: in any order of the cells, most boards have floating discs"
            )
        return styles[0]  # whose error will name the disc
    for rival in styles:
        as_good = rival.empty == best.empty and readings[rival].count(None) == unread
        if as_good and (readings[rival], rival.order.rows) != (readings[best], best.order.rows):
            both = f"the cells could run both as {best.order} and as {rival.order}"
            is_usual = best.order == orders[0] and best.order.columns == variant.columns
            if not (is_usual or boards[0].drawn):
                raise ambiguous(f"{both}; write each board as a list of rows from the top")
            note(f"{both}; the first is usual, and is taken")
            break
    return best
