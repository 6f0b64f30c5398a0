"""Rows and objects with a board: in a column for each cell, or all in one field."""

from __future__ import annotations

import contextlib
import copy
import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from typing import Any

from fourfall.errors import FourfallError, NotationError
from fourfall.grids.cells import Board, line_slices, symbol_of, symbols_of
from fourfall.grids.detection import find_style, standing_styles
from fourfall.grids.positions import Position, PositionReader
from fourfall.grids.style import shape_of
from fourfall.notation.importers.board_fields import board_in, mover_field
from fourfall.notation.importers.data_sets import StatedValues, own_order
from fourfall.notation.importers.fields import OtherFields, text_of
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.replaying import advise_variant, variant_of
from fourfall.notation.tags import plain_name, standard_tags
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant

_POSITION_TEXT = lazy_pattern(r"[.xo]+(?:/[.xo]+)+ [xo](?: \w+=\S+)*")
_USUALLY_ENOUGH = 100  # boards, to show the style


class BoardRows:
    """Reads rows like those of `sample`, whose board is at the `place` that `find_board` gives.

    `others` are the first rows of the same file that have other names. Their boards count as
    evidence too, so that a file has one order of cells.
    """

    def __init__(
        self,
        sample: Sequence[Row],
        others: Sequence[Row],
        place: list[list[int]] | int,
        settings: Settings,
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
        self._own_order = functools.partial(own_order, sample[0], frozenset(used))
        self._values = StatedValues(sample, used)
        used |= self._values.fields
        if isinstance(place, int) and plain_name(names[place]) == "fen":
            used.remove(place)  # it is read as the tag of that name is
        self._fields = OtherFields(sample, used, settings)
        self._evidence = [*sample, *self._with_a_board(others, names)]
        self._boards = self._boards_in(
            self._evidence[:: len(self._evidence) // _USUALLY_ENOUGH + 1]
        )
        self._readers: dict[tuple[object, ...], PositionReader | FourfallError] = {}
        self._check_sample(sample)

    def _with_a_board(self, rows: Sequence[Row], names: tuple[str, ...]) -> Iterator[Row]:
        """Those of the rows that have the fields of the board, with their values under `names`."""
        needed = set(self._cells_of(names)) if self._fixed_shape else {self._cells_of(names)}
        for row in rows:
            if needed.issubset(row.names):
                given = dict(zip(row.names, row.values, strict=True))
                yield Row(row.line, names, [given.get(name) for name in names])

    def _boards_in(self, rows: Sequence[Row]) -> list[Board]:
        boards = []
        for row in rows:
            with contextlib.suppress(FourfallError):
                boards.append(self._board(row))
        return boards

    @functools.cached_property
    def _all_boards(self) -> list[Board]:
        return self._boards_in(self._evidence)

    def _check_sample(self, sample: Sequence[Row]) -> None:
        """Refuse the whole file if its order of cells or its side to move cannot be trusted."""
        if len(sample) < 2 or len(self._boards) < 2:
            return
        errors = []
        for row in sample[:100]:
            try:
                self(row)
            except FourfallError as error:
                if error.kind == "ambiguous":
                    raise
                errors.append(error)
        for reader in self._readers.values():
            if isinstance(reader, PositionReader):
                reader.start_again()
        if len(self._boards) >= 4 and 4 * len(errors) > min(len(sample), 100) + 4:
            raise advise_variant(errors[0])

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
        note, cell_order = self._settings.note, self._settings.cell_order
        style = self._values.known_style(boards)
        if style and cell_order in (None, style.order.name):
            return PositionReader(style, boards, variant, lambda _: None)
        own = self._own_order(boards)
        style = find_style(boards, variant, note, cell_order=cell_order, own_order=own)
        note(f"boards are read as {style.order}, with {style.empty!r} for an empty cell")
        return PositionReader(style, boards, variant, note)

    def _boards_like(self, board: Board, variant: Variant) -> list[Board]:
        """The boards of its shape: a few if they show one style, and else all of the sample's."""

        def alike(boards: list[Board]) -> list[Board]:
            kind = shape_of(board), board.drawn
            return [each for each in boards if (shape_of(each), each.drawn) == kind]

        few = alike(self._boards)
        if len(few) > 1 and len(standing_styles(few, variant, self._settings.cell_order)) < 2:
            return few
        return alike(self._all_boards)

    def _quick_position(self, row: Row, variant: Variant) -> Position | None:
        """The position in columns of cells, once their style is known, without making a board."""
        reader = self._readers.get((self._fixed_shape, False, variant))
        if not isinstance(reader, PositionReader):
            return None
        grid = reader.style.quick_grid(self._cells_of(row.values))
        mover = "" if self._mover is None else text_of(row.values[self._mover])
        return None if grid is None else reader.read_grid(grid, Board([], mover))

    def _position(self, board: Board, variant: Variant) -> Position:
        kind = (self._fixed_shape or shape_of(board), board.drawn, variant)
        reader = self._readers.get(kind)
        if reader is None:
            alike = self._boards_like(board, variant)
            if len(alike) < 2:  # too few to show the symbols, so the board must speak too
                return self._new_reader([board, *alike], variant).read(board)
            try:
                reader = self._new_reader(alike, variant)
            except FourfallError as error:
                reader = error
            self._readers[kind] = reader
        if isinstance(reader, FourfallError):
            raise copy.copy(reader)  # each record's error gets its own line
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
            quick = self._fixed_shape and self._quick_position(row, variant)
            position = quick or self._position(self._board(row), variant)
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
