"""Lets an agent that was written for Kaggle's ConnectX play here."""

from __future__ import annotations

import inspect
import operator
from collections.abc import Callable
from typing import Any

from fourfall.agents.protocol import Agent
from fourfall.errors import IllegalMoveError, VariantError
from fourfall.variant import Move, Variant
from fourfall.view import View

# ConnectX's defaults. Agents may read them, but nothing here enforces a time.
_TIME_LIMITS = {"episodeSteps": 1000, "actTimeout": 2, "runTimeout": 1200, "timeout": 2}
_OVERAGE_SECONDS = 60


class _Fields(dict[str, Any]):
    """Kaggle's agents read both `observation.board` and `observation["board"]`."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def check_variant(variant: Variant) -> None:
    if not variant.has_score or variant.strips:
        raise VariantError(f"a ConnectX agent plays only classic, on any grid, not {variant}")


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


def needs_configuration(function: Callable[..., Any]) -> bool:
    """Whether it must be given two arguments, and so cannot be an agent of ours."""
    return _accepts(function, 2) and not _accepts(function, 1)


def from_kaggle(function: Callable[..., Any]) -> Agent:
    """`function(observation, configuration)` returns a column from 0. It may leave out the second
    argument, as on Kaggle."""
    arguments = 1 if _accepts(function, 1) and not _accepts(function, 2) else 2

    def agent(view: View) -> Move:
        variant = view.variant
        check_variant(variant)
        board = list(view.native.cells())
        observation = _Fields(
            board=board,
            mark=view.player,
            step=len(board) - board.count(0),
            remainingOverageTime=_OVERAGE_SECONDS,
        )
        configuration = _Fields(
            _TIME_LIMITS, columns=variant.columns, rows=variant.rows, inarow=variant.connect
        )
        column = operator.index(function(*(observation, configuration)[:arguments]))
        if not 0 <= column < variant.columns:
            raise IllegalMoveError(
                f"ConnectX's columns are 0 to {variant.columns - 1}, not {column}"
            )
        return variant.moves[column]

    return agent
