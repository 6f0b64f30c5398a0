"""The files that an analysis can be written to, by their endings."""

from __future__ import annotations

import importlib
from collections.abc import Iterable

from fourfall.analysis.outputs import pages
from fourfall.analysis.review import Review
from fourfall.extras import require

_WRITERS = {
    "csv": ("tables", "write_csv"),
    "jsonl": ("tables", "write_json_lines"),
    "parquet": ("parquet", "write"),
    "pgn": ("annotated", "write"),
    "html": ("report", "write"),
}
KINDS = tuple(_WRITERS)


def check_available(kind: str) -> None:
    if kind == "parquet":
        require("pyarrow", "parquet", "writing Parquet")


def later_pages(path: str, kind: str) -> list[str]:
    """The files that exist beside `path`, and that a long report would replace."""
    if kind != "html":
        return []
    return list(pages.later_pages(path).values())


def write(reviews: Iterable[Review], path: str, kind: str) -> None:
    """The file appears whole or not at all. Only the library that is needed is imported."""
    module, function = _WRITERS[kind]
    getattr(importlib.import_module(f"{__name__}.{module}"), function)(reviews, path)
