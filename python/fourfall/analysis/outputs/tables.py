"""Analysis rows as CSV or JSON Lines."""

from __future__ import annotations

import contextlib
import csv
import functools
import json
from collections.abc import Iterator

from fourfall.analysis.outputs.spreadsheet import spreadsheet_text
from fourfall.analysis.outputs.target import ROW_COLUMNS, Add, Target
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.output import atomic_write


@functools.lru_cache(maxsize=64)
def _rounded(estimate: float | None) -> str:
    return "" if estimate is None else f"{estimate:.4g}"


def _cells(row: Row, tags: list[str | None]) -> list[object]:
    """A row as CSV holds it. Of our own text, only an empty Quatro tray looks like a formula."""
    cells = vars(row).copy()
    cells["source"] = row.source and spreadsheet_text(row.source)
    cells["player_name"] = row.player_name and spreadsheet_text(row.player_name)
    cells["estimate_before"] = _rounded(row.estimate_before)
    cells["estimate_after"] = _rounded(row.estimate_after)
    cells["exact"] = "true" if row.exact else "false"
    if row.position.startswith("-"):
        cells["position"] = "'" + row.position
    return [*cells.values(), *tags]


@contextlib.contextmanager
def csv_writer(target: Target) -> Iterator[Add]:
    """Write a row for each decision, with a heading."""

    def add(review: Review) -> None:
        tags = [text and spreadsheet_text(text) for text in target.tag_values(review)]
        table.writerows([_cells(row, tags) for row in review.rows])

    given = target.stream
    with atomic_write(target.path) if given is None else contextlib.nullcontext(given) as stream:
        table = csv.writer(stream)
        table.writerow([*ROW_COLUMNS, *map(spreadsheet_text, target.tag_columns)])
        yield add
        stream.flush()


@contextlib.contextmanager
def json_lines_writer(target: Target) -> Iterator[Add]:
    """Write a JSON object for each decision."""

    def add(review: Review) -> None:
        tags = dict(zip(target.tag_columns, target.tag_values(review), strict=True))
        stream.writelines(json.dumps(vars(row) | tags) + "\n" for row in review.rows)

    with atomic_write(target.path) as stream:
        yield add
