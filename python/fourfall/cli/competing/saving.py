"""Saves each game of a match as it ends, so that even a killed match keeps them."""

from __future__ import annotations

import contextlib
import gzip
import io
import os

from fourfall import notation
from fourfall.notation import Record
from fourfall.output import suffix_of


def _as_bytes(record: Record, path: str) -> bytes:
    text = io.StringIO()
    notation.write(record, text, format=suffix_of(path))
    data = text.getvalue().encode(errors="backslashreplace")
    # Gzip files that are joined end to end are one gzip file.
    return gzip.compress(data, mtime=0) if path.lower().endswith(".gz") else data


class FinishedGames:
    """The games of a run. Given a path, each is added to that file as it ends.

    The file is opened at once, so that a bad path wastes no game. An earlier file is replaced only
    when there is a game to take its place.
    """

    def __init__(self, path: str | None) -> None:
        self._records: list[Record] = []
        self._path = path or ""
        self._is_new = not os.path.exists(self._path)
        self._file = None if path is None else io.FileIO(path, "a")
        self._size = 0

    def add(self, record: Record) -> None:
        self._records.append(record)
        if self._file is None:
            return
        data = _as_bytes(record, self._path)
        try:
            if not self._size and os.path.isfile(self._path):
                self._file.truncate(0)
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
        except OSError as error:
            with contextlib.suppress(OSError), self._file as file:
                file.truncate(self._size)  # half a game would spoil the file
            raise OSError(error.errno, error.strerror, self._path) from None
        self._size += len(data)

    def in_order(self) -> list[Record]:
        """By their numbers. Games that run side by side end in any order."""
        return sorted(self._records, key=lambda record: int(record.tags["Round"]))

    def close(self) -> None:
        """Puts the file in order."""
        if self._file is None or self._file.closed:
            return
        self._file.close()
        if self._records and os.path.isfile(self._path):
            notation.write(self.in_order(), self._path)
        elif self._is_new:
            os.remove(self._path)
