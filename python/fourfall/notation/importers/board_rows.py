"""Rows and objects with a board: in a column for each cell, or all in one field."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from fourfall.errors import FourfallError, NotationError, PositionError
from fourfall.grids.cells import MOST_CELLS, Board, lines_in, symbol_of, symbols_of
from fourfall.grids.drawings import read_drawing, tidied
from fourfall.grids.positions import Position, PositionReader
from fourfall.grids.style import Order, Style, find_style, shape_of
from fourfall.notation.importers.fields import OtherFields, fields_named, text_of, texts_in
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.replaying import variant_of
from fourfall.notation.tags import plain_name, standard_tags
from fourfall.notation.values import FULL_COLUMN
from fourfall.variant import Variant

# All by `plain_name`, the surest first.
BOARD_NAMES = (
    "board",
    "boardstate",
    "gamestate",
    "grid",
    "cells",
    "state",
    "position",
    "observation",
    "obs",
    "fen",
)
_MOVER_NAMES = (
    "tomove", "toplay", "sidetomove", "playertomove", "currentplayer", "nextplayer", "playerturn",
    "stm", "mark", "turn", "player", "side", "next", "mover", "color", "colour",
)  # fmt: skip
_POSITION_TEXT = re.compile(r"[.xo]+(?:/[.xo]+)+(?: [xo])?(?: \w+=\S+)*")
_FEWEST_CELLS = 12
_MOST_EXTRA_COLUMNS = 4
_KAGGLE_FULL_COLUMN = "-99"

UCI_NAMES = tuple(f"{column}{row}" for column in "abcdefg" for row in range(1, 7))
_UCI_RESULT_NAMES = ("target", "class", "result", "outcome", "label")
_UCI_RESULTS = {"2": "win", "1": "loss", "0": "draw", "win": "win", "loss": "loss", "draw": "draw"}
_FOR_THE_OTHER = {"win": "loss", "loss": "win", "draw": "draw"}
_UCI_ORDER = Order(7, 6, by_columns=True, bottom_first=True)


def cell_columns(names: Sequence[str]) -> list[list[int]]:
    """The indices of the fields that are cells: in one list, or in one for each row or column.

    Cells are many names that differ only in their numbers, such as cell_7, r2c3 or d4.
    """
    kinds: defaultdict[str, list[tuple[tuple[int, ...], int]]] = defaultdict(list)
    for index, name in enumerate(names[:1000]):
        name = name.strip().lower()[:30]
        numbers = tuple(map(int, re.findall(r"[0-9]+", name)))
        if re.fullmatch(r"[a-p][0-9]+", name):
            numbers, name = (ord(name[0]), *numbers), "a0"
        if numbers:
            kinds[re.sub(r"[0-9]+", "0", name)].append((numbers, index))
    if not kinds:
        return []
    cells = max(kinds.values(), key=len)
    lines = [
        [index for _, index in line]
        for _, line in itertools.groupby(sorted(cells), lambda cell: cell[0][:-1])
    ]
    return lines if _is_grid([numbers for numbers, _ in cells]) else []


def _is_grid(places: list[tuple[int, ...]]) -> bool:
    """Whether cells with these numbers make a grid, as the moves of a game, d1 d2 e1, do not."""
    if not _FEWEST_CELLS <= len(set(places)) == len(places) <= MOST_CELLS:
        return False
    if len(places[0]) == 1:
        return len(places) > 16 and max(places)[0] - min(places)[0] == len(places) - 1
    sides = [[place[side] for place in places] for side in (-2, -1)]
    sizes = [len(set(side)) for side in sides]
    in_order = any(len(list(itertools.groupby(side))) == len(set(side)) for side in sides)
    return in_order and min(sizes) > 3 and sizes[0] * sizes[1] == len(places)


def board_in(value: Any, variant: Variant) -> Board | None:
    """The board in one value, which is a list, a list of lists, or text that spells one out."""
    lines = None
    if isinstance(value, str) and "\n" in value.strip() and not value.lstrip().startswith("["):
        with contextlib.suppress(PositionError):
            return read_drawing(list(map(tidied, value.split("\n")[:50])), variant)[0]
    elif isinstance(value, str):
        lines = lines_in(" ".join(value.split("\n")).strip())
    elif isinstance(value, list) and 0 < len(value) <= MOST_CELLS:
        if all(isinstance(line, list) and len(line) <= MOST_CELLS for line in value):
            found = [symbols_of(map(text_of, line)) for line in value]
            lines = None if None in found else [line or [] for line in found]
        elif flat := symbols_of([cell if type(cell) is str else text_of(cell) for cell in value]):
            lines = [flat]
        elif all(isinstance(row, str) for row in value):
            lines = lines_in("/".join(value))
    return Board(lines) if lines else None


def is_whole_board(board: Board | None, variant: Variant) -> bool:
    """Whether this is surely a board, though no name says so: it has as many cells as a grid."""
    if board is None:
        return False
    count, length = shape_of(board)
    return count * length == variant.columns * variant.rows or (
        min(count, length) >= 4 and not board.is_flat
    )


def _board_field(sample: Sequence[Row], variant: Variant) -> int | None:
    def holds(index: int, test: Callable[[Any], object]) -> bool:
        values = [row.values[index] for row in sample[:20] if row.values[index]]
        return 2 * sum(bool(test(value)) for value in values) >= len(values) > 0

    def is_board(value: Any) -> bool:
        """Short text under such a name is more likely a number or a word."""
        board = board_in(value, variant)
        if not isinstance(value, str):
            return board is not None
        fewest = min(_FEWEST_CELLS, variant.columns * variant.rows)
        has_rows = re.match(r"\S+/\S+/\S", value[:40])  # as position text and FEN have
        return bool(has_rows or (board and sum(map(len, board.lines)) >= fewest))

    names = sample[0].names
    named = (index for index in fields_named(names, BOARD_NAMES) if holds(index, is_board))
    unnamed = (
        index
        for index in range(min(len(names), 100))
        if holds(index, lambda value: is_whole_board(board_in(value, variant), variant))
    )
    return next(itertools.chain(named, unnamed), None)


def _cells_among(columns: list[int], sample: Sequence[Row], variant: Variant) -> list[int]:
    """The cells among columns that are merely numbered, and so may include a label or an index."""
    cells = variant.columns * variant.rows
    if not 0 < len(columns) - cells <= _MOST_EXTRA_COLUMNS:
        return columns

    def faults(chosen: list[int]) -> int:
        lines = [symbols_of([text_of(row.values[at]) for at in chosen]) for row in sample[:100]]
        boards = [Board([line]) for line in lines if line]
        try:
            style = find_style(boards, variant) if boards else None
        except FourfallError:
            style = None
        return len(lines) - sum(bool(style and style.standing_cells(board)) for board in boards)

    choices = [columns[start : start + cells] for start in range(len(columns) - cells + 1)]
    return min([*choices, columns], key=faults)


def find_board(sample: Sequence[Row], settings: Settings) -> list[list[int]] | int | None:
    """The columns of the cells, or the one field that holds a board, if the rows have either."""
    columns = cell_columns(sample[0].names)
    if len(columns) == 1:
        columns = [_cells_among(columns[0], sample, settings.variant)]
    cells = [text_of(row.values[at]) for row in sample[:20] for line in columns for at in line]
    if 10 * sum(symbol_of(cell) is not None for cell in cells) > 9 * len(cells) and any(cells):
        return columns
    return _board_field(sample, settings.variant)


def _mover_field(sample: Sequence[Row]) -> int | None:
    """The field for the side to move. One of the same name may count turns or hold names."""
    for index in fields_named(sample[0].names, _MOVER_NAMES):
        texts = texts_in(sample, index)
        symbols = [symbol for text in texts if (symbol := symbol_of(text))]
        if 10 * len(symbols) > 9 * len(texts) and len(set(symbols)) <= 2:
            return index
    return None


class BoardRows:
    """Reads rows like those of `sample`, whose board is at the `place` that `find_board` gives."""

    def __init__(
        self, sample: Sequence[Row], place: list[list[int]] | int, settings: Settings
    ) -> None:
        names = sample[0].names
        self._place = place
        self._settings = settings
        self._mover = _mover_field(sample)
        used = {place} if isinstance(place, int) else set(itertools.chain(*place))
        self._uci_result = self._find_uci_result(sample, used)
        # Kaggle's boards are flat lists in JSON, whose values we know by our own names.
        is_kaggle = isinstance(place, int) and sample[0].is_object
        self._score = next(iter(fields_named(names, ("score",))), None) if is_kaggle else None
        self._move_scores = next(iter(fields_named(names, ("movescore",))), None)
        used |= {at for at in (self._uci_result, self._score, self._move_scores) if at is not None}
        if isinstance(place, int) and plain_name(names[place]) == "fen":
            used.remove(place)  # it is read as the tag of that name is
        self._fields = OtherFields(sample, used, settings)
        self._boards = []
        for row in sample:
            with contextlib.suppress(FourfallError):
                self._boards.append(self._board(row))
        self._readers: dict[tuple[object, ...], PositionReader] = {}
        self._check_sample(sample)

    def _find_uci_result(self, sample: Sequence[Row], cells: set[int]) -> int | None:
        """The UCI data set names its cells a1 to g6, and gives each position's value for x."""
        names = sample[0].names
        if {names[index].strip().lower() for index in cells} == set(UCI_NAMES):
            for index in fields_named(names, _UCI_RESULT_NAMES):
                texts = [text.lower().removesuffix(".0") for text in texts_in(sample, index)]
                if 10 * sum(text in _UCI_RESULTS for text in texts) >= 9 * len(texts):
                    return index
        return None

    def _check_sample(self, sample: Sequence[Row]) -> None:
        """Refuse the whole file if its order of cells or its side to move cannot be trusted."""
        if len(self._boards) < 4:
            return
        errors = []
        for row in sample[:100]:
            try:
                self(row)
            except FourfallError as error:
                errors.append(error)
        self._readers.clear()
        if errors and (
            errors[0].kind == "ambiguous" or 4 * len(errors) > min(len(sample), 100) + 4
        ):
            raise errors[0]

    def _board(self, row: Row) -> Board:
        if isinstance(self._place, int):
            value = row.values[self._place]
            board = board_in(value, self._settings.variant)
            if board is None:
                raise NotationError(f"{text_of(value)[:40]!r} is not a board")
        else:
            board = Board([_cells(row.values, line) for line in self._place])
        if self._mover is not None:
            board.mover = text_of(row.values[self._mover]) or board.mover
        return board

    def _style(self, board: Board, alike: list[Board], variant: Variant) -> Style:
        if self._uci_result is not None:
            if {"x", "o", "b"} & set(itertools.chain(*board.lines)):
                return Style("b", ("x", "o"), _UCI_ORDER)
            if not any("-1" in line for each in alike for line in each.lines):
                return Style("0", ("2", "1"), _UCI_ORDER)
        style = find_style(alike, variant, self._settings.note)
        self._settings.note(
            f"boards are read as {style.order}, with {style.empty!r} for an empty cell"
        )
        return style

    def _position(self, board: Board, variant: Variant) -> Position:
        kind = (shape_of(board), board.drawn, variant)
        reader = self._readers.get(kind)
        if reader is None:
            alike = [each for each in self._boards if (shape_of(each), each.drawn) == kind[:2]]
            if len(alike) < 2:  # the board can only speak for itself
                alike = [board]
            note = self._settings.note if self._uci_result is None else lambda _: None
            reader = PositionReader(self._style(board, alike, variant), alike, variant, note)
            if len(alike) > 1:
                self._readers[kind] = reader
        return reader.read(board)

    def __call__(self, row: Row) -> RawRecord:
        raw = self._fields.raw_record(row)
        tags = raw.own_tags()
        text = row.values[self._place] if isinstance(self._place, int) else None
        if isinstance(text, str) and (
            (" " in text and _POSITION_TEXT.fullmatch(text[:300]))
            or self._settings.variant.is_quatro
        ):
            tags["Position"] = text
        elif "Position" not in tags:
            variant = variant_of(raw, standard_tags(tags), self._settings)
            position = self._position(self._board(row), variant)
            attach_position(raw, position, variant)
            self._add_values(row, tags, position)
        return raw

    def _add_values(self, row: Row, tags: dict[str, str], position: Position) -> None:
        """Add the values that the UCI data set and Kaggle's boards state, for the side to move."""
        if self._uci_result is not None and (text := text_of(row.values[self._uci_result])):
            for_x = _UCI_RESULTS.get(text.lower().removesuffix(".0"))
            if for_x is None:
                raise NotationError(
                    f"{text[:40]!r} is not a result: win, loss or draw, or 2, 1 or 0"
                )
            x_to_move = position.text.endswith("x") != position.exchanged
            tags["Expected"] = for_x if x_to_move else _FOR_THE_OTHER[for_x]
        if self._score is not None and (text := text_of(row.values[self._score])):
            tags["Expected"] = text
        if self._move_scores is not None and (text := text_of(row.values[self._move_scores])):
            scores = (each.removesuffix(".0") for each in re.findall(r"[^\s,\[\]]+", text[:1000]))
            tags["ExpectedMoves"] = " ".join(
                FULL_COLUMN if each == _KAGGLE_FULL_COLUMN else each for each in scores
            )


def _cells(values: Sequence[Any], indices: list[int]) -> list[str]:
    texts = [
        values[index] if type(values[index]) is str else text_of(values[index]) for index in indices
    ]
    symbols = symbols_of(texts)
    if symbols is None:
        unknown = next(text for text in texts if symbol_of(text) is None)
        raise NotationError(f"{unknown[:40]!r} is not a cell")
    return symbols


def attach_position(raw: RawRecord, position: Position, variant: Variant) -> None:
    """Start the raw record, which is of `variant`, from a board that may be of another size."""
    tags = raw.own_tags()
    tags["Position"] = position.text
    if position.exchanged:
        tags["Colours"] = "exchanged"  # the other tags still speak of the original ones
        for name in [name for name in tags if name.lower() == "result"]:
            tags["SourceResult"] = tags.pop(name)
    if position.variant is not variant:
        claims = raw.claim()
        claims.options = (claims.options or {}) | {
            "size": f"{position.variant.columns}x{position.variant.rows}"
        }
