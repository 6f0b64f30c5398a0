"""Cuts a stream of JSON into records for the json module, and keeps each within the limits.

A record that is past a limit is skipped by its brackets, without being parsed. The streaming
parsers cannot do that: over 60 MB of empty objects, ijson takes six times as long and json-stream
far longer. ijson also refuses the NaN that Python writes, and holds a text of any length whole.
"""

from __future__ import annotations

import ast
import itertools
import json
from collections.abc import Iterable
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.limits import (
    MAX_RECORD,
    MAX_VALUES,
    over_limit,
    record_too_long,
    too_many_values,
)
from fourfall.patterns import lazy_pattern

# Numbers stay as they were written, since a run of moves is no quantity.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)
WINDOW = 1 << 16
_LONGEST_LITERAL = 100_000
_FILLER = lazy_pattern(r"[\s,]*")
_UP, _DOWN = b"\x01", b"\xff"  # as signed bytes, the change in depth
_STEPS = bytes(1 if byte in b"[{" else 255 if byte in b"]}" else 0 for byte in range(256))


def too_deep() -> NotationError:
    return over_limit("the JSON is nested too deeply")


def _cost(text: str) -> int:
    """About how many values the text holds, with a list or an object counting for its size."""
    return text.count(",") + 3 * (text.count("{") + text.count("["))


def parsed(text: str) -> Any:
    """The value, or the error that it gives."""
    if len(text) > MAX_VALUES // 4 and _cost(text) > MAX_VALUES:
        return too_many_values()
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return NotationError(f"the JSON is malformed at character {error.colno}: {error.msg}")
    except RecursionError:
        return too_deep()


class _Nesting:
    """Follows the brackets of one value through pieces of text, to find where it ends."""

    def __init__(self, opener: str) -> None:
        self._in_string = opener == '"'
        self._depth = 0 if self._in_string else 1
        self._escaping = False

    def end_in(self, piece: str) -> int | None:
        """The length of the part of the piece that ends the value, or None if that goes on."""
        data = piece.encode("ascii", "replace")  # a byte for each character
        if self._escaping:
            data = b"_" + data[1:]
        data = data.replace(b"\\\\", b"__").replace(b'\\"', b"__")
        self._escaping = data.endswith(b"\\")
        if self._depth == 0:
            return data.find(b'"') + 1 or None
        parts = data.split(b'"')
        strings = slice(not self._in_string, None, 2)
        steps = b"".join(parts[self._in_string :: 2]).translate(_STEPS).replace(b"\0", b"")
        for _ in range(4):  # pairs that close at once do not matter, and are most of them
            steps = steps.replace(_UP + _DOWN, b"")
        if steps.count(_DOWN) >= self._depth and 0 in self._depths(steps):
            parts[strings] = [bytes(len(part)) for part in parts[strings]]
            return self._depths(b" ".join(parts).translate(_STEPS)).index(0)
        self._depth += steps.count(_UP) - steps.count(_DOWN)
        self._in_string ^= len(parts) % 2 == 0
        return None

    def _depths(self, steps: bytes) -> list[int]:
        return list(itertools.accumulate(memoryview(steps).cast("b"), initial=self._depth))


class JsonStream:
    """A window on the text that moves forward one value at a time."""

    def __init__(self, blocks: Iterable[str]) -> None:
        self._blocks = iter(blocks)
        self._text = ""
        self._position = 0
        self.line = 1

    def _fill(self, length: int) -> None:
        """Make `length` characters available, if there are that many."""
        have = len(self._text) - self._position
        if have < length and (block := next(self._blocks, None)) is not None:
            pieces = [self._text[self._position :], block]
            have += len(block)
            while have < length and (block := next(self._blocks, None)) is not None:
                pieces.append(block)
                have += len(block)
            self._text, self._position = "".join(pieces), 0

    def skip(self, length: int) -> None:
        self.line += self._text.count("\n", self._position, self._position + length)
        self._position += length

    def peek(self, length: int) -> str:
        """The next characters after any blanks and commas."""
        while True:
            self._fill(length)
            filler = _FILLER.match(self._text, self._position)
            if filler is None or not filler[0]:
                return self._text[self._position : self._position + length]
            self.skip(len(filler[0]))

    def value(self) -> Any:
        """The next value, or the error of one that is past a limit. Raises if it is malformed."""
        self._fill(WINDOW)
        if len(self._text) - self._position < 4 * WINDOW or self._text[self._position] not in "[{":
            try:
                value, end = _DECODER.raw_decode(self._text, self._position)
            except (json.JSONDecodeError, RecursionError):
                pass  # it may only be longer than the window
            else:
                self.skip(end - self._position)
                return value
        opener = self._text[self._position : self._position + 1]
        self.skip(1)
        return self.rest_of(opener)

    def rest_of(self, opener: str) -> Any:
        """As `value`, for one whose first character has been read."""
        line = self.line
        nesting = _Nesting(opener)
        pieces, length, cost = [opener], 0, 0
        end = None if opener in '[{"' else 0
        size = 256
        while end is None:
            self._fill(1)
            piece = self._text[self._position : self._position + size]
            size = min(4 * size, WINDOW)
            end = nesting.end_in(piece) if piece else 0
            piece = piece[:end]
            self.skip(len(piece))
            length, cost = length + len(piece), cost + (cost <= MAX_VALUES and _cost(piece))
            if length <= MAX_RECORD and cost <= MAX_VALUES:
                pieces.append(piece)
        if length > MAX_RECORD or cost > MAX_VALUES:
            return too_many_values() if cost > MAX_VALUES else record_too_long()
        try:
            return _DECODER.decode("".join(pieces))
        except json.JSONDecodeError as error:
            cause = f"the JSON is malformed, so the rest cannot be read: {error.msg}"
            raise NotationError(cause).on_line(line + error.lineno - 1) from None
        except RecursionError:
            return too_deep()


def first_value(text: str) -> Any:
    """The value that the text starts with, or None if it is malformed, cut short or too large."""
    try:
        return _DECODER.raw_decode(text)[0] if _cost(text) <= MAX_VALUES else None
    except (json.JSONDecodeError, RecursionError):
        return None


def literal(text: str) -> Any:
    """The list or the object that a cell spells out, as JSON or as Python does, or the error."""
    value = parsed(text)
    if isinstance(value, NotationError) and len(text) < _LONGEST_LITERAL:
        try:
            return parsed(json.dumps(ast.literal_eval(text.strip())))
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return value
    return value
