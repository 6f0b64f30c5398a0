"""Makes what is proven anywhere in a game hold in all of its decisions.

Under a limit, each position is searched by itself and proves something different. This is
constraint propagation over their bounds, by three rules:

1. A position is worth its best move.
2. A move is worth the position that it leads to, one move further from the end.
3. Positions that have stood twice can only move a value towards a draw. They are drawn on being
   reached, so they may spoil a win or slow it down, but never make one.

Each rule is applied in both directions, until no bound changes.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from fourfall.analysis.decision import Decision
from fourfall.analysis.value import BEST, WIN, WORST, value_between
from fourfall.game import Game


@dataclass(slots=True, eq=False)
class _Bounds:
    """The outcomes that a position or a move may still have, and the rules that mention it."""

    low: int = WORST
    high: int = BEST
    rules: tuple[Callable[[], None], ...] = ()


def _nearer_the_end(outcome: int, moves: int) -> int:
    """The same outcome, so many moves later. Only a known distance changes."""
    return outcome + moves if outcome > 1 else outcome - moves if outcome < -1 else outcome


class _Network:
    """Bounds and the rules among them.

    Round a cycle, "no sooner than n moves" would grow for ever, so it stops at `horizon`, which no
    distance that can be inferred exceeds.
    """

    def __init__(self, horizon: int) -> None:
        self._slowest = WIN - horizon
        self._due: dict[Callable[[], None], None] = {}  # an ordered set

    def add_choice(self, position: _Bounds, moves: list[_Bounds]) -> None:
        self._add(functools.partial(self._apply_choice, position, moves), position, *moves)

    def add_step(self, move: _Bounds, position: _Bounds, turn_passes: bool) -> None:
        self._add(functools.partial(self._apply_step, move, position, turn_passes), move, position)

    def add_recurrence(self, earlier: _Bounds, later: _Bounds) -> None:
        self._add(functools.partial(self._apply_recurrence, earlier, later), earlier, later)

    def solve(self) -> None:
        while self._due:
            rule, _ = self._due.popitem()
            rule()

    def _add(self, rule: Callable[[], None], *mentioned: _Bounds) -> None:
        self._due[rule] = None
        for bounds in mentioned:
            bounds.rules += (rule,)

    def _narrow(self, bounds: _Bounds, low: int, high: int) -> None:
        low = min(low, -self._slowest) if low < 0 else low
        high = max(high, self._slowest) if high > 0 else high
        if low <= bounds.low and high >= bounds.high:
            return
        bounds.low, bounds.high = max(low, bounds.low), min(high, bounds.high)
        if bounds.low > bounds.high:
            raise AssertionError("two proofs within one game contradict each other")
        self._due.update(dict.fromkeys(bounds.rules))

    def _apply_choice(self, position: _Bounds, moves: list[_Bounds]) -> None:
        self._narrow(position, max(move.low for move in moves), max(move.high for move in moves))
        able = [move for move in moves if move.high >= position.low]
        for move in able:
            self._narrow(move, position.low if len(able) == 1 else WORST, position.high)

    def _apply_step(self, move: _Bounds, position: _Bounds, turn_passes: bool) -> None:
        for source, target, moves in ((position, move, -1), (move, position, 1)):
            low, high = _nearer_the_end(source.low, moves), _nearer_the_end(source.high, moves)
            self._narrow(target, *((-high, -low) if turn_passes else (low, high)))

    def _apply_recurrence(self, earlier: _Bounds, later: _Bounds) -> None:
        self._narrow(later, min(earlier.low, 0), max(earlier.high, 0))
        self._narrow(
            earlier, later.low if later.low > 0 else WORST, later.high if later.high < 0 else BEST
        )


@dataclass
class _Positions:
    """The bounds of each position that a game has reached, or could have reached in one move.

    The positions that have stood twice only ever grow in number, so their count names them.
    """

    network: _Network
    _latest: dict[Hashable, tuple[int, _Bounds]] = field(default_factory=dict)

    def bounds(self, name: Hashable, repeated: int) -> _Bounds:
        """The bounds of a position while `repeated` positions have stood twice."""
        then, earlier = self._latest.get(name, (None, None))
        if earlier is not None and then == repeated:
            return earlier
        bounds = _Bounds()
        self._latest[name] = repeated, bounds
        if earlier is not None:
            self.network.add_recurrence(earlier, bounds)
        return bounds


def _link_disc_game(
    network: _Network, played: Game, choices: dict[int, dict[int, _Bounds]]
) -> dict[int, _Bounds]:
    """Tie each move to the position that it leads to. Return the position before each, by ply."""
    actions, game = played.native.actions(), played.native.copy()
    game.rewind(0)
    positions, found = _Positions(network), {}
    seen: set[str] = set()
    repeated = 0
    for ply, action in enumerate(actions, 1):
        mover, text = game.turn, game.position
        # That a position itself has stood twice changes the values of moves, but not its own.
        found[ply] = positions.bounds(text, repeated)
        repeated += text in seen
        seen.add(text)
        for tried, move in choices.get(ply, {}).items():
            # Where discs are only ever added, no other move leads back into the game.
            if tried == action or not played.variant.has_score:
                game.play_action(tried)
                if game.outcome is None:
                    after = positions.bounds(game.position, repeated)
                    network.add_step(move, after, game.turn != mover)
                game.rewind(ply - 1)
        game.play_action(action)
    return found


def _link_turns(
    network: _Network, decisions: list[Decision], choices: dict[int, dict[int, _Bounds]]
) -> dict[int, _Bounds]:
    """As `_link_disc_game`, for Quatro, where a value belongs to what one player knows."""
    found = {decision.ply: _Bounds() for decision in decisions}
    for decision, following in itertools.pairwise(decisions):
        if decision.leads_to(following, hidden_tiles=True):
            network.add_step(choices[decision.ply][decision.action], found[following.ply], False)
    return found


def share_proofs(game: Game, decisions: list[Decision], weak: bool) -> None:
    """Narrow the values of a game's judged decisions by each other's, and conclude them all."""
    values = [value for decision in decisions for value in decision.moves.values()]
    network = _Network(max(value.distance or 0 for value in values) + len(decisions) + 2)
    choices = {
        decision.ply: {action: _Bounds(*decision.bounds_of(action)) for action in decision.moves}
        for decision in decisions
    }
    hidden_tiles = game.variant.is_quatro
    if hidden_tiles:
        positions = _link_turns(network, decisions, choices)
    else:
        positions = _link_disc_game(network, game, choices)
    for ply, moves in choices.items():
        network.add_choice(positions[ply], list(moves.values()))
    network.solve()

    # From the end, so that a played move takes the estimate of the position that it leads to.
    following, estimate, margin = None, 0.5, 0.0
    for decision in reversed(decisions):
        guesses = {action: (each.estimate, each.margin) for action, each in decision.moves.items()}
        if following is not None and decision.leads_to(following, hidden_tiles):
            same_side = following.player == decision.player
            guesses[decision.action] = estimate if same_side else 1 - estimate, margin
        for action, move in choices[decision.ply].items():
            guess, guess_margin = guesses[action]
            decision.moves[action] = value_between(
                move.low, move.high, guess, decision.empty_cells, guess_margin
            )
        position = positions[decision.ply]
        before = decision.conclude(position.low, position.high, weak)
        following, estimate, margin = decision, before.estimate, before.margin
