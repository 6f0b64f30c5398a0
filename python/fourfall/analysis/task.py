"""What an analysis is asked to do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from fourfall.evaluation import Limit, default_limit
from fourfall.game import Game
from fourfall.variant import Variant

# Without a limit, each position gets a first look, and those whose label is in doubt a second. Each
# look has so many seconds for a position, or for a whole game if that is less.
_FIRST_LOOK, _SECOND_LOOK = 0.05, 0.5
_LOOK_AT_A_GAME = 2.0
QUATRO_PLAYOUTS = 2000  # in one look, since more hardly change a label

# A position may hold its game's history, so those that wait together hold at most so many moves.
MOST_HISTORY = 100_000


@dataclass(frozen=True)
class Task:
    """What is asked about every game."""

    limit: Limit | None = None  # None leaves it to each variant's default
    skip: int = 0
    weak: bool = False
    every_move: bool = False  # else the best moves and the played one are enough
    refutations: bool = True
    best_lines: bool = False  # what should have been played in place of each error

    def limit_for(self, variant: Variant, positions: float = 1) -> Limit:
        """The limit for each position, if a game has so many on average."""
        if variant.is_quatro:
            return self.limit or Limit(nodes=QUATRO_PLAYOUTS)
        return self.limit or default_limit(variant, min(_FIRST_LOOK, _LOOK_AT_A_GAME / positions))

    def looks_twice(self, variant: Variant) -> bool:
        return self.limit is None and self.limit_for(variant).time is not None

    @staticmethod
    def limit_of_second_look(positions: float) -> Limit:
        """The limit for each position in doubt, if a game has so many on average."""
        return Limit(time=min(_SECOND_LOOK, _LOOK_AT_A_GAME / positions))

    @property
    def limits_nodes(self) -> bool:
        return self.limit is not None and self.limit.nodes is not None


class Job(NamedTuple):
    """One game to analyse, and how many of its first moves are not to be judged."""

    game: Game
    skip: int
