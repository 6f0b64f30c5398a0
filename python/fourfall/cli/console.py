"""What the commands print, and how it adapts to a terminal."""

from __future__ import annotations

import os
import re
import sys

from fourfall import render
from fourfall.game import Game

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive the terminal."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def complain(problem: BaseException | str) -> None:
    if isinstance(problem, OSError) and problem.strerror:
        problem = (
            f"{problem.filename}: {problem.strerror}" if problem.filename else problem.strerror
        )
    elif isinstance(problem, MemoryError):
        problem = str(problem) or "out of memory"
    clear_progress()
    print(f"fourfall: {printable(str(problem))}", file=sys.stderr, flush=True)


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)


def clear_progress() -> None:
    show_progress("")


def drawing(game: Game, ascii_only: bool = False) -> str:
    """The position, with colours and shapes if standard output is a terminal that can show them."""
    capable = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    unicode = capable and not ascii_only and sys.stdout.encoding.lower().startswith("utf")
    return render.text(game, color=capable and not os.environ.get("NO_COLOR"), unicode=unicode)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
