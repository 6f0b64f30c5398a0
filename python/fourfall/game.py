"""A game in progress."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex

from fourfall import core
from fourfall.errors import IllegalMoveError, NotationError
from fourfall.variant import Move, Variant, as_variant

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Moves = str | Move | Iterable[str | Move]

_PICKLE_FORMAT = 1


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is a player's number, or None for a draw."""

    winner: int | None
    reason: str


def _move_text(moves: Moves) -> str:
    if isinstance(moves, str | Move):
        return str(moves)
    items = list(moves) if isinstance(moves, Iterable) and not isinstance(moves, bytes) else [moves]
    for item in items:
        if not isinstance(item, str | Move):
            raise TypeError(
                f"moves are text, with columns from 1, or Move objects, not {type(item).__name__}; "
                "use play_action for 0-based action indices"
            )
    return " ".join(map(str, items))


class Game:
    """A variant, a start position and the moves played from it.

    Text counts columns from 1; integers are 0-based action indices. A call that raises leaves the
    game as it was.
    """

    def __init__(
        self,
        variant: Variant | str = "classic",
        moves: Moves = "",
        *,
        position: str | None = None,
        zero_based: bool = False,
    ) -> None:
        if position is not None and not isinstance(position, str):
            raise TypeError(f"a position is text, not {type(position).__name__}")
        self._variant = as_variant(variant)
        self._core = core.Game(self._variant._core, position)
        self.play(moves, zero_based=zero_based)

    @classmethod
    def _for_replay(cls, variant: Variant, position: str | None) -> Game:
        """A game that takes every chance event from the moves that it is given."""
        game = object.__new__(cls)
        game._variant = variant
        game._core = core.Game(variant._core, position)
        return game

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def turn(self) -> int:
        """The player to move, from 1, or 0 when a chance event is due."""
        return self._core.turn

    @property
    def outcome(self) -> Outcome | None:
        ending = self._core.outcome
        return None if ending is None else Outcome(*ending)

    @property
    def position(self) -> str:
        return self._core.position

    @property
    def start_position(self) -> str | None:
        """The position that the game began from, unless that was the usual start."""
        return self._core.start_position

    @property
    def moves(self) -> list[Move]:
        return self._as_moves(self._core.actions())

    @property
    def move_text(self) -> str:
        """The moves so far: a run of digits where that is unambiguous, else with spaces between."""
        variant = self._variant
        return self._core.joined_moves("" if variant.has_score and variant.columns <= 9 else " ")

    def legal_moves(self) -> list[Move]:
        return self._as_moves(self._core.legal_actions())

    def legal_actions(self) -> list[int]:
        return self._core.legal_actions()

    def play(self, moves: Moves, *, zero_based: bool = False) -> None:
        """Play one move or several: all of them, or none if one is bad.

        With `zero_based`, the column numbers in text count from 0.
        """
        if zero_based and not isinstance(moves, str):
            raise TypeError("zero_based applies only to a string of moves")
        self._core.play(moves if isinstance(moves, str) else _move_text(moves), zero_based)

    def play_action(self, action: SupportsIndex) -> None:
        if isinstance(action, bool) or not hasattr(action, "__index__"):
            raise TypeError(
                f"an action is an integer, not {type(action).__name__}; use play for text and Move objects"
            )
        self._core.play_action(operator.index(action))

    def undo(self) -> Move:
        """Take back the last move, and return it."""
        last = self._core.length - 1
        if last < 0:
            raise IllegalMoveError("there is no move to undo")
        (action,) = self._core.actions(last)
        self._core.rewind(last)
        return self._variant.moves[action]

    def winning_cells(self) -> list[tuple[int, int]]:
        """The (row, column) of each cell in a winning line, indexed as in `to_numpy`.

        The side strips of `five` are columns -1 and `variant.columns`.
        """
        top = self._variant.rows - 1
        return sorted((top - row, column) for column, row in self._core.winning_cells())

    def to_numpy(self) -> NDArray[np.int8]:
        """The playable cells, top row first: 0 empty, 1 x, 2 o."""
        import numpy as np

        cells = np.frombuffer(bytearray(self._core.cells()), dtype=np.int8)
        return cells.reshape(self._variant.rows, self._variant.columns)

    def copy(self) -> Game:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, _core=self._core.copy())
        return twin

    def _as_recorded(self) -> Game:
        return self.copy()

    def _as_moves(self, actions: list[int]) -> list[Move]:
        moves = self._variant.moves
        return [moves[action] for action in actions]

    def __copy__(self) -> Game:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return (self._variant, self.start_position, self._core.actions()) == (
            other._variant,
            other.start_position,
            other._core.actions(),
        )

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": _PICKLE_FORMAT,
            "variant": str(self._variant),
            "position": self.start_position,
            "moves": self.move_text,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.get("format") != _PICKLE_FORMAT:
            raise NotationError("this game was pickled by a newer version of Fourfall")
        Game.__init__(self, state["variant"], state["moves"], position=state["position"])

    def __repr__(self) -> str:
        start = "" if self.start_position is None else f", position={self.start_position!r}"
        return f"Game({str(self._variant)!r}, {self.move_text!r}{start})"

    def __str__(self) -> str:
        from fourfall import render

        return render.text(self)

    def _repr_svg_(self) -> str:
        """Notebooks show this in place of the text."""
        from fourfall import render

        return render.svg(self)


def perft(game: Game, depth: SupportsIndex) -> int:
    """Count the sequences of exactly `depth` legal moves, ignoring repetition."""
    if not isinstance(game, Game):
        raise TypeError(f"perft needs a Game, not {type(game).__name__}")
    return core.perft(game._core, operator.index(depth))
