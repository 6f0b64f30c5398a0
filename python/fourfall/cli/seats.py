"""The players that commands are given by name."""

from __future__ import annotations

import contextlib
import itertools
import math
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import click
from click.core import ParameterSource

from fourfall.agents import Agent, Engine, level
from fourfall.agents.levels import BUILT_IN_AGENTS
from fourfall.agents.seats import codingame
from fourfall.agents.seats.player import Settings
from fourfall.agents.seats.pool import Pool, SeatError
from fourfall.cli.console import printable
from fourfall.cli.options import Search, SearchOptions
from fourfall.game import View
from fourfall.variant import Move, Variant

HUMAN = "human"
ENGINES = BUILT_IN_AGENTS
BUILT_IN = (HUMAN, *ENGINES)


@dataclass(frozen=True)
class Seat:
    """A player of `play`."""

    kind: str  # as it was given
    name: str  # the same, but numbered if another seat has it too
    agent: Agent | None  # None for a person


def fitted(variant: Variant, seats: int) -> Variant:
    """Three or four seats make two-player Quatro, which is the default, a game for that many."""
    if variant.is_quatro and variant.players == 2 and seats in (3, 4):
        variant = variant.with_options(f"players={seats}")
    if seats > variant.players:
        raise click.UsageError(f"{variant} has {variant.players} players, not {seats}")
    return variant


def search_for(variant: Variant, options: SearchOptions, sharers: int) -> Search:
    """Each engine has a table of its own, within the memory that is allowed for all."""
    search = options.search(sharers)
    search.solver.check_book(variant)
    return search


def seat_names(kinds: Sequence[str]) -> list[str]:
    """Each seat as it was given, but numbered if another is the same."""
    return [
        f"{kind} {kinds[: index + 1].count(kind)}" if kinds.count(kind) > 1 else kind
        for index, kind in enumerate(kinds)
    ]


def variant_for(kinds: Sequence[str], variant: Variant) -> Variant:
    """CodinGame's programs cannot be told the grid, so with one the default game is theirs."""
    given = click.get_current_context().get_parameter_source("variant") != ParameterSource.DEFAULT
    if given or not any(kind.startswith("codingame:") for kind in kinds):
        return variant
    return Variant(codingame.VARIANT)


def _show_output(line: str) -> None:
    """What a seat prints goes to standard error, so that it cannot get among the results."""
    with contextlib.suppress(OSError):
        sys.stderr.write(printable(line.expandtabs()) + "\n")


@contextlib.contextmanager
def open_pool(kinds: Sequence[str], settings: Settings, workers: int) -> Iterator[Pool]:
    """The seats' players, by `seat_names`. A seat that cannot play is a usage error."""
    named = dict(zip(seat_names(kinds), kinds, strict=True))
    try:
        with Pool(named, settings, workers, _show_output) as pool:
            yield pool
    except SeatError as error:
        raise click.UsageError(printable(str(error))) from None


class _SeatAgent:
    """A seat in another process, as an agent. It sees from each view whether the game is new."""

    def __init__(self, kind: str, settings: Settings) -> None:
        pool = click.get_current_context().with_resource(open_pool([kind], settings, workers=1))
        self._games = (pool.player(kind, number) for number in itertools.count(1))
        self._lending = contextlib.ExitStack()
        self._last: tuple[int, list[Move]] = (0, [])  # its player and the moves, when last asked

    def __call__(self, view: View) -> Move | str:
        (player, earlier), moves = self._last, view.moves
        if player != view.player or earlier != moves[:-1][: len(earlier)] or not moves:
            self._lending.close()
            self._player = self._lending.enter_context(next(self._games))
        self._last = view.player, moves
        return self._player.reply(view).answer


def seats_from(
    kinds: Sequence[str], variant: Variant, options: SearchOptions, other_engines: int = 0
) -> list[Seat]:
    """The seats of `play`. Users' programs get no clock, and end with the command."""
    rng = random.Random(options.seed)

    def agent(kind: str, seed: int) -> Agent | None:
        if kind == HUMAN:
            return None
        if kind in ENGINES and kind != "best":
            return level(kind, seed)
        search = search_for(variant, options, max(1, kinds.count("best") + other_engines))
        if kind == "best":
            return Engine(search.solver, search.limit)
        return _SeatAgent(kind, Settings(variant, search.solver, search.limit, math.inf, seed))

    return [
        Seat(kind, name, agent(kind, rng.getrandbits(64)))
        for kind, name in zip(kinds, seat_names(kinds), strict=True)
    ]
