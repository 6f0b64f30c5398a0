"""One judged move."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from fourfall.evaluation import Result

Label = Literal["best", "inaccuracy", "mistake", "blunder", "skipped"]
ERRORS: tuple[Label, ...] = ("mistake", "blunder")  # the labels of moves that give up the result
Theme = Literal[
    "missed_win", "missed_block", "gave_win", "allowed_trap", "missed_trap", "long_term"
]


@dataclass(frozen=True)
class Row:
    """A decision and its value from the mover's side. A value that is not proven is None.

    The `_before` fields are for best play from the position, and the `_after` fields for the move
    that was played. `exact` says whether the label is proven. The last three fields explain the
    verdict, and take no part in comparisons.
    """

    source: str | None
    line: int | None
    game: int
    ply: int
    player: int
    player_name: str | None
    move: str
    result_before: Result | None = None
    score_before: int | None = None
    distance_before: int | None = None
    estimate_before: float | None = None
    result_after: Result | None = None
    score_after: int | None = None
    distance_after: int | None = None
    estimate_after: float | None = None
    best_moves: str = ""
    label: Label = "skipped"
    exact: bool = False
    position: str = field(default="", compare=False)
    theme: Theme | Literal[""] = field(default="", compare=False)
    refutation: str = field(default="", compare=False)

    def __setstate__(self, stored: dict[str, Any]) -> None:
        """Load a pickle. An older one lacks the last fields, which get their defaults."""
        vars(self).update({each.name: stored.get(each.name, each.default) for each in fields(self)})
