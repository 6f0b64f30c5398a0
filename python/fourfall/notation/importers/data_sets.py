"""The values and the order of cells in two well-known data sets: the UCI's and Kaggle's."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from fourfall.errors import NotationError
from fourfall.grids.cells import Board
from fourfall.grids.positions import Position
from fourfall.grids.style import Order, Style
from fourfall.notation.importers.fields import fields_named, text_of, texts_in
from fourfall.notation.raw_record import Row
from fourfall.notation.values import FULL_COLUMN

_KAGGLE_FULL_COLUMN = "-99"
UCI_NAMES = tuple(f"{column}{row}" for column in "abcdefg" for row in range(1, 7))
_UCI_RESULT_NAMES = ("target", "class", "result", "outcome", "label")
_UCI_RESULTS = {"2": "win", "1": "loss", "0": "draw", "win": "win", "loss": "loss", "draw": "draw"}
_FOR_THE_OTHER = {"win": "loss", "loss": "win", "draw": "draw"}
UCI_ORDER = Order(7, 6, by_columns=True, bottom_first=True)


def unnamed_fields(count: int) -> tuple[str, ...]:
    """The names of the fields of a table that has no header."""
    return tuple(f"Field{place + 1}" for place in range(count))


def _has_uci_names(row: Row, cells: Collection[int]) -> bool:
    return {row.names[index].strip().lower() for index in cells} == set(UCI_NAMES)


def own_order(row: Row, cells: Collection[int], boards: Sequence[Board]) -> str | None:
    """The order of cells that the format of such a row has, if it has one.

    Kaggle's board is a flat list of 0, 1 and 2: alone on its line, or under `board` in JSON.
    """
    if _has_uci_names(row, cells):
        return UCI_ORDER.name
    in_json = row.is_object and [row.names[index] for index in cells] == ["board"]
    is_kaggles = (
        (in_json or row.names == unnamed_fields(len(cells)))
        and boards[0].is_flat
        and 2 * sum(set(board.lines[0]) <= {"0", "1", "2"} for board in boards) > len(boards)
    )
    return "rows-from-top" if is_kaggles or boards[0].drawn else None


def _uci_result_field(sample: Sequence[Row], cells: set[int]) -> int | None:
    """The UCI data set names its cells a1 to g6, and gives each position's value for x."""
    names = sample[0].names
    if _has_uci_names(sample[0], cells):
        for index in fields_named(names, _UCI_RESULT_NAMES):
            texts = [text.lower().removesuffix(".0") for text in texts_in(sample, index)]
            if 10 * sum(text in _UCI_RESULTS for text in texts) >= 9 * len(texts):
                return index
    return None


class StatedValues:
    """The fields of `sample` that hold such values. `cells` has the indices of the board's."""

    def __init__(self, sample: Sequence[Row], cells: set[int]) -> None:
        names = sample[0].names
        self._uci_result = _uci_result_field(sample, cells)
        # Kaggle's boards are in JSON. In a table, a score may be anybody's heuristic.
        scores = fields_named(names, ("score",)) if sample[0].is_object else []
        self._score = next(iter(scores), None)
        self._move_scores = next(iter(fields_named(names, ("movescore",))), None)
        self.fields = {
            at for at in (self._uci_result, self._score, self._move_scores) if at is not None
        }

    def known_style(self, boards: Sequence[Board]) -> Style | None:
        """The UCI's style. Its discs cannot show that 2 is x, since both colours have four."""
        if self._uci_result is None:
            return None
        symbols = {symbol for board in boards for line in board.lines for symbol in line}
        if symbols & {"b", "x", "o"}:
            return Style("b", ("x", "o"), UCI_ORDER)
        return None if "-1" in symbols else Style("0", ("2", "1"), UCI_ORDER)

    def add(self, row: Row, tags: dict[str, str], position: Position) -> None:
        """Put the row's values into the tags, for the side to move."""
        if self._uci_result is not None and (text := text_of(row.values[self._uci_result])):
            for_x = _UCI_RESULTS.get(text.lower().removesuffix(".0"))
            if for_x is None:
                raise NotationError(f"{text[:40]!r} is not a result: win, loss, draw, 2, 1 or 0")
            x_to_move = (position.turn == "x") != position.exchanged
            tags["Expected"] = for_x if x_to_move else _FOR_THE_OTHER[for_x]
        if self._score is not None and (text := text_of(row.values[self._score])):
            tags["Expected"] = text
        if self._move_scores is not None and (text := text_of(row.values[self._move_scores])):
            scores = (each.removesuffix(".0") for each in re.findall(r"[^\s,\[\]]+", text[:1000]))
            tags["ExpectedMoves"] = " ".join(
                FULL_COLUMN if each == _KAGGLE_FULL_COLUMN else each for each in scores
            )
