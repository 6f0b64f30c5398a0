"""Analysis rows as CSV or JSON Lines."""

from __future__ import annotations

import csv
import dataclasses
import functools
import json
from collections.abc import Iterable

from fourfall.analysis.outputs.spreadsheet import spreadsheet_text
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.output import atomic_write


@functools.lru_cache(maxsize=64)
def _rounded(estimate: float | None) -> str:
    return "" if estimate is None else f"{estimate:.4g}"


def _cells(row: Row) -> Iterable[object]:
    """A row's fields as CSV holds them. Only the source and the name are users' text."""
    return {
        **vars(row),
        "source": row.source and spreadsheet_text(row.source),
        "player_name": row.player_name and spreadsheet_text(row.player_name),
        "estimate_before": _rounded(row.estimate_before),
        "estimate_after": _rounded(row.estimate_after),
        "exact": "true" if row.exact else "false",
    }.values()


def write_csv(reviews: Iterable[Review], path: str) -> None:
    with atomic_write(path) as stream:
        table = csv.writer(stream)
        table.writerow(field.name for field in dataclasses.fields(Row))
        for review in reviews:
            table.writerows(map(_cells, review.rows))


def write_json_lines(reviews: Iterable[Review], path: str) -> None:
    with atomic_write(path) as stream:
        for review in reviews:
            stream.writelines(json.dumps(vars(row)) + "\n" for row in review.rows)
