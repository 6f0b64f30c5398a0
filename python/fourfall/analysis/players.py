"""Who the players of a collection are, and what each of them did."""

from __future__ import annotations

import functools
import statistics
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, get_args

from fourfall.analysis.row import ERRORS, Row, Theme

PHASES = ("opening", "middle", "end")  # each lasts for a third as many moves as the grid has cells


def name_of(name: str | None, player: int) -> str:
    """What to call a player. One without a name, or with PGN's "?" for none, goes by their seat."""
    name = (name or "").strip()
    return f"player {player}" if name in ("", "?") else name


@functools.lru_cache(maxsize=1024)
def identity_of(name: str) -> str:
    """What is left of a name without its letter case, its blanks and its Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(folded.split())


@dataclass
class Player:
    """One player's results and errors. Errors are mistakes and blunders.

    `moves` are the judged ones in positions that were not already lost, where an error can be made.
    """

    name: str  # as it was first spelt
    games: int = 0
    results: Counter[str] = field(default_factory=Counter)  # of the games that were finished
    moves: list[int] = field(default_factory=lambda: [0] * len(PHASES))  # in each phase
    errors: list[int] = field(default_factory=lambda: [0] * len(PHASES))
    labels: Counter[tuple[str, bool]] = field(default_factory=Counter)  # of errors, and if proven
    themes: Counter[str] = field(default_factory=Counter)
    first_errors: Counter[int] = field(default_factory=Counter)  # games, by the move's number

    @property
    def points(self) -> float:
        return self.results["win"] + self.results["draw"] / 2

    @property
    def accuracy(self) -> float | None:
        """The share of `moves` that are not errors."""
        return 1 - sum(self.errors) / sum(self.moves) if any(self.moves) else None

    def add_moves(self, rows: list[tuple[int, Row]], cells: int) -> None:
        """Count the player's judged rows of one game, each with the moves made before it."""
        first = None
        for progress, row in rows:
            if row.theme:
                self.themes[row.theme] += 1
            if row.result_before == "loss":
                continue
            phase = min(len(PHASES) * progress // cells, len(PHASES) - 1)
            self.moves[phase] += 1
            if row.label in ERRORS:
                self.errors[phase] += 1
                self.labels[row.label, row.exact] += 1
                first = first or row.ply
        if first:
            self.first_errors[first] += 1

    def to_json(self) -> dict[str, Any]:
        finished = self.results.total()
        first_errors = list(self.first_errors.elements())
        by_certainty = {
            f"{kind}_{label}s": self.labels[label, exact]
            for kind, exact in (("proven", True), ("estimated", False))
            for label in ERRORS
        }
        return {
            "games": self.games,
            "wins": self.results["win"],
            "draws": self.results["draw"],
            "losses": self.results["loss"],
            "points": self.points,
            "score": self.points / finished if finished else None,
            "moves": sum(self.moves),
            **{f"{each}s": self.labels[each, True] + self.labels[each, False] for each in ERRORS},
            **by_certainty,
            "accuracy": self.accuracy,
            "themes": {theme: self.themes[theme] for theme in get_args(Theme)},
            "phases": {
                phase: {"moves": moves, "errors": errors}
                for phase, moves, errors in zip(PHASES, self.moves, self.errors, strict=True)
            },
            "first_error": {
                "games": len(first_errors),
                "median_ply": statistics.median_low(first_errors) if first_errors else None,
            },
        }
