"""Drawings of a position, for a terminal or as SVG."""

from fourfall.render.scene import Drawable
from fourfall.render.terminal import text
from fourfall.render.vector import svg

__all__ = ["Drawable", "svg", "text"]
