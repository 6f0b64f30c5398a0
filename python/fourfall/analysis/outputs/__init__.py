"""The files that an analysis can be written to, by their endings.

Each kind has a *writer*: a context manager that gives a function to call with each review. The
file appears whole when its block ends, or not at all. To add a kind, list its writer here.
"""

from __future__ import annotations

import contextlib
import importlib
from collections.abc import Iterable, Sequence

from fourfall.analysis.outputs.target import Target
from fourfall.analysis.review import Review
from fourfall.extras import require

# The module and the name of each writer, so that only the libraries that are needed get imported.
_WRITERS = {
    "csv": ("tables", "csv_writer"),
    "jsonl": ("tables", "json_lines_writer"),
    "parquet": ("parquet", "parquet_writer"),
    "pgn": ("annotated", "annotated_writer"),
    "html": ("report", "report_writer"),
}
KINDS = tuple(_WRITERS)
ROW_KINDS = ("csv", "jsonl", "parquet")


def check_available(kind: str) -> None:
    """Raise if the library that writes this kind is not installed."""
    if kind == "parquet":
        require("pyarrow", "parquet", "writing Parquet")


def write(reviews: Iterable[Review], targets: Sequence[Target]) -> None:
    """Go through the reviews once, and write each to every target."""
    with contextlib.ExitStack() as stack:
        adders = []
        for target in targets:
            module, name = _WRITERS[target.kind]
            writer = getattr(importlib.import_module(f"{__name__}.{module}"), name)
            adders.append(stack.enter_context(writer(target)))
        for review in reviews:
            for add in adders:
                add(review)
