"""Verdicts on positions, and Quatro moves, in words."""

from __future__ import annotations

from fourfall import core
from fourfall.evaluation import Evaluation
from fourfall.render.scene import player_name
from fourfall.render.words import bounds, particulars
from fourfall.state import GameState
from fourfall.variant import Move, Variant

_MOST_RIVALS = 4  # that a toss-up names

_TILE_EFFECTS = {
    "push": ", which pushes out any bottom tile",
    "minus": ", which leaves the next player one tile",
}


def verdict(game: GameState, found: Evaluation) -> str:
    """The position's value, such as "x wins in 9 moves"."""
    variant, mover = game.variant, player_name(game.variant, game.turn)
    if found.result is None:
        margin = f", give or take {found.margin:.0%}" if found.margin >= 0.01 else ""
        return (
            f"Not proven{bounds(found)}: {mover} can expect about "
            f"{found.estimate:.0%} of the points{margin}"
        )
    if game.outcome is not None:
        return "The game is over" + particulars(found)
    if found.result == "draw":
        return "A draw with best play" + particulars(found)
    winner = (
        mover if found.result == "win" else player_name(variant, game.turn % variant.players + 1)
    )
    return f"{winner} wins{particulars(found)}"


def toss_up(rivals: list[Move]) -> str:
    """A sentence that names the moves that may be as good as the advised one."""
    names = [move.token for move in rivals[:_MOST_RIVALS]]
    if len(rivals) > len(names):
        names.append(f"{len(rivals) - len(names)} more")
    listed = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
    return f"It is a toss-up with {listed}: the difference is within the margin."


def _instruction(variant: Variant, move: Move) -> str:
    """One Quatro move in words, with trays counted from 1."""
    match variant.describe(move):
        case ("place", int(tray), _, str(tile)):
            effect = _TILE_EFFECTS.get(core.describe_tile(tile).effect or "", "")
            return f"place {tile} in tray {tray + 1}{effect}"
        case ("swap", int(tray), int(other_tray), _):
            return f"swap trays {tray + 1} and {other_tray + 1}"
        case ("discard", _, _, tile):
            return f"discard {tile} and draw another tile"
    return move.token


def instructions(variant: Variant, moves: list[Move]) -> str:
    """A sentence that tells a Quatro player how to make these moves."""
    sentence = ", then ".join(_instruction(variant, move) for move in moves)
    return sentence[0].upper() + sentence[1:] + "."
