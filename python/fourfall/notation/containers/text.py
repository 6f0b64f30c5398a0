"""Text as a stream of blocks, and the lines in it."""

from __future__ import annotations

import codecs
import io
import json
from collections.abc import Iterable, Iterator

from fourfall.notation.limits import MAX_RECORD

# Stands for a line that is longer than a record may be. No real line holds a newline.
OVERLONG_LINE = "...\n..."


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Spreadsheets on Windows save a name such as Zoë so, perhaps a million lines into a file.

    A library that detects the encoding sees only the start, and takes such names for Big5.
    """
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("fourfall.cp1252", _as_windows_1252)


def decoded(head: bytes, blocks: Iterable[bytes]) -> Iterator[str]:
    """The text of the blocks, in the form of Unicode that their `head` shows."""
    return codecs.iterdecode(blocks, json.detect_encoding(head), "fourfall.cp1252")


def with_plain_newlines(blocks: Iterable[str]) -> Iterator[str]:
    """The text with every line ending as a newline, and without byte-order marks."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    at_start = True
    for block in blocks:
        if text := newlines.decode(block):
            # Files that were joined end to end have a mark at the start of each.
            yield (text.lstrip("\ufeff") if at_start else text).replace("\n\ufeff", "\n")
            at_start = text.endswith("\n")
    if rest := newlines.decode("", final=True):
        yield rest


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    """The lines, without their endings."""
    unfinished: list[str] = []
    length = 0  # stays above the limit while the rest of an overlong line is skipped
    for block in blocks:
        *lines, tail = block.split("\n")
        if lines:
            if length <= MAX_RECORD:
                yield (
                    "".join([*unfinished, lines[0]])
                    if length + len(lines[0]) <= MAX_RECORD
                    else OVERLONG_LINE
                )
            yield from lines[1:]
            unfinished, length = [], 0
        if length <= MAX_RECORD:
            unfinished.append(tail)
            length += len(tail)
            if length > MAX_RECORD:
                unfinished = []
                yield OVERLONG_LINE
    if last := "".join(unfinished):
        yield last
