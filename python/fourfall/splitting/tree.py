"""The top of the game tree: which subproblems are worth searching, and what their answers prove.

A value is the score in games that have scores, and in others 1, 0 or -1 for the result.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from fourfall.game import Game

# Once so many of the search's own choices have failed, all moves probably will. The search of a
# game without scores changes its mind more often.
_TRUSTED_WITH_SCORES, _TRUSTED_WITHOUT_SCORES = 1, 2

# Where moves can be undone, splitting might otherwise never end.
_MOST_SPLITS = 100


@dataclass(eq=False)
class Subproblem:
    """The question whether the mover's value is at least `target`.

    Its answer is `bound`: a lower bound that reaches the target, which `action` secures, or an
    upper bound that falls short of it.
    """

    game: Game
    target: int
    path: tuple[int, ...] = ()  # the actions from the root, which must also name its own action
    bound: int | None = None
    action: int | None = None
    searches: int = 0  # that have left it open
    nodes: int = 0  # spent on it, and on its children once it is answered
    children: dict[int, Subproblem] = field(default_factory=dict)  # by action, while it is split
    choices: list[int] = field(default_factory=list)  # the actions that searches were busy with

    @property
    def depth(self) -> int:
        return len(self.path)

    @property
    def is_searched_whole(self) -> bool:
        """Whether it is searched until it is answered, for twice as long each time.

        Without scores the root is, beside its parts. A draw by endless play is no easier to prove
        after a move, so splitting alone might never get there.
        """
        return self.depth == _MOST_SPLITS or (self.depth == 0 and not self.game.variant.has_score)

    def receive(self, bound: int | None, action: int | None) -> None:
        """Take in a search's answer. Without a bound, the action is the one it was busy with."""
        if bound is None or (self.depth == 0 and bound >= self.target and action is None):
            self.searches += 1
            if self.depth < _MOST_SPLITS:
                self._split(action)
        else:
            self.bound, self.action = bound, action

    def receive_child_bounds(self, bounds: dict[int, int]) -> None:
        """Take in the answers that an unfinished search found on its way, by action."""
        for action, child in self.children.items():
            if child.bound is None:
                child.bound = bounds.get(action)

    def _split(self, choice: int | None) -> None:
        if not self.children:
            self.children = dict(self._new_children(choice))
        self.choices.append(choice if choice in self.children else next(iter(self.children)))

    def _new_children(self, choice: int | None) -> Iterator[tuple[int, Subproblem]]:
        """The choice first, then from the centre outwards, and only one of two mirror images."""
        variant, seen = self.game.variant, set()

        def order(action: int) -> tuple[bool, int]:
            return action != choice, abs(2 * (action % variant.columns) + 1 - variant.columns)

        for action in sorted(self.game.legal_actions(), key=order):
            after = self.game.copy()
            after.play_action(action)
            # Without scores, a game's repetitions may tell mirror images apart.
            key = after.key(mirror=True) if variant.has_score else action
            if key not in seen:
                seen.add(key)
                target = self.target if after.turn == self.game.turn else 1 - self.target
                yield action, Subproblem(after, target, (*self.path, action))

    def fact(self) -> bytes:
        """The answer, in a game with scores, as a solver can restore it."""
        assert self.bound is not None
        return self.game.native.search_position().score_fact(self.target, self.bound, self.nodes)

    def settle(self) -> Iterator[Subproblem]:
        """Work out what the children's answers prove. Yield each subproblem that this answers."""
        if self.bound is not None or not self.children:
            self.children = {}
            return
        for child in self.children.values():
            yield from child.settle()
        values = self._values_of_moves()
        if values and (max(values.values()) >= self.target or len(values) == len(self.children)):
            self.action, self.bound = max(values.items(), key=lambda pair: pair[1])
            self.nodes += sum(child.nodes for child in self.children.values())
            self.children = {}
            yield self

    def _values_of_moves(self) -> dict[int, int]:
        """The answered children's bounds, by action, as the mover here sees them."""
        return {
            action: child.bound if child.game.turn == self.game.turn else -child.bound
            for action, child in self.children.items()
            if child.bound is not None
        }

    def likely_upper_bound(self) -> int | None:
        """If it seems to fail, the best of its moves so far. This is a guess, and no fact."""
        values = self._values_of_moves().values()
        return max(values, default=None) if self._seems_to_fail() else None

    def open_subproblems(self) -> Iterator[tuple[int, Subproblem]]:
        """Those that a search could take up, in the order of a search on one machine.

        With each comes a doubt: 0 if it is probably needed, and more the likelier it is that
        another will make it needless.
        """
        return self._open(0, self._seems_to_fail())

    @property
    def is_out_of_choices(self) -> bool:
        """Whether all the choices that are trusted have failed. It must be split."""
        trusted = _TRUSTED_WITH_SCORES if self.game.variant.has_score else _TRUSTED_WITHOUT_SCORES
        return len(self.choices) >= trusted and self.children[self.choices[-1]].bound is not None

    def _seems_to_fail(self) -> bool | None:
        """Judged by the line of first choices from here. None until one shows who is failing."""
        each, fails = self, True
        while each.children:
            if each.is_out_of_choices:
                return fails
            each, fails = each.children[each.choices[0]], not fails
        return None

    def _open(self, doubt: int, likely_to_fail: bool | None) -> Iterator[tuple[int, Subproblem]]:
        if self.bound is not None:
            return
        if self.is_searched_whole or not self.children:
            yield doubt, self
        if not self.children:
            return

        first_fails = None if likely_to_fail is None else not likely_to_fail

        def below(child: Subproblem, more_doubt: int = 0) -> Iterator[tuple[int, Subproblem]]:
            # A first move usually succeeds, unless its position fails; the others seldom do.
            is_first = child is self.children[self.choices[0]]
            return child._open(doubt + more_doubt, is_first and first_fails)

        others = [child for child in self.children.values() if child.bound is None]
        chosen = self.children[self.choices[-1]]
        if likely_to_fail or self.is_out_of_choices:
            for child in others:
                yield from below(child)
            return
        if chosen.bound is None:
            others.remove(chosen)
            yield from below(chosen)
        elif not self.is_searched_whole:
            yield doubt, self  # to learn the search's next choice
        for rank, child in enumerate(others, 1):
            yield from below(child, rank)
