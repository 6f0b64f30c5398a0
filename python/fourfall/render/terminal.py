"""A position as text. Colour only repeats what the letters and shapes already say."""

from __future__ import annotations

from dataclasses import dataclass

from fourfall import core
from fourfall.render.scene import Drawable, Scene, scene_of

SHAPES = {"red": "▲", "green": "■", "yellow": "●", "blue": "◆"}
ACTION_MARKS = {None: "", "swap": "⇄", "push": "↓", "minus": "⊖"}
_ANSI_COLOURS = {"x": 31, "o": 33, "red": 31, "green": 32, "yellow": 33, "blue": 94}
_NOT_TILES = ("x", "o", "?", ".", " .")
_TILE_WIDTH = 3


@dataclass(frozen=True)
class _Style:
    color: bool
    unicode: bool

    def piece(self, piece: str, width: int, winning: bool = False) -> str:
        tile = None if piece in _NOT_TILES else core.describe_tile(piece)
        if tile and self.unicode:
            label = f"{SHAPES[tile.colour]}{tile.number}{ACTION_MARKS[tile.effect]}"
        else:
            label = piece.upper() if winning and not tile else piece
        label = label.ljust(width) if width == _TILE_WIDTH else label.rjust(width)
        colour = _ANSI_COLOURS.get(tile.colour if tile else piece)
        if not self.color or colour is None:
            return label
        return f"\x1b[1;{'7;' if winning else ''}{colour}m{label}\x1b[0m"


def _disc_grid(scene: Scene, style: _Style) -> list[str]:
    variant = scene.variant
    width = len(str(variant.columns))

    def cell(row: int, column: int) -> str:
        return style.piece(
            scene.pieces.get((row, column), "."), width, (row, column) in scene.winning
        )

    lines = []
    for row in range(variant.rows):
        line = " ".join(cell(row, column) for column in range(variant.columns))
        lines.append(
            f"{cell(row, -1)} | {line} | {cell(row, variant.columns)}" if variant.strips else line
        )
    indent = " " * (width + 3) if variant.strips else ""
    return [
        *lines,
        indent + " ".join(str(column + 1).rjust(width) for column in range(variant.columns)),
    ]


def _tile_grid(scene: Scene, style: _Style) -> list[str]:
    def cell(row: int, column: int) -> str:
        winning = (row, column) in scene.winning
        label = style.piece(scene.pieces.get((row, column), " ."), _TILE_WIDTH, winning)
        return f"[{label}]" if winning else f" {label} "

    trays = range(scene.variant.columns)
    lines = ["".join(cell(row, column) for column in trays) for row in range(scene.variant.rows)]
    lines.append("".join(f"  {column + 1}  " for column in trays))
    for player, hand in enumerate(scene.hands, 1):
        tiles = " ".join(style.piece(tile, _TILE_WIDTH) for tile in hand)
        lines.append(f"player {player} holds {tiles or 'nothing'}")
    if style.unicode:
        lines.append("▲ R red  ■ G green  ● Y yellow  ◆ B blue  ⇄ s swap  ↓ p push  ⊖ m minus 2")
    return lines


def text(game: Drawable, *, color: bool = False, unicode: bool = False, hands: bool = True) -> str:
    """The grid and the state of play, in plain ASCII unless `color` or `unicode` is set.

    A winning line is in capitals, or in Quatro in brackets. `hands=False` leaves out the tiles
    that the players hold.
    """
    scene = scene_of(game)
    if not hands:
        scene.hands = []
    draw_grid = _tile_grid if scene.variant.is_quatro else _disc_grid
    return "\n".join(
        line.rstrip() for line in [*draw_grid(scene, _Style(color, unicode)), *scene.status]
    )
