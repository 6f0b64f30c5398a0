"""Who plays whom, and from which opening, in a match or a round robin."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fourfall.errors import VariantError
from fourfall.game import Game
from fourfall.variant import Variant


@dataclass(frozen=True)
class Pairing:
    """One game to be played: its number from 1, the names in order of play, and its opening."""

    number: int
    names: Sequence[str]
    start: Game


def match_groups(names: Sequence[str], variant: Variant) -> list[Sequence[str]]:
    """Who meets in a match: everyone at once."""
    if len(names) != variant.players:
        raise VariantError(f"{variant} has {variant.players} players, not {len(names)}")
    return [names]


def round_robin_groups(names: Sequence[str], variant: Variant) -> list[Sequence[str]]:
    """Who meets in a round robin: every pair."""
    if variant.players != 2:
        raise VariantError(f"a tournament is between pairs, and {variant} has more players")
    if len(names) < 2:
        raise ValueError(f"a tournament needs 2 agents or more, not {len(names)}")
    return list(itertools.combinations(names, 2))


def pairings(
    groups: Sequence[Sequence[str]], games: int, starts: Iterator[Game]
) -> Iterator[Pairing]:
    """`games` games for each group. A bad count raises at once.

    Every group plays each opening, once with each rotation of its seats, before the next opening
    is drawn. So a run that is cut short is still fair.
    """
    if operator.index(games) < 0:
        raise ValueError("games must be 0 or more")
    numbers, seats = itertools.count(1), len(groups[0])
    return (
        Pairing(next(numbers), [*names[shift:], *names[:shift]], start)
        for played, start in zip(range(0, games, seats), starts, strict=False)
        for names in groups
        for shift in range(min(seats, games - played))
    )
