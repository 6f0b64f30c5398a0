"""What an agent is, and how its answer becomes a move or a forfeit."""

from __future__ import annotations

import inspect
import os
import traceback
from collections.abc import Callable
from typing import Any

from fourfall.errors import IllegalMoveError, NotationError
from fourfall.game import Game, View
from fourfall.variant import Move

# It is asked only when its player has a decision to make. Text counts columns from 1.
Agent = Callable[[View], Move | str]

_LONGEST_CAUSE = 500


class ForfeitError(Exception):
    """A player has failed. The message is the cause, as it will stand in the record."""


def check_agent(agent: object, name: str = "the agent") -> None:
    if not callable(agent):
        raise TypeError(
            f"{name} is {type(agent).__name__}, not a function; a built-in one is "
            "agents.level(name)"
        )


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*[None] * count)
    except (TypeError, ValueError):
        return False
    return True


def needs_two_arguments(function: Callable[..., Any]) -> bool:
    """Whether it must be given two arguments, and so cannot be an agent of ours."""
    return _accepts(function, 2) and not _accepts(function, 1)


def answer_text(answer: object) -> str:
    """An agent's answer as text. An integer is refused, since its first column is unclear."""
    if not isinstance(answer, Move | str):
        raise TypeError(
            f"a move is a Move or its text, not {type(answer).__name__}; for a 0-based action, "
            "use view.variant.moves[action]"
        )
    return str(answer)


def single_move(game: Game, answer: object) -> Move:
    """The one legal move that an agent or a person has named. The game is left as it is."""
    trial = game.as_recorded()
    trial.native.play(answer_text(answer))  # Game.play would add hidden hands' draws
    actions = trial.native.actions(game.ply)
    if not actions:
        raise NotationError("no move was given")
    if len(actions) > 1:
        raise IllegalMoveError(f"that is {len(actions)} moves, and only one is due")
    return game.variant.moves[actions[0]]


def cause_of(error: BaseException) -> str:
    """An agent's error in brief, with the last line outside Fourfall that it went through."""
    if isinstance(error, ForfeitError):
        return str(error)
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] != "fourfall":
            place = f" ({os.path.basename(frame.f_code.co_filename)}:{line})"
    return f"{type(error).__name__}: {error}"[:_LONGEST_CAUSE] + place
