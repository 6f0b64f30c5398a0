"""Puzzles as one page that can be solved offline, or printed with the solutions on a last sheet."""

from __future__ import annotations

import os
from typing import Any

from fourfall.analysis.outputs.html_parts import line_steps, templates
from fourfall.analysis.puzzles import Puzzle
from fourfall.output import atomic_write
from fourfall.render.board import frame_of, layout_of


def _data(puzzle: Puzzle) -> dict[str, Any]:
    start = puzzle.start
    return {
        "variant": str(start.variant),
        "frame": frame_of(start),
        "legal": [move.token for move in start.legal_moves()],
        "solution": line_steps(start, [move.action for move in puzzle.solution]),
    }


def write_puzzle_page(puzzles: list[Puzzle], path: str) -> None:
    """Write the page, whole or not at all."""
    variants = [puzzle.start.variant for puzzle in puzzles]
    text = (
        templates()
        .get_template("puzzles.html")
        .render(
            title=os.path.basename(path),
            puzzles=puzzles,
            data=list(map(_data, puzzles)),
            layouts={str(variant): layout_of(variant) for variant in variants},
        )
    )
    with atomic_write(path) as file:
        file.write(text)
