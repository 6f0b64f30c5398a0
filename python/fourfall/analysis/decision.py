"""A move that a player chose, with all that the analysis has found out about it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from fourfall import core
from fourfall.analysis.row import ERRORS, Label, Theme
from fourfall.analysis.value import Value, value_between, values_by_action


class Saved(NamedTuple):
    """What the search found in one game, as a journal keeps it."""

    answers: list[list[core.Answer]]  # for each judged decision
    lines: dict[int, tuple[list[int], list[int]]] | None  # by ply; None in the oldest format


@dataclass(slots=True)
class Decision:
    """One move and its alternatives. Values are from the mover's side; a skipped move has none."""

    ply: int  # the number of the move, from 1
    player: int
    action: int
    position: str  # before the move, as the mover saw it
    empty_cells: int | None  # what scores follow from; None in a variant without them
    # What the rules alone show, in a disc game: the actions that win within the turn, or if there
    # are none, those that allow the opponent no such win.
    winning: list[int] | None = None
    safe: list[int] | None = None
    answers: list[core.Answer] = field(default_factory=list)  # as the solver gave them
    moves: dict[int, Value] = field(default_factory=dict)  # at least the best and the played one
    before: Value | None = None  # of the position
    best: list[int] = field(default_factory=list)  # the actions to advise
    label: Label = "skipped"
    exact: bool = False  # whether the label is proven
    theme: Theme | None = None
    refutation: list[int] = field(default_factory=list)  # the best line after the played move
    best_line: list[int] = field(default_factory=list)  # the best line in its place

    @property
    def after(self) -> Value:
        """The value of the move that was played."""
        return self.moves[self.action]

    @property
    def needs_explaining(self) -> bool:
        """Whether the move has a theme, or is a mistake or a blunder without one."""
        return self.theme is not None or self.label in ERRORS

    def leads_to(self, following: Decision, hidden_tiles: bool) -> bool:
        """Whether `following` judges the very position after this move, knowing the same."""
        same_knowledge = not hidden_tiles or following.player == self.player
        return following.ply == self.ply + 1 and same_knowledge

    def read_answers(self) -> bool:
        """Turn the solver's answers into values, and say whether they settle everything.

        If not, `conclude` is due once the rest of the game has had its say.
        """
        self.moves = moves = values_by_action(self.answers, self.empty_cells)
        for value in moves.values():
            if value.low != value.high:
                return False
        self.before = top = max(moves.values())
        self.best = [action for action, value in moves.items() if value.low == top.low]
        return True

    def bounds_of(self, action: int) -> tuple[int, int]:
        """A move's bounds, with what the rules show but a limit may have kept from the search."""
        low, high = self.moves[action][:2]
        if self.winning and action in self.winning:
            return max(low, 1), high
        return low, high if self.safe is None or action in self.safe else min(high, -1)

    def conclude(self, low: int, high: int, weak: bool) -> Value:
        """Choose the moves to advise, given the bounds of the position, and return its value.

        With `weak`, the few distances that happen to be known do not choose among equal results.
        """
        urgent = self.winning or self.safe or ()
        merits = {
            action: (value.estimate, action in urgent, 0 if weak else _tempo(value))
            for action, value in self.moves.items()
            if value.high >= low  # else another move is proven to be better
        }
        top = max(merits.values())
        self.best = [action for action, merit in merits.items() if merit == top]
        margin = min(self.moves[action].margin for action in self.best)
        self.before = value_between(low, high, top[0], self.empty_cells, margin)
        return self.before


def _tempo(value: Value) -> int:
    """Among moves of one result, more for a win that is surely quick or a loss that may be slow."""
    return value.low if value.low > 0 else min(value.high, 0)
