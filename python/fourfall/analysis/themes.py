"""Sorts errors by what the player overlooked."""

from __future__ import annotations

from fourfall import core
from fourfall.analysis.decision import Decision
from fourfall.analysis.row import ERRORS, Theme
from fourfall.analysis.value import Value

# The longest distances of a trap, counted with the move itself.
_ALLOWED_TRAP_MOVES = 8
_MISSED_TRAP_MOVES = 7


def note_tactics(decision: Decision, game: core.Game) -> None:
    """Note the wins within one turn at a decision of a disc game, and the theme if one was missed.

    These follow from the rules alone, so they hold under any limit, and even in a lost game.
    """
    if winning := game.winning_actions():
        decision.winning = winning
        decision.theme = None if decision.action in winning else "missed_win"
        return
    decision.safe = safe = game.safe_actions()
    if safe and decision.action not in safe:
        decision.theme = "missed_block" if game.threatens(3 - game.turn) else "gave_win"


def theme_of(decision: Decision, before: Value, hidden_tiles: bool) -> Theme | None:
    """The theme that the values give to a labelled move, if it has no tactical one.

    Only the distance tells a trap from a long-term error, so a win or a loss that is proven without
    one, as in a weak analysis, gives neither.
    """
    after = decision.after
    gave_up_win = before.result == "win" and after.result != "win"
    if hidden_tiles and gave_up_win:  # only what happens within the turn is ever proven
        return "missed_win"
    if decision.label not in ERRORS:
        return None
    if after.result == "loss" and after.distance and after.distance <= _ALLOWED_TRAP_MOVES:
        return "allowed_trap"
    if gave_up_win and before.distance and before.distance <= _MISSED_TRAP_MOVES:
        return "missed_trap"
    if (after.result == "loss" and not after.distance) or (gave_up_win and not before.distance):
        return None
    return "long_term"
