"""Analysis rows as Parquet."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterator

import pyarrow
import pyarrow.parquet

from fourfall.analysis.outputs.target import Add, Target
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.output import atomic_write_binary

_ROWS_A_GROUP = 16_384
_TYPES = {"int": pyarrow.int64(), "float": pyarrow.float64(), "bool": pyarrow.bool_()}
_ROW_FIELDS = [
    (field.name, _TYPES.get(str(field.type).removesuffix(" | None"), pyarrow.string()))
    for field in dataclasses.fields(Row)
]


def _storable(text: str | None) -> str | None:
    """Text without lone surrogates, as from a file name in another encoding, which UTF-8 lacks."""
    return text and text.encode(errors="backslashreplace").decode()


@contextlib.contextmanager
def parquet_writer(target: Target) -> Iterator[Add]:
    """Write a row for each decision."""
    tag_columns = [_storable(name) or "" for name in target.tag_columns]
    schema = pyarrow.schema([*_ROW_FIELDS, *((name, pyarrow.string()) for name in tag_columns)])
    waiting: list[dict[str, object]] = []

    def flush() -> None:
        writer.write_table(pyarrow.Table.from_pylist(waiting, schema))
        waiting.clear()

    def add(review: Review) -> None:
        shared = dict(zip(tag_columns, map(_storable, target.tag_values(review)), strict=True))
        shared["source"] = _storable(review.record.source)
        for row in review.rows:
            waiting.append({**vars(row), **shared, "player_name": _storable(row.player_name)})
        if len(waiting) >= _ROWS_A_GROUP:
            flush()

    with (
        atomic_write_binary(target.path) as file,
        pyarrow.parquet.ParquetWriter(file, schema) as writer,
    ):
        yield add
        if waiting:
            flush()
