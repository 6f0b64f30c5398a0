"""Rows and objects with a whole game in one field."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Sequence
from typing import Any

from fourfall.errors import FourfallError, NotationError, ambiguous
from fourfall.notation.containers.frames import Number
from fourfall.notation.diagnosis import are_plausible_games
from fourfall.notation.importers import json_stream, move_log
from fourfall.notation.importers.fields import (
    MOVES_NAMES,
    RESULT_NAMES,
    OtherFields,
    fields_named,
    text_of,
    texts_in,
)
from fourfall.notation.importers.game_tags import sets_the_game
from fourfall.notation.limits import MAX_TOKEN, token_too_long
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.replaying import scan_moves
from fourfall.notation.tags import plain_name
from fourfall.notation.typed_moves import ONE_MOVE
from fourfall.variant import as_variant

_SMALL_NUMBER = re.compile(r"([1-9]\d{0,2}|0)(?:\.0)?")
_NESTED_LIST = re.compile(r"\s*[\[(]\s*[\[({]")
_LONGEST_LITERAL = 100_000
_MOST_FIELDS_TRIED = 100
# Fields whose digits replay as moves only by chance.
_NOT_MOVES = re.compile(
    r".*(?:id|index|number|count|date|time|year|elo|rating|score|seed|nodes|length|depth|move)"
    r"|(?:total|num|n|player\d?)(?:moves|plies)?|turn|ply|round|label|class|target|winner|result|"
)


def are_counts(sample: Sequence[Row], index: int, settings: Settings) -> bool:
    """Whether a field holds the number of moves. Many such numbers replay, as two moves."""
    texts = [row.values[index] for row in sample if row.values[index]]
    found = [isinstance(text, str) and _SMALL_NUMBER.fullmatch(text) for text in texts]
    numbers = [int(each[1]) for each in found if each]
    if 10 * len(numbers) <= 9 * len(texts) or 5 * sum(number > 99 for number in numbers) > len(
        numbers
    ):
        return False
    variant = settings.variant
    if any(map(sets_the_game, sample[0].names)):  # then the rows may be of a larger grid
        variant = as_variant("classic:size=9x9")
    columns = {str(column + (not settings.zero_based)) for column in range(variant.columns)}
    no_moves = sum(not set(str(number)) <= columns for number in numbers if number > 9)
    if no_moves >= max(2, len(numbers) / 10):
        return True
    enough_to_win = sum(number >= 2 * variant.connect - 1 for number in numbers)
    fit_a_game = 2 * enough_to_win > len(numbers) and max(numbers) <= variant.columns * variant.rows
    ended = any(
        set(texts_in(sample, at)) - {"*"} for at in fields_named(sample[0].names, RESULT_NAMES)
    )
    return fit_a_game and settings.column is None and (ended or len(set(numbers)) > 2)


def _holds_games(sample: Sequence[Row], index: int, settings: Settings) -> bool:
    try:
        raws = [
            listed_game(row.line, row.values[index], settings)
            for row in sample
            if row.values[index]
        ]
    except FourfallError:
        return False
    return are_plausible_games(raws, settings) and not are_counts(sample, index, settings)


def named_fields(names: Sequence[str], settings: Settings) -> list[int]:
    """The fields that hold the moves, by their names."""
    if settings.column is None:
        return sorted(fields_named(names, MOVES_NAMES))
    if settings.column in names:
        return [names.index(settings.column)]
    return fields_named(names, [plain_name(settings.column)])


def moves_field(sample: Sequence[Row], settings: Settings) -> int | None:
    """The field that holds the moves, if there is one. One that holds counts is passed over."""
    names = sample[0].names
    found = [at for at in named_fields(names, settings) if not are_counts(sample, at, settings)]
    if len(found) > 1:
        games = [index for index in found if _holds_games(sample, index, settings)]
        if len(games) != 1:
            both = " and ".join(repr(names[index]) for index in found[:2])
            advice = "; choose with --column" if games else ""
            raise ambiguous(f"the moves could be in both {both}{advice}")
        settings.note(f"the moves are taken from the field {names[games[0]]!r}")
        return games[0]
    return found[0] if found else None


def only_field(sample: Sequence[Row], settings: Settings) -> int | None:
    """The one field of a table that has only one, whatever its name, if it holds games."""
    names = sample[0].names
    if settings.column is not None or len(names) != 1 or (sample[0].is_object and len(sample) == 1):
        return None
    is_named_otherwise = _NOT_MOVES.fullmatch(plain_name(names[0])) and names[0]
    return None if is_named_otherwise or are_counts(sample, 0, settings) else 0


def why_no_games(sample: Sequence[Row], settings: Settings) -> NotationError:
    """The error for rows without moves. It advises a field only if that holds plausible games."""
    names = sample[0].names
    listed = ", ".join(repr(name[:30]) for name in names[:12]) or "no fields"
    if counts := named_fields(names, settings):
        examples = ", ".join(texts_in(sample, counts[0])[:3])
        cause = f"the field {names[counts[0]]!r} holds counts of moves ({examples}), not the moves"
    elif settings.column is not None:
        return NotationError(f"there is no field {settings.column!r}, only {listed}")
    else:
        cause = f"none of the fields {listed} is known to hold moves or a board"
    likely = [
        f"--column {name if name.isidentifier() else repr(name)}"
        for index, name in enumerate(names[:_MOST_FIELDS_TRIED])
        if not _NOT_MOVES.fullmatch(plain_name(name)) and _holds_games(sample, index, settings)
    ]
    advice = (
        f"it reads as games with {' or '.join(likely)}" if likely else "there are no games here"
    )
    return NotationError(f"{cause}; {advice}")


def _nested(text: str) -> Any:
    """The list of lists or of objects that a cell spells out, as JSON or as Python does."""
    value = json_stream.parsed(text)
    if isinstance(value, NotationError) and len(text) < _LONGEST_LITERAL:
        try:
            return json_stream.parsed(json.dumps(ast.literal_eval(text.strip())))
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return value
    return value


def _tokens(moves: list[Any]) -> str:
    if not all(isinstance(move, str) and move.strip() for move in moves):
        raise NotationError("a list of moves may hold only column numbers and tokens")
    for token in dict.fromkeys(moves):
        if not ONE_MOVE.fullmatch(token.strip()):
            raise NotationError(f"{token[:40]!r} is in a list of moves, but is not one move")
    return " ".join([move.removesuffix(".0") for move in moves])


def _take_objects(raw: RawRecord, objects: list[dict[str, Any]], settings: Settings) -> None:
    names = tuple({name: None for each in objects for name in each})[:_MOST_FIELDS_TRIED]
    rows = [Row(raw.line, names, [each.get(name) for name in names]) for each in objects]
    log = move_log.MoveLog(rows, Settings(settings.variant))
    raw.moves, movers, players = log.moves([row for game in log.split(rows) for row in game])
    move_log.attach_players(raw, movers, players)


def _take_moves(raw: RawRecord, moves: Any, settings: Settings) -> None:
    """Give the raw record its moves, from text or from a list of tokens, pairs or objects."""
    if isinstance(moves, str):
        if settings.zero_based and isinstance(moves, Number):
            raise NotationError(
                f"{moves[:40]} was stored as a number, which loses a leading 0; store the "
                "moves as text"
            )
        raw.moves = str(moves)
        if not _NESTED_LIST.match(moves) or not isinstance(moves := _nested(moves), list):
            return
    if not isinstance(moves, list):
        raise NotationError(
            f"the moves must be text or a list, not {text_of(moves)[:40] or 'null'}"
        )
    if not moves or isinstance(moves[0], str):
        raw.moves = _tokens(moves)
    elif all(isinstance(move, dict) for move in moves):
        _take_objects(raw, moves, settings)
    elif all(isinstance(move, list) for move in moves) and (paired := move_log.paired_moves(moves)):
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
        # Fourfall's own JSON has an object of tags, and the moves with their notes.
        own = dict(zip(sample[0].names, enumerate(sample[0].values), strict=True))
        self._tags = own["tags"][0] if isinstance(own.get("tags", (0, 0))[1], dict) else None
        is_annotated = "annotated" in own and sample[0].is_object
        self._annotated = (
            own["annotated"][0] if is_annotated and own["annotated"][0] != moves else None
        )
        used = {index for index in (moves, self._tags, self._annotated) if index is not None}
        self._fields = OtherFields(sample, used, settings)

    def __call__(self, row: Row) -> RawRecord:
        raw = self._fields.game(row, "")
        _take_moves(raw, row.values[self._moves], self._settings)
        if self._tags is not None and isinstance(tags := row.values[self._tags], dict):
            texts = {name: text_of(value) for name, value in tags.items()}
            if any(len(text) > MAX_TOKEN for text in texts.values()):
                raise token_too_long("a tag")
            raw.own_tags().update(texts)
        if self._annotated is not None and (annotated := text_of(row.values[self._annotated])):
            raw.claim().main_line, raw.moves = str(raw.moves), scan_moves(annotated, row.line)
        return raw
