"""Moves as pairs: a column with its player, or with its row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from fourfall.errors import ambiguous
from fourfall.notation.importers.fields import (
    whole_number,
)
from fourfall.notation.typed_moves import ONE_MOVE


def _are_heights(rows: Sequence[str], columns: Sequence[str]) -> bool:
    """Whether each of `rows` is where a disc lands in that column, from the bottom or the top."""
    stacked: Counter[str] = Counter()
    from_bottom, from_top = set(), set()
    for row, column in zip(map(whole_number, rows), columns, strict=True):
        if row is None:
            return False
        from_bottom.add(row - stacked[column])
        from_top.add(row + stacked[column])
        stacked[column] += 1
    return from_bottom in ({0}, {1}) or (len(from_top) == 1 and from_top.pop() > 2)


def paired_moves(pairs: list[Any]) -> tuple[list[str], list[str] | None] | None:
    """The columns and the movers in [player, column] or [row, column] pairs, in either order."""
    if any(len(pair) != 2 or not all(isinstance(each, str) for each in pair) for pair in pairs):
        return None
    left, right = ([pair[side] for pair in pairs] for side in (0, 1))
    readings: dict[tuple[str, ...], list[str] | None] = {}
    for other, columns in ((left, right), (right, left)):
        sides = set(other)
        are_seats = sides <= {"1", "2"} or sides <= {"0", "1"} or sides <= {"1", "-1"}
        are_names = len(sides) <= 2 and not any(map(ONE_MOVE.fullmatch, sides - {"b", "o"}))
        if not all(map(ONE_MOVE.fullmatch, columns)):
            continue
        if (are_seats or are_names) and other[1:2] != other[:1]:
            readings[tuple(columns)] = other
        elif _are_heights(other, columns):
            readings.setdefault(tuple(columns), None)
    if any(readings.values()):  # two players taking turns are surer than rows that happen to fit
        readings = {columns: movers for columns, movers in readings.items() if movers}
    if len(readings) > 1:
        raise ambiguous("the column could be either the first or the second of each pair")
    return next(((list(columns), movers) for columns, movers in readings.items()), None)
