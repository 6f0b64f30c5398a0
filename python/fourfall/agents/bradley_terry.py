"""Elo ratings of several players, fitted jointly to all their games.

This is the Bradley-Terry model: a player who is stronger by `d` expects 1 / (1 + exp(-d)) of the
points. A draw counts as half a win and half a loss.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fourfall.agents.rating import Z_95, Standing, crosstable
from fourfall.notation import Record

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_ELO_PER_UNIT = 400 / math.log(10)
_MOST_STEPS = 200


@dataclass(frozen=True)
class Rating:
    """Elo above the mean of the players, and its 95% interval."""

    elo: float
    elo_interval: tuple[float, float]


def _fit(
    games: NDArray[np.float64], points: NDArray[np.float64]
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.float64]]:
    """The likeliest strengths, by Newton's method. Also each player's expected share against each
    other, and the variance of each strength if no game could be drawn."""
    import numpy as np

    strengths = np.zeros(len(games))
    for _ in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * (1 - expected)
        information = np.diag(weights.sum(axis=1)) - weights
        # Only differences matter, so that matrix is singular. This inverts it with the mean at 0.
        covariance = np.linalg.inv(information + 1 / len(games)) - 1 / len(games)
        step = covariance @ (points - games * expected).sum(axis=1)
        if (length := np.abs(step).max()) < 1e-9:
            break
        strengths += step / max(1, length)  # a long step can overshoot
    return strengths, expected, covariance.diagonal()


def fit_ratings(table: Mapping[str, Mapping[str, Standing]]) -> dict[str, Rating]:
    """The ratings that a crosstable gives, the highest first."""
    import numpy as np

    place = {name: index for index, name in enumerate(table)}
    if len(place) < 2:
        return {name: Rating(0.0, (0.0, 0.0)) for name in place}
    wins, draws, losses = counts = np.zeros((3, len(place), len(place)))
    for name, row in table.items():
        for opponent, each in row.items():
            if opponent != name:
                weight = (each.independent_games or each.games) / each.games
                results = np.array([each.wins, each.draws, each.losses])
                counts[:, place[name], place[opponent]] = weight * results
    # One imaginary draw for each player, spread over the others, keeps a perfect score finite.
    prior = (1 - np.eye(len(place))) / (len(place) - 1)
    games = wins + draws + losses
    strengths, expected, variances = _fit(games + prior, wins + (draws + prior) / 2)
    # Draws make results vary less than the model supposes. The dispersion is the observed variance
    # over the supposed one, with a little added to both so that a few games cannot bring it to 0.
    observed = wins * (1 - expected) ** 2 + draws * (0.5 - expected) ** 2 + losses * expected**2
    dispersion = (observed.sum() + 4) / ((games * expected * (1 - expected)).sum() + 4)
    elos = (strengths * _ELO_PER_UNIT).tolist()
    margins = (Z_95 * _ELO_PER_UNIT * np.sqrt(dispersion * variances)).tolist()
    rated = sorted(zip(place, elos, margins, strict=True), key=lambda each: -each[1])
    return {name: Rating(elo, (elo - margin, elo + margin)) for name, elo, margin in rated}


def ratings(records: Iterable[Record]) -> dict[str, Rating]:
    """By the players' names, the highest first. Unfinished games are left out."""
    return fit_ratings(crosstable(records))
