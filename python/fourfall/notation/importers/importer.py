"""What a reader of text must provide."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from fourfall.notation.raw_record import RawRecord, Settings

TITLE_LINES = 50  # a header or a first tag must be among this many lines


class Head(NamedTuple):
    """The start of a text, by which its format is told."""

    text: str  # its last line may be cut short
    lines: list[str]  # the first lines that are not blank, trimmed; at least one


class Importer(NamedTuple):
    """One format of text."""

    name: str  # for --format
    read: Callable[[Iterable[str], Settings], Iterator[RawRecord]]  # takes blocks of text
    fits: Callable[[Head, Settings], bool] = lambda head, settings: False
    endings: tuple[str, ...] = ()  # of the files that are usually in it
