"""Totals over analysis rows."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from fourfall.analysis.row import Row


def name_of(name: str | None, player: int) -> str:
    """What to call a player. One without a name, or with PGN's "?" for none, goes by their seat."""
    name = (name or "").strip()
    return f"player {player}" if name in ("", "?") else name


@dataclass
class PlayerTotals:
    """One player's judged moves, in positions that were not already lost.

    `mistakes` and `blunders` count both the proven and the estimated ones.
    """

    moves: int = 0
    proven_mistakes: int = 0
    proven_blunders: int = 0
    estimated_mistakes: int = 0
    estimated_blunders: int = 0

    @property
    def mistakes(self) -> int:
        return self.proven_mistakes + self.estimated_mistakes

    @property
    def blunders(self) -> int:
        return self.proven_blunders + self.estimated_blunders

    @property
    def accuracy(self) -> float | None:
        """The share of `moves` that are neither mistakes nor blunders."""
        return 1 - (self.mistakes + self.blunders) / self.moves if self.moves else None

    def add(self, row: Row) -> None:
        if row.result_before == "loss":
            return
        self.moves += 1
        if row.label == "mistake":
            self.proven_mistakes += row.exact
            self.estimated_mistakes += not row.exact
        elif row.label == "blunder":
            self.proven_blunders += row.exact
            self.estimated_blunders += not row.exact


@dataclass
class Summary:
    """Totals over the games of a batch. `proven` counts the judged moves whose label is proven."""

    games: int = 0
    rejected: int = 0
    judged: int = 0
    proven: int = 0
    players: dict[str, PlayerTotals] = field(default_factory=lambda: defaultdict(PlayerTotals))

    def add_game(self, rows: list[Row]) -> None:
        self.games += 1
        for row in rows:
            if row.label != "skipped":
                self.judged += 1
                self.proven += row.exact
                self.players[name_of(row.player_name, row.player)].add(row)
