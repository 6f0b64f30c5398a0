"""Compares the move that was played with the best one."""

from __future__ import annotations

from typing import Any

from fourfall.analysis.row import Label
from fourfall.evaluation import RESULTS, Evaluation
from fourfall.variant import Move

# The label of an unproven move that gives up less than so many points.
_THRESHOLDS: tuple[tuple[float, Label], ...] = (
    (0.05, "best"),
    (0.15, "inaccuracy"),
    (0.30, "mistake"),
)


def _merit(move: Evaluation) -> tuple[float, float]:
    """More is better: the expected points, then a quicker win or a slower loss."""
    if move.distance is None:
        return move.estimate, float("-inf") if move.result == "win" else float("inf")
    return move.estimate, -move.distance if move.result == "win" else move.distance


def position_value(moves: list[Evaluation]) -> Evaluation:
    """What the moves together prove about the position."""
    best = max(moves, key=_merit)
    lower = max((move.lower for move in moves), key=RESULTS.index)
    upper = max((move.upper for move in moves), key=RESULTS.index)
    if lower != upper:
        return Evaluation(lower=lower, upper=upper, estimate=best.estimate)
    # The distance is known only if no move could still turn out quicker, or slower to lose.
    rivals = [move for move in moves if move.upper == upper]
    if (
        lower == "draw"
        or all(move.exact for move in rivals)
        or (lower == "win" and best.distance == 1)
    ):
        return best
    return Evaluation(result=lower, lower=lower, upper=upper, estimate=best.estimate)


def _proven_label(before: Evaluation, after: Evaluation, only_move: bool) -> Label | None:
    if only_move:
        return "best"
    if before.lower != "loss" and after.result == "loss":
        return "blunder"
    if before.result is None or after.result is None:
        return None
    if before.result != after.result:
        return "mistake"
    if before.exact and after.exact:
        return "best" if before.distance == after.distance else "inaccuracy"
    return "best" if before.result == "draw" else None


def _estimated_label(given_up: float) -> Label:
    return next((label for limit, label in _THRESHOLDS if given_up < limit), "blunder")


def judgement(played: Move, moves: dict[Move, Evaluation]) -> dict[str, Any]:
    """The values and the label of a row. `moves` holds at least the best ones and `played`."""
    before, after = position_value(list(moves.values())), moves[played]
    top = max(map(_merit, moves.values()))
    proven = _proven_label(before, after, len(moves) == 1)
    return {
        "result_before": before.result,
        "score_before": before.score,
        "distance_before": before.distance,
        "estimate_before": before.estimate,
        "result_after": after.result,
        "score_after": after.score,
        "distance_after": after.distance,
        "estimate_after": after.estimate,
        "best_moves": " ".join(move.token for move, value in moves.items() if _merit(value) == top),
        "label": proven or _estimated_label(before.estimate - after.estimate),
        "exact": proven is not None,
    }
