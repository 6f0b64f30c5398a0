"""Writes records to a file."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable
from typing import IO

from fourfall.errors import FourfallError
from fourfall.game import Game
from fourfall.notation.reading import OnError
from fourfall.notation.record import Record
from fourfall.notation.writers import writer_for
from fourfall.output import atomic_write, suffix_of
from fourfall.variant import Variant, as_variant

OUTPUT_FORMATS = ("pgn", "jsonl", "txt")


def write(
    records: Iterable[Record | Game] | Record | Game,
    file: str | os.PathLike[str] | IO[str],
    *,
    format: str | None = None,
    variant: Variant | str | None = None,
    on_error: OnError | None = None,
) -> int:
    """Write records or games to a path or an open text file, and return how many.

    The format is the path's ending (.pgn, .jsonl or .txt, with .gz for gzip), and pgn for an open
    file. A path's file appears whole or not at all. One game a line holds only games of `variant`,
    classic by default, from the usual start; any other raises, or goes to `on_error`.
    """
    opened: contextlib.AbstractContextManager[IO[str]]
    if isinstance(file, str | os.PathLike):
        format, opened = format or suffix_of(file), atomic_write(file)
    else:
        format, opened = format or "pgn", contextlib.nullcontext(file)
    to_text = writer_for(format, as_variant("classic" if variant is None else variant)).record
    count = 0
    with opened as stream:
        for item in [records] if isinstance(records, Record | Game) else records:
            record = item if isinstance(item, Record) else Record.from_game(item)
            try:
                text = to_text(record)
            except FourfallError as error:
                if record.source is not None:
                    error.at(record.source, record.line, record.number)
                if on_error is None:
                    raise
                on_error(error)
            else:
                stream.write(text)
                count += 1
    return count
