"""Says in a plain sentence what was right or wrong with a move."""

from __future__ import annotations

import functools

from fourfall.analysis.players import name_of
from fourfall.analysis.row import Row, Theme
from fourfall.evaluation import Result
from fourfall.render.words import counted
from fourfall.variant import Variant

THEME_NAMES: dict[Theme, str] = {
    "missed_win": "missed win",
    "missed_block": "missed block",
    "gave_win": "gave a win",
    "allowed_trap": "allowed a trap",
    "missed_trap": "missed a trap",
    "long_term": "long term",
}

_MOST_MOVES_NAMED = 3


@functools.lru_cache(maxsize=16)
def _plain_drops(variant: Variant) -> frozenset[str]:
    """The tokens that are just a column."""
    return frozenset(move.token for move in variant.moves if variant.describe(move).kind == "drop")


def _moves_in_words(tokens: list[str], variant: Variant) -> str:
    """Alternatives such as "column 3 or 5", or "pop2 or 4"."""
    named = tokens[:_MOST_MOVES_NAMED]
    return ("column " if _plain_drops(variant).issuperset(named) else "") + " or ".join(named)


def _value_in_words(result: Result | None, distance: int | None, estimate: float | None) -> str:
    if result is None:
        return f"about {estimate or 0:.0%} of the points"
    return f"a {result}" + (f" in {counted(distance, 'move')}" if distance else "")


def explain(row: Row, variant: Variant) -> str:
    """One or two sentences on a row's move, which name the player but not the move's number."""
    name = name_of(row.player_name, row.player)
    played = _moves_in_words([row.move], variant)
    if row.label == "skipped":
        return f"The move {row.move} by {name} was not judged."
    best = _moves_in_words(row.best_moves.split(), variant)
    before = _value_in_words(row.result_before, row.distance_before, row.estimate_before)
    after = _value_in_words(row.result_after, row.distance_after, row.estimate_after)
    reply = row.refutation.split()[:1]
    by_reply = f", starting with {_moves_in_words(reply, variant)}" if reply else ""
    better = f"Best was {best}, for {before}."
    if row.theme == "missed_win":
        return f"With {played}, {name} misses a win in this very turn. {better}"
    if row.theme == "missed_block":
        return f"The opponent threatened to win, and {played} does not stop it. {better}"
    if row.theme == "gave_win":
        return f"With {played}, {name} hands the opponent a win that was not there before. {better}"
    if row.theme == "allowed_trap":
        return f"With {played}, {name} walks into a trap: {after}{by_reply}. {better}"
    if row.theme == "missed_trap":
        return f"With {best}, {name} could have forced {before}; {played} gives {after}."
    if row.label == "best":
        ends = (row.result_after, row.distance_after) == ("win", 1)
        return f"With {played}, {name} " + ("wins." if ends else f"keeps {after}.")
    if row.result_before == "loss":
        return f"The game was lost already, but {best} would have held out longer than {played}."
    if row.result_after == "win":
        return f"With {played}, {name} still wins, but more slowly. {better}"
    return f"With {played}, {name} is left with {after}. {better}"
