"""One judged move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from fourfall.evaluation import Result

Label = Literal["best", "inaccuracy", "mistake", "blunder", "skipped"]
ERRORS: tuple[Label, ...] = ("mistake", "blunder")  # the labels of moves that give up the result


@dataclass(frozen=True)
class Row:
    """A decision and its value from the mover's side. A value that is not proven is None.

    The `_before` fields are for best play from the position, and the `_after` fields for the move
    that was played. `exact` says whether the label is proven.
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
