"""Scores and Elo differences from the records of a match."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from fourfall.notation import Record
from fourfall.notation.tags import DRAW, UNFINISHED

_Z = 1.96  # for 95%


def wilson_interval(share: float, games: int) -> tuple[float, float]:
    """At 95%. Draws narrow the true interval, so this one errs on the wide side."""
    centre = share + _Z**2 / (2 * games)
    spread = _Z * math.sqrt(share * (1 - share) / games + _Z**2 / (4 * games**2))
    scale = 1 + _Z**2 / games
    return (
        0.0 if share == 0 else (centre - spread) / scale,
        1.0 if share == 1 else (centre + spread) / scale,
    )


def _elo(share: float) -> float:
    if share in (0, 1):
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))


@dataclass
class Standing:
    """One agent's results. Forfeits are among the losses.

    `points` is 1 for a win and 0.5 for a draw. With more than two players it is the mean of that
    against each opponent, and two players who both lost have drawn with each other.
    """

    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    points: float = 0.0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return self.points / self.games

    @property
    def elo(self) -> float:
        """Above the opponents. It is infinite after only wins or only losses."""
        return _elo(self.share)

    @property
    def elo_interval(self) -> tuple[float, float]:
        low, high = wilson_interval(self.share, self.games)
        return _elo(low), _elo(high)


def ranks(record: Record) -> list[int]:
    """For each player of a finished game: 1 for a win, 0 for a draw and -1 for a loss."""
    if record.result != DRAW:
        return [1 if point == "1" else -1 for point in record.result.split("-")]
    loser = record.tags.get("Loser")
    return [-1 if str(seat + 1) == loser else 0 for seat in range(record.variant.players)]


def standings(records: Iterable[Record]) -> dict[str, Standing]:
    """By the players' names. Unfinished games are left out."""
    table: dict[str, Standing] = defaultdict(Standing)
    for record in records:
        if record.result == UNFINISHED:
            continue
        placed = ranks(record)
        for player, rank in enumerate(placed, 1):
            standing = table[record.player_name(player) or f"player {player}"]
            standing.wins += rank == 1
            standing.draws += rank == 0
            standing.losses += rank == -1
            gave_up = record.tags.get("Loser") == str(player)
            standing.forfeits += gave_up and " forfeits" in record.tags.get("Termination", "")
            beaten = sum(other < rank for other in placed)
            standing.points += (beaten + (placed.count(rank) - 1) / 2) / (len(placed) - 1)
    return dict(table)
