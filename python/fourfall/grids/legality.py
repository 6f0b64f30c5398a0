"""Whether a grid is a position at all, and whether a game could have led to it."""

from __future__ import annotations

from functools import lru_cache

from fourfall import core
from fourfall.errors import PositionError
from fourfall.variant import Variant

EXCHANGED = str.maketrans("xo", "ox")
_MOST_STEPS = 2000  # of the search for an order of drops


@lru_cache(maxsize=64)
def move_kinds(variant: Variant) -> frozenset[str]:
    return frozenset(variant.describe(move).kind for move in variant.moves)


def game_at(position: str, variant: Variant) -> core.Game | None:
    """A game from the position text, or None if the core refuses it."""
    try:
        return core.Game(variant.native, position)
    except PositionError:
        return None


def _may_be_dropped(rows: list[str]) -> bool:
    """False only if it is proven that no alternating drops, x's first, give these rows."""
    columns = ["".join(cells).lstrip(".") for cells in zip(*rows, strict=True)]
    start = tuple(sorted(columns))
    waiting, seen = [start], {start}
    while waiting and len(seen) < _MOST_STEPS:
        stacks = waiting.pop()  # each from its top disc, which is the one to take back
        discs = sum(map(len, stacks))
        if not discs:
            return True
        for at, stack in enumerate(stacks):
            if stack.startswith("x" if discs % 2 else "o"):
                before = tuple(sorted((*stacks[:at], stack[1:], *stacks[at + 1 :])))
                if before not in seen:
                    seen.add(before)
                    waiting.append(before)
    return bool(waiting)


def may_arise_in_play(rows: list[str], variant: Variant) -> bool:
    """False only if no game leads to these rows, whichever colour began.

    Only a game of drops is searched. Where discs can also leave the grid, nearly anything arises.
    """
    if move_kinds(variant) != {"drop"}:
        return True
    for letters in (rows, [row.translate(EXCHANGED) for row in rows]):
        grid = "/".join(letters)
        turn = "x" if grid.count("x") == grid.count("o") else "o"
        if game_at(f"{grid} {turn}", variant) is not None and _may_be_dropped(letters):
            return True
    return False
