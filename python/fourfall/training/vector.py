"""Many games that step together."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfall import core
from fourfall.game import Game
from fourfall.state import PICKLE_FORMAT, GameState, check_pickle, checked_games
from fourfall.training.observations import Field, observation_layout
from fourfall.variant import Variant, as_variant


class VectorEnv:
    """`num_envs` games of one variant, stepped in C++ with the GIL released.

    Each array has a row for each game, seen by its player to move, and is the caller's to keep.
    With `auto_reset`, a finished game restarts at once. Without, it stays: it has no legal action,
    and its action is ignored. Quatro's chance events come from `seed`, by default random.
    """

    def __init__(
        self,
        variant: Variant | str = "classic",
        num_envs: int = 1,
        seed: int | None = None,
        *,
        auto_reset: bool = True,
    ) -> None:
        variant = as_variant(variant)
        given = int.from_bytes(os.urandom(8), "big") if seed is None else operator.index(seed)
        # The clamp only keeps a huge number within the core's integer, which then refuses it.
        count = max(0, min(operator.index(num_envs), 2**30))
        native = core.VectorEnv(variant.native, count, given % 2**64, bool(auto_reset))
        self._adopt(native, variant, given % 2**64, bool(auto_reset))

    def _adopt(self, native: core.VectorEnv, variant: Variant, seed: int, auto_reset: bool) -> None:
        self.native = native
        self._variant = variant
        self._count = len(native)
        self._seed = seed
        self._auto_reset = auto_reset
        # From a pickle, until the next step.
        self._saved_final_observations: NDArray[np.int8] | None = None

    def _derived(self, native: core.VectorEnv, auto_reset: bool) -> VectorEnv:
        env = object.__new__(VectorEnv)
        VectorEnv._adopt(env, native, self._variant, self._seed, auto_reset)
        return env

    @classmethod
    def from_games(
        cls, games: Iterable[GameState], seed: int | None = None, *, auto_reset: bool = False
    ) -> VectorEnv:
        """A row for a copy of each game, with its history. A Quatro game keeps its own seed, and
        one with manual chance gets its events from `seed`."""
        listed = checked_games(games)
        if not listed:
            raise ValueError("from_games needs at least one game")
        env = cls(listed[0].variant, len(listed), seed, auto_reset=auto_reset)
        for row, game in enumerate(listed):
            env.native.load(row, game.native)
        return env

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def num_envs(self) -> int:
        return self._count

    @property
    def auto_reset(self) -> bool:
        return self._auto_reset

    @property
    def layout(self) -> dict[str, Field]:
        return observation_layout(self._variant)

    @property
    def turns(self) -> NDArray[np.int8]:
        """The player to move in each game, from 1."""
        return self.native.turns()

    @property
    def done(self) -> NDArray[np.bool_]:
        """Which games are over. With `auto_reset`, none ever is."""
        return self.native.results()[1]

    @property
    def returns(self) -> NDArray[np.float32]:
        """The rewards that each finished game ended with, as in `step`; 0 in the other rows."""
        return self.native.results()[0]

    @property
    def final_observations(self) -> NDArray[np.int8]:
        """How the games that ended in the last `step` stood; 0 in the other rows."""
        if self._saved_final_observations is not None:
            return self._saved_final_observations.copy()
        return self.native.final_observations()

    def reset(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """Start a new game in each row that is not at the usual start, and `observe`."""
        self._saved_final_observations = None
        return self.native.reset()

    def observe(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """The observations, and masks with a column for each action that say which are legal."""
        return self.native.observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.float32], NDArray[np.bool_]]:
        """Play a 0-based action in each game; if one is illegal, play none.

        Returns observations, masks, rewards and which games are over. Rewards have a column for
        each player: 1 for the winner and -1 for the others as a game ends, and else 0.
        """
        array = _integers(actions, "actions are 0-based integers")
        if array.shape != (self._count,):
            raise ValueError(f"actions must have the shape ({self._count},), not {array.shape}")
        stepped = self.native.step(array)
        self._saved_final_observations = None
        return stepped

    def expand(self) -> tuple[VectorEnv, NDArray[np.int64], NDArray[np.int64]]:
        """The position after every legal move, with the row and the action that led to each.

        The children are in order of parent and then of action, and have no `auto_reset`.
        """
        children, parents, actions = self.native.expand()
        return self._derived(children, auto_reset=False), parents, actions

    def take(self, rows: ArrayLike) -> VectorEnv:
        """Copies of these rows, which are indices, in any order and with repeats, or a mask."""
        return self._derived(self.native.take(self._indices(rows)), self._auto_reset)

    def put(self, rows: ArrayLike, other: VectorEnv) -> None:
        """Replace these rows with copies of the games of `other`: all of them, or none."""
        if not isinstance(other, VectorEnv):
            raise TypeError(f"the games come from a VectorEnv, not {type(other).__name__}")
        self.native.put(self._indices(rows), other.native)

    def keys(self, mirror: bool = False) -> NDArray[np.uint64]:
        """A hash of each position, which is equal where `Game.key(mirror)` is."""
        return self.native.keys(bool(mirror))

    def game(self, row: SupportsIndex) -> Game:
        """A copy of the game in that row, which goes on with the same chance events."""
        if not 0 <= operator.index(row) < self._count:
            raise IndexError(f"the rows are 0 to {self._count - 1}, not {row}")
        return Game.for_replay(self._variant, None, native=self.native.game(operator.index(row)))

    def _indices(self, rows: ArrayLike) -> NDArray[np.int64]:
        array = np.asarray(rows)
        if array.ndim != 1 or (array.dtype == bool and len(array) != self._count):
            raise ValueError(
                f"rows are a list of indices or a mask of {self._count}, not of shape {array.shape}"
            )
        return _integers(
            np.flatnonzero(array) if array.dtype == bool else array, "rows are integers"
        )

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Game]:
        """A copy of each game."""
        return map(self.game, range(self._count))

    def __getstate__(self) -> dict[str, Any]:
        final = self.final_observations
        ended = np.flatnonzero(final.any(axis=1))
        return {
            "format": PICKLE_FORMAT,
            "variant": str(self._variant),
            "seed": self._seed,
            "auto_reset": self._auto_reset,
            "numbers": [number for number, _ in self.native.episodes()],
            "games": list(self),
            "final_observations": dict(zip(ended.tolist(), final[ended].tolist(), strict=True)),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Older pickles hold "episodes": each row's number with its decisions."""
        check_pickle(state)
        episodes = state.get("episodes") or [(number, []) for number in state["numbers"]]
        auto_reset = state.get("auto_reset", True)
        VectorEnv.__init__(self, state["variant"], 1, state["seed"], auto_reset=auto_reset)
        # Unlike the constructor, `take` can make any number of rows, as `expand` can.
        rows = self.native.take(np.zeros(len(episodes), np.int64))
        self._adopt(rows, self._variant, self._seed, auto_reset)
        self.native.restore(episodes)
        for row, game in enumerate(state.get("games", [])):
            self.native.load(row, game.native)
        if ended := state.get("final_observations"):
            self._saved_final_observations = final = self.native.final_observations()
            final[list(ended)] = list(ended.values())

    def __repr__(self) -> str:
        staying = "" if self._auto_reset else ", auto_reset=False"
        return f"VectorEnv({str(self._variant)!r}, {self._count}, seed={self._seed}{staying})"


def _integers(values: ArrayLike, rule: str) -> NDArray[np.int64]:
    array = np.asarray(values)
    if array.dtype.kind not in "iu" and array.size:  # NumPy takes an empty list for floats
        raise TypeError(f"{rule}, not {array.dtype}")
    integers = array.astype(np.int64, order="C", copy=False)
    return integers if integers.flags.aligned else integers.copy()
