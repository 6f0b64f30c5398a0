"""Streams the values of a JSON or JSON Lines file. Numbers stay as they were written."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.formats.fields import sets_the_game
from fourfall.notation.limits import MAX_RECORD, MAX_TOKEN, record_too_long
from fourfall.notation.source import OVERLONG_LINE, lines_of

# A value, or the error in its place, with its line.
Values = Iterator[tuple[int, Any]]

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
_FILLER = re.compile(r"[\s,]*")
LIST_NAMES = ("games", "records", "episodes", "data")
_WRAPPED_LIST = re.compile(r'\{\s*"(?:' + "|".join(LIST_NAMES) + r')"\s*:\s*\[(?=\s*[\[{])')
ONE_MOVE = re.compile(
    r"[a-z]*(?:1[0-6]|\d)(?:\.0)?|[a-p]|pass|draw|[-+][\w?]+|\w+@\d|swap\d-\d|discard:[\w?]+",
    re.IGNORECASE,
)
_LISTED = re.compile(r'\s*("[^"]*"|[^,\]"]*?)\s*([,\]])')
_MOST_VALUES = 4_000_000
TOO_DEEP = "the JSON is nested too deeply"


def _too_many_values() -> NotationError:
    return NotationError(
        "the record holds far more values than the limit of 1,000,000 moves allows"
    )


def starts_list_of_moves(text: str) -> bool:
    """Whether `text`, which may be cut short, starts a list of single moves and not of games."""
    position, count = 1, 0
    while element := _LISTED.match(text, position):
        if not ONE_MOVE.fullmatch(element[1].strip('"')):
            return False
        position, count = element.end(), count + 1
        if element[2] == "]":
            break
    return count > 0


def parsed(text: str) -> Any:
    """The value, or the error that it gives."""
    if text is OVERLONG_LINE:
        return record_too_long()
    if len(text) > _MOST_VALUES and text.count(",") > _MOST_VALUES:
        return _too_many_values()
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return NotationError(f"the JSON is malformed at character {error.colno}: {error.msg}")
    except RecursionError:
        return NotationError(TOO_DEEP)


def line_values(blocks: Iterable[str]) -> Values:
    for number, line in enumerate(lines_of(blocks), 1):
        if line.strip():
            yield number, parsed(line)


class _Document:
    """A window on the text that moves forward one value at a time."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = iter(blocks)
        self._text = ""
        self._position = 0
        self.line = 1

    def _fill(self, length: int) -> bool:
        """Make `length` characters available if there are that many, and say if there were."""
        have = len(self._text) - self._position
        if have >= length:
            return True
        pieces = [self._text[self._position :]]
        while have < length and (block := next(self._blocks, None)) is not None:
            pieces.append(block)
            have += len(block)
        self._text, self._position = "".join(pieces), 0
        return have >= length

    def _advance(self, end: int) -> None:
        self.line += self._text.count("\n", self._position, end)
        self._position = end

    def peek(self) -> str:
        """The next 200 characters after any blanks and commas."""
        while True:
            self._fill(200)
            filler = _FILLER.match(self._text, self._position)
            if filler is None or not filler[0]:
                return self._text[self._position : self._position + 200]
            self._advance(filler.end())

    def skip(self, length: int) -> None:
        self._advance(self._position + length)

    def value(self) -> Any:
        for length in (200, 1 << 16, 2 * MAX_TOKEN, 10 * MAX_TOKEN, MAX_RECORD + 1):
            more_may_follow = self._fill(length)
            try:
                value, end = _DECODER.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                cut_short = error.pos > len(self._text) - 10 or error.msg.startswith("Unterminated")
                if not (cut_short and more_may_follow):
                    self._advance(error.pos)
                    raise NotationError(
                        f"the JSON is malformed, so the rest cannot be read: {error.msg}"
                    ) from None
                if self._text.count(",", self._position) > _MOST_VALUES:
                    raise _too_many_values() from None
            except RecursionError:
                raise NotationError(TOO_DEEP) from None
            else:
                if end < len(self._text) or not more_may_follow:
                    self._advance(end)
                    return value
        raise record_too_long()


def _elements(document: _Document) -> Values:
    while not (ahead := document.peek()).startswith("]"):
        if not ahead:
            raise NotationError("the JSON ends before its list is closed")
        yield document.line, document.value()
    document.skip(1)


def _skip_other_members(document: _Document) -> None:
    while not document.peek().startswith("}"):
        name = document.value()
        document.skip(int(document.peek().startswith(":")))
        document.peek()
        document.value()
        if sets_the_game(str(name)):
            raise NotationError(f"the games were read without {name!r}; it must come before them")
    document.skip(1)


def document_values(blocks: Iterable[str]) -> Values:
    """The elements of a top-level list, also one under a name like "games"; else each value."""
    document = _Document(blocks)
    try:
        while ahead := document.peek():
            if wrapper := _WRAPPED_LIST.match(ahead):
                document.skip(wrapper.end())
                yield from _elements(document)
                _skip_other_members(document)
            elif ahead.startswith("[") and not starts_list_of_moves(ahead):
                document.skip(1)
                yield from _elements(document)
            else:
                yield document.line, document.value()
    except NotationError as error:
        yield document.line, error
