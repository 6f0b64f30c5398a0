"""Boards as arrays, in the forms that other programs use, on their way to the core.

A board is a grid with the top row first, the same flattened, or two planes before or after the
grid's axes. Cells are 0 when empty, 1 for x, and 2 or -1 for o. The first plane is x's.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfall.errors import PositionError, VariantError
from fourfall.variant import Variant, as_variant

_CELL_LETTERS = ".xo"
_Namer = Callable[[int], str]  # names a board, by its index, in an error


def _shapes(variant: Variant) -> list[tuple[int, ...]]:
    grid = (variant.rows, variant.columns)
    return [grid, (variant.rows * variant.columns,), (2, *grid), (*grid, 2)]


def _classic_of_shape(shape: tuple[int, ...]) -> Variant:
    """A flat board does not tell its grid, and is taken for 7x6."""
    if len(shape) == 3:
        shape = shape[1:] if shape[0] == 2 else shape[:2]
    return as_variant(f"classic:size={shape[1]}x{shape[0]}" if len(shape) == 2 else "classic")


def _refuse_any(faults: NDArray[Any], name: _Namer, cause: str) -> None:
    if faults.any():
        raise PositionError(f"{name(int(np.argwhere(faults)[0, 0]))}: {cause}")


def _cells(boards: NDArray[Any], variant: Variant, name: _Namer) -> NDArray[np.int8]:
    """Boards of one of the variant's shapes, as grids of 0, 1 and 2."""
    if boards.ndim == 4:
        _refuse_any(~np.isin(boards, (0, 1)), name, "planes hold only 0 and 1")
        axis = 1 if boards.shape[1:] == (2, variant.rows, variant.columns) else 3
        first, second = np.moveaxis(boards, axis, 0) == 1
        _refuse_any(first & second, name, "a cell is set in both planes")
        may_be_relative = np.ones(len(boards), bool)
    else:
        if boards.dtype.kind not in "iu":
            raise TypeError(f"boards must hold integers, not {boards.dtype}; use astype(int)")
        grids = boards.reshape(len(boards), variant.rows, variant.columns)
        _refuse_any((grids < -1) | (grids > 2), name, "cells are 0, 1 or 2, or else 0, 1 or -1")
        first, twos, negatives = grids == 1, grids == 2, grids < 0
        may_be_relative = np.asarray(negatives.any(axis=(1, 2)))
        _refuse_any(may_be_relative & twos.any(axis=(1, 2)), name, "it holds both -1 and 2")
        second = twos | negatives
    cells: NDArray[np.int8] = first.astype(np.int8) + 2 * second.astype(np.int8)
    if variant.has_score and may_be_relative.any():
        # Planes and signs often put the mover first. Turns alternate here, so if that side has a
        # disc fewer it is o.
        is_o = may_be_relative & (first.sum(axis=(1, 2)) + 1 == second.sum(axis=(1, 2)))
        cells[is_o] = -cells[is_o] % 3
    return cells


def checked_boards(boards: ArrayLike, variant: Variant | str | None) -> tuple[Variant, bytes]:
    """The variant, inferred from the shape if it is None, and a byte for each cell."""
    array = np.asarray(boards)
    variant = _classic_of_shape(array.shape[1:]) if variant is None else as_variant(variant)
    if array.shape[1:] not in _shapes(variant):
        shapes = " or ".join(f"(N, {', '.join(map(str, each))})" for each in _shapes(variant))
        raise PositionError(f"boards of {variant} have the shape {shapes}, not {array.shape}")
    return variant, _cells(array, variant, "boards[{}]".format).tobytes()


def position_of_board(board: ArrayLike, variant: Variant, turn: SupportsIndex | None) -> str:
    """The position text of one board, which the core has yet to check."""
    if variant.is_quatro:
        raise VariantError("only disc games have an array of cells; use position text for quatro")
    if turn is None and not variant.has_score:
        raise PositionError(f"in {variant} a board does not tell who moves; give turn=1 or turn=2")
    if turn is not None and operator.index(turn) not in (1, 2):
        raise PositionError(f"turn is 1 for x or 2 for o, not {turn}")
    array = np.asarray(board)
    if array.shape not in _shapes(variant):
        shapes = " or ".join(map(str, _shapes(variant)))
        raise PositionError(f"a board of {variant} has the shape {shapes}, not {array.shape}")
    (grid,) = _cells(array[None], variant, lambda _: "bad board").tolist()
    rows = "/".join("".join(_CELL_LETTERS[cell] for cell in row) for row in grid)
    return rows if turn is None else f"{rows} {_CELL_LETTERS[turn]}"
