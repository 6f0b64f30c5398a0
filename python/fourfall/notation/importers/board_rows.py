"""Rows and objects with a board: in a column for each cell, or all in one field."""

from __future__ import annotations

import contextlib
import itertools
import operator
import re
from collections.abc import Sequence
from typing import Any

from fourfall.errors import FourfallError, NotationError
from fourfall.grids.cells import Board, line_slices, symbol_of, symbols_of
from fourfall.grids.positions import Position, PositionReader
from fourfall.grids.style import find_style, shape_of
from fourfall.notation.importers.board_fields import board_in, mover_field
from fourfall.notation.importers.data_sets import StatedValues
from fourfall.notation.importers.fields import OtherFields, text_of
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.replaying import variant_of
from fourfall.notation.tags import plain_name, standard_tags
from fourfall.variant import Variant

_POSITION_TEXT = re.compile(r"[.xo]+(?:/[.xo]+)+ [xo](?: \w+=\S+)*")
_MOST_BOARDS_STUDIED = 300


class BoardRows:
    """Reads rows like those of `sample`, whose board is at the `place` that `find_board` gives."""

    def __init__(
        self, sample: Sequence[Row], place: list[list[int]] | int, settings: Settings
    ) -> None:
        names = sample[0].names
        self._place = place
        self._fixed_shape = None if isinstance(place, int) else (len(place), len(place[0]))
        self._settings = settings
        self._mover = mover_field(sample)
        used = {place} if isinstance(place, int) else set(itertools.chain(*place))
        self._cells_of = operator.itemgetter(
            *([place] if isinstance(place, int) else itertools.chain(*place))
        )
        self._values = StatedValues(sample, used)
        used |= self._values.fields
        if isinstance(place, int) and plain_name(names[place]) == "fen":
            used.remove(place)  # it is read as the tag of that name is
        self._fields = OtherFields(sample, used, settings)
        self._boards = []
        for row in sample[:: len(sample) // _MOST_BOARDS_STUDIED + 1]:
            with contextlib.suppress(FourfallError):
                self._boards.append(self._board(row))
        self._readers: dict[tuple[object, ...], PositionReader] = {}
        self._check_sample(sample)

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
            board = self._board_in_columns(self._cells_of(row.values), len(self._place[0]))
        if self._mover is not None:
            board.mover = text_of(row.values[self._mover]) or board.mover
        return board

    @staticmethod
    def _board_in_columns(values: Sequence[Any], length: int) -> Board:
        texts = values
        try:
            "".join(values)  # the quickest test that they are all text
        except TypeError:
            texts = list(map(text_of, values))
        symbols = symbols_of(texts)
        if symbols is None:
            unknown = next(text for text in texts if symbol_of(text) is None)
            raise NotationError(f"{unknown[:40]!r} is not a cell")
        return Board([symbols[line] for line in line_slices(len(symbols), length)])

    def _new_reader(self, boards: list[Board], variant: Variant) -> PositionReader:
        if style := self._values.known_style(boards):
            return PositionReader(style, boards, variant, lambda _: None)
        note = self._settings.note
        style = find_style(boards, variant, note)
        note(f"boards are read as {style.order}, with {style.empty!r} for an empty cell")
        return PositionReader(style, boards, variant, note)

    def _position(self, board: Board, variant: Variant) -> Position:
        kind = (self._fixed_shape or shape_of(board), board.drawn, variant)
        reader = self._readers.get(kind)
        if reader is None:
            alike = [each for each in self._boards if (shape_of(each), each.drawn) == kind[:2]]
            if len(alike) < 2:  # the board can only speak for itself
                alike = [board]
            reader = self._new_reader(alike, variant)
            if len(alike) > 1:
                self._readers[kind] = reader
        return reader.read(board)

    def __call__(self, row: Row) -> RawRecord:
        raw = self._fields.raw_record(row)
        tags = raw.own_tags()
        text = row.values[self._place] if isinstance(self._place, int) else None
        if isinstance(text, str) and (
            self._settings.variant.is_quatro or _POSITION_TEXT.fullmatch(text[:300])
        ):
            tags["Position"] = text
        elif "Position" not in tags:
            variant = variant_of(raw, tags and standard_tags(tags), self._settings)
            position = self._position(self._board(row), variant)
            attach_position(raw, position, variant)
            if position.game is not None:
                raw.start = position.variant, position.game
            self._values.add(row, tags, position)
        return raw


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
