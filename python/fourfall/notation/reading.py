"""Reads the records of a file in any format."""

from __future__ import annotations

import io
import itertools
import os
from collections.abc import Iterator
from typing import Any, TypeGuard

from fourfall.errors import FourfallError, NotationError
from fourfall.errors import OnError as OnError
from fourfall.notation.detect import READERS, SAMPLE_RECORDS, detect
from fourfall.notation.draft import Draft, Settings, build
from fourfall.notation.record import Record
from fourfall.notation.source import Readable, Source
from fourfall.notation.survey import survey
from fourfall.variant import Variant, as_variant

_HEAD_LENGTH = 1 << 17
_SURVEY_LENGTH = 1 << 22


class _Blocks:
    """The text of a source. It ends quietly at damage, so that what came before is still read."""

    def __init__(self, source: Source) -> None:
        self._blocks = source.blocks()
        self.length = 0
        self.damage: NotationError | None = None
        self._last = ""

    def __iter__(self) -> _Blocks:
        return self

    def __next__(self) -> str:
        try:
            self._last = next(self._blocks)
        except NotationError as error:
            if not self.length:
                raise
            self.damage = error
            # A game that is cut short may still replay, so spoil it.
            self._last = "" if self._last.endswith("\n") else "\ufffd"
        self.length += len(self._last)
        return self._last

    def head(self, look_ahead: bool) -> str:
        head = ""
        for block in self:
            head += block
            if len(head) >= _HEAD_LENGTH or (not look_ahead and "\n" in head.lstrip()):
                break
        return head


def _drafts(source: Source, settings: Settings, format: str | None) -> Iterator[Draft]:
    look_ahead = not (settings.positions and source.interactive)
    blocks = _Blocks(source)
    head = blocks.head(look_ahead) if format is None else ""
    drafts = READERS[format or detect(head, settings, look_ahead)](
        itertools.chain([head], blocks), settings
    )
    if look_ahead:
        first = []
        for draft in itertools.islice(drafts, SAMPLE_RECORDS):
            first.append(draft)
            if blocks.length > _SURVEY_LENGTH:
                break
        survey(first, settings)
        yield from first
    yield from drafts
    if blocks.damage is not None:
        raise blocks.damage


def numbered_drafts(
    source: Source, settings: Settings, format: str | None
) -> Iterator[tuple[int, Draft]]:
    """Raises if the whole file is bad."""
    if format is not None and format not in READERS:
        raise NotationError(f"unknown format {format!r}; choose from {', '.join(READERS)}")
    try:
        yield from enumerate(_drafts(source, settings, format), 1)
    except FourfallError as error:
        raise error.at(source.name) from None


def entry_of(
    source: Source, settings: Settings, number: int, draft: Draft
) -> Record | FourfallError:
    try:
        record = build(draft, settings)
    except FourfallError as error:
        return error.at(source.name, draft.line, number)
    record.source, record.line, record.number = source.name, draft.line, number
    return record


def read(
    file: Readable,
    *,
    variant: Variant | str | None = None,
    zero_based: bool = False,
    format: str | None = None,
    column: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[Record]:
    """Stream the records of a path, "-" for standard input, or an open file.

    The format is recognised by content unless it is given. `variant` is for records that name none,
    and `column` names the field that holds the moves. A bad record raises, or goes to `on_error`
    and reading goes on. A file that is bad as a whole always raises.
    """
    settings = Settings(as_variant("classic" if variant is None else variant), zero_based, column)
    with Source(file) as source:
        for number, draft in numbered_drafts(source, settings, format):
            entry = entry_of(source, settings, number, draft)
            if isinstance(entry, Record):
                yield entry
            elif on_error is None:
                raise entry
            else:
                on_error(entry)


def parse(text: str, **options: Any) -> list[Record]:
    """The records in a string, with the options of `read`."""
    file = io.StringIO(text, newline="")
    file.name = "<text>"
    return list(read(file, **options))


def is_readable(value: object) -> TypeGuard[Readable]:
    """Whether `read` takes it, as opposed to a game, a record or a collection of those."""
    return isinstance(value, str | os.PathLike) or hasattr(value, "read")


def record_of_moves(moves: str, variant: Variant | str | None = None) -> Record:
    """The record of one game, from its moves as a cell of a table would hold them."""
    return build(Draft(1, moves), Settings(as_variant("classic" if variant is None else variant)))
