"""Opens an input: a file, a folder, standard input, an open file or a frame."""

from __future__ import annotations

import contextlib
import errno
import itertools
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from typing import IO, Any, cast

from fourfall.notation.containers.frames import Frame, frame_rows, is_frame
from fourfall.notation.containers.text import with_plain_newlines
from fourfall.notation.containers.unpacking import (
    BLOCK,
    NO_GAMES,
    Part,
    as_members,
    guarded,
    unpacked,
)

Readable = str | os.PathLike[str] | IO[str] | IO[bytes] | Frame


def files_in(folder: str) -> list[str]:
    """The files that are read from a folder and those below it, with game2 before game10."""

    def refuse(error: OSError) -> None:
        raise error

    walk = os.walk(folder, onerror=refuse)
    paths = (os.path.join(parent, name) for parent, _, names in walk for name in names)
    wanted = (path for path in paths if not NO_GAMES.search(os.path.relpath(path, folder)))
    return sorted(
        filter(os.path.isfile, wanted),
        key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(20), path),
    )


def _file_parts(path: str) -> Iterator[Part]:
    with open(path, "rb") as file:
        yield from unpacked(path, file.read1, file if file.seekable() else None)


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return sys.stdin.buffer


class Source:
    """A path, "-" for standard input, an open file or a frame, to be read once.

    `before_waiting` is called whenever all the text so far has been handed on.
    """

    def __init__(self, file: Readable) -> None:
        self._closer = contextlib.ExitStack()
        self._stream: IO[Any] | None = None
        self._parts: Iterator[Part] | None = None
        self.before_waiting: Callable[[], object] = lambda: None
        if is_frame(file):
            self.name = "<table>"
            self._parts = iter([Part(self.name, rows=frame_rows(file))])
        elif isinstance(file, str) and file == "-":
            self.name, self._stream = "<stdin>", standard_input()
        elif isinstance(file, str | os.PathLike):
            self.name = os.fspath(file)
            if os.path.isdir(file):
                members = (as_members(path, _file_parts(path)) for path in files_in(self.name))
                self._parts = itertools.chain.from_iterable(members)
            else:
                self._stream = self._closer.enter_context(open(file, "rb"))  # noqa: SIM115
        elif hasattr(file, "read"):
            self.name, self._stream = str(getattr(file, "name", "<file>")), cast("IO[Any]", file)
        else:
            raise TypeError(
                f"expected a path, an open file or a DataFrame, not {type(file).__name__}"
            )

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        self._closer.close()

    @property
    def interactive(self) -> bool:
        """Whether another program or a person may be waiting for an answer to each line."""
        try:
            return bool(self._stream and not stat.S_ISREG(os.fstat(self._stream.fileno()).st_mode))
        except (OSError, AttributeError):
            return False

    def parts(self) -> Iterator[Part]:
        stream = self._stream
        if stream is None:
            return self._parts or iter(())
        read_some = guarded(getattr(stream, "read1", stream.read), "compressed")

        def read(size: int) -> Any:
            self.before_waiting()
            return read_some(size)

        if isinstance(stream.read(0), str):
            return iter([Part(self.name, with_plain_newlines(iter(lambda: read(BLOCK), "")))])
        at_start = hasattr(stream, "seekable") and stream.seekable() and stream.tell() == 0
        return unpacked(self.name, read, stream if at_start else None)
