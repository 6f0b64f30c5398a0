"""Verdicts on positions, and Quatro moves, in words."""

from __future__ import annotations

import re

from fourfall.evaluation import Evaluation
from fourfall.render.scene import player_name
from fourfall.render.words import bounds, particulars
from fourfall.state import GameState
from fourfall.variant import Move

_PLACEMENT = re.compile(r"(\w+)@(\d)")
_TILE_EFFECTS = {
    "p": ", which pushes out any bottom tile",
    "m": ", which leaves the next player one tile",
}


def verdict(game: GameState, found: Evaluation) -> str:
    """The position's value, such as "x wins in 9 moves"."""
    variant, mover = game.variant, player_name(game.variant, game.turn)
    if found.result is None:
        return (
            f"Not proven{bounds(found)}: {mover} can expect about "
            f"{found.estimate:.0%} of the points"
        )
    if game.outcome is not None:
        return "The game is over" + particulars(found)
    if found.result == "draw":
        return "A draw with best play" + particulars(found)
    winner = (
        mover if found.result == "win" else player_name(variant, game.turn % variant.players + 1)
    )
    return f"{winner} wins{particulars(found)}"


def _instruction(move: Move) -> str:
    if placement := _PLACEMENT.fullmatch(move.token):
        return (
            f"place {placement[1]} in tray {placement[2]}{_TILE_EFFECTS.get(placement[1][-1], '')}"
        )
    if move.token.startswith("swap"):
        return "swap trays {} and {}".format(*move.token.removeprefix("swap").split("-"))
    if move.token.startswith("discard:"):
        return f"discard {move.token.removeprefix('discard:')} and draw another tile"
    return move.token


def instructions(moves: list[Move]) -> str:
    """What a Quatro player should do."""
    sentence = ", then ".join(map(_instruction, moves))
    return sentence[0].upper() + sentence[1:] + "."
