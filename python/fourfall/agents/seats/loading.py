"""Finds the Python agent that a seat names. This runs in the seat's own process."""

from __future__ import annotations

import functools
import importlib
import os
import runpy
import sys
from collections.abc import Callable
from typing import Any

from fourfall.agents import kaggle
from fourfall.agents.levels import BUILT_IN_AGENTS, Engine, level
from fourfall.agents.protocol import Agent, ForfeitError, cause_of, needs_two_arguments
from fourfall.agents.seats.player import Settings
from fourfall.evaluation import Limit
from fourfall.game import Game

# Gives the agent for a new game, from a seed.
AgentMaker = Callable[[int], Agent]


def parts_of(kind: str) -> tuple[str, str | None, bool]:
    """A seat's file or module, the callable if one is named, and whether it is said to be Kaggle's.

    A bare file is a Kaggle submission.
    """
    rest = kind.removeprefix("kaggle:")
    if kind.endswith(".py"):
        return rest, None, True
    prefixed = rest != kind and ":" in rest
    source, _, name = (rest if prefixed else kind).rpartition(":")
    return source, name, prefixed


def _named_callable(source: str, name: str) -> object:
    is_file = source.endswith(".py")
    folder = os.path.dirname(source) if is_file else os.getcwd()
    if folder not in sys.path[:1]:
        sys.path.insert(0, folder)
    names = runpy.run_path(source) if is_file else vars(importlib.import_module(source))
    first, *rest = name.split(".")
    if first not in names:
        raise AttributeError(f"there is no {first!r} in it")
    return functools.reduce(getattr, rest, names[first])


def load(source: str, name: str | None) -> Callable[..., Any]:
    """The callable `name` of a file or a module. Without a name, a Kaggle submission's agent."""
    try:
        if name is None:
            return kaggle.load_submission(source)
        found = _named_callable(os.path.abspath(source) if source.endswith(".py") else source, name)
    except (Exception, SystemExit) as error:
        what = source if name is None else f"{name} from {source}"
        raise ForfeitError(f"cannot load {what}: {cause_of(error)}") from None
    if not callable(found):
        raise ForfeitError(f"{source}:{name} is {type(found).__name__}, not a function")
    function: Callable[..., Any] = found
    return function


def _forget_modules_in(folder: str, among: set[str]) -> None:
    """So that the Python files beside an agent's are run afresh too."""
    for name in among:
        path = getattr(sys.modules.get(name), "__file__", None)
        if path == os.path.join(folder, f"{name}.py"):
            del sys.modules[name]


def _best(settings: Settings) -> AgentMaker:
    """It keeps its table from game to game."""
    settings.solver.solve(Game(settings.variant), Limit(nodes=0))  # loads the book off the clock
    engine = Engine(settings.solver, settings.search_limit)
    return lambda _: engine


def agent_maker(kind: str, settings: Settings) -> tuple[AgentMaker, bool]:
    """Loads the seat. Also returns whether it is a Kaggle agent."""
    if kind in BUILT_IN_AGENTS:
        return _best(settings) if kind == "best" else functools.partial(level, kind), False
    source, name, is_kaggle = parts_of(kind)
    ours, home, path = set(sys.modules), os.getcwd(), os.path.abspath(source)
    function = load(source, name)
    if not is_kaggle and not needs_two_arguments(function):
        return lambda _: function, False
    kaggle.check_variant(settings.variant)

    def make(_: int) -> Agent:
        clock = kaggle.Clock()
        if settings.move_time is not None:
            clock = kaggle.Clock(settings.move_time, bank_seconds=0)
        if not source.endswith(".py"):
            return kaggle.KaggleAgent(function, None, clock)
        os.chdir(home)  # the last game's agent may have left it
        _forget_modules_in(os.path.dirname(path), sys.modules.keys() - ours)
        return kaggle.KaggleAgent(load(source, name), source, clock)

    return make, True
