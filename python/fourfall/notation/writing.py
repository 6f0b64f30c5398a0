"""Writes records to a file: as the notation, as JSON Lines, or one game a line."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import IO, NamedTuple

from fourfall.errors import FourfallError, NotationError, OnError
from fourfall.game import Game
from fourfall.notation.pgn_text import escaped_tags, notation_of, to_movetext
from fourfall.notation.record import Record
from fourfall.output import atomic_write, suffix_of
from fourfall.variant import Variant, as_variant

OUTPUT_FORMATS = ("pgn", "jsonl", "txt")

_to_json = json.JSONEncoder(ensure_ascii=False).encode
_BETWEEN_JSON_TOKENS = '", "'


def _json_line(
    variant_name: str,
    tokens: str,
    result: str,
    other_tags: dict[str, str],
    start: str | None,
    annotated: str | None = None,
) -> str:
    # Tokens, positions and variant names hold nothing that JSON must escape.
    position = "" if start is None else f'"position": "{start}", '
    moves = f'"{tokens}"' if tokens else ""
    line = f'{{"variant": "{variant_name}", {position}"moves": [{moves}], "result": "{result}"'
    if other_tags:
        escaped_tags(other_tags)  # refuses what could not be read back
        line += f', "tags": {_to_json(other_tags)}'
    if annotated is not None:
        line += f', "annotated": {_to_json(annotated)}'
    return line + "}\n"


def _to_json_line(record: Record) -> str:
    game = record.main_line
    return _json_line(
        str(game.variant),
        game.native.joined_moves(_BETWEEN_JSON_TOKENS),
        record.result,
        record.other_tags() if record.tags else {},
        game.native.start_position,
        to_movetext(game, record.notes) if record.notes else None,
    )


def _moves_line(moves: str, start: str | None) -> str:
    if start is not None:
        raise NotationError("one game a line would lose the start position; write .pgn or .jsonl")
    return (moves or "-") + "\n"


def _to_moves_line(record: Record, variant: Variant) -> str:
    """The moves alone, for a file that will be read as games of `variant`."""
    game = record.main_line
    if game.variant != variant:
        raise NotationError(
            f"one game a line would lose the variant {game.variant}; write .pgn or .jsonl"
        )
    return _moves_line(game.move_text, game.native.start_position)


class Writer(NamedTuple):
    """One format. `plain` writes a game without notes from its moves, result, other tags and start
    position. Those moves are joined by `separator`, or numbered if that is None."""

    record: Callable[[Record], str]
    plain: Callable[[str, str, dict[str, str], str | None], str]
    separator: str | None


def writer_for(format: str, variant: Variant) -> Writer:
    name = str(variant)
    if format == "pgn":
        return Writer(lambda record: f"{record!s}\n", partial(notation_of, name), None)
    if format == "jsonl":
        return Writer(_to_json_line, partial(_json_line, name), _BETWEEN_JSON_TOKENS)
    if format == "txt":
        return Writer(
            partial(_to_moves_line, variant=variant),
            lambda moves, _result, _tags, start: _moves_line(moves, start),
            variant.move_separator,
        )
    raise NotationError(
        "records can be written as .pgn, .jsonl or .txt, not "
        f"{'.' + format if format else 'without an ending'}"
    )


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
