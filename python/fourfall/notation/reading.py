"""Reads a source in any format: its parts, their raw records, and one replay of each."""

from __future__ import annotations

import io
import itertools
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeGuard

from fourfall.errors import FourfallError, NotationError
from fourfall.errors import OnError as OnError
from fourfall.grids import CELL_ORDERS
from fourfall.notation.containers.frames import is_frame, stored_as_number
from fourfall.notation.containers.unpacking import Part
from fourfall.notation.containers.workbook import NumberCells
from fourfall.notation.diagnosis import diagnose_settings
from fourfall.notation.importers import tables
from fourfall.notation.importers.choosing import FORMATS, read_text
from fourfall.notation.importers.results import learn_winners, note_other_order, presume_result
from fourfall.notation.raw_record import RawRecord, Row, Rows, Settings, take_sample
from fourfall.notation.record import Record
from fourfall.notation.replaying import entry_of, replay
from fourfall.notation.source import Readable, Source
from fourfall.variant import Variant, as_variant

_MOST_NOTES_ALIKE = 5  # of those that differ only in the value that they quote


class _Progress:
    """Counts what is read of a part, which ends quietly at damage so that no whole game is lost."""

    def __init__(self) -> None:
        self.length = 0
        self.damage: NotationError | None = None

    def text(self, blocks: Iterator[str]) -> Iterator[str]:
        block = ""
        try:
            for block in blocks:
                self.length += len(block)
                yield block
        except NotationError as error:
            self.damage = error
            if block and not block.endswith("\n"):
                yield "\ufffd"  # a game that is cut short may still replay, so spoil it

    def rows(self, rows: Rows) -> Rows:
        try:
            for row in rows:
                self.length += sum(map(len, row.values)) if isinstance(row, Row) else 0
                yield row
        except NotationError as error:
            self.damage = error


def _note_once(source: str, note: Callable[[str], object]) -> Callable[[str], None]:
    """`note` for one part, which passes on each assumption once, and only a few that are alike."""
    noted: set[str] = set()
    counts: dict[str, int] = {}

    def note_once(assumption: str) -> None:
        if assumption not in noted:
            kind = re.sub(r"""['"].*['"]""", "", assumption)
            counts[kind] = counts.get(kind, 0) + 1
            if counts[kind] <= _MOST_NOTES_ALIKE:
                noted.add(assumption)
                note(f"{source}: {assumption}")

    return note_once


def _without_numbers(raws: Iterator[RawRecord], numbers: NumberCells) -> Iterator[RawRecord]:
    """Refuses the games that a sheet holds as numbers, which cannot start with column 0."""
    for raw in raws:
        if isinstance(raw.moves, str) and numbers.holds(raw.line, raw.moves):
            raw.error = stored_as_number(raw.moves)
        yield raw


def _part_records(part: Part, settings: Settings) -> Iterator[RawRecord]:
    """The raw records of a part. Raises if it is bad as a whole."""
    progress = _Progress()
    note = _note_once(part.name, settings.note)
    settings = replace(settings, note=note, length_read=lambda: progress.length)
    if part.numbers is not None:
        part.numbers.is_wanted = settings.zero_based
    if part.rows is not None:
        raws = tables.read_rows(progress.rows(part.rows), settings)
    elif part.text is not None:
        raws = read_text(progress.text(part.text), part.ending, settings)
        if part.numbers is not None and part.numbers.is_wanted:
            raws = _without_numbers(raws, part.numbers)
    else:
        raise part.error or NotationError("the file cannot be read")
    try:
        sample = take_sample(raws, settings) if settings.look_ahead else []
        diagnose_settings(sample, settings)
    except FourfallError as error:
        raise progress.damage or error from None
    note_other_order(sample, settings)
    winners = learn_winners(sample, settings)
    for number, raw in enumerate(itertools.chain(sample, raws), 1):
        raw.source, raw.number = part.name, number
        if raw.claims and raw.claims.winner:
            presume_result(raw, raw.claims.winner, winners, settings)
        yield raw
    if progress.damage is not None:
        raise progress.damage


def raw_records(source: Source, settings: Settings) -> Iterator[RawRecord]:
    """The raw records of every part. A bad file raises, unless it is one among several."""
    if settings.format is not None and settings.format not in FORMATS:
        raise NotationError(f"unknown format {settings.format!r}; choose from {', '.join(FORMATS)}")
    try:
        for part in source.parts():
            try:
                yield from _part_records(part, settings)
            except FourfallError as error:
                if not part.is_member:
                    raise
                yield RawRecord(0, error=error, source=part.name)
    except FourfallError as error:
        raise error.at(source.name) from None


def settings_from(
    variant: Variant | str | None = None,
    zero_based: bool = False,
    format: str | None = None,
    column: str | None = None,
    players: Sequence[str] | str | None = None,
    cell_order: str | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Settings:
    """The settings that the arguments of `read` give."""
    fields = players.split(",") if isinstance(players, str) else players or ()
    if not all(isinstance(name, str) for name in (*fields, column or "")):
        raise TypeError("column and players name fields, as text")
    if cell_order is not None and cell_order not in CELL_ORDERS:
        raise NotationError(
            f"unknown cell order {cell_order!r}; choose from {', '.join(CELL_ORDERS)}"
        )
    variant = as_variant("classic" if variant is None else variant)
    names = tuple(map(str.strip, fields))
    settings = Settings(variant, zero_based, format, column, names, cell_order)
    return replace(settings, note=on_note) if on_note else settings


def read(
    file: Readable,
    *,
    variant: Variant | str | None = None,
    zero_based: bool = False,
    format: str | None = None,
    column: str | None = None,
    players: Sequence[str] | None = None,
    cell_order: str | None = None,
    on_error: OnError | None = None,
    on_note: Callable[[str], object] | None = None,
) -> Iterator[Record]:
    """Stream the records of a file or folder, "-" for standard input, an open file or a DataFrame.

    The format is recognised unless it is given. `variant` is for records that name none, `column`
    names the field that holds the moves, and `players` those that hold the names, in order of play.
    `cell_order`, such as "rows-from-top", is for boards whose discs do not show it.

    A bad record raises, or goes to `on_error` and reading goes on; so does a bad file in a folder
    or an archive. Any other file that is bad as a whole always raises. `on_note` is told, in a
    sentence, of each thing that had to be assumed.

    >>> [record.result for record in read(io.StringIO("4453\\n1212121"))]
    ['*', '1-0']
    """
    settings = settings_from(variant, zero_based, format, column, players, cell_order, on_note)
    with Source(file) as source:
        for raw in raw_records(source, settings):
            entry = entry_of(raw, settings)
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
    return isinstance(value, str | os.PathLike) or is_frame(value) or hasattr(value, "read")


def record_of_moves(moves: str, variant: Variant | str | None = None) -> Record:
    """The record of one game, from its moves as a cell of a table would hold them."""
    return replay(RawRecord(1, moves), settings_from(variant))
