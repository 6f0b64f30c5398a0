"""A position as a self-contained SVG image."""

from __future__ import annotations

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import SupportsFloat

from fourfall import core
from fourfall.render.scene import Drawable, Scene, scene_of

_CELL = 48
_MARGIN = 10
_TEXT_LINE = 20
_LEAST_WIDTH = 356
_FILLS = {
    "x": "#d7301f",
    "o": "#ffd23f",
    "red": "#d7301f",
    "green": "#14804a",
    "yellow": "#ffd23f",
    "blue": "#1f6feb",
}
_DARK = "#1b1f24"
# Each player's and colour's mark has its own shape, so that colour is never the only cue.
_MARKS = {
    "x": '<path d="M-7-7 7 7M7-7-7 7" stroke="#fff" stroke-width="3"/>',
    "o": f'<circle r="8" fill="none" stroke="{_DARK}" stroke-width="3"/>',
    "red": '<path d="M-11-16-5-5H-17Z" fill="#fff"/>',
    "green": '<path d="M-16-15h10v10h-10Z" fill="#fff"/>',
    "yellow": f'<circle cx="-11" cy="-10" r="5.5" fill="{_DARK}"/>',
    "blue": '<path d="M-11-17l6 7-6 7-6-7Z" fill="#fff"/>',
}
_ACTIONS = {None: "", "swap": "swap", "push": "push", "minus": "-2"}


def _label(
    x: float, y: float, words: str, size: int, fill: str = _DARK, anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" '
        f'text-anchor="{anchor}">{escape(words)}</text>'
    )


def _square(half: int, attributes: str) -> str:
    return (
        f'<rect x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}" rx="6" '
        f"{attributes}/>"
    )


def piece_shape(piece: str) -> str:
    """Centred on the origin."""
    if piece == "?":
        return _square(20, 'fill="#6e7781"') + _label(0, 7, "?", 20, "#fff")
    if piece in ("x", "o"):
        return f'<circle r="19" fill="{_FILLS[piece]}"/>{_MARKS[piece]}'
    colour, number, effect = core.describe_tile(piece)
    ink = _DARK if colour == "yellow" else "#fff"
    return (
        _square(20, f'fill="{_FILLS[colour]}"')
        + _MARKS[colour]
        + _label(6, 4, str(number), 22, ink)
        + _label(0, 16, _ACTIONS[effect], 11, ink)
    )


def _at(x: float, y: float, content: str) -> str:
    return f'<g transform="translate({x} {y})">{content}</g>'


def _grid(scene: Scene, columns: range) -> Iterator[str]:
    variant = scene.variant
    outline = _square(22, "{}") if variant.is_quatro else '<circle r="21.5" {}/>'
    hole = _square(20, 'fill="#f6f8fa"') if variant.is_quatro else '<circle r="19" fill="#f6f8fa"/>'
    for place, column in enumerate(columns):
        x = _MARGIN + place * _CELL
        playable = 0 <= column < variant.columns
        yield (
            f'<rect x="{x}" y="{_MARGIN}" width="{_CELL}" height="{variant.rows * _CELL}" '
            f'fill="{"#17356b" if playable else "#57606a"}" shape-rendering="crispEdges"/>'
        )
        for row in range(variant.rows):
            content = (
                piece_shape(scene.pieces[row, column]) if (row, column) in scene.pieces else hole
            )
            if (row, column) in scene.winning:
                content += outline.format(
                    'class="winning" fill="none" stroke="#7cffb2" stroke-width="4"'
                )
            if (row, column) == scene.last_cell:
                content += (
                    f'<circle class="last" cx="16" cy="-16" r="5.5" fill="#fff" stroke="{_DARK}" '
                    'stroke-width="2"/>'
                )
            yield _at(x + _CELL / 2, _MARGIN + (row + 0.5) * _CELL, content)
        below = _MARGIN + variant.rows * _CELL
        if column in scene.last_columns:
            yield (
                f'<rect class="last" x="{x + 12}" y="{below + 3}" width="24" height="19" rx="5" '
                f'fill="{_DARK}"/>'
            )
        if playable:
            yield _label(
                x + _CELL / 2,
                below + 17,
                str(column + 1),
                14,
                "#fff" if column in scene.last_columns else _DARK,
            )


def _value_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, numbers.Integral):
        return {core.ILLEGAL: "", core.UNKNOWN: "?"}.get(int(value), str(value))
    if not isinstance(value, SupportsFloat):
        raise TypeError(f"a column's value is a number, text or None, not {type(value).__name__}")
    number = float(value)
    return "" if math.isnan(number) else f"{number:.2f}" if abs(number) < 10 else f"{number:.0f}"


def _values(values: Iterable[object], columns: int, left: int, y: int) -> Iterator[str]:
    if isinstance(values, str | Mapping):
        raise TypeError(f"values are a list with one for each column, not {type(values).__name__}")
    texts = [_value_text(value) for value in values]
    if len(texts) != columns:
        raise ValueError(f"there must be a value for each of {columns} columns, not {len(texts)}")
    for column, text in enumerate(texts):
        yield _label(left + (column + 0.5) * _CELL, y, text, 13).replace(">", ' class="value">', 1)


def svg(
    game: Drawable,
    size: float | None = None,
    values: Iterable[SupportsFloat | str | None] | None = None,
) -> str:
    """The grid, with a dot on the last piece played and a ring round each in a winning line.

    `size` is the width in pixels. `values` has a number, text or None to write under each column,
    such as a row of `Solver.score_boards` or of a policy.
    """
    if size is not None and not 0 < size < math.inf:
        raise ValueError(f"size is a width in pixels, above 0, not {size}")
    scene = scene_of(game)
    strips = 1 if scene.variant.strips else 0
    columns = range(-strips, scene.variant.columns + strips)
    parts = list(_grid(scene, columns))
    y = _MARGIN + scene.variant.rows * _CELL + 26
    if values is not None:
        y += _TEXT_LINE
        parts += _values(values, scene.variant.columns, _MARGIN + strips * _CELL, y - 6)
    for player, hand in enumerate(scene.hands, 1):
        parts.append(_label(_MARGIN, y + 29, f"player {player}", 14, anchor="start"))
        parts += [
            _at(_MARGIN + (place + 2) * _CELL, y + _CELL / 2, piece_shape(tile))
            for place, tile in enumerate(hand)
        ]
        y += _CELL
    for line in scene.status:
        y += _TEXT_LINE
        parts.append(_label(_MARGIN, y - 4, line, 13, anchor="start"))
    width, height = max(_LEAST_WIDTH, len(columns) * _CELL + 2 * _MARGIN), y + _MARGIN
    scale = 1 if size is None else float(size) / width
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:g}" '
        f'height="{height * scale:g}" viewBox="0 0 {width} {height}" '
        f'role="img" font-family="sans-serif"><title>{escape(game.native.position)}</title>'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>'
    )
