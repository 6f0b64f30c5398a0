"""Analysis rows as CSV or JSON Lines."""

from __future__ import annotations

import csv
import dataclasses
import json
from collections.abc import Callable
from typing import IO

from fourfall.analysis.row import Row

RowWriter = Callable[[Row], object]


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.4g}"
    # A spreadsheet would run such text as a formula.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


def csv_writer(stream: IO[str]) -> RowWriter:
    table = csv.writer(stream)
    table.writerow(field.name for field in dataclasses.fields(Row))
    return lambda row: table.writerow(map(_cell, vars(row).values()))


def json_lines_writer(stream: IO[str]) -> RowWriter:
    return lambda row: stream.write(json.dumps(vars(row)) + "\n")


ROW_WRITERS = {"csv": csv_writer, "jsonl": json_lines_writer}
