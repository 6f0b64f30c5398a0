"""The data that the browser's board (static/board.js) draws.

The live board, the report and the puzzle page share that one component. It knows no rules, so
all that it shows comes from here: a *layout* for each variant, a *frame* for each position and
a *value* for each move. They are plain JSON values, kept short because a report holds thousands.
"""

from __future__ import annotations

from pathlib import Path
from typing import Any

from fourfall.evaluation import Evaluation
from fourfall.render.scene import Cell, scene_of
from fourfall.state import GameState
from fourfall.variant import Move, Variant

# The folder of board.js, board.css and theme.css.
STATIC = Path(__file__).with_name("static")


def layout_of(variant: Variant) -> dict[str, Any]:
    """The shape of the variant's board, and each move's [kind, column, other column, tile]."""
    return {
        "columns": variant.columns,
        "rows": variant.rows,
        "strips": 1 if variant.strips else 0,
        "tiles": variant.is_quatro,
        "moves": {move.token: list(variant.describe(move)) for move in variant.moves},
    }


def frame_of(game: GameState, *, threats: bool = False) -> dict[str, Any]:
    """A position as the board draws it. Cells are numbered row by row from the top, strips too.

    With `threats`, it marks the empty cells that would complete a line for each player.
    """
    scene = scene_of(game)
    variant = scene.variant
    strips = 1 if variant.strips else 0
    width = variant.columns + 2 * strips

    def number(cell: Cell) -> int:
        return cell[0] * width + cell[1] + strips

    cells = ["."] * (width * variant.rows)
    for cell, piece in scene.pieces.items():
        cells[number(cell)] = piece
    frame: dict[str, Any] = {
        "cells": ("," if variant.is_quatro else "").join(cells),
        "turn": 0 if game.outcome else game.turn,
        "status": scene.status,
        "last": [number(scene.last_cell)] if scene.last_cell else [],
        "winning": sorted(map(number, scene.winning)),
        "hands": scene.hands,
    }
    if threats and not variant.is_quatro and not game.outcome:
        cells_of = [sorted(map(number, game.threats(player))) for player in (1, 2)]
        frame["threats"] = cells_of if any(cells_of) else []
    return {name: content for name, content in frame.items() if content}


def value_of(move: Move, found: Evaluation) -> list[object]:
    """A move's value as [token, estimate, result, distance, score].

    Short of a proven result, `result` may be a proven bound: "no loss" or "no win".
    """
    bound = {("draw", "win"): "no loss", ("loss", "draw"): "no win"}.get((found.lower, found.upper))
    return [
        move.token,
        round(found.estimate, 3),
        found.result or bound,
        found.distance,
        found.score,
    ]
