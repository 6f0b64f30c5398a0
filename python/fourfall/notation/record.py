"""A game together with what is said about it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from fourfall.game import Game
from fourfall.notation import movetext
from fourfall.notation.notes import Note, Variation, copied, flattened, promote, variation_of
from fourfall.notation.pgn_text import play_move, to_notation
from fourfall.notation.tags import STRUCTURAL_TAGS, UNFINISHED, result_of, standard_tags
from fourfall.state import MASKED_MOVES
from fourfall.variant import Move, Variant, as_variant

# Stored pickles name these classes, and `_from_notation`, as members of this module.
__all__ = ["Note", "Record", "Variation"]

# The way from the main line to a variation: a (ply, index) for each turning.
Path = Sequence[tuple[int, int]]


class Record:
    """A game with its tags and notes. `notes[n]` follows move n, and `notes[0]` precedes all.

    `main_line` is the game itself, to be read and not played on; `game()` gives a copy. A record
    that was read has its `source`, `line` and `number` in the file, from 1. Those take no part in
    comparisons.

    Where a method takes `within`, that names a variation by the way to it. `[(3, 0)]` is
    `notes[3].variations[0]`, and `[(3, 0), (2, 1)]` is the second alternative to that variation's
    second move. `ply` then counts the moves of that variation.
    """

    __slots__ = ("line", "main_line", "notes", "number", "source", "tags")

    def __init__(self, game: Game, tags: dict[str, str], notes: dict[int, Note]) -> None:
        """Takes its arguments over as they are; `from_game` copies and checks them."""
        self.main_line = game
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
        if not isinstance(game, Game):
            raise TypeError(f"a record is made from a Game, not {type(game).__name__}")
        if not all(each is None or isinstance(each, Mapping) for each in (tags, notes)):
            raise TypeError("tags and notes are dictionaries")
        for name, text in (tags or {}).items():
            if not (isinstance(name, str) and isinstance(text, str)):
                raise TypeError(f"a tag's name and value are text, unlike {name!r}: {text!r}")
        record = cls(game.as_recorded(), standard_tags(tags or {}), copied(notes or {}))
        start = game.start_position
        position = {} if start is None else {"Position": start}
        record.tags.update({"Variant": str(game.variant), **position, "Result": record.result})
        return record

    @property
    def variant(self) -> Variant:
        return self.main_line.variant

    @property
    def moves(self) -> list[Move]:
        return self.main_line.moves

    @property
    def result(self) -> str:
        """As in the notation: from the final position if the game is over, else from the tags."""
        return result_of(self.main_line, self.tags.get("Result", UNFINISHED))

    def player_name(self, player: int) -> str | None:
        return self.tags.get(f"Player{player}")

    def other_tags(self) -> dict[str, str]:
        """The tags but `Variant`, `Position` and `Result`, which the game itself gives."""
        tags = standard_tags(self.tags)
        for name in STRUCTURAL_TAGS:
            tags.pop(name, None)
        return tags

    def game(self, ply: int | None = None, *, within: Path = ()) -> Game:
        """A new game of the main line or a variation, after `ply` of its moves or at its end."""
        if ply is None and not within:
            game = self.main_line.copy()
        else:
            line, before = self._line(within)
            if ply is not None and not 0 <= ply <= len(line.moves):
                raise IndexError(f"the line has {len(line.moves)} moves, so no ply {ply}")
            game = self._replayed(before + line.moves[:ply])
        if ply is None:
            game.native.play_unseen_events()  # those that a Quatro record leaves out at its end
        return game

    def add_variation(
        self, ply: int, moves: str | Move | Iterable[str | Move], *, within: Path = ()
    ) -> Variation:
        """Add moves as the last alternative to move `ply`, from 1. Illegal moves add nothing."""
        line, before = self._line(within)
        if not 1 <= ply <= len(line.moves):
            raise IndexError(f"the line has {len(line.moves)} moves, so no move {ply} to replace")
        game = self._replayed(before + line.moves[: ply - 1])
        fork = game.native.length
        game.play(moves)
        known = self.variant.moves + MASKED_MOVES
        variation = Variation([known[action] for action in game.native.actions(fork)])
        line.notes.setdefault(ply, Note()).variations.append(variation)
        return variation

    def promote_variation(self, ply: int, index: int = 0, *, within: Path = ()) -> None:
        """Make a variation of move `ply` the line itself. The old moves take its place.

        A new main line has its own result. One that only the tags gave, as after a resignation,
        becomes a comment at the end of the old moves.
        """
        line, before = self._line(within)
        game = self._replayed(before + line.moves[: ply - 1] + variation_of(line, ply, index).moves)
        declared = self.result if self.main_line.outcome is None else UNFINISHED
        demoted = promote(line, ply, index)
        if within:
            return
        termination = self.tags.pop("Termination", None)
        if ending := [each for each in (declared, termination) if each and each != UNFINISHED]:
            demoted.notes.setdefault(len(demoted.moves), Note()).comments.append(", ".join(ending))
        self.main_line = game
        self.tags["Result"] = result_of(game)

    def _line(self, within: Path) -> tuple[Variation, list[Move]]:
        """The line that `within` names, and the moves that lead up to it."""
        line, before = Variation(self.moves, self.notes), []
        for ply, index in within:
            before += line.moves[: ply - 1]
            line = variation_of(line, ply, index)
        return line, before

    def _replayed(self, moves: list[Move]) -> Game:
        game = self.main_line.copy()
        game.native.rewind(0)
        for move in moves:
            play_move(game.native, move)
        return game

    def __eq__(self, other: object) -> bool:
        return _content(self) == _content(other) if isinstance(other, Record) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles as notation, which stays readable and needs no deep recursion."""
        return _from_notation, (str(self), self.source, self.line, self.number)

    def __repr__(self) -> str:
        return f"<Record of {self.main_line!r} with tags {self.tags!r}>"

    def __str__(self) -> str:
        """The record in the notation."""
        return to_notation(self.main_line, self.other_tags(), self.notes, self.result)

    def _repr_svg_(self) -> str:
        from fourfall.render import svg

        return svg(self.main_line)


def _content(record: Record) -> tuple[object, ...]:
    return record.main_line, record.result, record.other_tags(), list(flattened(record.notes))


def _from_notation(text: str, source: str | None, line: int | None, number: int | None) -> Record:
    tags, items = movetext.scan_record(text)
    game = Game.for_replay(as_variant(tags["Variant"]), tags.get("Position"))
    notes, _ = movetext.replay(game, items, zero_based=False)
    result_of(game, tags.get("Result", UNFINISHED))  # refuses a damaged one
    record = Record(game, standard_tags(tags), notes)
    record.source, record.line, record.number = source, line, number
    return record
