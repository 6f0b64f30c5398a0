"""Drawings of a position, for a terminal or as SVG."""

from fourfall.render.terminal import text
from fourfall.render.vector import svg

__all__ = ["svg", "text"]
