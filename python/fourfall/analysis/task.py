"""What an analysis is asked to do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from fourfall.evaluation import Limit, default_limit
from fourfall.game import Game
from fourfall.variant import Variant

DEFAULT_SECONDS = 1.0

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

    def limit_for(self, variant: Variant) -> Limit:
        return self.limit or default_limit(variant, DEFAULT_SECONDS)

    @property
    def limits_nodes(self) -> bool:
        return self.limit is not None and self.limit.nodes is not None


class Job(NamedTuple):
    """One game to analyse, and how many of its first moves are not to be judged."""

    game: Game
    skip: int
