"""The positions that the games of a match start from."""

from __future__ import annotations

import itertools
import operator
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, SupportsIndex, TypeAlias

from fourfall.errors import FourfallError, PositionError, VariantError
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.openings import random_opening
from fourfall.solver import Solver
from fourfall.variant import Variant

# A number of random moves, "balanced", or the games to start from.
Opening: TypeAlias = SupportsIndex | Literal["balanced"] | Iterable[Game | Record]

OPENING_MOVES = 4  # in a disc game; in Quatro the deal is variety enough
_TRIES_FOR_A_NEW_OPENING = 50
_TRIES_FOR_A_BALANCED_OPENING = 500
_BALANCE_LIMIT = Limit(nodes=50_000)
_BALANCE_MARGIN = 0.15  # how far from half the points an unproven opening's estimate may lie


def _without_repeats(draw: Callable[[], Game]) -> Iterator[Game]:
    """None comes twice until new ones are hard to find."""
    used: set[str] = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            game = draw()
            if game.position not in used:
                break
        else:
            used.clear()
        used.add(game.position)
        yield game


def _balanced(variant: Variant, rng: random.Random) -> Iterator[Game]:
    """Random openings that are proven draws, or are unproven and look even."""
    if variant.is_quatro:
        raise VariantError("balanced openings are for disc games; Quatro starts from a random deal")
    solver = Solver(threads=1, memory_mb=64)  # one thread, so that a seed repeats them
    verdicts: dict[str, bool] = {}

    def draw() -> Game:
        for _ in range(_TRIES_FOR_A_BALANCED_OPENING):
            game = random_opening(variant, OPENING_MOVES, rng)
            if game.position not in verdicts:
                found = solver.solve(game, _BALANCE_LIMIT, weak=True)
                verdicts[game.position] = abs(found.estimate - 0.5) <= _BALANCE_MARGIN
            if verdicts[game.position]:
                return game
        raise VariantError(f"no balanced opening of {OPENING_MOVES} moves was found in {variant}")

    return _without_repeats(draw)


def _checked(opening: Game | Record, variant: Variant) -> Game:
    if not isinstance(opening, Game | Record):
        raise TypeError(f"an opening is a Game or a Record, not {type(opening).__name__}")
    game = opening.game() if isinstance(opening, Record) else opening
    error: FourfallError
    if game.variant != variant:
        error = VariantError(f"the opening is a game of {game.variant}, not {variant}")
    elif game.outcome is not None:
        error = PositionError("the opening is a game that is already over")
    else:
        return game
    if isinstance(opening, Record) and opening.source is not None:
        error.at(opening.source, opening.line, opening.number)
    raise error


def _given(games: list[Game], rng: random.Random) -> Iterator[Game]:
    """In order, again and again. Quatro's later tiles come from a new seed each time."""
    for game in itertools.cycle(games):
        yield Game(game.variant, game.moves, position=game.start_position, seed=rng.getrandbits(64))


def starts(opening: Opening | None, variant: Variant, rng: random.Random) -> Iterator[Game]:
    """An endless series of games to start from. A bad `opening` raises at once."""
    if opening is None:
        opening = 0 if variant.is_quatro else OPENING_MOVES
    if isinstance(opening, str):
        if opening != "balanced":
            raise ValueError(f"opening is a number, 'balanced' or a list of games, not {opening!r}")
        return _balanced(variant, rng)
    if isinstance(opening, Iterable):
        if games := [_checked(each, variant) for each in opening]:
            return _given(games, rng)
        raise ValueError("the list of openings is empty")
    length = operator.index(opening)
    if length < 0:
        raise ValueError("opening must be 0 or more")
    return _without_repeats(lambda: random_opening(variant, length, rng))
