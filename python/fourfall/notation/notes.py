"""What a record says beside its moves: glyphs, comments and variations."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from fourfall.variant import Move


@dataclass
class Note:
    """What follows a move: glyphs by their PGN numbers, comments, and alternatives to the move.

    A lone glyph, comment or variation stands for a list of one.
    """

    glyphs: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)

    def __setattr__(self, name: str, value: object) -> None:
        # Text is a sequence too, and would otherwise be written as a comment for each letter.
        is_lone = type(value) is not list and isinstance(value, _LONE)
        self.__dict__[name] = [value] if is_lone else value


@dataclass
class Variation:
    """Moves in place of another. `notes[n]` follows the nth, and `notes[0]` precedes all."""

    moves: list[Move] = field(default_factory=list)
    notes: dict[int, Note] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if isinstance(self.moves, str):
            raise TypeError(
                "a variation's moves are a list of Move objects; Record.add_variation takes text"
            )


_LONE = (str, int, Variation)


def empty_note() -> Note:
    """As `Note()`, but several times as quick, since no field needs a look."""
    note = object.__new__(Note)
    vars(note).update(glyphs=[], comments=[], variations=[])
    return note


def copied(notes: Mapping[int, Note]) -> dict[int, Note]:
    """A copy that shares no list with the original, so that either can be edited."""
    copy = {}
    for ply, note in notes.items():
        if not isinstance(note, Note):
            raise TypeError(f"a note is a Note, such as Note(comments=['text']), not {note!r}")
        variations = [Variation(list(each.moves), copied(each.notes)) for each in note.variations]
        copy[ply] = Note(list(note.glyphs), list(note.comments), variations)
    return copy


def flattened(notes: dict[int, Note]) -> Iterator[object]:
    """The notes as one sequence, because comparing deep variations would overflow the stack."""
    yield len(notes)
    for ply, note in sorted(notes.items()):
        yield ply, note.glyphs, note.comments, [each.moves for each in note.variations]
        for variation in note.variations:
            yield from flattened(variation.notes)


def variation_of(line: Variation, ply: int, index: int) -> Variation:
    """The alternative with that index to the line's move `ply`."""
    variations = line.notes.get(ply, Note()).variations
    if not 0 <= index < len(variations):
        raise IndexError(f"move {ply} has {len(variations)} variations, so none has index {index}")
    return variations[index]


def promote(line: Variation, ply: int, index: int) -> Variation:
    """Exchange the line from move `ply` on with one of its variations, and return the old part.

    Every glyph, comment and other variation stays with the move that it belongs to.
    """
    chosen = variation_of(line, ply, index)
    if not chosen.moves:
        raise ValueError("an empty variation cannot be promoted")
    tail = {at - ply + 1: line.notes.pop(at) for at in sorted(line.notes) if at >= ply}
    demoted = Variation(line.moves[ply - 1 :], tail)
    alternatives, tail[1].variations = tail[1].variations, []
    alternatives[index] = demoted
    if tail[1] == Note():
        del tail[1]

    line.moves[ply - 1 :] = chosen.moves
    for at, note in chosen.notes.items():
        merged = line.notes.setdefault(ply - 1 + at, Note())
        merged.glyphs += note.glyphs
        merged.comments += note.comments
        merged.variations += note.variations
    line.notes.setdefault(ply, Note()).variations[:0] = alternatives
    return demoted
