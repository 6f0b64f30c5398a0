"""Gathers the rows of a move log into games, in constant memory, though they may be interleaved.

The latest games are held open. A longer log that proves to be interleaved is sorted on disk, as
any of its games may go on at any later row.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from fourfall.errors import FourfallError, NotationError
from fourfall.notation.importers.json_stream import too_deep
from fourfall.notation.importers.move_log import MOST_ROWS, MoveLog
from fourfall.notation.raw_record import RawRecord, Row, Rows

if TYPE_CHECKING:
    import sqlite3

_MOST_OPEN_ROWS = 20_000


def _weight(row: Row) -> int:
    """A long row counts as several, so that the open games stay small in memory."""
    return 1 + sum([len(value) for value in row.values if isinstance(value, str)]) // 1000


class _Disk:
    """A temporary database of the games that were closed, and of rows to sort. Opened on demand."""

    def __init__(self, closer: contextlib.ExitStack) -> None:
        self._closer = closer
        self._database: sqlite3.Connection | None = None

    def _run(self, sql: str, *values: object) -> sqlite3.Cursor:
        import sqlite3

        try:
            if self._database is None:
                self._database = sqlite3.connect("", check_same_thread=False)
                self._closer.callback(self._database.close)
                self._database.executescript(
                    "CREATE TABLE closed (game PRIMARY KEY, line) WITHOUT ROWID;"
                    "CREATE TABLE rows (game, content)"
                )
            return self._database.execute(sql, values)
        except sqlite3.OperationalError as error:
            raise OSError(f"a long log needs a temporary file: {error}") from None

    def add_closed(self, game: tuple[str, ...], line: int) -> None:
        self._run("REPLACE INTO closed VALUES (?, ?)", repr(game), line)

    def line_of_closed(self, game: tuple[str, ...]) -> int | None:
        if self._database is None:
            return None
        found = self._run("SELECT line FROM closed WHERE game = ?", repr(game)).fetchone()
        return found[0] if found else None

    def sorted(self, rows: Iterable[Row | RawRecord], log: MoveLog) -> Rows:
        """The rows by game, in the order of the games' first rows."""
        import pickle

        game = ""  # a damaged row stays with the row before it
        for row in rows:
            if isinstance(row, Row):
                game = repr(log.game_of(row))
            try:
                content = pickle.dumps((row.line, row.values) if isinstance(row, Row) else row)
            except RecursionError:
                content = pickle.dumps(RawRecord(row.line, error=too_deep()))
            self._run("INSERT INTO rows VALUES (?, ?)", game, content)
        for (content,) in self._run(
            "SELECT content FROM rows ORDER BY MIN(rowid) OVER (PARTITION BY game), rowid"
        ):
            stored = pickle.loads(content)
            yield Row(stored[0], log.names, stored[1]) if isinstance(stored, tuple) else stored


def _aligned(rows: Rows, names: tuple[str, ...]) -> Rows:
    """The rows under these names. An object may leave some out, but has no others."""
    for row in rows:
        if not isinstance(row, Row) or row.names == names:
            yield row
        elif set(row.names) <= set(names):
            given = dict(zip(row.names, row.values, strict=True))
            yield Row(row.line, names, [given.get(name) for name in names])
        else:
            yield RawRecord(row.line, error=NotationError("the fields are not those of a move"))


def _games(log: MoveLog, rows: Rows, disk: _Disk, is_sorted: bool) -> Iterator[RawRecord]:
    games: dict[int, list[Row]] = {}  # in the order of their first rows
    latest: dict[tuple[str, ...], int] = {}
    spoilt: dict[int, FourfallError] = {}
    weights: dict[int, int] = {}
    weight = 0
    current = -1
    is_interleaved = False

    def close(key: int) -> Iterator[RawRecord]:
        game = games.pop(key)
        if latest.get(log.game_of(game[0])) == key:
            del latest[log.game_of(game[0])]
        if key in spoilt:
            return iter([RawRecord(game[0].line, error=spoilt.pop(key))])
        return map(log.raw_record, log.split(game))

    def open_rows() -> Rows:
        for key in list(games):
            yield from games.pop(key)
            if key in spoilt:
                yield RawRecord(spoilt[key].line or 0, error=spoilt[key])

    for key, row in enumerate(rows):
        if not isinstance(row, Row):
            # The row may have been a move, so the game around it cannot be trusted.
            error = row.error or NotationError("the fields are not those of a move")
            if current not in games:
                yield RawRecord(row.line, error=error.on_line(row.line))
            elif row.error or row.moves:
                spoilt.setdefault(current, error.on_line(row.line))
            continue
        game_id, previous = log.game_of(row), current
        current = latest.get(game_id, key)
        if current == key or log.starts_again(games[current], row):
            is_reused = current != key
            if not is_reused and (line := disk.line_of_closed(game_id)) is not None:
                is_reused = log.is_first_move(row)
                if not is_reused:
                    spoilt[key] = NotationError(
                        f"the game that starts on line {line} goes on here, over "
                        f"{_MOST_OPEN_ROWS:,} rows later, so it was read cut short; sort the rows "
                        "by game"
                    )
            if is_reused:
                log.note_reused_id()
            current = latest[game_id] = key
            games[key], weights[key] = [], 0
        elif current != previous:
            is_interleaved = True
        if len(games[current]) <= MOST_ROWS:
            games[current].append(row)
            weights[current] += (added := _weight(row))
            weight += added
        while weight > _MOST_OPEN_ROWS and (oldest := next(iter(games))) != current:
            # Where hardly a game has a second row yet, the rows may be sorted by move number.
            if not is_sorted and (is_interleaved or 2 * len(games) > key):
                by_game = disk.sorted(itertools.chain(open_rows(), rows), log)
                yield from _games(log, by_game, disk, is_sorted=True)
                return
            weight -= weights.pop(oldest)
            disk.add_closed(log.game_of(games[oldest][0]), games[oldest][0].line)
            yield from close(oldest)
    for key in list(games):
        yield from close(key)


def read(log: MoveLog, rows: Rows) -> Iterator[RawRecord]:
    """The games in the rows of a log."""
    with contextlib.ExitStack() as closer:
        yield from _games(log, _aligned(rows, log.names), _Disk(closer), is_sorted=False)
