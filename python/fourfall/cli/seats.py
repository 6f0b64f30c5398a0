"""The players that `play` and `match` are given by name."""

from __future__ import annotations

import functools
import importlib
import os
import random
import runpy
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import click

from fourfall.agents import LEVELS, Agent, Engine, kaggle, level
from fourfall.cli.options import Search, SearchOptions
from fourfall.errors import VariantError
from fourfall.variant import Variant, with_options

HUMAN = "human"
ENGINES = ("random", *LEVELS)
BUILT_IN = (HUMAN, *ENGINES)


@dataclass(frozen=True)
class Seat:
    kind: str  # as it was given
    name: str  # the same, but numbered if another seat has it too
    agent: Agent | None  # None for a person


def fitted(variant: Variant, seats: int) -> Variant:
    """Three or four seats make two-player Quatro, which is the default, a game for that many."""
    if variant.is_quatro and variant.players == 2 and seats in (3, 4):
        variant = with_options(variant, f"players={seats}")
    if seats > variant.players:
        raise click.UsageError(f"{variant} has {variant.players} players, not {seats}")
    return variant


def _imported(source: str, name: str) -> Callable[..., Any]:
    is_file = source.endswith(".py")
    folder = os.path.dirname(os.path.abspath(source)) if is_file else os.getcwd()
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        names = runpy.run_path(source) if is_file else vars(importlib.import_module(source))
        first, *rest = name.split(".")
        if first not in names:
            raise AttributeError(f"there is no {first!r} in it")
        found = functools.reduce(getattr, rest, names[first])
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise click.UsageError(f"cannot load {name} from {source}: {cause}") from None
    if not callable(found):
        raise click.UsageError(f"{source}:{name} is {type(found).__name__}, not a function")
    function: Callable[..., Any] = found
    return function


def _users_agent(kind: str, variant: Variant) -> Agent:
    for_kaggle = kind.startswith("kaggle:") and kind.count(":") > 1
    source, _, name = (kind.removeprefix("kaggle:") if for_kaggle else kind).rpartition(":")
    if kind.endswith(".py"):
        raise click.UsageError(f"name the agent in that file too, as in {kind}:FUNCTION")
    if not source or not name:
        raise click.UsageError(
            f"unknown seat {kind!r}; the engines are {', '.join(ENGINES)}, and your own agent is "
            "module:callable or file.py:callable"
        )
    function = _imported(source, name)
    if not for_kaggle and not kaggle.needs_configuration(function):
        return function
    try:
        kaggle.check_variant(variant)
    except VariantError as error:
        raise click.UsageError(f"{kind}: {error}") from None
    return kaggle.from_kaggle(function)


def search_for(variant: Variant, options: SearchOptions, sharers: int) -> Search:
    """Each engine has a table of its own, within the memory that is allowed for all."""
    search = options.search(sharers)
    search.solver._check_book(variant)
    return search


def seats_from(
    kinds: Sequence[str], variant: Variant, options: SearchOptions, other_engines: int = 0
) -> list[Seat]:
    rng = random.Random(options.seed)
    # Agents that use Python's own generator, as Kaggle's do, then repeat too.
    random.seed(rng.getrandbits(64))

    def agent(kind: str, seed: int) -> Agent | None:
        if kind == HUMAN:
            return None
        if kind == "best":
            search = search_for(variant, options, kinds.count("best") + other_engines)
            return Engine(search.solver, search.limit)
        return level(kind, seed) if kind in BUILT_IN else _users_agent(kind, variant)

    return [
        Seat(
            kind,
            f"{kind} {kinds[: index + 1].count(kind)}" if kinds.count(kind) > 1 else kind,
            agent(kind, rng.getrandbits(64)),
        )
        for index, kind in enumerate(kinds)
    ]
