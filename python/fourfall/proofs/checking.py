"""Reads a proof, and hands its lines to the checker in cpp/proof."""

from __future__ import annotations

import gzip
import itertools
import json
import os
import zlib
from collections.abc import Iterator
from typing import IO

from fourfall import core
from fourfall.errors import FourfallError, ProofError
from fourfall.proofs import lines
from fourfall.proofs.lines import Proof

_LINES_PER_CALL = 4096


class _Reader:
    """The JSON values of a file's lines. It stops at a cut-off end, and notes that in `cut_off`."""

    def __init__(self, stream: IO[str]) -> None:
        self._stream = stream
        self.line = 0  # the number of the last that was read
        self.cut_off = False

    def values(self) -> Iterator[object]:
        while text := self._next_line():
            if text.isspace():
                continue
            try:
                yield json.loads(text)
            except (ValueError, RecursionError):
                if text.endswith("\n"):
                    raise ProofError("this line is not JSON").on_line(self.line) from None
                self.cut_off = True

    def moves(self, values: Iterator[object]) -> Iterator[tuple[int, str, str]]:
        """The line's number, the position and the move of each value."""
        for value in values:
            try:
                yield self.line, *lines.read_move(value)
            except ProofError as error:
                raise error.on_line(self.line) from None

    def _next_line(self) -> str:
        try:
            text = self._stream.readline(lines.LONGEST_LINE + 1)
        except EOFError:  # gzip's word for a stream without its end
            self.cut_off = True
            return ""
        except (gzip.BadGzipFile, zlib.error) as error:
            raise ProofError(f"this is not a sound gzip file: {error}") from None
        except UnicodeDecodeError:
            raise ProofError("a proof is UTF-8 text, or gzipped under a name with .gz") from None
        self.line += bool(text)
        if len(text) > lines.LONGEST_LINE:
            cause = f"a line of a proof has at most {lines.LONGEST_LINE} characters"
        elif self.line > lines.MOST_POSITIONS + 1:
            cause = f"a proof has at most {lines.MOST_POSITIONS} lines after the first"
        else:
            return text
        refusal = ProofError(cause).on_line(self.line)
        refusal.kind = "limit"
        raise refusal


def _check(reader: _Reader) -> Proof:
    values = reader.values()
    claim = next(values, None)
    try:
        game, winner = lines.read_claim(claim)
    except FourfallError as error:
        raise ProofError(error.cause).on_line(reader.line or 1) from None
    moves = reader.moves(values)
    positions, longest = core.check_proof(
        game.native,
        winner,
        lines.MOST_POSITIONS,
        lambda: list(itertools.islice(moves, _LINES_PER_CALL)),
    )
    if reader.cut_off:
        raise ProofError("every move is there, but the end is damaged")
    return Proof(game.variant, game.position, winner, positions, longest)


def _opened(name: str) -> IO[str]:
    opener = gzip.open if name.lower().endswith(".gz") else open
    return opener(name, "rt", encoding="utf-8-sig")


def begins_as_proof(name: str) -> bool:
    """Whether the first line of a file is a proof's claim, whatever follows it."""
    with _opened(name) as stream:
        try:
            lines.read_claim(next(_Reader(stream).values(), None))
        except FourfallError:
            return False
    return True


def verify(path: str | os.PathLike[str]) -> Proof:
    """Check the proof in a file, which is gzipped if its name ends in .gz, by the rules alone.

    A `ProofError` says why it does not hold, and its `position` is the first that fails.
    """
    name = os.fsdecode(path)
    with _opened(name) as stream:
        reader = _Reader(stream)
        try:
            return _check(reader)
        except ProofError as error:
            if reader.cut_off:
                error.args = (f"the file is cut off: {error.cause}",)
            raise error.at(name) from None
