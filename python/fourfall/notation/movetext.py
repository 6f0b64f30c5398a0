"""Moves with their comments, glyphs and variations: from the scanner's items, and back to text."""

from __future__ import annotations

from collections.abc import Iterator

from fourfall import core
from fourfall.errors import FourfallError, NotationError
from fourfall.game import Game
from fourfall.notation.limits import MAX_DEPTH, MAX_TOKEN, token_too_long
from fourfall.notation.record import Note, Variation
from fourfall.state import MASKED_MOVES
from fourfall.variant import Move

# (kind, text, line), with the kinds of the core's scanner.
Item = tuple[int, str, int]
MOVES, COMMENT, GLYPH, OPEN, CLOSE, RESULT = range(6)

_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
_MAX_GLYPH = 255


def escaped(text: str, closer: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"tags and comments are text, not {type(text).__name__}")
    if len(text) > MAX_TOKEN // 4 and len(text.encode(errors="replace")) > MAX_TOKEN:
        raise token_too_long("a tag or comment")
    return (
        text.replace("\\", "\\\\")
        .replace(closer, "\\" + closer)
        .replace("\n", "\\n")
        .replace("\r", "\\r")
    )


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
                note = notes.get(ply) or notes.setdefault(ply, Note())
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


def _glyph_text(glyphs: list[int], after_move: bool) -> str:
    if not all(isinstance(glyph, int) and 0 <= glyph <= _MAX_GLYPH for glyph in glyphs):
        raise NotationError(f"a glyph is a number from 0 to {_MAX_GLYPH}, unlike one of {glyphs}")
    # Only the first can be a mark: "!" and then "?" would read back as "!?".
    return "".join(
        _MARKS[glyph] if after_move and not place and glyph in _MARKS else f" ${glyph}"
        for place, glyph in enumerate(glyphs)
    )


def note_text(note: Note, after_move: bool) -> str:
    """A note in brief, to follow its move: each variation is given by its moves alone."""
    comments = [f" {{{comment}}}" for comment in note.comments]
    variations = [f" ({' '.join(map(str, each.moves))})" for each in note.variations]
    return "".join([_glyph_text(note.glyphs, after_move), *comments, *variations])


def _play(game: core.Game, move: Move) -> None:
    if move in MASKED_MOVES:
        game.play(move.token)
    else:
        game.play_action(move.action)


def _line_words(
    game: core.Game, moves: list[Move], notes: dict[int, Note], depth: int
) -> Iterator[str]:
    """Plays `moves` on `game`, which checks variations that were put together by hand."""
    if depth > MAX_DEPTH:
        raise NotationError(f"variations are nested deeper than the limit of {MAX_DEPTH}")
    if notes and not 0 <= min(notes) <= max(notes) <= len(moves):
        raise NotationError(f"notes belong to moves 0 to {len(moves)}, not {sorted(notes)}")
    played = 0
    for ply in sorted({*notes, len(moves)}):
        first = game.length
        for move in moves[played:ply]:
            _play(game, move)
        played = ply
        note = notes.get(ply, Note())
        if text := game.numbered_moves(first) + _glyph_text(note.glyphs, ply > 0):
            yield text.lstrip()
        yield from ("{" + escaped(comment, "}") + "}" for comment in note.comments)
        for variation in note.variations:
            if ply == 0:
                raise NotationError("a variation must follow the move that it replaces")
            fork = game.length - 1
            game.rewind(fork)
            words = _line_words(game, variation.moves, variation.notes, depth + 1)
            yield "(" + " ".join(words) + ")"
            game.rewind(fork)
            _play(game, moves[ply - 1])


def to_movetext(game: Game, notes: dict[int, Note]) -> str:
    """The game's moves, numbered by round, with their notes."""
    if not notes:
        return game.native.numbered_moves(0)
    scratch = game.native.copy()
    scratch.rewind(0)
    return " ".join(_line_words(scratch, game.moves, notes, 0))
