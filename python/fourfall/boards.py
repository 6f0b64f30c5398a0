"""Checks arrays of boards on their way to the core."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from fourfall.errors import PositionError
from fourfall.variant import Variant, as_variant

_NOT_A_CELL = 3


def checked_boards(boards: ArrayLike, variant: Variant | str | None) -> tuple[Variant, bytes]:
    """The variant, inferred from the shape if it is None, and a byte for each cell."""
    array = np.asarray(boards)
    if array.ndim != 3:
        raise PositionError(f"boards must have the shape (N, rows, columns), not {array.shape}")
    if array.dtype.kind not in "iu":
        raise TypeError(f"boards must hold integers, not {array.dtype}")
    _, rows, columns = array.shape
    variant = as_variant(f"classic:size={columns}x{rows}" if variant is None else variant)
    if (rows, columns) != (variant.rows, variant.columns):
        raise PositionError(
            f"boards of {variant} have the shape (N, {variant.rows}, {variant.columns}), not "
            f"{array.shape}"
        )
    cells = array.astype(np.int8, order="C")
    # Narrowing would turn 257 into 1, so the core is shown a value that it refuses.
    cells[(array < 0) | (array > 2)] = _NOT_A_CELL
    return variant, cells.tobytes()
