"""Unpacks bytes into parts, each of which is one text or one table."""

from __future__ import annotations

import contextlib
import errno
import importlib
import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any

from fourfall.errors import FourfallError, NotationError
from fourfall.notation.containers import parquet, workbook
from fourfall.notation.containers.text import decoded, with_plain_newlines
from fourfall.notation.limits import over_limit
from fourfall.notation.raw_record import Rows
from fourfall.patterns import lazy_pattern

if TYPE_CHECKING:
    import zipfile
BLOCK = 1 << 16
_DEEPEST_PACKING = 4
_LARGEST_COPY = 1 << 30
# Files are known by their first bytes, so that standard input needs no name.
_COMPRESSION_MODULES = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zX": "lzma"}
_ZIP, _PARQUET = (b"PK\x03\x04", b"PK\x05\x06"), b"PAR1"
_STORED_OR_DEFLATED = (0, 8)  # the numbers of those methods in a zip archive
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "a workbook of the old kind; save it as .xlsx or CSV",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it, or use gzip, bzip2 or xz",
}
_ENDING = lazy_pattern(r"\.(\w+?)(?:\.(?:gz|bz2|xz))?$")
# What lies beside the games in a folder or an archive, an analysis's journal included.
NO_GAMES = lazy_pattern(
    r"(?:^|[/\\])(?:\.|~\$|__MACOSX|(?:readme|licen[cs]e)(?:\.\w+)?$)|\.progress(?:[.-]\w+)*$", re.I
)


@dataclass(eq=False, repr=False)
class Part:
    """A file, a member of an archive, a sheet or a frame. Its content is read once."""

    name: str
    text: Iterator[str] | None = None  # in blocks, which are handed on as soon as they arrive
    rows: Rows | None = None
    error: NotationError | None = None
    is_member: bool = False  # of a folder, an archive or a workbook, whose other parts may be good
    numbers: workbook.NumberCells | None = None  # of a sheet

    @property
    def ending(self) -> str:
        """The ending of its name, such as "csv" for games.CSV.gz."""
        found = _ENDING.search(self.name.lower())
        return found[1] if found else ""


class _Stream(io.RawIOBase):
    """Bytes whose `head` can be seen before they are read, even from a pipe."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read
        head = read(BLOCK)
        # A program's first line may be shorter than a signature, and must not be waited on.
        while 0 < len(head) < 4 and not head.endswith(b"\n") and (more := read(BLOCK)):
            head += more
        self.head = self._unread = head

    def read(self, size: int = -1) -> bytes:
        data, self._unread = self._unread[:size], self._unread[size:]
        return data or self._read(size)

    def blocks(self) -> Iterator[bytes]:
        return iter(lambda: self.read(BLOCK), b"")


@contextlib.contextmanager
def _unpacking(kind: str) -> Iterator[None]:
    """Turns the errors of the decompressors into ours."""
    try:
        yield
    except MemoryError:
        raise over_limit(f"the {kind} data needs more memory than there is") from None
    except UnicodeError as error:
        raise NotationError(f"the text cannot be decoded: {error}") from None
    except (FourfallError, ImportError):
        raise
    except Exception as error:  # each library has several kinds, with no common base
        if getattr(error, "errno", None) not in (None, errno.EINVAL):  # the system's own
            raise
        raise NotationError(f"the {kind} data is damaged or cut short: {error}") from None


def guarded(read: Callable[[int], Any], kind: str) -> Callable[[int], Any]:
    """`read`, with the errors of unpacking that kind of data turned into ours."""

    def read_or_fail(size: int) -> Any:
        with _unpacking(kind):
            return read(size)

    return read_or_fail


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


def unpacked(
    name: str, read: Callable[[int], bytes], original: IO[bytes] | None = None, depth: int = 0
) -> Iterator[Part]:
    """The parts in some bytes. `original` is the file that holds just those, if it can seek."""
    stream = _Stream(read)
    head = stream.head
    if depth > _DEEPEST_PACKING:
        raise over_limit(f"files are packed in each other past the limit of {_DEEPEST_PACKING}")
    if kind := _UNREADABLE.get(head[:4]):
        raise NotationError(f"the file is not text: it is {kind}")
    for signature, module in _COMPRESSION_MODULES.items():
        if head.startswith(signature):
            inner = importlib.import_module(module).open(stream)
            yield from unpacked(name, guarded(inner.read1, module), None, depth + 1)
            return
    if head.startswith(_PARQUET):
        with _seekable(stream, original) as file:
            yield Part(name, rows=parquet.parquet_rows(file))
    elif head.startswith(_ZIP):
        import zipfile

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
    if any(each.compress_type not in _STORED_OR_DEFLATED for each in archive.infolist()):
        raise NotationError("the archive is not packed in the usual way (deflate); unpack it")
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        for title, text, numbers in workbook.sheets(archive, file):
            sheet = name if title is None else f"{name}/{title}"
            yield Part(
                sheet, with_plain_newlines(text), is_member=title is not None, numbers=numbers
            )
        return
    if "mimetype" in names or "[Content_Types].xml" in names:
        raise NotationError(
            "the file is an office document of another kind; save it as .xlsx or CSV"
        )

    def member_parts(member: zipfile.ZipInfo, path: str) -> Iterator[Part]:
        with _unpacking("zip"), archive.open(member) as content:
            yield from unpacked(path, guarded(content.read, "zip"), None, depth + 1)

    for member in archive.infolist():
        if not member.filename.endswith("/") and not NO_GAMES.search(member.filename):
            path = f"{name}/{member.filename}"
            yield from as_members(path, member_parts(member, path))


def as_members(name: str, parts: Iterator[Part]) -> Iterator[Part]:
    """The parts of one file among several. If it cannot be opened, that costs only itself."""
    try:
        for part in parts:
            part.is_member = True
            yield part
    except NotationError as error:
        yield Part(name, error=error, is_member=True)
    except OSError as error:
        yield Part(name, error=NotationError(error.strerror or str(error)), is_member=True)
