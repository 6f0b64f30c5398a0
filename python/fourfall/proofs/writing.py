"""Writes a proof. The core builds the strategy, and the solver advises it on the hard positions."""

from __future__ import annotations

import itertools
import os

from fourfall import core
from fourfall.errors import ProofError
from fourfall.evaluation import Evaluation, Limit
from fourfall.game import Game
from fourfall.output import atomic_write
from fourfall.proofs import lines
from fourfall.proofs.checking import begins_as_proof
from fourfall.proofs.lines import Proof
from fourfall.solver import Solver

_SHORT_SEARCH = Limit(nodes=10_000)


class _Advisor:
    """Finds winning moves with a solver, whose limit is for each position."""

    def __init__(self, start: Game, solver: Solver, limit: Limit | None) -> None:
        self._start = start
        self._solver = solver
        self._limit = limit
        self._stops = solver.stops

    def winner(self) -> int:
        """The player who wins from the start."""
        start = self._start
        if start.outcome is not None:
            winner = start.outcome.winner
        else:
            result = self._proven(start, weak=True).result
            winner = {"win": start.turn, "loss": 3 - start.turn}.get(result or "")
        if not winner:
            raise _refusal(start, "is a draw, and only a win has a proof")
        return winner

    def action(self, position: str, quickest: bool) -> int:
        """An action that wins, and under `quickest` does so in the fewest moves.

        A slow win can need a thousand times the lines, so the quickest is also taken where it costs
        little: in games with scores, and wherever a short search finds it.
        """
        game = Game.for_replay(self._start.variant, position)
        quickest = quickest or game.variant.has_score or self._distance_is_cheap(game)
        found = self._proven(game, weak=not quickest)
        if found.result != "win" or found.best_move is None:
            raise _refusal(game, "should be a win, but the solver finds none")
        return found.best_move.action

    def _distance_is_cheap(self, game: Game) -> bool:
        return self._solver.solve_many([game], _SHORT_SEARCH, advice=False)[0].exact

    def _proven(self, game: Game, weak: bool) -> Evaluation:
        found = self._solver.solve(game, self._limit, weak)
        if self._solver.stops != self._stops:
            raise ProofError("the solver was stopped before the proof was complete")
        if not found.exact:
            raise _refusal(game, "was not solved within the limit, so there is no proof")
        return found


def _refusal(game: Game, fault: str) -> ProofError:
    error = ProofError(f"'{game.position}' {fault}")
    error.position = game.position
    return error


def check_provable(game: Game) -> None:
    """Raise if the game is of a kind that has no proof, whatever its value."""
    if not isinstance(game, Game):
        raise TypeError(f"a proof needs a Game, such as Game('powerup'), not {game!r}")
    lines.disc_variant(game.variant)
    if game.native.search_position().has_history:
        raise ProofError(
            "a position of this game has stood twice, and a proof knows no history; "
            "to leave the history out, start from the position text"
        )


def check_replaceable(path: str | os.PathLike[str]) -> None:
    """Raise if a proof at this path would replace anything but a proof or an empty file."""
    name = os.fsdecode(path)
    if os.path.isfile(name) and os.path.getsize(name) and not begins_as_proof(name):
        raise ProofError("this file is not a proof, so it is kept; choose another name").at(name)


def write(
    game: Game,
    path: str | os.PathLike[str],
    solver: Solver | None = None,
    limit: Limit | None = None,
) -> Proof:
    """Write the winner's strategy from this position, gzipped if the path ends in .gz.

    The file appears only once the strategy has passed the checks of `verify`. `limit` is for each
    position that is searched. A `ProofError` refuses a draw, a strategy that is too large, or a
    path that holds a file other than a proof.
    """
    check_provable(game)
    check_replaceable(path)
    if not isinstance(solver, Solver | None):
        raise TypeError(f"solver must be a Solver, not {solver!r}")
    game = game.copy()  # another thread may play on
    advisor = _Advisor(game, solver or Solver(), limit)
    with atomic_write(os.fspath(path)) as stream:
        winner = advisor.winner()
        stream.write(lines.claim_line(game, winner))
        positions, longest = core.build_proof(
            game.native,
            winner,
            lines.MOST_POSITIONS,
            advisor.action,
            lambda moves: stream.write("".join(itertools.starmap(lines.move_line, moves))),
        )
    return Proof(game.variant, game.position, winner, positions, longest)
