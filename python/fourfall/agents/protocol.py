"""What an agent is, and how its answer becomes a move."""

from __future__ import annotations

from collections.abc import Callable

from fourfall.errors import IllegalMoveError, NotationError
from fourfall.game import Game
from fourfall.variant import Move
from fourfall.view import View

# It is asked only when its player has a decision to make. Text counts columns from 1.
Agent = Callable[[View], Move | str]


def single_move(game: Game, answer: object) -> Move:
    """The one legal move that an agent or a person has named. The game is left as it is."""
    if not isinstance(answer, Move | str):
        raise TypeError(
            f"a move is a Move or its text, not {type(answer).__name__}; for a 0-based action, "
            "use view.variant.moves[action]"
        )
    trial = game._as_recorded()
    trial.play(answer)
    actions = trial.native.actions(game.native.length)
    if not actions:
        raise NotationError("no move was given")
    if len(actions) > 1:
        raise IllegalMoveError(f"that is {len(actions)} moves, and only one is due")
    return game.variant.moves[actions[0]]
