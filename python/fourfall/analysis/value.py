"""What is known of a position or a move, as bounds on one scale of outcomes.

An *outcome* is an integer, and more is better for the player to move:

    -WIN + n    a loss in n moves
    -1          a loss that may take any number of moves
    0           a draw
    1           a win that may take any number of moves
    WIN - n     a win in n moves

So results and distances compare, and combine, as plain numbers.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

from fourfall import core
from fourfall.evaluation import RESULTS, Evaluation, Result

WIN = 1 << 30
BEST = WIN - 1  # of a game that is not over
WORST = -BEST

_DOUBT = 0.001  # how far an estimate stays from a result that is not proven


def _sign(outcome: int) -> int:
    return (outcome > 0) - (outcome < 0)


class Value(NamedTuple):
    """The worst and the best outcome that is still possible, and what follows from them."""

    low: int
    high: int
    estimate: float
    result: Result | None
    score: int | None
    distance: int | None
    margin: float = 0.0  # how far the estimate may be off

    def evaluation(self) -> Evaluation:
        """The same value in the form that the solver gives, for words and drawings."""
        lower, upper = RESULTS[_sign(self.low) + 1], RESULTS[_sign(self.high) + 1]
        exact = self.low == self.high
        return Evaluation(
            self.result,
            self.distance,
            self.score,
            exact,
            lower,
            upper,
            self.estimate,
            margin=self.margin,
        )


def value_between(
    low: int, high: int, guess: float, empty_cells: int | None, margin: float = 0.0
) -> Value:
    """The value with these bounds. `empty_cells` is None in a variant without scores."""
    worst, best = _sign(low), _sign(high)
    if worst != best:
        estimate = min(max(guess, (worst + 1) / 2 + _DOUBT), (best + 1) / 2 - _DOUBT)
        return Value(low, high, estimate, None, None, None, margin)
    distance = WIN - abs(low) if low == high and abs(low) > 1 else None
    score = None
    if empty_cells is not None and (distance or best == 0):
        score = best * ((empty_cells + 2 - (distance or 0)) // 2)
    return Value(low, high, (best + 1) / 2, RESULTS[best + 1], score, distance)


@functools.lru_cache(maxsize=4096)  # proven values are few, and come up again and again
def _answered(
    lower: int, upper: int, distance: int | None, guess: float, margin: float, empty: int | None
) -> Value:
    if distance is not None:
        return value_between(lower * (WIN - distance), lower * (WIN - distance), guess, empty)
    low, high = WORST if lower < 0 else lower, BEST if upper > 0 else upper
    return value_between(low, high, guess, empty, margin)


def values_by_action(answers: list[core.Answer], empty_cells: int | None) -> dict[int, Value]:
    """The solver's answers for the moves of one position."""
    values = {}
    for answer in answers:
        lower, upper, distance, _, _, estimate, action, _, _ = answer
        if action is not None:
            margin = answer.margin or 0.0
            values[action] = _answered(lower, upper, distance, estimate, margin, empty_cells)
    return values
