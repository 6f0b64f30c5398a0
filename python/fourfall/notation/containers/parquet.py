"""The rows of a Parquet file, read with pyarrow."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import IO, Any

from fourfall.errors import NotationError
from fourfall.extras import require
from fourfall.notation.containers.frames import arrow_rows, plain_rows
from fourfall.notation.limits import MAX_TOKEN, MAX_VALUES, over_limit
from fourfall.notation.raw_record import Rows

_LARGEST_CHUNK = 192 << 20  # bytes of one column in one row group, which may be a single page
_BATCH = 128  # rows


def _batch_size(group: Any) -> int:
    """How many rows of the group can be unpacked at once. Raises if not even one is safe.

    One long value can stand in every row at the cost of a few bytes, so a chunk that is large
    and packs unusually well is read row by row.
    """
    size = _BATCH
    for chunk in map(group.column, range(group.num_columns)):
        unpacked = chunk.total_uncompressed_size
        if unpacked > _LARGEST_CHUNK or chunk.num_values > 4 * MAX_VALUES + 100 * group.num_rows:
            raise over_limit(
                f"the column {chunk.path_in_schema[:40]!r} is past the limit of 192 MiB or "
                "16,000,000 list items in one row group; write smaller row groups"
            )
        if unpacked > MAX_TOKEN and unpacked > 20 * chunk.total_compressed_size:
            size = 1
    return size


def _values(file: Any) -> Iterator[Sequence[Any] | NotationError]:
    for index in range(file.num_row_groups):
        size = _batch_size(file.metadata.row_group(index))
        for batch in file.iter_batches(size, [index], use_threads=False):
            yield from arrow_rows(batch)


def parquet_rows(stream: IO[bytes]) -> Rows:
    require("pyarrow", "parquet", "reading Parquet")
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(stream, buffer_size=MAX_TOKEN, pre_buffer=False)
        yield from plain_rows(file.schema_arrow.names, file.schema_arrow.types, _values(file))
    except MemoryError:
        raise over_limit(
            "the Parquet file holds a value that is too large for the memory"
        ) from None
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise NotationError(f"the Parquet file is damaged: {str(error)[:200]}") from None
