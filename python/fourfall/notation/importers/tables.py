"""Gives a table's rows, or JSON's objects, to the reader of games, of boards or of move logs."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence

from fourfall.errors import FourfallError, NotationError
from fourfall.notation.importers import (
    board_fields,
    board_rows,
    game_rows,
    json_stream,
    log_games,
    move_log,
    moves_field,
)
from fourfall.notation.importers.fields import fields_named, texts_in
from fourfall.notation.importers.game_tags import is_a_start
from fourfall.notation.raw_record import RawRecord, Row, Settings, take_sample

_RowReader = Callable[[Row], RawRecord]
_MOST_READERS = 64


def names_moves(names: Sequence[str], settings: Settings) -> bool:
    return bool(moves_field.named_fields(names, settings))


def names_a_board(names: Sequence[str]) -> bool:
    return bool(fields_named(names, board_fields.BOARD_NAMES) or board_fields.cell_columns(names))


def is_known_header(names: Sequence[str], settings: Settings) -> bool:
    """Whether the names alone show that rows under them hold moves or boards."""
    if settings.column is not None or names_moves(names, settings):
        return names_moves(names, settings)
    return names_a_board(names) or (len(names) > 1 and move_log.names_a_move(names))


def fewest_cells(names: Sequence[str], settings: Settings) -> int:
    """How many cells a row must have. Programs leave out empty ones at its end."""
    cells = itertools.chain(*board_fields.cell_columns(names))
    return 1 + max(moves_field.named_fields(names, settings) or cells, default=len(names) // 2)


def _is_only_a_start(
    sample: Sequence[Row], board: list[list[int]] | int, has_moves: bool, settings: Settings
) -> bool:
    """Whether the board is where a game starts, whose moves are in its row or in a log's rows."""
    names = sample[0].names
    if not (isinstance(board, int) and is_a_start(names[board])):
        return False
    if has_moves or not move_log.names_a_move(names):
        return has_moves
    log = move_log.MoveLog(sample, settings)
    is_shared = len(set(texts_in(sample, board))) <= len(set(map(log.game_of, sample)))
    return is_shared and log.holds_games(sample)


def _reader(
    sample: Sequence[Row], others: Sequence[Row], settings: Settings
) -> _RowReader | move_log.MoveLog:
    """The reader of rows that all have the same names. Moves tell more than a board beside them.

    `others` holds the first rows of the file that have other names.
    """
    moves = moves_field.find(sample, settings)
    # Beside a board, even a number that would be legal as moves is a count.
    if moves is not None and (settings.column or not moves_field.small_numbers(sample, moves)):
        return game_rows.GameRows(sample, moves, settings)
    place = board_fields.find_board(sample, settings) if settings.column is None else None
    if place is not None and not _is_only_a_start(sample, place, moves is not None, settings):
        return board_rows.BoardRows(sample, others, place, settings)
    if moves is not None:
        return game_rows.GameRows(sample, moves, settings)
    if settings.column is None and move_log.names_a_move(sample[0].names):
        log = move_log.MoveLog(sample, settings)
        if log.holds_games(sample):
            return log
    if (moves := moves_field.only_field(sample, settings)) is not None:
        return game_rows.GameRows(sample, moves, settings)
    raise moves_field.why_no_games(sample, settings)


def read_rows(rows: Iterator[Row | RawRecord], settings: Settings) -> Iterator[RawRecord]:
    """The raw records of the rows. Raises if they all have the same names, and hold no games."""
    sample = take_sample(rows, settings)
    rows = itertools.chain(sample, rows)
    filled = [row for row in sample if isinstance(row, Row)]
    readers: dict[tuple[str, ...], _RowReader] = {}

    def reader_for(row: Row) -> _RowReader | move_log.MoveLog:
        alike = [each for each in filled if each.names == row.names]
        others = [each for each in filled if each.names != row.names]
        return _reader(alike or [row], others, settings)

    if filled:
        try:
            reader = reader_for(filled[0])
        except FourfallError:
            is_uniform = all(row.names == filled[0].names for row in filled)
            if not filled[0].is_object or (is_uniform and len(filled) == len(sample) > 1):
                raise
        else:
            if isinstance(reader, move_log.MoveLog):
                yield from log_games.read(reader, rows)
                return
            readers[filled[0].names] = reader
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Row):
            if any(isinstance(each, board_rows.BoardRows) for each in readers.values()):
                row.label = str(number)
            yield row
            continue
        read = readers.get(row.names)
        try:
            if read is None:
                reader = reader_for(row)
                if isinstance(reader, move_log.MoveLog):
                    raise NotationError("a single move stands among whole records")
                if len(readers) == _MOST_READERS:
                    readers.clear()
                read = readers[row.names] = reader
            raw = read(row)
        except FourfallError as error:
            raw = RawRecord.refused(row.line, error)
        except RecursionError:
            raw = RawRecord(row.line, error=json_stream.too_deep())
        if isinstance(read, board_rows.BoardRows):
            raw.label = str(number)
        yield raw
