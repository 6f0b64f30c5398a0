"""Analysis rows as Parquet."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable

import pyarrow
import pyarrow.parquet

from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.output import atomic_write_binary

_ROWS_A_GROUP = 16_384
_TYPES = {"int": pyarrow.int64(), "float": pyarrow.float64(), "bool": pyarrow.bool_()}
_SCHEMA = pyarrow.schema(
    (field.name, _TYPES.get(str(field.type).removesuffix(" | None"), pyarrow.string()))
    for field in dataclasses.fields(Row)
)


def _column(rows: list[Row], name: str) -> list[object]:
    values = [getattr(row, name) for row in rows]
    if name not in ("source", "player_name"):
        return values
    # Lone surrogates, as from a file name in another encoding, cannot be stored as UTF-8.
    return [text and text.encode(errors="backslashreplace").decode() for text in values]


def write(reviews: Iterable[Review], path: str) -> None:
    rows = (row for review in reviews for row in review.rows)
    with atomic_write_binary(path) as file, pyarrow.parquet.ParquetWriter(file, _SCHEMA) as writer:
        while group := list(itertools.islice(rows, _ROWS_A_GROUP)):
            columns = {name: _column(group, name) for name in _SCHEMA.names}
            writer.write_table(pyarrow.table(columns, _SCHEMA))
