"""The errors that bad input raises."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

_Error = TypeVar("_Error", bound="FourfallError")


class FourfallError(ValueError):
    """Bad input. The attributes say what and where it was, as far as that is known.

    `kind` is for programs to test. It names the class ("notation", "illegal_move", "position",
    "variant", "book" or "proof") unless something finer is known: "no_such_move" for a move that
    the variant lacks, "game_over", "limit" for input past a limit, or "ambiguous" for input with
    two readings. For an error in a move, `ply` is its number from 1, `token` the move as it was
    written, and `offset` the byte where that starts.
    """

    kind: str = "input"
    source: str | None = None
    line: int | None = None
    game: int | None = None
    ply: int | None = None
    token: str | None = None
    offset: int | None = None

    @property
    def cause(self) -> str:
        """The message without the file, line and game."""
        return super().__str__()

    @cached_property
    def reason(self) -> str:
        """The bare cause, such as "column 4 is full": without the move's number and token too."""
        return self.cause

    def at(self: _Error, source: str, line: int | None = None, game: int | None = None) -> _Error:
        """Note where in a file this happened, keeping a line that is already known."""
        self.source = source
        self.line = self.line or line
        self.game = game
        return self

    def on_line(self: _Error, line: int) -> _Error:
        self.line = line
        return self

    def __str__(self) -> str:
        if self.source is None:
            return self.cause
        line = "" if self.line is None else f":{self.line}"
        game = "" if self.game is None else f" game {self.game}:"
        return f"{self.source}{line}:{game} {self.cause}"


# Takes the error of one bad record, so that the work can go on with the next.
OnError = Callable[[FourfallError], object]


class NotationError(FourfallError):
    """Text or a file that is malformed."""

    kind = "notation"


class IllegalMoveError(FourfallError):
    """A well-formed move that the rules do not allow."""

    kind = "illegal_move"


class PositionError(FourfallError):
    """A position that is malformed or impossible."""

    kind = "position"


class VariantError(FourfallError):
    """A variant that is unknown, not allowed, or not suited to the call."""

    kind = "variant"


class BookError(FourfallError):
    """An opening book that cannot be used."""

    kind = "book"


def ambiguous(message: str) -> NotationError:
    """The error for input that has two readings."""
    error = NotationError(message)
    error.kind = "ambiguous"
    return error


class ProofError(FourfallError):
    """A proof that does not hold or cannot be made. `position` is the one that fails, if any."""

    kind = "proof"
    position: str | None = None
