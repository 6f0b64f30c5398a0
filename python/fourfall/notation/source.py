"""Opens an input and unpacks it into parts, each of which is one text or one table."""

from __future__ import annotations

import bz2
import contextlib
import errno
import gzip
import io
import itertools
import lzma
import os
import re
import stat
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, Any, cast

from fourfall.errors import NotationError
from fourfall.notation.containers import parquet, workbook
from fourfall.notation.containers.frames import Frame, frame_rows, is_frame
from fourfall.notation.containers.text import decoded, with_plain_newlines
from fourfall.notation.limits import over_limit
from fourfall.notation.raw_record import Row

Readable = str | os.PathLike[str] | IO[str] | IO[bytes] | Frame

_BLOCK = 1 << 16
_DEEPEST_PACKING = 4
_LARGEST_COPY = 1 << 30
# Files are known by their first bytes, so that standard input needs no name.
_DECOMPRESSORS: dict[bytes, tuple[str, Callable[[Any], Any]]] = {
    b"\x1f\x8b": ("gzip", gzip.open),
    b"BZh": ("bzip2", bz2.open),
    b"\xfd7zX": ("xz", lzma.open),
}
_ZIP, _PARQUET = (b"PK\x03\x04", b"PK\x05\x06"), b"PAR1"
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "a workbook of the old kind; save it as .xlsx or CSV",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it, or use gzip, bzip2 or xz",
}
_ENDING = re.compile(r"\.(\w+?)(?:\.(?:gz|bz2|xz))?$")
# What lies beside the games in a folder or an archive, an analysis's journal included.
_NO_GAMES = re.compile(
    r"(?:^|[/\\])(?:\.|~\$|__MACOSX|(?:readme|licen[cs]e)(?:\.\w+)?$)|\.progress(?:[.-]\w+)?$", re.I
)


@dataclass
class Part:
    """A file, a member of an archive, a sheet or a frame. Its content is read once."""

    name: str
    text: Iterator[str] | None = None  # in blocks, which are handed on as soon as they arrive
    rows: Iterator[Row] | None = None
    error: NotationError | None = None
    is_member: bool = False  # of a folder, an archive or a workbook, whose other parts may be good

    @property
    def ending(self) -> str:
        """The ending of its name, such as "csv" for games.CSV.gz."""
        found = _ENDING.search(self.name.lower())
        return found[1] if found else ""


class _Stream(io.RawIOBase):
    """Bytes whose `head` can be seen before they are read, even from a pipe."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        head = read(_BLOCK)
        # A program's first line may be shorter than a signature, and must not be waited on.
        while 0 < len(head) < 4 and not head.endswith(b"\n") and (more := read(_BLOCK)):
            head += more
        self.head = self._unread = head

    def read(self, size: int = -1) -> bytes:
        data, self._unread = self._unread[:size], self._unread[size:]
        return data or self._read(size)

    def blocks(self) -> Iterator[bytes]:
        return iter(lambda: self.read(_BLOCK), b"")


@contextlib.contextmanager
def _unpacking(kind: str) -> Iterator[None]:
    """Turns the errors of the decompressors into ours."""
    try:
        yield
    except MemoryError:
        raise over_limit(f"the {kind} data needs more memory than there is") from None
    except UnicodeError as error:
        raise NotationError(f"the text cannot be decoded: {error}") from None
    except (
        EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, RuntimeError
    ) as error:  # fmt: skip
        if getattr(error, "errno", None) not in (None, errno.EINVAL):  # the system's own
            raise
        raise NotationError(f"the {kind} data is damaged or cut short: {error}") from None


def _guarded(read: Callable[[int], Any], kind: str) -> Callable[[int], Any]:
    def guarded(size: int) -> Any:
        with _unpacking(kind):
            return read(size)

    return guarded


@contextlib.contextmanager
def _seekable(stream: _Stream, original: IO[bytes] | None) -> Iterator[IO[bytes]]:
    """Zip and Parquet files are read from their end, so a pipe is copied to a file first."""
    if original is not None:
        yield original
        return
    import tempfile

    with tempfile.TemporaryFile() as copy:
        for block in stream.blocks():
            if copy.write(block) and copy.tell() > _LARGEST_COPY:
                raise over_limit("the file is past the limit of 1 GiB for a pipe or an archive")
        yield copy


def _unpacked(
    name: str, read: Callable[[int], bytes], original: IO[bytes] | None = None, depth: int = 0
) -> Iterator[Part]:
    """The parts in some bytes. `original` is the file that holds just those, if it can seek."""
    stream = _Stream(read)
    head = stream.head
    if depth > _DEEPEST_PACKING:
        raise over_limit(f"files are packed in each other past the limit of {_DEEPEST_PACKING}")
    if kind := _UNREADABLE.get(head[:4]):
        raise NotationError(f"the file is not text: it is {kind}")
    for signature, (kind, decompress) in _DECOMPRESSORS.items():
        if head.startswith(signature):
            yield from _unpacked(name, _guarded(decompress(stream).read1, kind), None, depth + 1)
            return
    if head.startswith(_PARQUET):
        with _seekable(stream, original) as file:
            yield Part(name, rows=parquet.parquet_rows(file))
    elif head.startswith(_ZIP):
        with (
            _seekable(stream, original) as file,
            _unpacking("zip"),
            zipfile.ZipFile(file) as archive,
        ):
            yield from _archive_parts(name, archive, file, depth)
    else:
        yield Part(name, with_plain_newlines(decoded(head, stream.blocks())))


def _archive_parts(
    name: str, archive: zipfile.ZipFile, file: IO[bytes], depth: int
) -> Iterator[Part]:
    # With the other methods, zipfile cannot bound what one read unpacks.
    if any(each.compress_type not in (0, zipfile.ZIP_DEFLATED) for each in archive.infolist()):
        raise NotationError("the archive is not packed in the usual way (deflate); unpack it")
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        for title, text in workbook.sheets(archive, file):
            sheet = name if title is None else f"{name}/{title}"
            yield Part(sheet, with_plain_newlines(text), is_member=title is not None)
        return
    if "mimetype" in names or "[Content_Types].xml" in names:
        raise NotationError(
            "the file is an office document of another kind; save it as .xlsx or CSV"
        )

    def member_parts(member: zipfile.ZipInfo, path: str) -> Iterator[Part]:
        with _unpacking("zip"), archive.open(member) as content:
            yield from _unpacked(path, _guarded(content.read, "zip"), None, depth + 1)

    for member in archive.infolist():
        if not member.filename.endswith("/") and not _NO_GAMES.search(member.filename):
            path = f"{name}/{member.filename}"
            yield from _as_members(path, member_parts(member, path))


def _as_members(name: str, parts: Iterator[Part]) -> Iterator[Part]:
    """The parts of one file among several. If it cannot be opened, that costs only itself."""
    try:
        for part in parts:
            part.is_member = True
            yield part
    except NotationError as error:
        yield Part(name, error=error, is_member=True)
    except OSError as error:
        yield Part(name, error=NotationError(error.strerror or str(error)), is_member=True)


def files_in(folder: str) -> list[str]:
    """The files that are read from a folder and those below it, with game2 before game10."""

    def refuse(error: OSError) -> None:
        raise error

    walk = os.walk(folder, onerror=refuse)
    paths = (os.path.join(parent, name) for parent, _, names in walk for name in names)
    wanted = (path for path in paths if not _NO_GAMES.search(os.path.relpath(path, folder)))
    return sorted(
        filter(os.path.isfile, wanted),
        key=lambda path: re.sub(r"\d+", lambda number: number[0].zfill(20), path),
    )


def _file_parts(path: str) -> Iterator[Part]:
    with open(path, "rb") as file:
        yield from _unpacked(path, file.read1, file if file.seekable() else None)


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
                members = (_as_members(path, _file_parts(path)) for path in files_in(self.name))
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
        read_some = _guarded(getattr(stream, "read1", stream.read), "compressed")

        def read(size: int) -> Any:
            self.before_waiting()
            return read_some(size)

        if isinstance(stream.read(0), str):
            return iter([Part(self.name, with_plain_newlines(iter(lambda: read(_BLOCK), "")))])
        at_start = hasattr(stream, "seekable") and stream.seekable() and stream.tell() == 0
        return _unpacked(self.name, read, stream if at_start else None)
