"""The position in a field such as `initial_board`, from which a record's moves are played."""

from __future__ import annotations

import contextlib

from fourfall.errors import PositionError
from fourfall.game import Game
from fourfall.grids.cells import Board, lines_in
from fourfall.grids.drawings import read_drawing, tidied
from fourfall.grids.positions import drawn_position
from fourfall.notation.raw_record import Settings
from fourfall.notation.tags import plain_name
from fourfall.variant import Variant

_USUAL = ("", "empty", "standard", "default", "normal", "initial", "start", "startpos", "none")
_FEWEST_CELLS = 12


def _board_in(text: str, variant: Variant) -> Board | None:
    if "\n" in text and not text.startswith("["):
        return read_drawing(list(map(tidied, text.split("\n")[:50])), variant)[0]
    lines = lines_in(" ".join(text.split("\n")))
    return Board(lines) if lines and sum(map(len, lines)) >= _FEWEST_CELLS else None


def read_start(text: str, variant: Variant, settings: Settings) -> tuple[str | None, Variant]:
    """The position text, or None for the usual start, and the variant of its size.

    Text that is shaped like a board is read or refused. Any other may mean something else.
    """
    with contextlib.suppress(PositionError):
        return Game.for_replay(variant, text).start_position, variant
    if (board := _board_in(text, variant)) is not None:
        notes: list[str] = []
        position = drawn_position(board, variant, notes.append, settings.cell_order)
        if position.exchanged:
            raise PositionError("bad position: the second colour began on the start board")
        start = Game.for_replay(position.variant, position.text).start_position
        for note in notes if start or position.variant != variant else ():
            settings.note(note)
        return start, position.variant
    if text.count("/") > 2:
        Game.for_replay(variant, text)  # raises what is wrong with it as position text
    if text.count(",") >= _FEWEST_CELLS:
        raise PositionError(f"bad position: the start {text[:40]!r} is not a board")
    if plain_name(text) not in _USUAL:
        settings.note(f"the start {text[:40]!r} is not a board, so the usual start is taken")
    return None, variant
