"""JSON and JSON Lines: objects, lists of moves, boards, and Kaggle's episodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from fourfall.errors import FourfallError, NotationError
from fourfall.notation.containers.text import OVERLONG_LINE, lines_of
from fourfall.notation.importers import episodes, game_rows, move_log, tables
from fourfall.notation.importers.board_fields import BOARD_NAMES, board_in, is_whole_board
from fourfall.notation.importers.fields import fields_named
from fourfall.notation.importers.game_tags import concerns_each_game
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.importers.json_stream import (
    WINDOW,
    JsonStream,
    first_value,
    parsed,
    too_deep,
)
from fourfall.notation.importers.move_pairs import paired_moves
from fourfall.notation.limits import record_too_long
from fourfall.notation.raw_record import RawRecord, Row, Rows, Settings
from fourfall.notation.typed_moves import ONE_MOVE
from fourfall.patterns import lazy_pattern

# A value, or the error in its place, with its line.
_Values = Iterator[tuple[int, Any]]

_LIST_NAMES = ("games", "records", "episodes", "data", "boards", "positions")
_LIST_MEMBER = lazy_pattern(r'"(?:' + "|".join(_LIST_NAMES) + r')"\s*:\s*\[(?=\s*[\[{"])')
_LARGEST_UNSTREAMED = 1 << 24  # characters of an object that holds a list of games
_NO_CELLS = tuple("3456789")
_OBJECT = lazy_pattern(r'\{\s*(?:"(?:[^"\\]|\\.)*"\s*:|\}\s*$)')
_LIST = lazy_pattern(r'\[\s*(?:[\[{"]|\d+\s*,)')
_LISTED = lazy_pattern(r'\s*("[^"]*"|[^,\]"]*?)\s*([,\]])')


def _starts_list_of_moves(text: str) -> bool:
    """Whether `text`, which may be cut short, starts a list of single moves and not of games."""
    position, count = 1, 0
    while element := _LISTED.match(text[:200], position):
        if not ONE_MOVE.fullmatch(element[1].strip('"')):
            return False
        position, count = element.end(), count + 1
        if element[2] == "]":
            break
    return count > 0


def _is_board(value: Any, settings: Settings) -> bool:
    """Whether a bare list is a board. Games in columns 1 and 2 have no empty cell."""
    if not isinstance(value, list) or any(map(_NO_CELLS.__contains__, value[:20])):
        return False
    board = board_in(value, settings.variant)
    if board is None or not is_whole_board(board, settings.variant):
        return False
    return any(set(line) - {"1", "2"} for line in board.lines)


def _is_one_record(text: str, settings: Settings) -> bool:
    """Whether the list that starts the text is one game or board, and not a list of them."""
    value = first_value(text)
    if _starts_list_of_moves(text) or _is_board(value, settings):
        return True
    if not isinstance(value, list) or not value:
        return False
    if all(isinstance(each, dict) for each in value):
        # Objects that do not say which game or move they are belong to the game of this list.
        names = list(value[0])
        is_placed = fields_named(
            names, (*move_log.GAME_NAMES, *move_log.NUMBER_NAMES, *BOARD_NAMES)
        )
        return (
            move_log.names_a_move(names)
            and not is_placed
            and not tables.names_moves(names, settings)
        )
    try:
        is_pairs = len(value) > 2 and all(isinstance(each, list) for each in value)
        return is_pairs and paired_moves(value) is not None
    except NotationError:
        return True


def _elements(stream: JsonStream) -> _Values:
    while not (ahead := stream.peek(1)).startswith("]"):
        if not ahead:
            raise NotationError("the JSON ends before its list is closed")
        yield stream.line, stream.value()
    stream.skip(1)


def _with_settings(game: Any, around: dict[str, Any], settings: Settings) -> Any:
    """A game with those members of the object around it that say which game is played."""
    shared = {name: value for name, value in around.items() if concerns_each_game(name, value)}
    if not shared or isinstance(game, NotationError):
        return game
    name = "board" if _is_board(game, settings) else settings.column or "moves"
    return shared | (game if isinstance(game, dict) else {name: game})


def _wrapper(stream: JsonStream, settings: Settings) -> dict[str, Any] | None:
    """If an object with a list of games is next, go into the list and give the members before it.

    One with other members first is read whole if it is small, as more may follow the list.
    """
    ahead = stream.peek(2000)
    found = _LIST_MEMBER.search(ahead) if ahead.startswith("{") else None
    before = first_value(ahead[: found.end()] + "]}") if found else None
    if not found or not isinstance(before, dict) or tables.names_moves(list(before), settings):
        return None
    is_streamed = len(before) == 1 and not ahead[found.end() :].lstrip().startswith('"')
    if not is_streamed and any(
        first_value(stream.peek(size)) for size in (WINDOW, _LARGEST_UNSTREAMED)
    ):
        return None
    stream.skip(found.end())
    before.popitem()
    return before


def _document_values(blocks: Iterable[str], settings: Settings) -> _Values:
    """The elements of a top-level list, also one under a name like "games"; else each value."""
    stream = JsonStream(blocks)
    try:
        while ahead := stream.peek(1):
            if (around := _wrapper(stream, settings)) is not None:
                for line, game in _elements(stream):
                    yield line, _with_settings(game, around, settings)
                stream.peek(1)
                after = stream.rest_of("{")
                for name, value in after.items() if isinstance(after, dict) else ():
                    if concerns_each_game(name, value):
                        raise NotationError(
                            f"the games were read without {name!r}; it must come before them"
                        )
            elif ahead == "[" and not _is_one_record(stream.peek(WINDOW), settings):
                stream.skip(1)
                yield from _elements(stream)
            else:
                yield stream.line, stream.value()
    except NotationError as error:
        yield stream.line, error


def _line_values(blocks: Iterable[str]) -> _Values:
    for number, line in enumerate(lines_of(blocks), 1):
        if line is OVERLONG_LINE:
            yield number, record_too_long()
        elif line and not line.isspace():
            yield number, parsed(line)


def _games_in(value: Any, settings: Settings) -> Iterable[Any]:
    """The games in an object such as {"rows": 9, "games": [...]}, or else the value itself."""
    if not isinstance(value, dict) or value.keys().isdisjoint(_LIST_NAMES):
        return [value]
    name = next((name for name in _LIST_NAMES if isinstance(value.get(name), list)), None)
    if name is None or tables.is_known_header(list(value), settings):
        return [value]
    return (_with_settings(game, value, settings) for game in value[name])


def _row(line: int, value: Any, settings: Settings) -> Row | RawRecord:
    if isinstance(value, dict):
        if episodes.is_episode(value):
            return episodes.read_episode(line, value)
        return Row(line, tuple(value), list(value.values()), True)
    if isinstance(value, NotationError):
        raise value
    if _is_board(value, settings):
        return Row(line, ("board",), [value], True)
    return game_rows.listed_game(line, value, settings)


def _rows(values: _Values, settings: Settings) -> Rows:
    for line, value in values:
        for game in _games_in(value, settings):
            try:
                yield _row(line, game, settings)
            except FourfallError as error:
                yield RawRecord.refused(line, error)
            except RecursionError:
                yield RawRecord(line, error=too_deep())


def _read_document(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    return tables.read_rows(_rows(_document_values(blocks, settings), settings), settings)


def _read_lines(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    return tables.read_rows(_rows(_line_values(blocks), settings), settings)


def _starts_with_object(head: Head) -> bool:
    first = head.lines[0]
    return bool(_OBJECT.match(head.text) or (first.startswith('{"') and not first.endswith("}")))


def _fits_lines(head: Head, settings: Settings) -> bool:
    lines = head.lines[:20]
    if not _starts_with_object(head):  # a title or a damaged line may come first
        objects = sum(_OBJECT.match(line) is not None for line in lines[1:])
        return 2 * objects >= len(lines) - 1 > 0 and not _fits_document(head, settings)
    whole = sum(line.startswith("{") and line.endswith("}") for line in lines)
    if len(lines) == 1:  # a document that may be of any length, or a program's first line
        return head.text.endswith("\n") and whole > 0
    return 2 * whole >= len(lines) and lines[0] != "{" and not lines[0].endswith("[")


def _fits_document(head: Head, settings: Settings) -> bool:
    text, first = head.text, head.lines[0]
    if _starts_with_object(head):
        return not _fits_lines(head, settings)
    spans_lines = first == "[" or (first[0] == "[" and "]" not in first and first.endswith(","))
    holds_games = _LIST.match(text) and not _starts_list_of_moves(text)
    return bool(spans_lines or holds_games or text.strip() == "[]")


DOCUMENT = Importer("json", _read_document, _fits_document, ("json",))
LINES = Importer("jsonl", _read_lines, _fits_lines, ("jsonl", "ndjson"))
