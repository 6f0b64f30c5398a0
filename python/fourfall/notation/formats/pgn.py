"""Fourfall's own notation."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from fourfall import core
from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings


def _drafts(records: list[core._RawRecord]) -> Iterator[Draft]:
    for line, tags, items, fault in records:
        yield Draft(line, items, tags) if fault is None else Draft(line, error=NotationError(fault))


def read(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    scanner = core.Scanner()
    for block in blocks:
        yield from _drafts(scanner.feed(block))
    yield from _drafts(scanner.finish())
