"""Analysis rows as CSV or JSON Lines."""

from __future__ import annotations

import csv
import dataclasses
import json
from collections.abc import Iterable

from fourfall.analysis.outputs.spreadsheet import spreadsheet_text
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.output import atomic_write


def _cell(value: object) -> object:
    if isinstance(value, str):
        return spreadsheet_text(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:.4g}" if isinstance(value, float) else value


def write_csv(reviews: Iterable[Review], path: str) -> None:
    with atomic_write(path) as stream:
        table = csv.writer(stream)
        table.writerow(field.name for field in dataclasses.fields(Row))
        for review in reviews:
            table.writerows(map(_cell, vars(row).values()) for row in review.rows)


def write_json_lines(reviews: Iterable[Review], path: str) -> None:
    with atomic_write(path) as stream:
        for review in reviews:
            stream.writelines(json.dumps(vars(row)) + "\n" for row in review.rows)
