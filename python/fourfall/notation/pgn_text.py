"""Writes a game, its tags and its notes in the notation."""

from __future__ import annotations

from collections.abc import Iterator

from fourfall import core
from fourfall.errors import NotationError
from fourfall.game import Game
from fourfall.notation.limits import MAX_DEPTH, MAX_TOKEN, token_too_long
from fourfall.notation.notes import Note
from fourfall.state import MASKED_MOVES
from fourfall.variant import Move

_LINE_WIDTH = 80
_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
_MAX_GLYPH = 255
_SURELY_SHORT = MAX_TOKEN // 4  # characters, of at most four bytes each
_NO_NOTE = Note()
# Stands for a space inside a comment until the lines are broken. Escaped text holds no line feed.
_UNBREAKABLE = "\n"


def escaped(text: str, closer: str) -> str:
    """The text of a tag or comment, as it is written before the character that closes it."""
    if not isinstance(text, str):
        raise TypeError(f"tags and comments are text, not {type(text).__name__}")
    if len(text) > _SURELY_SHORT and len(text.encode(errors="replace")) > MAX_TOKEN:
        raise token_too_long("a tag or comment")
    return (
        text.replace("\\", "\\\\")
        .replace(closer, "\\" + closer)
        .replace("\n", "\\n")
        .replace("\r", "\\r")
    )


def escaped_tags(tags: dict[str, str]) -> dict[str, str]:
    """The tags with their values `escaped`. Few need it, which one look at them all shows."""
    try:
        text = "".join(tags.values())
    except TypeError:
        pass  # `escaped` names the value that is not text
    else:
        if len(text) <= _SURELY_SHORT and text.isprintable() and not ('"' in text or "\\" in text):
            return tags
    return {name: escaped(value, '"') for name, value in tags.items()}


def _glyph_text(glyphs: list[int], after_move: bool) -> str:
    if not glyphs:
        return ""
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


def play_move(game: core.Game, move: Move) -> None:
    """Play a move of a record, which in Quatro may be masked."""
    if not isinstance(move, Move):
        raise TypeError(f"a variation's moves are Move objects, not {type(move).__name__}")
    if move.action < 0 and move in MASKED_MOVES:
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
            if type(move) is Move and move.action >= 0:  # nearly all, so they are spared a call
                game.play_action(move.action)
            else:
                play_move(game, move)
        played = ply
        note = notes.get(ply, _NO_NOTE)
        if text := game.numbered_moves(first) + _glyph_text(note.glyphs, ply > 0):
            yield text.lstrip()
        for comment in note.comments:
            yield "{" + escaped(comment, "}").replace(" ", _UNBREAKABLE) + "}"
        for variation in note.variations:
            if ply == 0:
                raise NotationError("a variation must follow the move that it replaces")
            fork = game.length - 1
            game.rewind(fork)
            words = _line_words(game, variation.moves, variation.notes, depth + 1)
            yield "(" + " ".join(words) + ")"
            game.rewind(fork)
            play_move(game, moves[ply - 1])


def _breakable_movetext(game: Game, notes: dict[int, Note]) -> str:
    if not notes:
        return game.native.numbered_moves(0)
    scratch = game.native.copy()
    scratch.rewind(0)
    # The moves after the last note need not be played again: the game itself can number them.
    moves = game.moves
    last_noted = max(notes) if min(notes) >= 0 else len(moves)
    words = list(_line_words(scratch, moves[:last_noted], notes, 0))
    if last_noted < len(moves) and (rest := game.native.numbered_moves(last_noted)):
        words.append(rest)
    return " ".join(words)


def to_movetext(game: Game, notes: dict[int, Note]) -> str:
    """The game's moves on one line, numbered by round, with their notes."""
    return _breakable_movetext(game, notes).replace(_UNBREAKABLE, " ")


def _wrapped(text: str) -> str:
    """The text in lines of at most 80 characters. A comment or a numbered move stays whole.

    `textwrap` would take several times as long as the rest of a conversion.
    """
    lines = []
    start = 0
    while len(text) - start > _LINE_WIDTH:
        end = text.rfind(" ", start, start + _LINE_WIDTH + 1)
        if end > 0 and text[end - 1] == ".":
            end = text.rfind(" ", start, end)
        if end < 0 and (end := text.find(" ", start + _LINE_WIDTH)) < 0:
            break
        lines.append(text[start:end].replace(_UNBREAKABLE, " "))
        start = end + 1
    lines.append(text[start:].replace(_UNBREAKABLE, " "))
    return "\n".join(lines)


def notation_of(
    variant_name: str, moves: str, result: str, other_tags: dict[str, str], start: str | None
) -> str:
    """A record from its parts: `moves` are numbered, and `start` is position text.

    It ends with the blank line that parts it from the next.
    """
    tags = f'[Variant "{variant_name}"]\n'
    if other_tags:
        pairs = '"]\n['.join(map(' "'.join, escaped_tags(other_tags).items()))
        tags = f'[{pairs}"]\n{tags}'
    if start is not None:
        tags += f'[Position "{start}"]\n'
    movetext = f"{moves} {result}" if moves else result
    if len(movetext) > _LINE_WIDTH or _UNBREAKABLE in movetext:
        movetext = _wrapped(movetext)
    return f'{tags}[Result "{result}"]\n\n{movetext}\n\n'


def to_notation(game: Game, other_tags: dict[str, str], notes: dict[int, Note], result: str) -> str:
    moves = _breakable_movetext(game, notes)
    start = game.native.start_position
    return notation_of(str(game.variant), moves, result, other_tags, start)[:-1]
