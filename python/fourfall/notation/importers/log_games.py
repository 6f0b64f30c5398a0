"""Gathers the rows of a move log into games, in constant memory, though they may be interleaved.

The latest games are held open. A longer log that proves to be interleaved is sorted on disk, as
any of its games may go on at any later row.
"""

from __future__ import annotations

import contextlib
import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fourfall.errors import FourfallError, NotationError
from fourfall.notation.importers.json_stream import too_deep
from fourfall.notation.importers.move_log import MOST_ROWS, MoveLog
from fourfall.notation.raw_record import RawRecord, Row, Rows

if TYPE_CHECKING:
    import sqlite3

_MOST_OPEN_ROWS = 20_000


def _not_a_move() -> NotationError:
    return NotationError("the fields are not those of a move")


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
            yield RawRecord(row.line, error=_not_a_move())


@dataclass(eq=False, repr=False)
class _Game:
    """The rows of a game so far, their weight, and any reason not to trust them."""

    id: tuple[str, ...]
    rows: list[Row] = field(default_factory=list)
    weight: int = 0
    error: FourfallError | None = None


class _OpenGames:
    """The games that a later row may go on with, in the order of their first rows."""

    def __init__(self, log: MoveLog, disk: _Disk) -> None:
        self.games: deque[_Game] = deque()
        self.current: _Game | None = None  # that of the last row
        self.is_interleaved = False
        self._log = log
        self._disk = disk
        self._latest: dict[tuple[str, ...], _Game] = {}
        self._weight = 0

    @property
    def is_overfull(self) -> bool:
        return self._weight > _MOST_OPEN_ROWS and self.games[0] is not self.current

    def add(self, row: Row) -> None:
        game_id = self._log.game_of(row)
        game = self._latest.get(game_id)
        if game is None or self._log.starts_again(game.rows, row):
            game = self._open(game_id, row)
        elif game is not self.current:
            self.is_interleaved = True
        self.current = game
        if len(game.rows) <= MOST_ROWS:
            game.rows.append(row)
            game.weight += (added := _weight(row))
            self._weight += added

    def _open(self, game_id: tuple[str, ...], row: Row) -> _Game:
        game = _Game(game_id)
        if game_id in self._latest:
            self._log.note_reused_id()
        elif (line := self._disk.line_of_closed(game_id)) is not None:
            if self._log.is_first_move(row):
                self._log.note_reused_id()
            else:
                game.error = NotationError(
                    f"the game that starts on line {line} goes on here, over {_MOST_OPEN_ROWS:,} "
                    "rows later, so it was read cut short; sort the rows by game"
                )
        self._latest[game_id] = game
        self.games.append(game)
        return game

    def close_oldest(self) -> Iterator[RawRecord]:
        game = self.games.popleft()
        self._weight -= game.weight
        if self._latest.get(game.id) is game:
            del self._latest[game.id]
        if game.error:
            return iter([RawRecord(game.rows[0].line, error=game.error)])
        return map(self._log.raw_record, self._log.split(game.rows))

    def take_rows(self) -> Rows:
        """Give up the rows of every game, with a damaged row after those of a spoilt one."""
        self._latest.clear()
        while self.games:
            game = self.games.popleft()
            yield from game.rows
            if game.error:
                yield RawRecord(game.error.line or 0, error=game.error)


def _games(log: MoveLog, rows: Rows, disk: _Disk, is_sorted: bool) -> Iterator[RawRecord]:
    held = _OpenGames(log, disk)
    for rows_before, row in enumerate(rows):
        if not isinstance(row, Row):
            # The row may have been a move, so the game around it cannot be trusted.
            error = (row.error or _not_a_move()).on_line(row.line)
            if held.current is None:
                yield RawRecord(row.line, error=error)
            elif row.error or row.moves:
                held.current.error = held.current.error or error
            continue
        held.add(row)
        while held.is_overfull:
            # Where hardly a game has a second row yet, the rows may be sorted by move number.
            if not is_sorted and (held.is_interleaved or 2 * len(held.games) > rows_before):
                by_game = disk.sorted(itertools.chain(held.take_rows(), rows), log)
                yield from _games(log, by_game, disk, is_sorted=True)
                return
            disk.add_closed(held.games[0].id, held.games[0].rows[0].line)
            yield from held.close_oldest()
    while held.games:
        yield from held.close_oldest()


def read(log: MoveLog, rows: Rows) -> Iterator[RawRecord]:
    """The games in the rows of a log."""
    with contextlib.ExitStack() as closer:
        yield from _games(log, _aligned(rows, log.names), _Disk(closer), is_sorted=False)
