"""Plays the moves, comments, glyphs and variations that the core's scanner finds in a record."""

from __future__ import annotations

from fourfall import core
from fourfall.errors import FourfallError, NotationError
from fourfall.game import Game
from fourfall.notation.notes import Note, Variation, empty_note
from fourfall.state import MASKED_MOVES

# (kind, text, line), with the kinds of the core's scanner.
Item = tuple[int, str, int]
MOVES, COMMENT, GLYPH, OPEN, CLOSE, RESULT = range(6)


def scan_record(text: str) -> tuple[dict[str, str], list[Item]]:
    """The tags and the items of a text that holds at most one record."""
    scanner = core.Scanner()
    records = scanner.feed(text) + scanner.finish()
    if len(records) > 1:
        raise NotationError("expected the moves of one game, but found a second game")
    for _, tags, items, fault in records:
        if fault is not None:
            raise NotationError(fault)
        return tags, items
    return {}, []


class _Replay:
    """Plays a record's items on a game, which is left at the end of the main line."""

    def __init__(self, game: Game, items: list[Item], zero_based: bool) -> None:
        self._game = game.native
        self._moves = game.variant.moves + MASKED_MOVES
        self._items = iter(items)
        self._zero_based = zero_based
        self.result: str | None = None

    def line(self) -> dict[int, Note]:
        game = self._game
        start = game.length
        notes: dict[int, Note] = {}
        for kind, text, line in self._items:
            if kind == MOVES:
                self._play(text, line)
            elif kind == CLOSE:
                break
            elif kind == RESULT:
                self.result = text
            else:
                ply = game.length - start
                note = notes.get(ply) or notes.setdefault(ply, empty_note())
                if kind == COMMENT:
                    note.comments.append(text)
                elif kind == GLYPH:
                    note.glyphs.append(int(text))
                elif ply == 0:
                    raise NotationError(
                        "a variation must follow the move that it replaces"
                    ).on_line(line)
                else:
                    note.variations.append(self._variation())
        return notes

    def _play(self, moves: str, line: int) -> None:
        try:
            self._game.play(moves, self._zero_based, True)
        except FourfallError as error:
            raise error.on_line(line + moves.encode()[: error.offset].count(b"\n")) from None

    def _variation(self) -> Variation:
        game = self._game
        fork = game.length - 1
        (replaced,) = game.actions(fork)
        game.rewind(fork)
        notes = self.line()
        variation = Variation([self._moves[action] for action in game.actions(fork)], notes)
        game.rewind(fork)
        game.play_seen(replaced)
        return variation


def replay(game: Game, items: list[Item], zero_based: bool) -> tuple[dict[int, Note], str | None]:
    """Play the items on `game`, and return the main line's notes and any result."""
    player = _Replay(game, items, zero_based)
    return player.line(), player.result
