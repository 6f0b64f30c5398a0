"""The built-in agents, from random play to the solver."""

from __future__ import annotations

import random
from dataclasses import dataclass

from fourfall.agents.protocol import Agent
from fourfall.evaluation import Limit, default_limit
from fourfall.game import View
from fourfall.solver import Solver
from fourfall.state import GameState
from fourfall.variant import Move

DEFAULT_SECONDS = 1.0


def _legal_moves(view: View) -> list[Move]:
    if not isinstance(view, GameState):
        raise TypeError(f"an agent is given a View, such as game.view(1), not {view!r}")
    if moves := view.legal_moves():
        return moves
    player = view.player if isinstance(view, View) else view.turn
    raise ValueError(f"player {player} has no move to make")


class RandomAgent:
    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def __call__(self, view: View) -> Move:
        return self._random.choice(_legal_moves(view))


class Engine:
    """Plays the solver's best move. By default classic 7x6 has no limit, and others a second."""

    def __init__(self, solver: Solver | None = None, limit: Limit | None = None) -> None:
        if not isinstance(solver, Solver | None):
            raise TypeError(f"solver must be a Solver, not {solver!r}")
        self._solver = Solver() if solver is None else solver
        self._limit = limit

    def __call__(self, view: View) -> Move:
        moves = _legal_moves(view)
        if len(moves) == 1:
            return moves[0]
        limit = self._limit or default_limit(view.variant, DEFAULT_SECONDS)
        return self._solver.solve(view, limit).best_move or moves[0]


@dataclass(frozen=True)
class _Skill:
    nodes: int
    lapses: float  # the share of moves that are made without a search
    quatro_lapses: float  # more, since its network plays well even without playouts
    sees_threats: bool  # whether a lapse still takes a win, and avoids a loss on the next move


_SKILLS = {
    "beginner": _Skill(0, 0.7, 0.7, sees_threats=False),
    "casual": _Skill(100, 0.35, 0.4, sees_threats=False),
    "club": _Skill(1000, 0.25, 0.4, sees_threats=True),
    "expert": _Skill(5000, 0.1, 0.28, sees_threats=True),
}
LEVELS = (*_SKILLS, "best")
BUILT_IN_AGENTS = ("random", *LEVELS)


class _Fallible:
    """A short search without a book or networks, and now and then a move on impulse."""

    def __init__(self, skill: _Skill, seed: int | None) -> None:
        self._skill = skill
        self._random = random.Random(seed)
        self._solver = Solver(1, 4, book=False, seed=self._random.getrandbits(64), networks=False)

    def __call__(self, view: View) -> Move:
        skill, quatro = self._skill, view.variant.is_quatro
        if self._random.random() < (skill.quatro_lapses if quatro else skill.lapses):
            return self._random.choice(self._impulses(view))
        nodes = 0 if quatro else skill.nodes
        if "powerup" in view.variant.native.parts:  # the search sees further there, by whole turns
            nodes //= 10
        return Engine(self._solver, Limit(nodes=nodes))(view)

    def _impulses(self, view: View) -> list[Move]:
        moves = _legal_moves(view)
        if not self._skill.sees_threats:
            return moves
        values = self._solver.score_moves_many([view], Limit(nodes=0), advice=False)[0]
        wins = [move for move in moves if values[move].result == "win"]
        return wins or [move for move in moves if values[move].result != "loss"] or moves


def level(name: str, seed: int | None = None) -> Agent:
    """One of LEVELS, which run from the weakest to the strongest, or "random"."""
    if name == "random":
        return RandomAgent(seed)
    if name == "best":
        return Engine(Solver(seed=seed or 0))
    if name not in _SKILLS:
        raise ValueError(f"unknown level {name!r}; choose from random, {', '.join(LEVELS)}")
    return _Fallible(_SKILLS[name], seed)
