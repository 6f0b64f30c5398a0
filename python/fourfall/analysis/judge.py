"""Compares the move that was played with the best one."""

from __future__ import annotations

from typing import Any

from fourfall.analysis.row import Label
from fourfall.evaluation import Evaluation, merit, position_value
from fourfall.variant import Move

# The label of an unproven move that gives up less than so many points.
_THRESHOLDS: tuple[tuple[float, Label], ...] = (
    (0.05, "best"),
    (0.15, "inaccuracy"),
    (0.30, "mistake"),
)


def _proven_label(before: Evaluation, after: Evaluation, moves: list[Evaluation]) -> Label | None:
    if len(moves) == 1:
        return "best"
    if before.lower != "loss" and after.result == "loss":
        return "blunder"
    if before.result is None or after.result is None:
        return None
    if before.result != after.result:
        return "mistake"
    if before.result == "draw":
        return "best"
    if after.distance is None:
        return None
    if any(move.distance is not None and merit(move) > merit(after) for move in moves):
        return "inaccuracy"
    return "best" if before.distance == after.distance else None


def _estimated_label(given_up: float) -> Label:
    return next((label for limit, label in _THRESHOLDS if given_up < limit), "blunder")


def judgement(played: Move, moves: dict[Move, Evaluation]) -> dict[str, Any]:
    """The values and the label of a row. `moves` holds at least the best ones and `played`."""
    before, after = position_value(list(moves.values())), moves[played]
    top = max(map(merit, moves.values()))
    proven = _proven_label(before, after, list(moves.values()))
    return {
        "result_before": before.result,
        "score_before": before.score,
        "distance_before": before.distance,
        "estimate_before": before.estimate,
        "result_after": after.result,
        "score_after": after.score,
        "distance_after": after.distance,
        "estimate_after": after.estimate,
        "best_moves": " ".join(move.token for move, value in moves.items() if merit(value) == top),
        "label": proven or _estimated_label(before.estimate - after.estimate),
        "exact": proven is not None,
    }
