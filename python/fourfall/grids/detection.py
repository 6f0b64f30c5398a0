"""Finds the style in which some boards are written.

Gravity decides: under the wrong reading, discs float. Where it leaves several readings, the boards
are refused, unless their format has an order of its own or only the usual order gives real games.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from fourfall.errors import NotationError, PositionError, VariantError, ambiguous
from fourfall.grids.cells import BLANK, MOST_CELLS, Board, symbol_of
from fourfall.grids.legality import may_arise_in_play
from fourfall.grids.style import Order, Style, shape_of
from fourfall.variant import Variant

# The symbols that may stand for an empty cell, the likeliest first.
_EMPTY_SYMBOLS = (BLANK, "0", "-", "*", "b", "w", "k", "-1", "o", "2")
# The symbols that may stand for the two colours, the one that usually begins first.
_COLOUR_PAIRS = (
    ("x", "o"), ("1", "2"), ("1", "-1"), ("0", "1"), ("+", "-"),
    *itertools.combinations("rybgwk", 2), ("x", "0"), ("x", "y"),
)  # fmt: skip
# Where some boards stand only in one style and some only in another, one must win by this factor.
_CLEAR_MAJORITY = 3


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


def _possible_styles(
    boards: Sequence[Board], variant: Variant, cell_order: str | None
) -> list[Style]:
    """The styles that the shape and the symbols allow, the likeliest first. Raises if none does."""
    orders = _orders(boards[0], variant)
    if not orders:
        count, length = shape_of(boards[0])
        given = length if count == 1 else f"{count} lines of {length or 'unequal lengths'}"
        raise PositionError(
            f"bad position: a board of {variant} has {variant.columns * variant.rows} cells in "
            f"{variant.rows} rows, not {given}"
        )
    if cell_order and not (orders := [order for order in orders if order.name == cell_order]):
        raise PositionError(f"bad position: the cells of such a board cannot run {cell_order}")
    styles = [Style(*alphabet, order) for alphabet in _alphabets(boards) for order in orders]
    if not styles:
        symbols = ", ".join(sorted(set(itertools.chain(*boards[0].lines))))
        raise PositionError(f"bad position: {symbols} are not an empty cell and two colours")
    return styles


def _least_floating(styles: list[Style], boards: Sequence[Board]) -> list[Style]:
    """The styles under which the fewest boards break gravity, if most boards obey it."""
    if faultless := [style for style in styles if all(map(style.standing_cells, boards))]:
        return faultless
    faults = {
        style: {at for at, board in enumerate(boards) if not style.standing_cells(board)}
        for style in styles
    }
    fewest = min(faults.values(), key=len)
    if 2 * len(fewest) > len(boards):
        return []
    return [
        style
        for style, own in faults.items()
        if len(own - fewest) <= _CLEAR_MAJORITY * len(fewest - own)
    ]


def standing_styles(
    boards: Sequence[Board], variant: Variant, cell_order: str | None = None
) -> list[Style]:
    """A style for each different reading that gravity allows. The boards have one shape.

    Another grid than the variant's is considered only if that does not fit.
    """
    styles = _least_floating(_possible_styles(boards, variant, cell_order), boards)
    styles = [style for style in styles if style.order.is_of(variant)] or styles
    if len(styles) < 2:
        return styles
    readings: dict[tuple[object, ...], Style] = {}
    for style in styles:
        readings.setdefault((style.order.rows, *map(style.standing_cells, boards)), style)
    return list(readings.values())


def unplayable_boards(style: Style, boards: Sequence[Board], variant: Variant) -> int:
    """How many of the boards could not have arisen in a game, if they are in that style."""
    try:
        variant = style.order.resized(variant)
    except VariantError:
        return len(boards)
    return sum(
        not (style.standing_cells(board) and may_arise_in_play(style.rows_of(board), variant))
        for board in boards
    )


def most_playable(styles: list[Style], boards: Sequence[Board], variant: Variant) -> list[Style]:
    """Those of the styles under which the most boards could have arisen in a game."""
    if len(styles) < 2:
        return styles
    counts = {style: unplayable_boards(style, boards, variant) for style in styles}
    return [style for style in styles if counts[style] == min(counts.values())]


def own_order_note(own_order: str, rival: str) -> str:
    """What to say where a format's own order is taken, though another fits too."""
    return f"the cells run {own_order} in this format; if not here, give --cell-order {rival}"


def _refusal(styles: list[Style], variant: Variant) -> NotationError:
    """The error that names each reading, and the options that choose it."""
    differ_in_grid = len({style.order.rows for style in styles}) > 1
    choices = {
        f"--cell-order {style.order.name}"
        + (f" --variant {style.order.resized(variant)}" if differ_in_grid else ""): None
        for style in styles
    }
    if len(choices) == 1:
        return ambiguous(
            f"an empty cell could be both {styles[0].empty!r} and {styles[1].empty!r}; write it "
            f"as {BLANK!r}"
        )
    readings = " and as ".join(dict.fromkeys(str(style.order) for style in styles))
    return ambiguous(
        f"the cells could run both as {readings}; say which with {' or '.join(choices)} "
        "(cell_order in Python)"
    )


def find_style(
    boards: Sequence[Board],
    variant: Variant,
    note: Callable[[str], object],
    *,
    cell_order: str | None = None,
    own_order: str | None = None,
) -> Style:
    """The one style of the boards, which have one shape. Raises if there are several or none.

    `cell_order` is the user's word. `own_order` is that of a format which has one, such as a
    drawing or Kaggle's: other orders are read there only if the boards rule it out.
    """
    styles = standing_styles(boards, variant, cell_order)
    if not styles:
        if len(boards) > 3:
            order = f"read {cell_order}" if cell_order else "in any order of the cells"
            raise PositionError(f"bad position: {order}, most boards have floating discs")
        return _possible_styles(boards, variant, cell_order)[0]  # whose error will name the disc
    if len(styles) == 1:
        return styles[0]
    own = next((style for style in styles if style.order.name == own_order), None)
    if own and boards[0].drawn:
        return own
    likeliest = most_playable(styles, boards, variant)
    # A composed puzzle need not be playable, so this only ever confirms the usual order.
    if likeliest == styles[:1] and styles[0].order == _orders(boards[0], variant)[0]:
        return styles[0]
    if own and own in likeliest:
        rival = next(style for style in styles if style != own).order.name
        note(own_order_note(own.order.name, rival))
        return own
    raise _refusal(styles, variant)
