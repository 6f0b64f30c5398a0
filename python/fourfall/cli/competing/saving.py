"""Saves each game of a match as it ends, so that even a killed match keeps them."""

from __future__ import annotations

import contextlib
import gzip
import io
import os
import shutil

from fourfall import notation
from fourfall.cli.console import print_error
from fourfall.cli.files import name_for_older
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

    The file is opened at once, so that a bad path wastes no game. An earlier file is set aside at
    the first game, and removed only once a whole run has taken its place.
    """

    def __init__(self, path: str | None) -> None:
        self._records: list[Record] = []
        self._path = path or ""
        self._target = os.path.realpath(path) if path and os.path.islink(path) else self._path
        self._is_new = not os.path.exists(self._path)
        self._older: str | None = None  # where the earlier file is, once it is set aside
        self._file = None if path is None else io.FileIO(path, "a")
        self._size = 0

    def add(self, record: Record) -> None:
        self._records.append(record)
        if self._file is None:
            return
        data = _as_bytes(record, self._path)
        try:
            if not self._size and os.path.isfile(self._path) and os.path.getsize(self._path):
                self._file.close()  # Windows cannot rename an open file
                self._file = self._start_afresh()
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
        except OSError as error:
            if not self._file.closed:
                with contextlib.suppress(OSError), self._file as file:
                    file.truncate(self._size)  # half a game would spoil the file
            raise OSError(error.errno, error.strerror, self._path) from None
        self._size += len(data)

    def _start_afresh(self) -> io.FileIO:
        """Set the earlier file aside, and open an empty one with the same permissions."""
        os.rename(self._target, older := name_for_older(self._target))
        self._older = older
        file = io.FileIO(self._target, "a")
        with contextlib.suppress(OSError):  # some file systems have none
            shutil.copymode(older, self._target)
        return file

    def in_order(self) -> list[Record]:
        """By their numbers. Games that run side by side end in any order."""
        return sorted(self._records, key=lambda record: int(record.tags["Round"]))

    def __enter__(self) -> FinishedGames:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        superseded = False
        try:
            self._close()
            # Nothing but forfeits is the sign of a broken seat, and no result to replace another.
            played = any("Termination" not in record.tags for record in self._records)
            superseded = played and failure is None
        finally:
            self._settle_older(superseded)

    def _settle_older(self, superseded: bool) -> None:
        """Remove the earlier file, put it back if no game was saved, or say where it is kept."""
        if self._older is None:
            return
        if superseded:
            os.remove(self._older)
        elif not self._size:
            os.replace(self._older, self._target)
        else:
            print_error(f"the earlier {self._path} is kept as {self._older}")

    def _close(self) -> None:
        """Puts the file in order."""
        if self._file is None or self._file.closed:
            return
        self._file.close()
        if self._records and os.path.isfile(self._path):
            notation.write(self.in_order(), self._path)
        elif self._is_new:
            os.remove(self._target)
