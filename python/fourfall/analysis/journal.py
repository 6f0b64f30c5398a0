"""The finished work of a run, saved as it goes so that another run can go on from there.

It is an SQLite database with two tables of JSON: `run` describes the run, and `games` holds what
the search found in each game, in order.
"""

from __future__ import annotations

import contextlib
import errno
import itertools
import json
import os
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from fourfall import core
from fourfall.analysis.decision import Decision, Saved
from fourfall.errors import FourfallError

_TABLES = """
    CREATE TABLE IF NOT EXISTS run (description TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS games (answers TEXT NOT NULL, lines TEXT NOT NULL);
"""

_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def _text_journal(path: str) -> Iterator[bytes]:
    """The JSON of each whole line of a journal in the older format, or nothing for any other file.

    A line starts with its checksum. The first describes the run; the rest have games' answers.
    """
    with contextlib.suppress(FileNotFoundError), open(path, "rb") as file:
        for line in file:
            if line != b"%08x %b\n" % (zlib.crc32(line[9:-1]), line[9:-1]):
                return
            yield line[9:-1]


def _answer_items(answer: core.Answer) -> tuple[object, ...]:
    """What `core.Answer` is made from again: the tuple's items, then the margin if there is one."""
    return (*answer, answer.margin) if answer.margin else answer


def _stored(decisions: list[Decision]) -> tuple[str, str]:
    """A game's row of the table `games`."""
    lines = [
        (each.ply, each.refutation, each.best_line)
        for each in decisions
        if each.refutation or each.best_line
    ]
    answers = [list(map(_answer_items, each.answers)) for each in decisions if each.answers]
    return _to_json(answers), _to_json(lines)


def set_aside(path: str, new_path: str) -> None:
    """Rename a journal, with the file that SQLite needs to undo a write that was cut short."""
    os.replace(path, new_path)
    with contextlib.suppress(FileNotFoundError):
        os.replace(f"{path}-journal", f"{new_path}-journal")


class Journal:
    """An open journal. `run` names all that the search depends on.

    If there is a journal at `path` already, its work is kept, and it must be of the same run.
    """

    def __init__(self, path: str, run: Mapping[str, object]) -> None:
        self.path = path
        self._run = _to_json(run)
        self._games = 0
        with self._errors_named():
            self._convert_text_journal()
            self._database = self._opened(path)

    def _opened(self, path: str) -> sqlite3.Connection:
        """Open the database at `path`, or start one."""
        # A full path, so that SQLite gives no name a meaning of its own.
        database = sqlite3.connect(os.path.abspath(path))
        try:
            database.executescript(_TABLES)
            with database:
                if earlier := database.execute("SELECT description FROM run").fetchone():
                    self._check(json.loads(earlier[0]))
                else:
                    database.execute("INSERT INTO run VALUES (?)", [self._run])
            (self._games,) = database.execute("SELECT count(*) FROM games").fetchone()
        except BaseException:
            database.close()
            raise
        return database

    def _convert_text_journal(self) -> None:
        lines = _text_journal(self.path)
        if (description := next(lines, None)) is None:
            return
        self._check(json.loads(description))
        converted = f"{self.path}.new"
        with contextlib.suppress(FileNotFoundError):
            os.remove(converted)
        with contextlib.closing(self._opened(converted)) as database, database:
            games = zip(map(bytes.decode, lines), itertools.repeat("null"))
            database.executemany("INSERT INTO games VALUES (?, ?)", games)
        os.replace(converted, self.path)

    def _check(self, earlier: dict[str, Any]) -> None:
        """Refuse the journal of another run."""
        for name, value in json.loads(self._run).items():
            if earlier.get(name) != value:
                raise FourfallError(
                    f"cannot resume, since the {name} has changed; run without --resume to start "
                    "afresh"
                ).at(self.path)

    def saved(self) -> Iterator[Saved]:
        """The games that earlier runs finished. Read to its end before adding any."""
        with self._errors_named():
            for row in self._database.execute("SELECT answers, lines FROM games ORDER BY rowid"):
                answers, lines = map(json.loads, row)
                yield Saved(
                    [[core.Answer(each) for each in moves] for moves in answers],
                    None if lines is None else {ply: (one, other) for ply, one, other in lines},
                )

    def add(self, games: list[list[Decision]]) -> None:
        """Save the next games, all of them or none."""
        with self._errors_named(), self._database:
            self._database.executemany("INSERT INTO games VALUES (?, ?)", map(_stored, games))
            self._games += len(games)

    @property
    def holds_work(self) -> bool:
        """Whether any game is saved."""
        return self._games > 0

    def close(self, keep: bool) -> None:
        self._database.close()
        if not keep:
            with contextlib.suppress(OSError):
                os.remove(self.path)

    @contextlib.contextmanager
    def _errors_named(self) -> Iterator[None]:
        """Turn SQLite's errors, as for a full disk or a damaged file, into ones with the path."""
        try:
            yield
        except sqlite3.Error as error:
            raise OSError(errno.EIO, str(error), self.path) from None
