"""What a drawing shows, apart from how it is drawn."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Protocol

from fourfall import core
from fourfall.variant import Variant

Cell = tuple[int, int]  # row from the top, and column; the strips are columns -1 and `columns`


class Drawable(Protocol):
    """A game or a view. They draw themselves with this package, so it does not import them."""

    native: core.Game

    @property
    def variant(self) -> Variant: ...


@dataclass
class Scene:
    """A position's pieces, the marks on them, and the lines of words that go under the grid."""

    variant: Variant
    pieces: dict[Cell, str]  # "x", "o", or a tile such as "R3s"
    winning: set[Cell]
    status: list[str]
    hands: list[list[str]] = field(default_factory=list)
    last_cell: Cell | None = None  # where the last move put a piece
    last_columns: list[int] = field(default_factory=list)  # the columns that it touched


def player_name(variant: Variant, player: int) -> str:
    """What a player, from 1, is called: "x" or "o", or in Quatro "player 1"."""
    return f"player {player}" if variant.is_quatro else "xo"[player - 1]


def _headline(game: Drawable, seen: core.Snapshot) -> str:
    if game.native.outcome is None:
        return f"{player_name(game.variant, seen.player)} to move"
    winner, _ = game.native.outcome
    if winner is None:
        return f"draw: {seen.ending}"
    return f"{player_name(game.variant, winner)} has won {seen.ending}"


def _mark_last_move(scene: Scene, game: Drawable) -> None:
    """Marks the last decision, passing over the chance events after it."""
    ply = game.native.length - 1
    while ply >= 0 and not game.native.turns(ply)[0]:
        ply -= 1
    if ply < 0 or (action := game.native.actions(ply)[0]) >= game.variant.num_actions:
        return
    move = game.variant.describe(game.variant.moves[action])
    scene.last_columns = [each for each in (move.column, move.other_column) if each is not None]
    if move.column is not None and move.kind not in ("pop", "swap"):
        scene.last_cell = min(
            (cell for cell in scene.pieces if cell[1] == move.column), default=None
        )


def scene_of(game: Drawable) -> Scene:
    """The scene of the game's present position."""
    if not isinstance(getattr(game, "native", None), core.Game):
        raise TypeError(f"a drawing is of a Game or a View, not {type(game).__name__}")
    variant, seen = game.variant, game.native.snapshot()
    strips = 1 if variant.strips else 0
    width, top = variant.columns + 2 * strips, variant.rows - 1
    scene = Scene(
        variant,
        {
            (place // width, place % width - strips): piece
            for place, piece in enumerate(seen.cells)
            if piece
        },
        {(top - row, column) for column, row in game.native.winning_cells()},
        [_headline(game, seen), *seen.notes],
        seen.hands,
    )
    _mark_last_move(scene, game)
    return scene
