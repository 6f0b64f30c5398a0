"""A way to write boards: what the symbols mean, and in which order the cells come."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from fourfall.errors import PositionError
from fourfall.grids.cells import BLANK, SYMBOLS, Board, line_slices
from fourfall.variant import Variant

_OCCUPIED = str.maketrans("xo.", "110")
_ROW_END = object()


class Order(NamedTuple):
    """A grid, and the order in which its cells are written."""

    columns: int
    rows: int
    by_columns: bool = False
    bottom_first: bool = False

    @property
    def name(self) -> str:
        """The one of `CELL_ORDERS` that this is."""
        lines = "columns" if self.by_columns else "rows"
        return f"{lines}-from-{'bottom' if self.bottom_first else 'top'}"

    def is_of(self, variant: Variant) -> bool:
        """Whether the grid is the variant's."""
        return (self.columns, self.rows) == (variant.columns, variant.rows)

    def resized(self, variant: Variant) -> Variant:
        """The variant on this grid."""
        size = f"size={self.columns}x{self.rows}"
        return variant if self.is_of(variant) else variant.with_options(size)

    def __str__(self) -> str:
        lines = "column by column, each" if self.by_columns else "row by row"
        side = "bottom" if self.bottom_first else "top"
        return f"{self.columns}x{self.rows}, {lines} from the {side}"


@dataclass(frozen=True, eq=False, repr=False)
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

    @cached_property
    def _letters_by_spelling(self) -> dict[object, str]:
        known = {text: symbol for text, symbol in SYMBOLS.items() if symbol in self.letters}
        return {_ROW_END: "/", **{text: self.letters[symbol] for text, symbol in known.items()}}

    @cached_property
    def _in_reading_order(self) -> Callable[[Sequence[Any]], Sequence[Any]]:
        """Picks the cells row by row from the top, with the last item between the rows."""
        columns, rows, by_columns, bottom_first = self.order
        places: list[int] = []
        for row in reversed(range(rows)) if bottom_first else range(rows):
            places += [
                at * rows + row if by_columns else row * columns + at for at in range(columns)
            ]
            places.append(-1)
        return operator.itemgetter(*places[:-1])

    def quick_grid(self, cells: Sequence[Any]) -> str | None:
        """What joining `rows_of` gives, in one step from a board's cells as they are written.

        None if some are left out, or spelt in an unusual way.
        """
        if len(cells) != self.order.columns * self.order.rows:
            return None
        try:
            in_order = self._in_reading_order((*cells, _ROW_END))
            return "".join(map(self._letters_by_spelling.__getitem__, in_order))
        except (KeyError, TypeError):
            return None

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
