"""The finished work of a run, saved as it goes so that another run can go on from there.

A line of JSON describes the run, and each later line holds what the search found in one game.
Every line begins with its checksum. In format 1 that was a bare list of answers, which took no
account of repetition; such lines are still read.
"""

from __future__ import annotations

import contextlib
import json
import os
import time
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

from fourfall import core
from fourfall.analysis.decision import Decision, Saved
from fourfall.errors import FourfallError

FORMAT = 2
_SECONDS_BETWEEN_SYNCS = 2.0


def _line(content: object) -> bytes:
    """The content as a line of the journal."""
    text = json.dumps(content, separators=(",", ":")).encode()
    return b"%08x %b\n" % (zlib.crc32(text), text)


def _content(line: bytes) -> Any:
    """What a line holds, or None if it is damaged, as by a kill or a full disk."""
    text = line[9:-1]
    return json.loads(text) if line == b"%08x %b\n" % (zlib.crc32(text), text) else None


class Journal:
    """An open journal. `run` names all that the search depends on.

    With `resume`, an earlier journal at `path` is kept, and must be of the same run.
    """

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
            if earlier.get(name) != value and (name, earlier.get(name)) != ("format", 1):
                raise FourfallError(
                    f"cannot resume, since the {name} has changed; run without --resume to start "
                    "afresh"
                ).at(self.path)

    def saved(self) -> Iterator[Saved]:
        """The games that earlier runs finished. Read to its end before adding any."""
        for line in self._saved:
            old = isinstance(line, list)
            answers = line if old else line["answers"]
            yield Saved([[core.Answer(each) for each in moves] for moves in answers], not old)

    def add(self, decisions: list[Decision]) -> None:
        """Save the next game."""
        self._append({"answers": [each.answers for each in decisions if each.answers]})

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
        """Whether any game is saved."""
        return os.fstat(self._file.fileno()).st_size > len(_line(self._heading))

    def close(self, keep: bool) -> None:
        self._file.close()
        if not keep:
            with contextlib.suppress(OSError):
                os.remove(self.path)
