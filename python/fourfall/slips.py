"""What `Game` does with arguments that the core refuses: it reads a drawing, or names the fix."""

from __future__ import annotations

from collections.abc import Callable

from fourfall import core
from fourfall.errors import FourfallError, PositionError, VariantError
from fourfall.grids.drawings import is_row, read_drawing, tidied
from fourfall.grids.legality import EXCHANGED, game_at
from fourfall.grids.positions import drawn_position
from fourfall.variant import Variant

_LONGEST_DRAWING = 100  # lines


def _are_moves(text: str) -> bool:
    try:
        core.Game(core.Variant("classic")).play(text)
    except FourfallError:
        return text.isdigit()
    return bool(text.strip())


def _could_be_position(text: str) -> bool:
    return text.count("/") > 1 or sum(is_row(tidied(line)) for line in text.split("\n")[:20]) > 2


def misplaced_variant(error: VariantError, text: str) -> VariantError:
    """The error for a variant's name, or the fix if it is really a position or moves."""
    if _could_be_position(text):
        return VariantError("this looks like a position, not a variant; write Game(position=...)")
    if _are_moves(text):
        moves = repr(text[:60])
        return VariantError(
            f"{moves} looks like moves, not a variant; moves come second, as in "
            f"Game('classic', {moves})"
        )
    return error


def is_drawing(text: str, variant: Variant) -> bool:
    """Whether the text is a drawn grid, as opposed to position text, whose rows '/' joins."""
    lines = text.strip().split("\n")[:_LONGEST_DRAWING]
    if variant.is_quatro or "/" in lines[0]:
        return False
    return any(is_row(tidied(line)) for line in lines)


def position_of_drawing(
    text: str, variant: Variant, note: Callable[[str], object] | None = None
) -> str:
    """The position text of a drawing. With nobody to `note` it to, nothing doubtful is assumed."""
    lines = text.replace("\r", "").split("\n")[:_LONGEST_DRAWING]
    board, captions = read_drawing(list(map(tidied, lines)), variant)
    if captions:
        raise PositionError(f"bad position: {captions[0][:60]!r} is not part of a drawn grid")
    if not (note or board.mover or board.winner or variant.has_score):
        raise PositionError(f"bad position: in {variant}, add a line such as 'x to move'")
    position = drawn_position(board, variant, note or (lambda _: None))
    if position.variant != variant:
        raise PositionError(
            f"bad position: the drawing is not of {variant}; it has the size of {position.variant}"
        )
    if (
        position.exchanged
        and note is None
        and any({"o", "2", "-1"} & set(row) for row in board.lines)
    ):
        raise PositionError(f"bad position: {_exchange_advice(position.text)}")
    return position.text


def _exchange_advice(exchanged: str) -> str:
    return f"x always begins here, so if the other colour did, exchange them: {exchanged!r}"


def start_of(variant: Variant, position: str, error: PositionError) -> core.Game:
    """The game from a position that the core refused with `error`, if that is a drawing."""
    if is_drawing(position, variant):
        return core.Game(variant.native, position_of_drawing(position, variant))
    exchanged = position.strip().lower().translate(EXCHANGED)
    if variant.has_score and game_at(exchanged, variant) is not None:
        raise PositionError(f"{error}; {_exchange_advice(exchanged)}") from None
    raise error
