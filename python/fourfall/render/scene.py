"""What a drawing shows, apart from how it is drawn. It is read from the position text."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from fourfall import core
from fourfall.state import GameState
from fourfall.variant import Variant

Cell = tuple[int, int]  # row from the top, and column; the strips are columns -1 and `columns`

_POWERS = {"a": "anvil", "w": "wall", "d": "double", "b": "bomb"}
_FOLLOW_UPS = {
    "wall": "a drop that completes no line",
    "double": "a second drop",
    "bomb": "a pop of an opponent's disc",
}
_QUATRO_STEPS = {
    "deal": "the tiles are being dealt",
    "swap": "two trays must be swapped",
    "redraw": "a tile is to be drawn for the discard",
    "drawn": "the drawn tile, {}, may be placed",
    "minus": "the next player is to lose a tile",
    "refill": "the hand is to be refilled",
}
_DRAWS = {
    "full": "the grid is full",
    "repetition": "the position has occurred three times",
    "blocked": "no tile fits",
    "stalled": f"{core.IDLE_TURNS_TO_DRAW} turns have added no tile",
}


@dataclass
class Scene:
    variant: Variant
    pieces: dict[Cell, str]  # "x", "o", or a tile such as "R3s"
    winning: set[Cell]
    status: list[str]
    hands: list[list[str]] = field(default_factory=list)
    last_cell: Cell | None = None  # where the last move put a piece
    last_columns: list[int] = field(default_factory=list)  # the columns that it touched


def player_name(variant: Variant, player: int) -> str:
    return f"player {player}" if variant.is_quatro else "xo"[player - 1]


def _headline(game: GameState, player: int) -> str:
    outcome = game.outcome
    if outcome is None:
        return f"{player_name(game.variant, player)} to move"
    if outcome.winner is None:
        return f"draw: {_DRAWS[outcome.reason]}"
    how = "with a line" if outcome.reason == "line" else "by reaching the target"
    return f"{player_name(game.variant, outcome.winner)} has won {how}"


def _disc_status(variant: Variant, fields: dict[str, str]) -> list[str]:
    status = []
    if "pending" in fields:
        status.append(f"after the {fields['pending']}: {_FOLLOW_UPS[fields['pending']]}, or pass")
    if "powers" in fields:
        for player, letters in zip("xo", fields["powers"].split(","), strict=True):
            unused = ", ".join(_POWERS[letter] for letter in letters.strip("-"))
            status.append(f"{player}'s power discs: {unused or 'none'}")
    if "phase" in fields:
        status.append("filling the grid")
    if "kept" in fields:
        status.append(
            "discs kept: x {}, o {} (target {})".format(*fields["kept"].split(","), variant.target)
        )
    if "holding" in fields:
        status.append(f"holding a disc from column {fields['holding']}")
    return status


def _disc_pieces(variant: Variant, grid: str) -> dict[Cell, str]:
    rows = enumerate(grid.split("/"))
    pieces = {
        (row, column): disc
        for row, discs in rows
        for column, disc in enumerate(discs)
        if disc != "."
    }
    for column, bottom in zip((-1, variant.columns), variant.strips or "", strict=False):
        for height in range(variant.rows):
            pieces[variant.rows - 1 - height, column] = "xo"[("xo".index(bottom) + height) % 2]
    return pieces


def _tile_lists(text: str) -> list[list[str]]:
    return [[] if tiles == "-" else tiles.split(",") for tiles in text.split("/")]


def _quatro_status(fields: dict[str, str]) -> list[str]:
    step, _, tile = fields.get("pending", "").partition(":")
    status = [_QUATRO_STEPS[step].format(tile)] if step else []
    if "idle" in fields:
        status.append(f"turns without a new tile: {fields['idle']} of {core.IDLE_TURNS_TO_DRAW}")
    return status


def _mark_last_move(scene: Scene, game: GameState) -> None:
    decisions = (move.token for move in reversed(game.moves) if move.token[0] not in "+-")
    token = next(decisions, "discard")
    if token.startswith("discard"):
        return
    scene.last_columns = [
        int(number) - 1 for number in re.findall(r"\d+", token.rpartition("@")[2])
    ]
    if scene.last_columns and not token.startswith(("pop", "swap")):
        scene.last_cell = min(cell for cell in scene.pieces if cell[1] == scene.last_columns[0])


def scene_of(game: GameState) -> Scene:
    variant = game.variant
    grid, turn, *rest = game.position.split()
    fields = dict(each.split("=") for each in rest)
    player = int(turn) if variant.is_quatro else "xo".index(turn) + 1
    scene = Scene(variant, {}, set(game.winning_cells()), [_headline(game, player)])
    if variant.is_quatro:
        for column, tiles in enumerate(_tile_lists(grid)):
            scene.pieces |= {
                (variant.rows - 1 - height, column): tile for height, tile in enumerate(tiles)
            }
        scene.hands = _tile_lists(fields["hands"])
        scene.status += _quatro_status(fields)
    else:
        scene.pieces = _disc_pieces(variant, grid)
        scene.status += _disc_status(variant, fields)
    _mark_last_move(scene, game)
    return scene
