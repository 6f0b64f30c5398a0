"""The root of a solve on a cluster: it turns yes-or-no answers into an evaluation."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from fourfall.checkpoint import open_checkpoint
from fourfall.cluster import Cluster, Run
from fourfall.errors import FourfallError
from fourfall.evaluation import RESULTS, Evaluation, Limit
from fourfall.game import Game
from fourfall.long_solve import SECONDS_BETWEEN_REPORTS, with_guess
from fourfall.splitting.dispatcher import Dispatcher
from fourfall.splitting.facts import FactExchange
from fourfall.splitting.solver_like import SolverLike
from fourfall.splitting.tree import Subproblem

if TYPE_CHECKING:
    from distributed import Client

# A short search here solves what is easy, and makes the guess for the rest. The workers idle
# meanwhile.
FIRST_LOOK = Limit(time=0.1)

# A subproblem that takes longer is split. That fixes the order of its moves, which costs more in
# the games without scores, whose search changes its mind as it goes.
SEARCH_WITH_SCORES = Limit(time=1)
SEARCH_WITHOUT_SCORES = Limit(time=10)

_BEYOND_ANY_SCORE = 100


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


class ClusterSolve:
    """One position's solve. `solver` takes the first look, and the workers search the rest.

    It ends early once the solver's count of stops is no longer `stops`.
    """

    def __init__(
        self, solver: SolverLike, game: Game, limit: Limit, weak: bool, stops: int
    ) -> None:
        if game.variant.is_quatro:
            raise FourfallError("Quatro is sampled, not proven, so a cluster has nothing to split")
        self._solver, self._game, self._limit, self._weak = solver, game, limit, weak
        self._stops, self._started = stops, time.monotonic()
        self._upper = _BEYOND_ANY_SCORE if game.variant.has_score else 1
        self._lower = -self._upper
        self._action: int | None = None  # secures the lower bound
        self._answers: list[Subproblem] = []

    def run(
        self,
        client: Client,
        run: Run[SolverLike],
        on_progress: Callable[[Evaluation], object] | None,
        checkpoint: str | os.PathLike[str] | None,
    ) -> Evaluation:
        variant, facts = self._game.variant, FactExchange()
        with contextlib.ExitStack() as stack:
            cluster = stack.enter_context(contextlib.closing(Cluster(client)))

            def restore(block: bytes) -> None:
                self._solver.native.restore(variant.native, block)
                facts.add(block)

            save = stack.enter_context(open_checkpoint(checkpoint, variant, restore))
            weak = self._weak or not variant.has_score
            (guess,) = self._solver.solve_many(
                [self._game], _tighter(self._limit, FIRST_LOOK), weak
            )
            if guess.exact:
                return self._completed(guess)
            search = SEARCH_WITH_SCORES if variant.has_score else SEARCH_WITHOUT_SCORES
            dispatcher = Dispatcher(cluster, run, _tighter(self._limit, search), facts, save)
            self._narrow(dispatcher, guess, on_progress)
        found = self._so_far(guess, dispatcher.nodes)
        return self._completed(found) if self._next_target(self._upper) is None else found

    def _next_target(self, upper: int) -> int | None:
        """Step outwards from a draw, where the result is decided. None if the value is settled."""
        if self._lower >= upper or (self._weak and _sign(self._lower) == _sign(upper)):
            return None
        return min(max(1, self._lower + 1), upper)

    def _likely_after(self, root: Subproblem) -> int | None:
        """The target that will probably come next, for threads that have nothing surer to do."""
        upper = root.likely_upper_bound() if self._game.variant.has_score else None
        return None if upper is None else self._next_target(upper)

    def _must_stop(self, nodes: int) -> bool:
        seconds, most_nodes = self._limit.time, self._limit.nodes
        return (
            self._solver.stops != self._stops
            or (seconds is not None and time.monotonic() - self._started >= seconds)
            or (most_nodes is not None and nodes >= most_nodes)
        )

    def _narrow(
        self,
        dispatcher: Dispatcher,
        guess: Evaluation,
        on_progress: Callable[[Evaluation], object] | None,
    ) -> None:
        """Test one target after another, until the value is settled."""
        reported = time.monotonic()
        root_for = functools.cache(functools.partial(Subproblem, self._game))
        while (target := self._next_target(self._upper)) is not None:
            root = root_for(target)
            while root.bound is None:
                if self._must_stop(guess.nodes + dispatcher.nodes):
                    return
                later = self._likely_after(root)
                dispatcher.step(root, *([] if later is None else [root_for(later)]))
                if on_progress and time.monotonic() - reported >= SECONDS_BETWEEN_REPORTS:
                    on_progress(self._so_far(guess, dispatcher.nodes))
                    reported = time.monotonic()
            self._answers.append(root)
            if root.bound >= root.target:
                self._lower, self._action = root.bound, root.action
            else:
                self._upper = root.bound

    def _so_far(self, guess: Evaluation, nodes: int) -> Evaluation:
        lower = max(RESULTS[_sign(self._lower) + 1], guess.lower, key=RESULTS.index)
        upper = min(RESULTS[_sign(self._upper) + 1], guess.upper, key=RESULTS.index)
        # The first look may have proven more than the action secures.
        action = self._action if lower == RESULTS[_sign(self._lower) + 1] else None
        proven = Evaluation(
            result=lower if lower == upper else None,
            lower=lower,
            upper=upper,
            best_move=None if action is None else self._game.variant.moves[action],
            nodes=guess.nodes + nodes,
        )
        return with_guess(proven, guess)

    def _completed(self, found: Evaluation) -> Evaluation:
        """The evaluation of a position that is settled."""
        variant = self._game.variant
        if not variant.has_score:
            exact = self._weak or found.result == "draw" or found.distance is not None
            return dataclasses.replace(found, exact=exact)
        if found.exact:
            return found
        # With the answers in its table, the solver gives the score and the distance at once.
        self._solver.native.restore(variant.native, b"".join(each.fact() for each in self._answers))
        (value,) = self._solver.solve_many([self._game], None, self._weak, advice=False)
        return dataclasses.replace(value, best_move=found.best_move, nodes=found.nodes)


def _tighter(first: Limit, second: Limit) -> Limit:
    times = [each.time for each in (first, second) if each.time is not None]
    nodes = [each.nodes for each in (first, second) if each.nodes is not None]
    return Limit(min(times, default=None), min(nodes, default=None))
