"""A record as text, in each of the formats that can be written."""

from __future__ import annotations

import json

from fourfall.errors import NotationError
from fourfall.notation.movetext import escaped, to_movetext
from fourfall.notation.record import Record
from fourfall.variant import Variant

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def to_notation(record: Record) -> str:
    game, result = record._game, record.result
    head = f'[Variant "{game._variant._name}"]\n'
    if record.tags:
        pairs = ((name, escaped(text, '"')) for name, text in record._other_tags().items())
        head = "".join(f'[{name} "{text}"]\n' for name, text in pairs) + head
    if (start := game._core.start_position) is not None:
        head += f'[Position "{start}"]\n'
    moves = to_movetext(game, record.notes)
    return f'{head}[Result "{result}"]\n\n{moves}{" " if moves else ""}{result}\n'


def to_json_line(record: Record) -> str:
    game = record._game
    # Tokens, positions and variant names hold nothing that JSON must escape.
    tokens = game._core.joined_moves('", "')
    line = f'{{"variant": "{game._variant._name}", '
    if (start := game._core.start_position) is not None:
        line += f'"position": "{start}", '
    line += f'"moves": ["{tokens}"], ' if tokens else '"moves": [], '
    line += f'"result": "{record.result}"'
    if record.tags and (tags := record._other_tags()):
        for text in tags.values():
            escaped(text, '"')  # refuses what could not be read back
        line += f', "tags": {_to_json(tags)}'
    if record.notes:
        line += f', "annotated": {_to_json(to_movetext(game, record.notes))}'
    return line + "}\n"


def to_moves_line(record: Record, variant: Variant) -> str:
    """The moves alone, for a file that will be read as games of `variant`."""
    game = record._game
    if game._variant._name != variant._name:
        raise NotationError(
            f"one game a line would lose the variant {game.variant}; write .pgn or .jsonl"
        )
    if game._core.start_position is not None:
        raise NotationError("one game a line would lose the start position; write .pgn or .jsonl")
    return (game.move_text or "-") + "\n"
