"""Tables in memory, from pandas, Polars or Arrow, none of which is imported here."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from fourfall.errors import NotationError
from fourfall.notation.limits import MAX_RECORD, MAX_VALUES, record_too_long, too_many_values
from fourfall.notation.raw_record import RawRecord, Row, Rows

_MOST_VALUES_AT_ONCE = 50_000


class Frame(Protocol):
    """A pandas or Polars DataFrame or Series, or an Arrow table or record batch."""

    @property
    def shape(self) -> tuple[int, ...]: ...


class Number(str):
    """The digits of a value that was stored as a number, and so has lost any leading zero."""


class Rounded(Number):
    """A number that is too large for its type of float to hold every digit."""


def stored_as_number(moves: str) -> NotationError:
    loss = "digits in a float of under 64 bits" if isinstance(moves, Rounded) else "a leading 0"
    return NotationError(
        f"{moves[:40]} was stored as a number, which loses {loss}; store the moves as text"
    )


def is_frame(value: object) -> bool:
    marks = ("itertuples", "iter_rows", "to_frame", "column_names")
    return any(hasattr(type(value), mark) for mark in marks)


_digits = functools.lru_cache(maxsize=64)(str)


def _plain(value: Any) -> Any:
    """The value as a `Row` holds it."""
    if isinstance(value, str):
        return value
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        value = value.tolist()
    if isinstance(value, list | tuple):
        if set(map(type, value)) == {int}:  # moves or cells, whose few texts can be shared
            return list(map(_digits, value))
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {str(name): _plain(each) for name, each in value.items()}
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, int | float):
        return "" if isinstance(value, float) and math.isnan(value) else Number(value)
    return "" if type(value).__name__ in ("NoneType", "NAType", "NaTType") else str(value)


def _first_rounded(column_type: object) -> int | None:
    """For a type of short float, the first whole number that may stand for a neighbour."""
    name = str(getattr(getattr(column_type, "categories", None), "dtype", column_type)).lower()
    if re.search(r"float16|halffloat", name):
        return 1 << 11
    return 1 << 24 if re.search(r"float32|\bfloat\b", name) else None


def plain_rows(
    names: Iterable[object], types: Iterable[object], rows: Iterable[Sequence[Any] | NotationError]
) -> Rows:
    """Rows whose line is their number, from 1. `types` are those of the columns."""
    header = tuple(map(str, names))
    limits = [(at, limit) for at, each in enumerate(types) if (limit := _first_rounded(each))]
    for number, values in enumerate(rows, 1):
        if isinstance(values, NotationError):
            yield RawRecord(number, error=values)
        elif any(isinstance(value, str | bytes) and len(value) > MAX_RECORD for value in values):
            yield RawRecord(number, error=record_too_long())
        else:
            plain = [_plain(value) for value in values]
            for at, limit in limits:
                if isinstance(plain[at], Number) and float(plain[at]) >= limit:
                    plain[at] = Rounded(plain[at])
            yield Row(number, header, plain)


def _values_in(array: Any) -> int:
    """How many values an Arrow array holds, with those in its lists."""
    count = len(array)
    while hasattr(array, "value_lengths"):
        array = array.flatten()
        count += len(array)
    return count


def arrow_rows(batch: Any) -> Iterator[Sequence[Any] | NotationError]:
    """The rows of a record batch. As Python's objects, they take far more memory than in Arrow."""
    size = sum(map(_values_in, batch.columns))
    if batch.num_rows > 1 and size > _MOST_VALUES_AT_ONCE:
        half = batch.num_rows // 2
        yield from arrow_rows(batch.slice(0, half))
        yield from arrow_rows(batch.slice(half))
    elif size > MAX_VALUES:
        yield too_many_values()
    else:
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def frame_rows(frame: Any) -> Rows:
    if hasattr(type(frame), "to_frame"):
        frame = frame.to_frame()
    if hasattr(type(frame), "itertuples"):
        return plain_rows(frame.columns, frame.dtypes, frame.itertuples(index=False, name=None))
    if hasattr(type(frame), "iter_rows"):
        return plain_rows(frame.columns, frame.dtypes, frame.iter_rows())
    batches = frame.to_batches() if hasattr(frame, "to_batches") else [frame]
    rows = (row for batch in batches for row in arrow_rows(batch))
    return plain_rows(frame.column_names, frame.schema.types, rows)
