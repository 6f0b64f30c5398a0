"""What a solver is allowed to spend, and what it answers."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass, field, fields
from typing import Any, Literal, SupportsIndex

from fourfall import core
from fourfall.variant import Move, Variant

Result = Literal["loss", "draw", "win"]

# From worst to best.
RESULTS: tuple[Result, ...] = ("loss", "draw", "win")


def as_integer(name: str, value: SupportsIndex) -> int:
    """As `operator.index`, but its error names the argument."""
    try:
        return operator.index(value)
    except TypeError:
        kind = type(value).__name__
        raise TypeError(f"{name} must be an integer, not the {kind} {value!r}") from None


@dataclass(frozen=True)
class Limit:
    """The most that may be spent on one position: `time` in seconds, `nodes`, or both."""

    time: float | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        try:
            if self.time is not None and not self.time >= 0:
                raise ValueError(f"time must be 0 or more seconds, not {self.time}")
        except TypeError:
            raise TypeError(f"time must be a number of seconds, not {self.time!r}") from None
        if self.nodes is not None and not 0 <= as_integer("nodes", self.nodes) < 2**63:
            raise ValueError(f"nodes must be 0 or more and below 2**63, not {self.nodes}")


def default_limit(variant: Variant, seconds: float) -> Limit:
    """Classic 7x6 can always be solved, so only other games need a limit."""
    return Limit() if str(variant) == "classic" else Limit(time=seconds)


@dataclass(frozen=True)
class Evaluation:
    """A position or a move, seen from the player to move.

    `result`, `distance` and `score` are None unless proven. `lower` and `upper` are the worst and
    the best result that is still possible, and `exact` says that all that was asked for is proven.
    `estimate` is the expected points, from 0 to 1, and `margin` is how far it may be off: 0 once
    the result is proven. In Quatro, `follow_up` is the swap to make after a `best_move` that places
    a swap tile.
    """

    result: Result | None = None
    distance: int | None = None
    score: int | None = None
    exact: bool = False
    lower: Result = "loss"
    upper: Result = "win"
    estimate: float = 0.5
    best_move: Move | None = None
    nodes: int = field(default=0, compare=False)
    follow_up: Move | None = None
    margin: float = 0.0

    @property
    def turn_moves(self) -> list[Move]:
        """The best move and, in Quatro, the swap that goes with it."""
        return [move for move in (self.best_move, self.follow_up) if move is not None]

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values, with moves as their tokens."""
        values = ((each.name, getattr(self, each.name)) for each in fields(self))
        return {name: str(value) if isinstance(value, Move) else value for name, value in values}


def margin_of_difference(first: float, second: float) -> float:
    """How far the difference of two estimates may be off, given the margin of each.

    Their errors are taken to be independent, so the margins add in quadrature.
    """
    return math.sqrt(first * first + second * second)


def merit(move: Evaluation) -> tuple[float, float]:
    """More is better: the expected points, then a quicker win or a slower loss."""
    if move.distance is None:
        return move.estimate, float("-inf") if move.result == "win" else float("inf")
    return move.estimate, -move.distance if move.result == "win" else move.distance


def position_value(moves: list[Evaluation]) -> Evaluation:
    """What the moves together prove about the position."""
    best = max(moves, key=merit)
    lower = max((move.lower for move in moves), key=RESULTS.index)
    upper = max((move.upper for move in moves), key=RESULTS.index)
    if lower != upper:
        return Evaluation(lower=lower, upper=upper, estimate=best.estimate, margin=best.margin)
    # The distance is known only if no move could still turn out quicker, or slower to lose.
    rivals = [move for move in moves if move.upper == upper]
    if (
        lower == "draw"
        or all(move.exact for move in rivals)
        or (lower == "win" and best.distance == 1)
    ):
        return best
    return Evaluation(result=lower, lower=lower, upper=upper, estimate=best.estimate)


def from_core(variant: Variant, found: core.Answer) -> Evaluation:
    lower, upper, distance, score, exact, estimate, action, nodes, follow_up = found
    worst, best = RESULTS[lower + 1], RESULTS[upper + 1]
    move = None if action is None else variant.moves[action]
    swap = None if follow_up is None else variant.moves[follow_up]
    return Evaluation(
        worst if lower == upper else None,
        distance,
        score,
        exact,
        worst,
        best,
        estimate,
        move,
        nodes,
        swap,
        found.margin or 0.0,
    )


def moves_from_core(variant: Variant, found: list[core.Answer]) -> dict[Move, Evaluation]:
    evaluations = (from_core(variant, each) for each in found)
    return {each.best_move: each for each in evaluations if each.best_move is not None}


def moves_to_json(moves: dict[Move, Evaluation]) -> dict[str, dict[str, Any]]:
    return {move.token: found.to_json() for move, found in moves.items()}
