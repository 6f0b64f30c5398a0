"""Many games that step together."""

from __future__ import annotations

import operator
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfall import core
from fourfall.game import Game
from fourfall.state import PICKLE_FORMAT, check_pickle
from fourfall.training.observations import Field, observation_layout
from fourfall.variant import Variant, as_variant


class VectorEnv:
    """`num_envs` games of one variant, stepped in C++ with the GIL released.

    Each array has a row for each game, seen by its player to move, and is the caller's to keep. A
    finished game restarts at once. Quatro's chance events come from `seed`, by default random.
    """

    def __init__(
        self, variant: Variant | str = "classic", num_envs: int = 1, seed: int | None = None
    ) -> None:
        self._variant = as_variant(variant)
        self._count = operator.index(num_envs)
        given = int.from_bytes(os.urandom(8), "big") if seed is None else operator.index(seed)
        self._seed = given % 2**64
        # The clamp only keeps a huge number within the core's integer, which then refuses it.
        count = max(0, min(self._count, 2**30))
        self.native = core.VectorEnv(self._variant.native, count, self._seed)

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def num_envs(self) -> int:
        return self._count

    @property
    def layout(self) -> dict[str, Field]:
        return observation_layout(self._variant)

    @property
    def turns(self) -> NDArray[np.int8]:
        """The player to move in each game, from 1."""
        return self.native.turns()

    def reset(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Start a new game in each row where a move has been made, and `observe`."""
        return self.native.reset()

    def observe(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """The observations, and masks with a column for each action that say which are legal."""
        return self.native.observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]:
        """Play a 0-based action in each game; if one is illegal, play none.

        Returns observations, masks, rewards and which games ended. Rewards have a column for each
        player: 1 for the winner and -1 for the others at the end of a game, and else 0.
        """
        array = np.asarray(actions)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions are 0-based integers, not {array.dtype}")
        if array.shape != (self._count,):
            raise ValueError(f"actions must have the shape ({self._count},), not {array.shape}")
        return self.native.step(np.require(array, np.int64, ["C", "A"]))

    def game(self, row: int) -> Game:
        """A copy of the game in that row, which goes on with the same chance events."""
        if not 0 <= operator.index(row) < self._count:
            raise IndexError(f"the rows are 0 to {self._count - 1}, not {row}")
        game = Game.for_replay(self._variant, None)
        game.native = self.native.game(operator.index(row))
        return game

    def __len__(self) -> int:
        return self._count

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "variant": str(self._variant),
            "seed": self._seed,
            "episodes": self.native.episodes(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        VectorEnv.__init__(self, state["variant"], len(state["episodes"]), state["seed"])
        self.native.restore(state["episodes"])

    def __repr__(self) -> str:
        return f"VectorEnv({str(self._variant)!r}, {self._count}, seed={self._seed})"
