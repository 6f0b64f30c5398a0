"""Opening books as files. docs/books.md gives the format."""

from __future__ import annotations

import io
import os
import struct
import zlib
from dataclasses import dataclass
from functools import cache
from typing import Any

from fourfall import core
from fourfall.errors import BookError, VariantError
from fourfall.variant import Variant, as_variant

FORMAT = 1
BUILT_IN_PATH = os.path.join(os.path.dirname(__file__), "classic.book")
BUILT_IN_DEPTH = 13

BOOK, SHARD = b"BOOK", b"PART"
CHECKSUM = struct.Struct("<I")

_MAGIC = b"FOURFALL"
_HEAD = struct.Struct("<8s4sHHH")
_SIZE = struct.Struct("<Q")
_MOST_BYTES = 2**32  # a book has at most so many slots, each of under a byte
_KIND_NAMES = {BOOK: "an opening book", SHARD: "a shard of a book"}


@dataclass(frozen=True)
class Heading:
    """The start of a book's or a shard's file, which says what it holds."""

    kind: bytes
    variant: Variant
    depth: int

    def to_bytes(self) -> bytes:
        """The heading as it is stored."""
        name = str(self.variant).encode()
        return _HEAD.pack(_MAGIC, self.kind, FORMAT, self.depth, len(name)) + name

    @classmethod
    def from_bytes(cls, data: bytes, kind: bytes) -> Heading:
        """Read the heading at the start of `data`, or raise BookError saying why it is not a
        `kind`.
        """
        if not data:
            raise BookError("the file is empty")
        if not _MAGIC.startswith(data[: len(_MAGIC)]):
            raise BookError(f"the file is not {_KIND_NAMES[kind]}")
        _, found, version, depth, length = unpack(_HEAD, data, 0)
        if version > FORMAT:
            raise BookError(f"the file has format {version}, from a newer version of Fourfall")
        if found != kind and found in _KIND_NAMES:
            raise BookError(f"the file is {_KIND_NAMES[found]}, not {_KIND_NAMES[kind]}")
        (name,) = unpack(struct.Struct(f"{length}s"), data, _HEAD.size)
        try:
            heading = cls(kind, as_variant(name.decode(errors="replace")), depth)
        except VariantError:
            heading = None
        if heading is None or not data.startswith(heading.to_bytes()):
            raise BookError("the file is damaged: its heading makes no sense")
        return heading

    @classmethod
    def read(cls, file: io.BufferedReader, kind: bytes) -> Heading:
        """Read the heading and no more, so that a large file of another kind is refused unread."""
        head = file.read(_HEAD.size)
        name_length = _HEAD.unpack(head)[-1] if len(head) == _HEAD.size else 0
        return cls.from_bytes(head + file.read(name_length), kind)


def unpack(layout: struct.Struct, data: bytes, offset: int) -> tuple[Any, ...]:
    """The fields at `offset`, or a BookError if the data ends before they do."""
    if len(data) < offset + layout.size:
        raise BookError("the file is cut short")
    return layout.unpack_from(data, offset)


def book_bytes(variant: Variant, depth: int, packed: bytes) -> bytes:
    """The whole file of a book with these packed scores."""
    content = Heading(BOOK, variant, depth).to_bytes() + _SIZE.pack(len(packed)) + packed
    return content + CHECKSUM.pack(zlib.crc32(content))


class Book:
    """A book, checked against its checksum as it is read. The default is the built-in one."""

    def __init__(self, path: str | os.PathLike[str] = BUILT_IN_PATH) -> None:
        self.path = os.fspath(path)
        try:
            with open(path, "rb") as file:
                self._load(file)
        except OSError as error:
            raise BookError(error.strerror or str(error)).at(self.path) from None
        except BookError as error:
            raise error.at(self.path) from None

    def _load(self, file: io.BufferedReader) -> None:
        """Check the file's size and checksum, and hand its scores to the core.

        The scores are read on their own, since cutting them out would copy many megabytes.
        """
        heading = Heading.read(file, BOOK)
        start = heading.to_bytes() + file.read(_SIZE.size)
        (size,) = unpack(_SIZE, start, len(heading.to_bytes()))
        # A damaged size must not be taken for the memory to set aside. A pipe has no length.
        packed = file.read(min(size, os.fstat(file.fileno()).st_size or _MOST_BYTES))
        end = file.read(CHECKSUM.size + 1)
        self.checksum: int = unpack(CHECKSUM, end, 0)[0]
        if len(end) > CHECKSUM.size or zlib.crc32(packed, zlib.crc32(start)) != self.checksum:
            raise BookError("the file is damaged: its checksum does not match its content")
        self.variant, self.depth = heading.variant, heading.depth
        self.size = len(start) + len(packed) + len(end)
        self.native = core.Book(self.variant.native, self.depth, packed)

    def counts(self) -> list[int]:
        """How many positions are stored after 0, 1, ... `depth` moves."""
        return self.native.counts()

    def __reduce__(self) -> tuple[type[Book], tuple[str]]:
        return Book, (self.path,)

    def __repr__(self) -> str:
        return f"<Book of {self.variant} to {self.depth} moves at {self.path!r}>"


@cache
def built_in() -> Book:
    """The built-in book, which is read only once."""
    return Book()
