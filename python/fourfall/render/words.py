"""Counts and the values of moves, in words."""

from __future__ import annotations

from fourfall.evaluation import Evaluation

_BOUNDS = {("draw", "win"): " (at least a draw)", ("loss", "draw"): " (at most a draw)"}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def bounds(found: Evaluation) -> str:
    return _BOUNDS.get((found.lower, found.upper), "")


def particulars(found: Evaluation) -> str:
    distance = f" in {counted(found.distance, 'move')}" if found.distance else ""
    return distance + ("" if found.score is None else f" (score {found.score})")


def move_value(found: Evaluation) -> str:
    if found.result is None:
        return f"about {found.estimate:.0%}{bounds(found)}"
    return found.result + particulars(found)
