"""What a player may know, as a row of small integers. docs/training.md gives the layout."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fourfall import core
from fourfall.game import Game, View
from fourfall.state import GameState
from fourfall.variant import Variant, as_variant


@dataclass(frozen=True)
class Field:
    """A part of an observation, whose values run from 0 to `most`."""

    columns: slice
    shape: tuple[int, ...]
    most: int

    def of(self, observations: NDArray[np.int8]) -> NDArray[np.int8]:
        """The field in its shape, from one observation or from rows of them."""
        return observations[..., self.columns].reshape(observations.shape[:-1] + self.shape)


def observation_layout(variant: Variant | str) -> dict[str, Field]:
    fields, start = {}, 0
    for name, shape, most in core.observation_layout(as_variant(variant).native):
        fields[name] = Field(slice(start, start + math.prod(shape)), tuple(shape), most)
        start += math.prod(shape)
    return fields


def observation(game: GameState, player: int | None = None) -> NDArray[np.int8]:
    """For `player`, from 1. The default is a view's own player, or a game's player to move."""
    if not isinstance(game, Game | View):
        raise TypeError(f"an observation is of a Game or a View, not {type(game).__name__}")
    if player is None:
        player = game.player if isinstance(game, View) else game.turn
    row = core.observation(game.native, operator.index(player))
    return np.frombuffer(bytearray(row), dtype=np.int8)
