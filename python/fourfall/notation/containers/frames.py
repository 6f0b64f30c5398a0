"""Tables in memory, from pandas, Polars or Arrow, none of which is imported here."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from fourfall.notation.raw_record import Row

_BATCH = 128  # rows


class Frame(Protocol):
    """A pandas or Polars DataFrame or Series, or an Arrow table or record batch."""

    @property
    def shape(self) -> tuple[int, ...]: ...


class Number(str):
    """The digits of a value that was stored as a number, and so has lost any leading zero."""


def is_frame(value: object) -> bool:
    marks = ("itertuples", "iter_rows", "to_frame", "column_names")
    return any(hasattr(type(value), mark) for mark in marks)


def _plain(value: Any) -> Any:
    """The value as a `Row` holds it."""
    if isinstance(value, str):
        return value
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {str(name): _plain(each) for name, each in value.items()}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, int | float):
        return "" if math.isnan(value) else Number(value)
    return "" if type(value).__name__ in ("NoneType", "NAType", "NaTType") else str(value)


def plain_rows(names: Iterable[object], rows: Iterable[Sequence[Any]]) -> Iterator[Row]:
    """Rows whose line is their number, from 1."""
    header = tuple(map(str, names))
    for number, values in enumerate(rows, 1):
        yield Row(number, header, [_plain(value) for value in values])


def arrow_rows(table: Any) -> Iterator[Sequence[Any]]:
    for start in range(0, table.num_rows, _BATCH):
        columns = table.slice(start, _BATCH).columns
        yield from zip(*(column.to_pylist() for column in columns), strict=True)


def frame_rows(frame: Any) -> Iterator[Row]:
    if hasattr(type(frame), "to_frame"):
        frame = frame.to_frame()
    if hasattr(type(frame), "itertuples"):
        return plain_rows(frame.columns, frame.itertuples(index=False, name=None))
    if hasattr(type(frame), "iter_rows"):
        return plain_rows(frame.columns, frame.iter_rows())
    return plain_rows(frame.column_names, arrow_rows(frame))
