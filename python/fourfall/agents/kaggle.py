"""Agents that were written for Kaggle's ConnectX, run as `kaggle-environments` runs them."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fourfall.agents.protocol import Agent
from fourfall.errors import IllegalMoveError, VariantError
from fourfall.game import View
from fourfall.variant import Move, Variant


@dataclass
class Clock:
    """Kaggle's time rule: some seconds for each move, and a bank for moves that take longer."""

    move_seconds: float = 2
    bank_seconds: float = 60

    def charge(self, seconds: float) -> None:
        self.bank_seconds -= max(0, seconds - self.move_seconds)
        if self.bank_seconds < 0:
            raise TimeoutError("its remainingOverageTime is used up")


class _Fields(dict[str, Any]):
    """Kaggle's agents use both `observation.board` and `observation["board"]`."""

    def __init__(self, **fields: Any) -> None:
        super().__init__(fields)
        vars(self).update(fields)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = vars(self)[name] = value


def check_variant(variant: Variant) -> None:
    if not variant.has_score or variant.strips:
        raise VariantError(f"a ConnectX agent plays only classic, on any grid, not {variant}")


def load_submission(path: str) -> Callable[..., Any]:
    """Run a submission's file, and return the last callable that it names.

    As on Kaggle, the file has no `__file__`, and its folder can be imported from only meanwhile.
    """
    code = compile(Path(path).read_text("utf-8"), path, "exec", dont_inherit=True)
    names: dict[str, Any] = {}
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    try:
        exec(code, names)
    finally:
        sys.path.pop()
    callables: list[Callable[..., Any]] = [each for each in names.values() if callable(each)]
    if not callables:
        raise ValueError("it defines no function")
    return callables[-1]


def _column(answer: object, variant: Variant) -> int:
    if answer is None:  # Kaggle fills in its default action
        return 0
    if not isinstance(answer, int) or isinstance(answer, bool):
        raise TypeError(f"Kaggle takes only a Python int as a column, not {type(answer).__name__}")
    if not 0 <= answer < variant.columns:
        raise IllegalMoveError(f"ConnectX's columns are 0 to {variant.columns - 1}, not {answer}")
    return answer


class KaggleAgent:
    """Calls a ConnectX function with Kaggle's arguments, and checks its answer as Kaggle does.

    `path` is the file that it came from. `clock` is for one game; without one, the function is
    shown Kaggle's usual times, and nothing is enforced.
    """

    def __init__(
        self, function: Callable[..., Any], path: str | None = None, clock: Clock | None = None
    ) -> None:
        self._function = function
        self._source = {} if path is None else {"__raw_path__": path}
        self._clock = clock

    def __call__(self, view: View) -> Move:
        variant, clock = view.variant, self._clock or Clock()
        check_variant(variant)
        board = list(view.native.cells())
        observation = _Fields(
            remainingOverageTime=clock.bank_seconds,
            step=len(board) - board.count(0),
            board=board,
            mark=view.player,
        )
        configuration = _Fields(
            episodeSteps=1000,
            actTimeout=clock.move_seconds,
            runTimeout=1200,
            columns=variant.columns,
            rows=variant.rows,
            inarow=variant.connect,
            agentTimeout=60,
            timeout=clock.move_seconds,
            **self._source,
        )
        code = getattr(self._function, "__code__", None)
        arguments = (observation, configuration)[: getattr(code, "co_argcount", 2)]
        started = time.perf_counter()
        answer = self._function(*arguments)
        if self._clock is not None:
            self._clock.charge(time.perf_counter() - started)
        return variant.moves[_column(answer, variant)]


def from_kaggle(function: Callable[..., Any]) -> Agent:
    """`function(observation, configuration)` returns a column from 0, as a Python int. It may
    leave out the second argument, as on Kaggle."""
    if not callable(function):
        raise TypeError(
            f"from_kaggle needs a function, not {type(function).__name__}; a submission's file is "
            "a seat of `fourfall match`"
        )
    return KaggleAgent(function)
