"""What can be read from a game, or from one player's view of it."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex

from fourfall import core
from fourfall.errors import FourfallError, NotationError
from fourfall.variant import Move, Variant

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

PICKLE_FORMAT = 1

# What a player sees of private moves. The core numbers them on from the last action, in this order.
MASKED_DISCARD = Move("discard:?", -1)
MASKED_MOVES = (MASKED_DISCARD, Move("+?", -1), Move("-?", -1))


def check_pickle(state: dict[str, Any]) -> None:
    if state.get("format") != PICKLE_FORMAT:
        raise NotationError("this pickle is damaged, or from a newer version of Fourfall")


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is a player's number, or None for a draw."""

    winner: int | None
    reason: str


class GameState(core.GameBase):
    """The common part of `Game` and `View`: a position, and the moves that led to it.

    `native`, `turn`, `outcome`, `legal_actions` and `copy` come from the compiled base, for speed.
    """

    _variant: Variant

    @property
    def variant(self) -> Variant:
        return self._variant

    if TYPE_CHECKING:

        @property
        def outcome(self) -> Outcome | None: ...

    @property
    def position(self) -> str:
        return self.native.position

    @property
    def start_position(self) -> str | None:
        """The position that the game began from, unless that was the usual start."""
        return self.native.start_position

    @property
    def moves(self) -> list[Move]:
        """The moves so far. In a view, a masked move has the action -1."""
        moves = self._variant.moves + MASKED_MOVES
        return [moves[action] for action in self.native.actions()]

    @property
    def ply(self) -> int:
        """How many moves have been played, chance events included."""
        return self.native.length

    @property
    def last_move(self) -> Move | None:
        if not self.ply:
            return None
        return (self._variant.moves + MASKED_MOVES)[self.native.actions(self.ply - 1)[0]]

    @property
    def turns(self) -> list[int]:
        """Who played each of `moves`: a player's number, or 0 for chance."""
        return self.native.turns()

    @property
    def move_text(self) -> str:
        """The moves so far: a run of digits where that is unambiguous, else with spaces between."""
        return self.native.joined_moves(self._variant.move_separator)

    @property
    def hidden_players(self) -> list[int]:
        """In Quatro, the players whose hands are hidden, as in a game recorded from one seat."""
        return self.native.hidden_players

    def legal_moves(self) -> list[Move]:
        moves = self._variant.moves
        return [moves[action] for action in self.legal_actions()]

    def is_legal(self, move: str | Move) -> bool:
        """Whether this is one move that can be played now. Text counts columns from 1."""
        if not isinstance(move, str | Move):
            raise TypeError(
                f"a move is text or a Move, not {type(move).__name__}; for a 0-based action, look "
                "in legal_actions()"
            )
        trial = self.native.copy()
        trial.seed = None
        try:
            trial.play(str(move))
        except FourfallError:
            return False
        played = trial.actions(self.ply)
        return len(played) == 1 and played[0] in self.legal_actions()

    def winning_moves(self) -> list[Move]:
        """The moves that win, or after which the mover can still win within this turn."""
        return self._legal_among(self.native.winning_actions())

    def safe_moves(self) -> list[Move]:
        """In a disc game, the moves after which the mover can end the turn without having lost, and
        without leaving the opponent a win within the next turn."""
        return self._legal_among(self.native.safe_actions())

    def _legal_among(self, actions: list[int]) -> list[Move]:
        """A view has no moves while it is another player's turn."""
        moves = self._variant.moves
        return [moves[action] for action in actions] if actions and self.legal_actions() else []

    def threats(self, player: SupportsIndex) -> list[tuple[int, int]]:
        """In a disc game, the empty cells where a disc of `player` would win with a line, now or
        once it can land there. Each is a (row, column), as in `to_numpy`."""
        return self._as_in_array(self.native.threat_cells(operator.index(player)))

    def key(self, mirror: bool = False) -> int:
        """A number that is equal just when the position text is, within one variant.

        With `mirror`, a mirror image of equal value has the same key.
        """
        if self._variant.is_quatro:
            texts = [self.position, self.native.mirrored_position()] if mirror else [self.position]
            return int.from_bytes(min(texts).encode(), "big")
        rule_state, low, high = self.native.key(bool(mirror))
        return high << 96 | low << 32 | rule_state

    def _as_in_array(self, cells: list[tuple[int, int]]) -> list[tuple[int, int]]:
        top = self._variant.rows - 1
        return sorted((top - row, column) for column, row in cells)

    def winning_cells(self) -> list[tuple[int, int]]:
        """The (row, column) of each cell in a winning line, indexed as in `to_numpy`.

        The side strips of `five` are columns -1 and `variant.columns`.
        """
        return self._as_in_array(self.native.winning_cells())

    def to_numpy(self) -> NDArray[np.int8]:
        """The playable cells of a disc game, top row first: 0 empty, 1 x, 2 o."""
        import numpy as np

        cells = np.frombuffer(bytearray(self.native.cells()), dtype=np.int8)
        return cells.reshape(self._variant.rows, self._variant.columns)

    def _identity(self) -> tuple[object, ...]:
        return self._variant, self.start_position, tuple(self.native.actions())

    def __str__(self) -> str:
        from fourfall import render

        return render.text(self)

    def _repr_svg_(self) -> str:
        """Notebooks show this in place of the text."""
        from fourfall import render

        return render.svg(self)


def checked_games(games: Iterable[GameState]) -> list[GameState]:
    listed = list(games)
    for game in listed:
        if not isinstance(game, GameState):
            raise TypeError(f"each game must be a Game or a View, not {type(game).__name__}")
    return listed
