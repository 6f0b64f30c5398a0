"""What a writer is told, and what it gives."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO

from fourfall.analysis.review import Review, tag_value
from fourfall.analysis.row import Row
from fourfall.analysis.summary import Summary

Add = Callable[[Review], None]

ROW_COLUMNS = tuple(field.name for field in dataclasses.fields(Row))


@dataclass(frozen=True)
class Target:
    """One output of an analysis."""

    path: str
    kind: str
    summary: Summary  # of all the games, once they have all been added
    kept_tags: tuple[str, ...] = ()  # to copy into each row
    stream: IO[str] | None = None  # for CSV, to write to in place of `path`

    @property
    def tag_columns(self) -> list[str]:
        """The columns of the kept tags. One that a row has already gets "tag_" in front."""
        return [f"tag_{tag}" if tag.lower() in ROW_COLUMNS else tag for tag in self.kept_tags]

    def tag_values(self, review: Review) -> list[str | None]:
        """What a game has in `tag_columns`."""
        return [tag_value(review.record, tag) for tag in self.kept_tags]
