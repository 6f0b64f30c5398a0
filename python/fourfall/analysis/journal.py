"""The finished work of a run, saved as it goes so that another run can go on from there.

A line of JSON describes the run, and each later line holds the values of one game. Every line
begins with its checksum.
"""

from __future__ import annotations

import contextlib
import json
import os
import time
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from fourfall.analysis.evaluator import GameValues
from fourfall.errors import FourfallError

FORMAT = 1
_SECONDS_BETWEEN_SYNCS = 2.0


def _line(content: object) -> bytes:
    text = json.dumps(content, separators=(",", ":")).encode()
    return b"%08x %b\n" % (zlib.crc32(text), text)


def _content(line: bytes) -> Any:
    """None if the line is damaged, as a kill or a full disk may leave the last one."""
    text = line[9:-1]
    return json.loads(text) if line == b"%08x %b\n" % (zlib.crc32(text), text) else None


class Journal:
    """`run` names all that the values depend on. With `resume`, an earlier journal must match."""

    def __init__(self, path: str, run: Mapping[str, object], resume: bool) -> None:
        self.path = path
        self._heading = {"format": FORMAT, **run}
        self._end = 0  # of the whole lines
        self._synced = time.monotonic()
        self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
        try:
            self._saved = self._lines() if resume else iter(())
            self._check(next(self._saved, None))
        except BaseException:
            self._file.close()
            raise

    def _lines(self) -> Iterator[Any]:
        with open(self.path, "rb") as file:
            for line in file:
                if (content := _content(line)) is None:
                    return
                self._end += len(line)
                yield content

    def _check(self, earlier: dict[str, object] | None) -> None:
        if earlier is None:
            self._append(self._heading)
            return
        for name, value in json.loads(json.dumps(self._heading)).items():
            if earlier.get(name) != value:
                raise FourfallError(
                    f"cannot resume, since the {name} has changed; run without --resume to start "
                    "afresh"
                ).at(self.path)

    def saved(self) -> Iterator[GameValues]:
        """Must be read to its end before anything is added."""
        return self._saved

    def add(self, values: GameValues) -> None:
        self._append(values)

    def _append(self, content: object) -> None:
        line = _line(content)
        try:
            self._file.truncate(self._end)
            written = 0
            while written < len(line):
                written += self._file.write(line[written:])
            if time.monotonic() - self._synced > _SECONDS_BETWEEN_SYNCS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            raise type(error)(error.errno, error.strerror, self.path) from None
        self._end += len(line)

    @property
    def holds_work(self) -> bool:
        return os.fstat(self._file.fileno()).st_size > len(_line(self._heading))

    def close(self, keep: bool) -> None:
        self._file.close()
        if not keep:
            with contextlib.suppress(OSError):
                os.remove(self.path)
