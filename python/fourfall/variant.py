"""Variants and their moves."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache

from fourfall import core
from fourfall.errors import IllegalMoveError


@dataclass(frozen=True)
class Move:
    """A move: its token, whose columns count from 1, and its 0-based action index."""

    token: str
    action: int

    def __str__(self) -> str:
        return self.token


class Variant:
    """A game and its options, such as `Variant("popout+five:size=6x5")`."""

    def __init__(self, text: str = "classic") -> None:
        if not isinstance(text, str):
            raise TypeError(f"a variant is named by text, such as 'classic', not {text!r}")
        self.native = core.Variant(text)
        # Kept here because writing records asks for them once a game.
        self._name = self.native.name
        self._players = self.native.players
        self.move_separator = "" if self.native.has_digit_runs else " "

    @property
    def columns(self) -> int:
        """The playable columns, or Quatro's trays."""
        return self.native.columns

    @property
    def rows(self) -> int:
        return self.native.rows

    @property
    def connect(self) -> int:
        return self.native.connect

    @property
    def players(self) -> int:
        return self._players

    @property
    def strips(self) -> str | None:
        """With `five`, the bottom discs of the left and the right strip."""
        return self.native.strips

    @property
    def target(self) -> int | None:
        """With `pop10`, the discs to keep."""
        return self.native.target

    @property
    def has_score(self) -> bool:
        """Whether positions have a score: only in `classic` and `five`."""
        return self.native.has_score

    @property
    def is_quatro(self) -> bool:
        return self.native.is_quatro

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every move of the variant, by action index."""
        return tuple(Move(token, action) for action, token in enumerate(self.native.tokens()))

    @property
    def num_actions(self) -> int:
        return len(self.moves)

    def describe(self, move: Move) -> core.MoveDetails:
        """What one of `moves` does: its `kind`, such as "drop" or "pop", its `column` from 0, the
        `other_column` of a swap, and its `tile`. Those that it lacks are None."""
        if not isinstance(move, Move):
            raise TypeError(f"describe takes a Move, not {type(move).__name__}")
        if not 0 <= move.action < len(self.moves) or self.moves[move.action] != move:
            raise IllegalMoveError(f"{move!r} is not a move of {self}")
        return self._details[move.action]

    @cached_property
    def _details(self) -> list[core.MoveDetails]:
        return self.native.move_details()

    @property
    def is_symmetric(self) -> bool:
        """Whether a position and its mirror image have the same value. Uneven strips break that."""
        return self.native.is_symmetric

    def mirrored(self) -> Variant:
        """The variant of the mirror images: this one, unless its strips are uneven."""
        return as_variant(self.native.mirrored_name)

    @cached_property
    def mirror_actions(self) -> tuple[int, ...]:
        """For each action, the one that does the same in the mirror image."""

        def effect(move: core.MoveDetails, mirror: bool) -> object:
            columns = {each for each in (move.column, move.other_column) if each is not None}
            last = self.columns - 1
            return (
                move.kind,
                move.tile,
                frozenset(last - each if mirror else each for each in columns),
            )

        actions = {effect(move, False): action for action, move in enumerate(self._details)}
        return tuple(actions[effect(move, True)] for move in self._details)

    def with_options(self, options: str) -> Variant:
        """The variant with `options`, such as "size=9x9", in place of its own."""
        return as_variant(self.native.name_with_options(options))

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return f"Variant({self._name!r})"

    def __eq__(self, other: object) -> bool:
        return self._name == other._name if isinstance(other, Variant) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._name)

    def __reduce__(self) -> tuple[type[Variant], tuple[str]]:
        return Variant, (self._name,)


_parse = lru_cache(maxsize=256)(Variant)


def as_variant(variant: Variant | str) -> Variant:
    if isinstance(variant, Variant):
        return variant
    return _parse(variant) if isinstance(variant, str) else Variant(variant)
