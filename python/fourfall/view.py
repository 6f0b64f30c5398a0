"""A game as one player may know it."""

from __future__ import annotations

from typing import Any

from fourfall import core
from fourfall.state import PICKLE_FORMAT, GameState, check_pickle
from fourfall.variant import Variant, as_variant


class View(GameState):
    """Player `player`'s position, legal moves and masked history. It never changes.

    Get one from `Game.view`. It can be given to a solver, but not played on.
    """

    def __init__(self, variant: Variant, seen: core.Game, player: int) -> None:
        self._variant = variant
        self.native = seen
        self._player = player

    @property
    def player(self) -> int:
        return self._player

    def legal_actions(self) -> list[int]:
        """Empty unless it is this player's move."""
        return self.native.legal_actions() if self.turn == self._player else []

    def _identity(self) -> tuple[object, ...]:
        return self._player, *super()._identity()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "variant": str(self._variant),
            "position": self.start_position,
            "actions": self.native.actions(),
            "player": self._player,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        variant = as_variant(state["variant"])
        seen = core.Game(variant.native, state["position"])
        for action in state["actions"]:
            seen.play_seen(action)
        View.__init__(self, variant, seen, state["player"])

    def __repr__(self) -> str:
        return f"<View of {self._variant} for player {self._player}: {self.position}>"
