"""Turns boards into position text, by settling who began and who is to move."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from fourfall import core
from fourfall.errors import PositionError
from fourfall.grids.cells import Board, symbol_of
from fourfall.grids.detection import find_style
from fourfall.grids.legality import EXCHANGED, game_at, move_kinds
from fourfall.grids.style import Style
from fourfall.variant import Variant

# How a field may name the first and the second player, if not by the symbols of their discs.
_SEAT_NAMES = (("1", "2"), ("x", "o"), ("1", "-1"), ("0", "1"), ("r", "y"), ("w", "k"), ("w", "b"))
_COLOUR_SYMBOLS = set("rybgwk")


@dataclass(slots=True, eq=False, repr=False)
class Position:
    """A board that has been read."""

    variant: Variant
    text: str
    turn: str  # x or o, as in `text`
    exchanged: bool  # whether the colours were, because the second of them began
    game: core.Game | None = None  # a game at `text`, if one was made and the core took it


def _seats(style: Style, sample: Sequence[Board]) -> dict[str | None, str]:
    """The letter, x or o, for each way in which the sample names the side to move."""
    named = [symbol_of(board.mover) for board in sample if board.mover]
    pair = max((style.colours, *_SEAT_NAMES), key=lambda pair: sum(map(named.count, pair)))
    return dict(zip(pair, "xo", strict=True))


class PositionReader:
    """Reads boards of one style, in the order of their file.

    `sample` shows how the side to move is named, and `note` is told what had to be assumed.
    """

    def __init__(
        self, style: Style, sample: Sequence[Board], variant: Variant, note: Callable[[str], object]
    ) -> None:
        variant = style.order.resized(variant)
        self.style = style
        self._variant = variant
        self._note = note
        self._drops_only = move_kinds(variant) == {"drop"}
        self._seats = _seats(style, sample)
        self._usual_beginner = self._beginner_of(sample)
        self._beginner_is_noted = False
        self.start_again()

    def start_again(self) -> None:
        """Forget the boards that have been read."""
        self._previous = ""  # the last board's grid
        self._began = self._usual_beginner

    def _beginner_of(self, sample: Sequence[Board]) -> str:
        """The letter of the colour that begins. Digits and x and o say so themselves."""
        first, second = self.style.colours
        if not self._drops_only or first not in _COLOUR_SYMBOLS:
            return "x"
        leads = {
            sum(line.count(first) - line.count(second) for line in board.lines) for board in sample
        }
        return "o" if -1 in leads and 1 not in leads else "x"

    def read(self, board: Board) -> Position:
        return self.read_grid("/".join(self.style.rows_of(board)), board)

    def read_grid(self, grid: str, board: Board) -> Position:
        """As `read`, where the board's cells have been turned into the grid of position text."""
        mover = self._seats.get(symbol_of(board.mover)) if board.mover else None
        if board.mover and mover is None:
            raise PositionError(f"bad position: {board.mover[:40]!r} is not a side to move")
        if self._drops_only:
            position = self._after_drops(grid, mover)
        else:
            mover = mover or (
                self._last_turn(grid, board) if board.winner else self._mover_by_parity(grid)
            )
            position = Position(self._variant, f"{grid} {mover}{board.fields}", mover, False)
        self._previous = grid
        return position

    def _follows_previous(self, grid: str) -> bool:
        """Whether the grid differs from the last by one disc in one column, as in a game's log."""
        if abs(grid.count(".") - self._previous.count(".")) != 1 or not self._previous:
            return False
        stride = self._variant.columns + 1
        return sum(grid[at::stride] != self._previous[at::stride] for at in range(stride)) == 1

    def _assume_beginner(self, grid: str) -> None:
        if self._began != self._usual_beginner and not self._follows_previous(grid):
            self._began = self._usual_beginner

    def _note_beginner(self) -> None:
        if self._beginner_is_noted:
            return
        self._beginner_is_noted = True
        symbol = self.style.colours[self._usual_beginner == "o"]
        if symbol != "x":  # as in position text
            self._note(f"where a board does not show who began, {symbol!r} is taken to have begun")

    def _after_drops(self, grid: str, mover: str | None) -> Position:
        """The colour with more discs began. With equal counts, the one to move did."""
        lead = grid.count("x") - grid.count("o")
        game = None
        if lead:
            self._began = "o" if lead == -1 else "x"
        else:
            self._assume_beginner(grid)
            self._began = mover or self._began
            game = game_at(self._text(grid, lead), self._variant)
            if game is not None:
                if mover is None and "x" in grid:
                    self._note_beginner()
            elif game_at(self._text(grid.translate(EXCHANGED), lead), self._variant) is not None:
                self._began = self._began.translate(EXCHANGED)  # whoever has a line moved last
        text = self._text(grid, lead)
        if game is None:
            game = game_at(text, self._variant)
        is_out_of_turn = abs(lead) == 1 and mover == self._began
        if is_out_of_turn and core.Game(self._variant.native, text).outcome is None:
            symbol = self.style.colours[mover == "o"]
            raise PositionError(f"bad position: {symbol!r} is to move, but has more discs")
        if self._began == "o":
            self._note(
                f"where {self.style.colours[1]!r} began, it is read as x, so the colours are "
                "exchanged"
            )
        return Position(self._variant, text, "o" if lead else "x", self._began == "o", game)

    def _text(self, grid: str, lead: int) -> str:
        return (grid.translate(EXCHANGED) if self._began == "o" else grid) + (
            " o" if lead else " x"
        )

    def _last_turn(self, grid: str, board: Board) -> str:
        """The side to move in a game that is won. It decides who has won if both have a line."""
        loser = board.winner.translate(EXCHANGED)
        outcome = core.Game(self._variant.native, f"{grid} {loser}{board.fields}").outcome
        return loser if outcome and outcome[0] == " xo".index(board.winner) else board.winner

    def _mover_by_parity(self, grid: str) -> str:
        """A drop or a pop changes the number of discs by one, so its parity tells the turn."""
        if not move_kinds(self._variant) <= {"drop", "pop", "draw"}:
            raise PositionError(f"bad position: in {self._variant}, say which side is to move")
        discs = grid.count("x") + grid.count("o")
        self._assume_beginner(grid)
        if discs == 0 or (discs == 1 and self._follows_previous(grid)):
            self._began = "o" if "o" in grid else "x"
        self._note_beginner()
        return self._began.translate(EXCHANGED) if discs % 2 else self._began


def drawn_position(
    board: Board, variant: Variant, note: Callable[[str], object], cell_order: str | None = None
) -> Position:
    """The position in one drawing, which has its own symbols. It is upright if that can be."""
    style = find_style([board], variant, note, cell_order=cell_order, own_order="rows-from-top")
    if style.order.bottom_first or not style.order.is_of(variant):
        note(f"a drawing is read as {style.order}")
    return PositionReader(style, [board], variant, note).read(board)
