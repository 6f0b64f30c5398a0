"""JSON and JSON Lines: objects with a moves field, lists of moves, Kaggle's episodes and boards."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings, scanned
from fourfall.notation.formats import boards, episode, json_values
from fourfall.notation.formats.fields import Layout, moves_field, plain_name, sets_the_game
from fourfall.notation.limits import MAX_TOKEN, token_too_long

_layout = lru_cache(maxsize=16)(Layout)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")


def _tokens(moves: list[Any]) -> list[str]:
    if not all(isinstance(move, str) and move.strip() for move in moves):
        raise NotationError("a list of moves may hold only column numbers and tokens")
    return [move.removesuffix(".0") for move in moves]


def _moves_text(moves: Any) -> str:
    if not isinstance(moves, str | list):
        raise NotationError(f"the moves must be text or a list, not {_text(moves)[:40] or 'null'}")
    if isinstance(moves, str):
        return moves
    tokens = _tokens(moves)
    several = next(
        (
            token
            for token in dict.fromkeys(tokens)
            if not json_values.ONE_MOVE.fullmatch(token.strip())
        ),
        None,
    )
    if several is not None:
        raise NotationError(f"{several[:40]!r} is in a list of moves, but is not one move")
    return " ".join(tokens)


def _board_draft(line: int, fields: dict[str, Any], settings: Settings) -> Draft:
    named = {plain_name(name): value for name, value in fields.items()}
    move_scores = named.get("movescore")
    listed = _tokens(move_scores) if isinstance(move_scores, list) else ()
    return Draft(
        line,
        tags=boards.kaggle_tags(
            _tokens(fields["board"]), settings, _text(named.get("score")), listed
        ),
    )


def _object_draft(line: int, fields: dict[str, Any], settings: Settings) -> Draft:
    # These two are what Fourfall itself writes.
    tags = fields.pop("tags") if isinstance(fields.get("tags"), dict) else {}
    annotated = fields.pop("annotated") if isinstance(fields.get("annotated"), str) else None
    try:
        layout = _layout(tuple(fields), settings.column)
    except NotationError:
        if isinstance(fields.get("board"), list):
            return _board_draft(line, fields, settings)
        raise
    values = [
        (_moves_text if index == layout.moves else _text)(value)
        for index, value in enumerate(fields.values())
    ]
    draft = layout.draft(line, values)
    if any(len(_text(text)) > MAX_TOKEN for text in tags.values()):
        raise token_too_long("a tag")
    draft.tags = {**(draft.tags or {}), **{name: _text(text) for name, text in tags.items()}}
    if annotated is not None:
        draft.main_line, draft.moves = values[layout.moves], scanned(annotated, line)
    return draft


def _draft(line: int, value: Any, settings: Settings) -> Draft:
    if isinstance(value, NotationError):
        raise value
    if not isinstance(value, dict):
        return Draft(line, _moves_text(value))
    if episode.is_episode(value):
        return episode.episode_draft(line, value)
    return _object_draft(line, value, settings)


def _games_in(value: Any, settings: Settings) -> list[Any]:
    """The games in an object such as {"rows": 9, "games": [...]}, or else the value itself."""
    if not isinstance(value, dict):
        return [value]
    lists = [value[name] for name in json_values.LIST_NAMES if isinstance(value.get(name), list)]
    if not lists or any(moves_field([name], settings.column) is not None for name in value):
        return [value]
    shared = {name: setting for name, setting in value.items() if sets_the_game(name)}
    return [
        shared | (game if isinstance(game, dict) else {settings.column or "moves": game})
        for game in lists[0]
    ]


def _drafts(values: json_values.Values, settings: Settings) -> Iterator[Draft]:
    games = ((line, game) for line, value in values for game in _games_in(value, settings))
    for row, (line, value) in enumerate(games, 1):
        try:
            draft = _draft(line, value, settings)
        except NotationError as error:
            draft = Draft(line, error=error)
        except RecursionError:
            draft = Draft(line, error=NotationError(json_values.TOO_DEEP))
        if isinstance(value, dict) and "board" in value and not draft.moves:
            draft.label = str(row)
        yield draft


def read_document(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    return _drafts(json_values.document_values(blocks), settings)


def read_lines(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    return _drafts(json_values.line_values(blocks), settings)
