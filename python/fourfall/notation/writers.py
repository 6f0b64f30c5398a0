"""A record as text, in each of the formats that can be written."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from fourfall.errors import NotationError
from fourfall.notation.movetext import escaped, to_movetext
from fourfall.notation.record import Record
from fourfall.variant import Variant

_to_json = json.JSONEncoder(ensure_ascii=False).encode
_BETWEEN_JSON_TOKENS = '", "'


def _notation(variant: Variant, moves: str, result: str, tags: str = "", start: str = "") -> str:
    return (
        f'{tags}[Variant "{variant._name}"]\n{start}[Result "{result}"]\n\n'
        f"{moves}{' ' if moves else ''}{result}\n"
    )


def to_notation(record: Record) -> str:
    game = record._game
    pairs = ((name, escaped(text, '"')) for name, text in record._other_tags().items())
    start = game.native.start_position
    return _notation(
        game._variant,
        to_movetext(game, record.notes),
        record.result,
        "".join(f'[{name} "{text}"]\n' for name, text in pairs),
        "" if start is None else f'[Position "{start}"]\n',
    )


# Tokens, positions and variant names hold nothing that JSON must escape.
def _json_line(variant: Variant, tokens: str, result: str, start: str = "", rest: str = "") -> str:
    moves = f'"{tokens}"' if tokens else ""
    return (
        f'{{"variant": "{variant._name}", {start}"moves": [{moves}], "result": "{result}"{rest}}}\n'
    )


def to_json_line(record: Record) -> str:
    game, rest = record._game, ""
    if record.tags and (tags := record._other_tags()):
        for text in tags.values():
            escaped(text, '"')  # refuses what could not be read back
        rest += f', "tags": {_to_json(tags)}'
    if record.notes:
        rest += f', "annotated": {_to_json(to_movetext(game, record.notes))}'
    start = game.native.start_position
    return _json_line(
        game._variant,
        game.native.joined_moves(_BETWEEN_JSON_TOKENS),
        record.result,
        "" if start is None else f'"position": "{start}", ',
        rest,
    )


def _moves_line(moves: str) -> str:
    return (moves or "-") + "\n"


def to_moves_line(record: Record, variant: Variant) -> str:
    """The moves alone, for a file that will be read as games of `variant`."""
    game = record._game
    if game._variant._name != variant._name:
        raise NotationError(
            f"one game a line would lose the variant {game.variant}; write .pgn or .jsonl"
        )
    if game.native.start_position is not None:
        raise NotationError("one game a line would lose the start position; write .pgn or .jsonl")
    return _moves_line(game.move_text)


@dataclass(frozen=True)
class Writer:
    """One format. `bare` writes a game without tags, notes or a start position from its result and
    its moves, which are joined by `separator`, or numbered if that is None."""

    record: Callable[[Record], str]
    bare: Callable[[str, str], str]
    separator: str | None


def writer_for(format: str, variant: Variant) -> Writer:
    if format == "pgn":
        return Writer(
            lambda record: to_notation(record) + "\n",
            lambda moves, result: _notation(variant, moves, result) + "\n",
            None,
        )
    if format == "jsonl":
        return Writer(to_json_line, partial(_json_line, variant), _BETWEEN_JSON_TOKENS)
    if format == "txt":
        return Writer(
            partial(to_moves_line, variant=variant),
            lambda moves, _: _moves_line(moves),
            variant._move_separator,
        )
    raise NotationError(
        "records can be written as .pgn, .jsonl or .txt, not "
        f"{'.' + format if format else 'without an ending'}"
    )
