"""The opening tree of a collection: the first moves that were played, and how they turned out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fourfall.analysis.decision import Decision
from fourfall.analysis.row import ERRORS, Label
from fourfall.analysis.value import Value
from fourfall.game import Game
from fourfall.variant import Variant

DEPTH = 8  # moves

Node = dict[str, Any]  # of the tree as JSON: a move, its games, its value and its replies

# To bound the memory, past so many different openings a new one counts only for its first moves.
_MOST_OPENINGS = 50_000
_SHORT_DEPTH = 4


class _Verdict(NamedTuple):
    """What one game's analysis says of one of its first moves, from the mover's side."""

    after: Value
    label: Label
    exact: bool
    best: list[int]


@dataclass(slots=True)
class _Opening:
    """The games that began with exactly the same moves."""

    verdicts: list[_Verdict | None]  # for each move; None if no game had it judged
    winners: list[int | None] = field(default_factory=list)


class _Branch(NamedTuple):
    """An opening as the tree shows it, which may be its mirror image."""

    actions: tuple[int, ...]
    mirrored: bool
    opening: _Opening


def _verdict(decision: Decision) -> _Verdict | None:
    if decision.before is None:
        return None
    return _Verdict(decision.after, decision.label, decision.exact, decision.best)


class OpeningTree:
    """The openings of one disc variant. Mirror images are merged where they are of equal value."""

    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._openings: dict[tuple[int, ...], _Opening] = {}

    def add(self, decisions: list[Decision], winner: int | None) -> None:
        """Count a game from the usual start. `winner` is 0 for a draw, and None if unfinished."""
        actions = tuple([decision.action for decision in decisions[:DEPTH]])
        if len(self._openings) >= _MOST_OPENINGS and actions not in self._openings:
            actions = actions[:_SHORT_DEPTH]
        if actions not in self._openings:
            self._openings[actions] = _Opening([None] * len(actions))
        opening = self._openings[actions]
        opening.winners.append(winner)
        if None in opening.verdicts:
            known = zip(opening.verdicts, decisions, strict=False)
            opening.verdicts = [verdict or _verdict(decision) for verdict, decision in known]

    def to_json(self) -> list[Node]:
        """A node for each first move. A move that only one game has is shown, but not followed."""
        branches = [_Branch(actions, False, each) for actions, each in self._openings.items()]
        return self._nodes(Game(self._variant), branches)

    def _nodes(self, game: Game, branches: list[_Branch]) -> list[Node]:
        """The nodes for the moves that `branches` go on with from `game`, the commonest first."""
        ply, mover, variant = game.ply, game.turn, self._variant
        mirror = variant.mirror_actions
        symmetric = variant.is_symmetric and game.mirrored().position == game.position
        by_action: dict[int, list[_Branch]] = {}
        for branch in branches:
            actions, mirrored, opening = branch
            if len(actions) > ply:
                if symmetric and mirror[actions[ply]] < actions[ply]:
                    branch = _Branch(tuple(mirror[each] for each in actions), not mirrored, opening)
                by_action.setdefault(branch.actions[ply], []).append(branch)
        nodes = []
        for action, group in sorted(by_action.items()):
            winners = Counter(winner for branch in group for winner in branch.opening.winners)
            game.native.play_action(action)
            nodes.append(
                {
                    "move": variant.moves[action].token,
                    "player": mover,
                    "games": winners.total(),
                    "wins": winners[mover],
                    "draws": winners[0],
                    "losses": winners[3 - mover],
                    **self._surest_verdict(group, ply),
                    "replies": self._nodes(game, group) if winners.total() > 1 else [],
                }
            )
            game.native.rewind(ply)
        return sorted(nodes, key=lambda node: -node["games"])

    def _surest_verdict(self, group: list[_Branch], ply: int) -> dict[str, Any]:
        """The value and the label of a move, from the game in which most was proven of it."""
        judged = [
            (verdict, each.mirrored) for each in group if (verdict := each.opening.verdicts[ply])
        ]
        if not judged:
            nothing = dict.fromkeys(("result", "distance", "estimate"))
            return {**nothing, "label": "skipped", "exact": False, "best_moves": []}
        verdict, mirrored = max(
            judged, key=lambda each: (each[0].exact, each[0].after.low - each[0].after.high)
        )
        best = sorted(
            self._variant.mirror_actions[each] if mirrored else each for each in verdict.best
        )
        return {
            "result": verdict.after.result,
            "distance": verdict.after.distance,
            "estimate": verdict.after.estimate,
            "label": verdict.label,
            "exact": verdict.exact,
            "best_moves": [self._variant.moves[action].token for action in best],
        }


def opening_errors(tree: list[Node]) -> list[tuple[tuple[str, ...], Node]]:
    """The mistakes and blunders in a tree, commonest first, each with the moves before it."""

    def walk(nodes: list[Node], line: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Node]]:
        for node in nodes:
            if node["label"] in ERRORS:
                yield line, node
            yield from walk(node["replies"], (*line, node["move"]))

    return sorted(walk(tree, ()), key=lambda each: (-each[1]["games"], len(each[0])))
