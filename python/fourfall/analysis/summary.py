"""Totals over analysis rows."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from fourfall.analysis.row import Row


def name_of(name: str | None, player: int) -> str:
    return name or f"player {player}"


@dataclass
class PlayerTotals:
    """Counted over judged moves in positions that were not already lost."""

    moves: int = 0
    mistakes: int = 0
    blunders: int = 0

    @property
    def accuracy(self) -> float | None:
        return 1 - (self.mistakes + self.blunders) / self.moves if self.moves else None


@dataclass
class Summary:
    games: int = 0
    rejected: int = 0
    judged: int = 0
    proven: int = 0
    players: dict[str, PlayerTotals] = field(default_factory=lambda: defaultdict(PlayerTotals))

    def add_game(self, rows: list[Row]) -> None:
        self.games += 1
        for row in rows:
            if row.label == "skipped":
                continue
            self.judged += 1
            self.proven += row.exact
            totals = self.players[name_of(row.player_name, row.player)]
            if row.result_before != "loss":
                totals.moves += 1
                totals.mistakes += row.label == "mistake"
                totals.blunders += row.label == "blunder"
