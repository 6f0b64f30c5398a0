"""Evaluations and moves in words."""

from __future__ import annotations

import re

from fourfall.cli.console import counted
from fourfall.evaluation import Evaluation
from fourfall.game import Game
from fourfall.render.scene import player_name
from fourfall.variant import Move

_BOUNDS = {("draw", "win"): " (at least a draw)", ("loss", "draw"): " (at most a draw)"}
_PLACEMENT = re.compile(r"(\w+)@(\d)")
_TILE_EFFECTS = {
    "p": ", which pushes out any bottom tile",
    "m": ", which leaves the next player one tile",
}


def _particulars(found: Evaluation) -> str:
    distance = f" in {counted(found.distance, 'move')}" if found.distance else ""
    return distance + ("" if found.score is None else f" (score {found.score})")


def verdict(game: Game, found: Evaluation) -> str:
    """The position's value, such as "x wins in 9 moves"."""
    variant, mover = game.variant, player_name(game.variant, game.turn)
    if found.result is None:
        return (
            f"Not proven{_BOUNDS.get((found.lower, found.upper), '')}: {mover} can expect about "
            f"{found.estimate:.0%} of the points"
        )
    if game.outcome is not None:
        return "The game is over" + _particulars(found)
    if found.result == "draw":
        return "A draw with best play" + _particulars(found)
    winner = (
        mover if found.result == "win" else player_name(variant, game.turn % variant.players + 1)
    )
    return f"{winner} wins{_particulars(found)}"


def move_value(found: Evaluation) -> str:
    if found.result is None:
        return f"about {found.estimate:.0%}{_BOUNDS.get((found.lower, found.upper), '')}"
    return found.result + _particulars(found)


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
