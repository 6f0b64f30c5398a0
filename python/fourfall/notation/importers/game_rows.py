"""Rows and objects with a whole game in one field."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.containers.frames import Number, Rounded, stored_as_number
from fourfall.notation.importers import json_stream, move_log
from fourfall.notation.importers.fields import (
    OtherFields,
    text_of,
)
from fourfall.notation.importers.move_pairs import paired_moves
from fourfall.notation.limits import MAX_TOKEN, token_too_long
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.replaying import scan_moves
from fourfall.notation.typed_moves import ONE_MOVE
from fourfall.patterns import lazy_pattern

_NESTED_LIST = lazy_pattern(r"\s*[\[(]\s*[\[({]")
_DIGITS = frozenset("0123456789")
_MOST_FIELDS_OF_A_MOVE = 100


def _tokens(moves: list[Any]) -> str:
    with contextlib.suppress(TypeError):  # from a list or an object among the moves
        if _DIGITS.issuperset(moves):
            return " ".join(moves)
    if not all(isinstance(move, str) and move.strip() for move in moves):
        raise NotationError("a list of moves may hold only column numbers and tokens")
    for token in dict.fromkeys(moves):
        if not ONE_MOVE.fullmatch(token.strip()):
            raise NotationError(f"{token[:40]!r} is in a list of moves, but is not one move")
    return " ".join([move.removesuffix(".0") for move in moves])


def _take_objects(raw: RawRecord, objects: list[dict[str, Any]], settings: Settings) -> None:
    names = tuple({name: None for each in objects for name in each})[:_MOST_FIELDS_OF_A_MOVE]
    rows = [Row(raw.line, names, [each.get(name) for name in names]) for each in objects]
    log = move_log.MoveLog(rows, Settings(settings.variant, note=settings.note))
    played = log.moves([row for game in log.split(rows) for row in game])
    raw.moves, raw.tags, raw.claims = played.moves, played.tags, played.claims


def _take_moves(raw: RawRecord, moves: Any, settings: Settings) -> None:
    """Give the raw record its moves, from text or from a list of tokens, pairs or objects."""
    if isinstance(moves, str):
        if isinstance(moves, Number) and (settings.zero_based or isinstance(moves, Rounded)):
            raise stored_as_number(moves)
        raw.moves = str(moves)
        if not _NESTED_LIST.match(moves) or not isinstance(
            moves := json_stream.literal(moves), list
        ):
            return
    if not isinstance(moves, list):
        raise NotationError(
            f"the moves must be text or a list, not {text_of(moves)[:40] or 'null'}"
        )
    if not moves or isinstance(moves[0], str):
        raw.moves = _tokens(moves)
    elif all(isinstance(move, dict) for move in moves):
        _take_objects(raw, moves, settings)
    elif all(isinstance(move, list) for move in moves) and (paired := paired_moves(moves)):
        raw.moves = _tokens(paired[0])
        raw.claim().movers = paired[1]
        raw.claim().base_is_doubtful = True
    elif not raw.moves:  # as text, "[[4, 4], [5, 3]]" is read as rounds
        raise NotationError(
            "a list of moves may hold only column numbers and tokens, objects, or pairs of a "
            "column and its player or row"
        )


def listed_game(line: int, moves: Any, settings: Settings) -> RawRecord:
    """The raw record of moves that stand by themselves."""
    raw = RawRecord(line)
    _take_moves(raw, moves, settings)
    return raw


class GameRows:
    """Reads rows like those of `sample`, whose moves are in the field with that index."""

    def __init__(self, sample: Sequence[Row], moves: int, settings: Settings) -> None:
        self._moves = moves
        self._settings = settings
        # Fourfall's own JSON has an object of tags, and the moves again with their notes.
        first = sample[0]
        others = {name: at for at, name in enumerate(first.names) if at != moves}
        has_tags = "tags" in others and isinstance(first.values[others["tags"]], dict)
        self._tags = others["tags"] if has_tags else None
        self._annotated = others.get("annotated") if first.is_object else None
        used = {index for index in (moves, self._tags, self._annotated) if index is not None}
        self._fields = OtherFields(sample, used, settings)

    def __call__(self, row: Row) -> RawRecord:
        moves = row.values[self._moves]
        if type(moves) is str and moves.isdigit():  # the usual cell, which needs no closer look
            raw = self._fields.game(row)
            raw.moves = moves
        else:
            raw = self._fields.game(row, listed_game(row.line, moves, self._settings))
        if self._tags is not None and isinstance(tags := row.values[self._tags], dict):
            texts = {name: text_of(value) for name, value in tags.items()}
            if any(len(text) > MAX_TOKEN for text in texts.values()):
                raise token_too_long("a tag")
            raw.own_tags().update(texts)
        if self._annotated is not None and (annotated := text_of(row.values[self._annotated])):
            raw.claim().main_line, raw.moves = str(raw.moves), scan_moves(annotated, row.line)
        return raw
