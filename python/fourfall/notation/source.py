"""Turns a path, standard input or an open file into lines, however it was saved."""

from __future__ import annotations

import codecs
import contextlib
import errno
import gzip
import io
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any

from fourfall.errors import NotationError
from fourfall.notation.limits import MAX_RECORD

Readable = str | os.PathLike[str] | IO[str] | IO[bytes]

_BLOCK = 1 << 16
_GZIP = b"\x1f\x8b"
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FILE_KINDS = {
    b"PK\x03\x04": "a zip archive or a spreadsheet workbook; save it as CSV",
    b"\xd0\xcf\x11\xe0": "a spreadsheet workbook; save it as CSV",
    b"PAR1": "a Parquet file; save it as CSV",
    b"\xfd7zX": "compressed with xz; unpack it, or use gzip",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it, or use gzip",
}
# Bytes that are not UTF-8 arrive as lone surrogates, and are read as Windows-1252.
_WINDOWS_1252 = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)
}

# Stands for a line that is longer than a record may be. No real line holds a newline.
OVERLONG_LINE = "...\n..."


def _encoding(head: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    if head[:2].count(0) == 1:
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8"


def _first_bytes(read: Callable[[int], bytes]) -> bytes:
    """Enough to recognise a file by, without waiting for more than a program's first line."""
    head = read(_BLOCK)
    while 0 < len(head) < 4 and not head.endswith(b"\n") and (more := read(_BLOCK)):
        head += more
    return head


class _Rejoined(io.RawIOBase):
    """A stream with the bytes that were taken off its front put back."""

    def __init__(self, head: bytes, read: Callable[[int], bytes]) -> None:
        self._head = head
        self._read = read

    def read(self, size: int = -1) -> bytes:
        data, self._head = self._head[:size], self._head[size:]
        return data or self._read(size)


def _decoded(read: Callable[[int], bytes]) -> Iterator[str]:
    data = _first_bytes(read)
    if data.startswith(_GZIP):
        read = gzip.GzipFile(fileobj=_Rejoined(data, read)).read1
        data = _first_bytes(read)
    if kind := _OTHER_FILE_KINDS.get(data[:4]):
        raise NotationError(f"the file is not text: it is {kind}")
    encoding = _encoding(data)
    decoder = codecs.getincrementaldecoder(encoding)(
        "surrogateescape" if encoding == "utf-8" else "replace"
    )
    while True:
        text = decoder.decode(data, final=not data)
        yield text if text.isascii() else text.translate(_WINDOWS_1252)
        if not data:
            return
        data = read(_BLOCK)


def standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    return sys.stdin.buffer


class Source:
    """Text to be read once, in blocks that are handed on as soon as they arrive.

    `before_waiting` is called whenever all the text so far has been handed on.
    """

    def __init__(self, file: Readable) -> None:
        self._closer = contextlib.ExitStack()
        self._stream: IO[Any]
        self.before_waiting: Callable[[], object] = lambda: None
        if file == "-":
            self.name, self._stream = "<stdin>", standard_input()
        elif isinstance(file, str | os.PathLike):
            self.name = os.fspath(file)
            self._stream = self._closer.enter_context(open(file, "rb"))  # noqa: SIM115
        elif hasattr(file, "read"):
            self.name, self._stream = str(getattr(file, "name", "<file>")), file
        else:
            raise TypeError(f"expected a path or an open file, not {type(file).__name__}")

    def __enter__(self) -> Source:
        return self

    def __exit__(self, *_: object) -> None:
        self._closer.close()

    @property
    def interactive(self) -> bool:
        """Whether another program or a person may be waiting for an answer to each line."""
        try:
            return not stat.S_ISREG(os.fstat(self._stream.fileno()).st_mode)
        except (OSError, AttributeError):
            return False

    def blocks(self) -> Iterator[str]:
        """The text with every line ending as a newline, and without byte-order marks."""
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        at_start = True
        for raw in self._raw_text():
            if text := newlines.decode(raw):
                # Files that were joined end to end have a mark at the start of each.
                yield (text.lstrip("\ufeff") if at_start else text).replace("\n\ufeff", "\n")
                at_start = text.endswith("\n")
            self.before_waiting()
        if rest := newlines.decode("", final=True):
            yield rest

    def _raw_text(self) -> Iterator[str]:
        stream = self._stream
        try:
            if isinstance(stream.read(0), str):
                yield from iter(lambda: stream.read(_BLOCK), "")
            else:
                yield from _decoded(getattr(stream, "read1", stream.read))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise NotationError(f"the gzip data is damaged or cut short: {error}") from None
        except UnicodeError as error:
            raise NotationError(f"the text cannot be decoded: {error}") from None


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    """The lines, without their endings."""
    unfinished: list[str] = []
    length = 0  # stays above the limit while the rest of an overlong line is skipped
    for block in blocks:
        *lines, tail = block.split("\n")
        if lines:
            if length <= MAX_RECORD:
                yield (
                    "".join([*unfinished, lines[0]])
                    if length + len(lines[0]) <= MAX_RECORD
                    else OVERLONG_LINE
                )
            yield from lines[1:]
            unfinished, length = [], 0
        if length <= MAX_RECORD:
            unfinished.append(tail)
            length += len(tail)
            if length > MAX_RECORD:
                unfinished = []
                yield OVERLONG_LINE
    if last := "".join(unfinished):
        yield last
