"""Labels a move by comparing it with the best one."""

from __future__ import annotations

from fourfall.analysis.decision import Decision
from fourfall.analysis.row import Label
from fourfall.analysis.value import Value
from fourfall.evaluation import margin_of_difference

# The expected points that an unproven move must give up to get each label.
_INACCURACY, _MISTAKE, _BLUNDER = 0.05, 0.15, 0.30


def _proven_label(before: Value, after: Value) -> Label | None:
    """The label that the bounds prove, if they prove one."""
    if after.low == before.high:
        return "best"
    if after.high >= before.low or after.result is None:
        return None
    if after.result == before.result:
        return "inaccuracy"
    if after.result == "draw":
        return "mistake"
    # The move loses. It is a blunder just if the position was not lost already.
    return "blunder" if before.low >= 0 else None


def label_of_loss(given_up: float, margin: float) -> Label:
    """The label of an unproven move that gives up so many points, give or take `margin`.

    A mistake or a blunder must be one even if the loss is overstated by the whole margin.
    """
    if given_up - margin >= _BLUNDER:
        return "blunder"
    if given_up - margin >= _MISTAKE:
        return "mistake"
    return "inaccuracy" if given_up >= _INACCURACY else "best"


def _estimated_label(decision: Decision, before: Value, after: Value) -> Label:
    """The label by the expected points that the move gives up."""
    if decision.action in decision.best:  # even if the position is proven won and no move is yet
        return "best"
    margin = margin_of_difference(before.margin, after.margin)
    label = label_of_loss(before.estimate - after.estimate, margin)
    refuted = after.high < before.low or after.high < 0 <= before.high or decision.theme
    return "inaccuracy" if label == "best" and refuted else label


def is_in_doubt(decision: Decision, before: Value) -> bool:
    """Whether the move may be a mistake or a blunder, and nothing proves its label."""
    after = decision.after
    if len(decision.moves) == 1 or decision.action in decision.best or _proven_label(before, after):
        return False
    return before.estimate - after.estimate >= _MISTAKE


def label_of(decision: Decision, before: Value) -> tuple[Label, bool]:
    """The label of a judged decision, and whether it is proven."""
    if len(decision.moves) == 1:
        return "best", True
    if proven := _proven_label(before, decision.after):
        return proven, True
    return _estimated_label(decision, before, decision.after), False
