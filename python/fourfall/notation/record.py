"""A game together with what is said about it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from fourfall.game import Game
from fourfall.notation.tags import STRUCTURAL_TAGS, UNFINISHED, result_of, standard_tags
from fourfall.variant import Move, Variant


@dataclass
class Note:
    """What follows a move: glyphs by their PGN numbers, comments, and alternatives to the move."""

    glyphs: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)


@dataclass
class Variation:
    """Moves in place of another. `notes[n]` follows the nth, and `notes[0]` precedes all."""

    moves: list[Move] = field(default_factory=list)
    notes: dict[int, Note] = field(default_factory=dict)


def _flattened(notes: dict[int, Note]) -> Iterator[object]:
    """Comparing the deepest variations as they are would exceed Python's recursion limit."""
    yield len(notes)
    for ply, note in sorted(notes.items()):
        yield ply, note.glyphs, note.comments, [each.moves for each in note.variations]
        for variation in note.variations:
            yield from _flattened(variation.notes)


class Record:
    """A game with its tags and notes. `notes[n]` follows move n, and `notes[0]` precedes all.

    A record that was read has its `source`, `line` and `number` in the file, from 1. Those take no
    part in comparisons.
    """

    __slots__ = ("_game", "line", "notes", "number", "source", "tags")

    def __init__(self, game: Game, tags: dict[str, str], notes: dict[int, Note]) -> None:
        """Takes its arguments over as they are; `from_game` copies and checks them."""
        self._game = game
        self.tags = tags
        self.notes = notes
        self.source: str | None = None
        self.line: int | None = None
        self.number: int | None = None

    @classmethod
    def from_game(
        cls,
        game: Game,
        tags: Mapping[str, str] | None = None,
        notes: Mapping[int, Note] | None = None,
    ) -> Record:
        """A record of the game as it stands. A `Result` tag may end an unfinished game."""
        for name, text in (tags or {}).items():
            if not (isinstance(name, str) and isinstance(text, str)):
                raise TypeError(f"a tag's name and value are text, unlike {name!r}: {text!r}")
        record = cls(game._as_recorded(), standard_tags(tags or {}), dict(notes or {}))
        record.tags.update(record._structural_tags())
        return record

    def game(self) -> Game:
        """The main line, replayed."""
        game = self._game.copy()
        game.native.play_unseen_events()  # those that a Quatro record leaves out at its end
        return game

    @property
    def variant(self) -> Variant:
        return self._game.variant

    @property
    def moves(self) -> list[Move]:
        return self._game.moves

    @property
    def result(self) -> str:
        """As in the notation: from the final position if the game is over, else from the tags."""
        return result_of(self._game, self.tags.get("Result", UNFINISHED))

    def player_name(self, player: int) -> str | None:
        return self.tags.get(f"Player{player}")

    def _structural_tags(self) -> dict[str, str]:
        start = self._game.start_position
        position = {} if start is None else {"Position": start}
        return {"Variant": str(self.variant), **position, "Result": self.result}

    def _other_tags(self) -> dict[str, str]:
        return {
            name: text
            for name, text in standard_tags(self.tags).items()
            if name not in STRUCTURAL_TAGS
        }

    def _content(self) -> tuple[object, ...]:
        return self._game, self.result, self._other_tags(), list(_flattened(self.notes))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self._content() == other._content()

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles as notation, which stays readable and needs no deep recursion."""
        return _from_notation, (str(self), self.source, self.line, self.number)

    def __repr__(self) -> str:
        return f"<Record of {self._game!r} with tags {self.tags!r}>"

    def __str__(self) -> str:
        """The record in the notation."""
        from fourfall.notation.writers import to_notation

        return to_notation(self)

    def _repr_svg_(self) -> str:
        return self._game._repr_svg_()


def _from_notation(text: str, source: str | None, line: int | None, number: int | None) -> Record:
    from fourfall.notation.reading import parse

    (record,) = parse(text, format="pgn")
    record.source, record.line, record.number = source, line, number
    return record
