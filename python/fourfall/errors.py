"""The errors that bad input raises."""

from __future__ import annotations

from typing import TypeVar

_Error = TypeVar("_Error", bound="FourfallError")


class FourfallError(ValueError):
    """Bad input. The attributes say where it was, as far as that is known."""

    source: str | None = None
    line: int | None = None
    game: int | None = None
    token: str | None = None
    offset: int | None = None

    @property
    def cause(self) -> str:
        """The message without the file, line and game."""
        return super().__str__()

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


class NotationError(FourfallError):
    """Text or a file that is malformed."""


class IllegalMoveError(FourfallError):
    """A well-formed move that the rules do not allow."""


class PositionError(FourfallError):
    """A position that is malformed or impossible."""


class VariantError(FourfallError):
    """A variant that is unknown, not allowed, or not suited to the call."""


class BookError(FourfallError):
    """An opening book that cannot be used."""
