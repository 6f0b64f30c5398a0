"""A solver's answers for many positions, as arrays to train a model on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fourfall import core
from fourfall.errors import VariantError
from fourfall.state import GameState, checked_games
from fourfall.variant import Variant, as_variant

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Labels:
    """Values for the player to move: a row for each position and, for moves, a column for each
    action.

    `results` are 1, 0 and -1 for a win, a draw and a loss, UNKNOWN if unproven, and ILLEGAL for an
    action that cannot be played. `distances` count the moves to the end of a win or a loss, and are
    -1 where none is proven. `estimates` are the expected points, from 0 to 1, and NaN for an
    illegal action. `exact` says that all that was asked for is proven.
    """

    results: NDArray[np.int8]
    distances: NDArray[np.int32]
    estimates: NDArray[np.float32]
    exact: NDArray[np.bool_]


class Labeller:
    """Fills `labels` from the core's answers for `games`, which come in order."""

    def __init__(
        self,
        games: Iterable[GameState],
        moves: bool,
        on_progress: Callable[[int, int], object] | None,
    ) -> None:
        import numpy as np

        self.games = checked_games(games)
        # An environment knows its variant even when it has no rows.
        variant = as_variant(getattr(self.games[0] if self.games else games, "variant", "classic"))
        if variant.is_quatro:
            raise VariantError("labels are for disc games; quatro has no proven values")
        if other := next((game.variant for game in self.games if game.variant != variant), None):
            raise VariantError(f"labels are for games of one variant, not {variant} and {other}")
        shape = (len(self.games), variant.num_actions) if moves else (len(self.games),)
        self.labels = Labels(
            np.full(shape, core.ILLEGAL, np.int8),
            np.full(shape, -1, np.int32),
            np.full(shape, np.nan, np.float32),
            np.zeros(shape, np.bool_),
        )
        self._on_progress = on_progress
        self._done = 0

    def add(self, _: Variant, answers: list[core.Answer]) -> None:
        """The answer for the next position, or one for each of its moves."""
        labels = self.labels
        for answer in answers:
            place = self._done if labels.results.ndim == 1 else (self._done, answer.action)
            labels.results[place] = answer.lower if answer.lower == answer.upper else core.UNKNOWN
            labels.distances[place] = -1 if answer.distance is None else answer.distance
            labels.estimates[place] = answer.estimate
            labels.exact[place] = answer.exact
        self._done += 1
        if self._on_progress is not None:
            self._on_progress(self._done, len(self.games))
