"""Grades an agent against perfect play: how often it gives up a win or a draw that it had."""

from __future__ import annotations

import math
import operator
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fourfall import core
from fourfall.agents.protocol import check_agent, needs_two_arguments
from fourfall.agents.rating import wilson_interval
from fourfall.agents.referee import LocalPlayer, Player, take_turn
from fourfall.errors import VariantError
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.solver import Solver
from fourfall.variant import Move, Variant, as_variant

PHASES = ("opening", "middle", "end")
POSITIONS = 200  # for each phase
PROOF_LIMIT = Limit(nodes=50_000)  # for each position, except in classic 7x6, which needs none

_BATCH = 64
_GAMES_FOR_A_POSITION = 20  # how many may be played for each that is wanted
_LONGEST_GAME = 20  # in grids' worth of moves


class Question(NamedTuple):
    """A position in which some moves keep the result and others give it up."""

    phase: str
    game: Game
    results: dict[Move, int]  # proven for each legal move: 1, 0 or -1


class Mistake(NamedTuple):
    """A position, and the move that gave up its result. Without a move, `cause` says why not."""

    game: Game
    move: Move | None
    best_moves: list[Move]
    cause: str | None = None


@dataclass
class Tally:
    """How many positions were asked, and in how many the result was given up.

    A `blunder` turns a win into a loss, and a `forfeit` is no legal move at all. Both are among the
    `mistakes`.
    """

    positions: int = 0
    mistakes: int = 0
    blunders: int = 0
    forfeits: int = 0

    @property
    def rate(self) -> float | None:
        """The share of mistakes, or None without a position."""
        return self.mistakes / self.positions if self.positions else None

    @property
    def rate_interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        return (0.0, 1.0) if self.rate is None else wilson_interval(self.rate, self.positions)


@dataclass
class Grade(Tally):
    """The tally of all positions. `phases` has one for each phase, and `errors` each mistake."""

    phases: dict[str, Tally] = field(default_factory=lambda: {name: Tally() for name in PHASES})
    errors: list[Mistake] = field(default_factory=list, repr=False)


def _phase(game: Game) -> str:
    """By thirds of the moves that would fill the grid."""
    return PHASES[min(2, 3 * game.ply // (game.variant.columns * game.variant.rows))]


def _careful_game(variant: Variant, rng: random.Random) -> Game:
    """Random play that takes a win, and allows none that it can avoid. Blind play seldom lasts."""
    game = Game(variant)
    while game.outcome is None and game.ply < _LONGEST_GAME * variant.columns * variant.rows:
        game.play(rng.choice(game.winning_moves() or game.safe_moves() or game.legal_moves()))
    return game


def _candidates(variant: Variant, rng: random.Random, count: int) -> Iterator[list[Game]]:
    """For each of `count` games, a position from each phase that it reached, unless seen before."""
    seen: set[int] = set()
    span = math.ceil(variant.columns * variant.rows / len(PHASES))
    for _ in range(count):
        game, by_phase = _careful_game(variant, rng), dict[str, list[Game]]()
        for ply in reversed(range(game.ply)):
            game.rewind(ply)
            if len(game.legal_actions()) > 1:
                by_phase.setdefault(_phase(game), []).append(game.copy())
        # A game can outlast its grid many times, and only its last positions are within proof.
        picks = [rng.choice(latest_first[:span]) for latest_first in by_phase.values()]
        chosen = [each for each in picks if each.key() not in seen]
        seen.update(each.key() for each in chosen)
        yield chosen


def questions(
    variant: Variant,
    count: int,
    seed: int | None,
    solver: Solver | None = None,
    limit: Limit | None = None,
    on_progress: Callable[[int, int], object] | None = None,
) -> list[Question]:
    """Up to `count` for each phase. A phase is given up once that many could not be proven."""
    if variant.is_quatro:
        raise VariantError("a grade needs proven values, which only disc games have")
    if operator.index(count) < 1:
        raise ValueError("positions must be 1 or more")
    if limit is None and variant != as_variant("classic"):
        limit = PROOF_LIMIT
    if solver is None:  # under a limit, only one thread proves the same positions every time
        solver = Solver(threads=None if limit is None else 1)
    found: dict[str, list[Question]] = {phase: [] for phase in PHASES}
    unproven: Counter[str] = Counter()

    def is_open(phase: str) -> bool:
        return max(len(found[phase]), unproven[phase]) < count

    def prove(games: list[Game]) -> None:
        for game, row in zip(games, solver.label(games, limit, weak=True).results, strict=True):
            phase, results = _phase(game), {m: int(row[m.action]) for m in game.legal_moves()}
            if core.UNKNOWN in results.values():
                unproven[phase] += 1
            elif len(set(results.values())) > 1 and is_open(phase):
                found[phase].append(Question(phase, game, results))
        if on_progress is not None:
            done = sum(len(found[phase]) if is_open(phase) else count for phase in PHASES)
            on_progress(done, count * len(PHASES))

    batch: list[Game] = []
    for games in _candidates(variant, random.Random(seed), count * _GAMES_FOR_A_POSITION):
        batch += [game for game in games if is_open(_phase(game))]
        if len(batch) >= min(_BATCH, count):
            prove(batch)
            batch = []
        if not any(map(is_open, PHASES)):
            break
    if batch:
        prove(batch)
    return [question for phase in PHASES for question in found[phase]]


def answer_of(player: Player, question: Question) -> Move | str:
    """The player's move, or why it made none."""
    game = question.game.copy()
    reply = take_turn(game, player)
    return reply if isinstance(reply, str) else game.moves[question.game.ply]


def policy_answers(policy: Callable[..., Any], asked: Sequence[Question]) -> list[Move | str]:
    """Calls a batched policy once, with observations and masks or with the whole environment."""
    import numpy as np

    from fourfall.training import VectorEnv

    if not asked:
        return []
    env = VectorEnv.from_games(question.game for question in asked)
    moves, masks = env.variant.moves, env.observe()[1]
    given = np.asarray(policy(*env.observe()) if needs_two_arguments(policy) else policy(env))
    if given.shape == masks.shape and given.dtype.kind in "biuf":
        if np.isnan(given[masks]).any():
            raise ValueError("the policy gave nan as the score of a legal action")
        # Illegal actions rank below every legal one, even one that scores minus infinity.
        given = np.lexsort((-given.astype(float), ~masks))[:, 0]
    if given.shape != (len(asked),) or given.dtype.kind not in "iu":
        raise ValueError(
            f"a batched policy returns {len(asked)} integer actions, or scores of shape "
            f"{masks.shape}, not {given.dtype} of shape {given.shape}"
        )
    return [
        moves[action]
        if 0 <= action < len(moves) and mask[action]
        else f"action {action} is illegal"
        for action, mask in zip(given.tolist(), masks, strict=True)
    ]


def tallied(answered: Iterable[tuple[Question, Move | str]]) -> Grade:
    """From each question with its move, or with the cause of its forfeit."""
    grade = Grade()
    for (phase, game, results), answer in answered:
        move, cause = (None, answer) if isinstance(answer, str) else (answer, None)
        best = max(results.values())
        loss = 0 if move is None else best - results[move]
        for tally in (grade, grade.phases[phase]):
            tally.positions += 1
            tally.mistakes += move is None or loss > 0
            tally.blunders += loss == 2
            tally.forfeits += move is None
        if move is None or loss > 0:
            keeping = [each for each, result in results.items() if result == best]
            grade.errors.append(Mistake(game, move, keeping, cause))
    return grade


def grade(
    agent: Callable[..., Any],
    variant: Variant | str = "classic",
    *,
    positions: int = POSITIONS,
    seed: int | None = 0,
    batched: bool = False,
    solver: Solver | None = None,
    limit: Limit | None = None,
) -> Grade:
    """Ask the agent for a move in up to `positions` proven positions from each phase of the game.

    A function that needs two arguments is a batched policy, and is called once, with observations
    and masks. With `batched`, one that takes one argument is given a VectorEnv. Either returns an
    action for each row, or a score for each action. `solver` and `limit` are for the proofs.
    """
    check_agent(agent)
    asked = questions(as_variant(variant), positions, seed, solver, limit)
    if batched or needs_two_arguments(agent):
        answers = policy_answers(agent, asked)
    else:
        answers = [answer_of(LocalPlayer(agent), question) for question in asked]
    return tallied(zip(asked, answers, strict=True))
