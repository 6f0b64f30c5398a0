"""What a split solve needs of `Solver`, which uses this package and so cannot be named here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Protocol

from fourfall import core
from fourfall.cluster import RemoteSolver
from fourfall.evaluation import Evaluation, Limit
from fourfall.game import Game


class SolverLike(RemoteSolver, Protocol):
    """Anything that solves as a `Solver` does."""

    native: core.Solver

    @property
    def stops(self) -> int: ...

    def solve_many(
        self, games: Iterable[Game], limit: Limit | None, weak: bool, *, advice: bool = True
    ) -> list[Evaluation]: ...

    def test_target(
        self,
        game: Game,
        target: int,
        limit: Limit,
        watch: core.Watch,
        check_in: Callable[[], object],
    ) -> core.Answer: ...
