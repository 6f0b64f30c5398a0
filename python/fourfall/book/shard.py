"""The file that holds one part of a book's searched scores, finished or not."""

from __future__ import annotations

import os
import struct
import zlib
from dataclasses import dataclass, field

from fourfall.book_file import CHECKSUM, SHARD, Heading, unpack
from fourfall.errors import BookError
from fourfall.output import atomic_write_binary, errors_naming
from fourfall.variant import Variant

_PLACE = struct.Struct("<IIQ")
_LENGTH = struct.Struct("<I")


@dataclass
class Shard:
    """The scores found so far in part `number` of `count`, from 1, of `total` positions."""

    variant: Variant
    depth: int
    number: int
    count: int
    total: int
    scores: bytearray = field(default_factory=bytearray, compare=False)
    _checksum: int = field(default=0, compare=False)  # of the whole file so far

    @property
    def positions(self) -> range:
        """The places in the frontier of this shard's positions."""
        return range(
            self.total * (self.number - 1) // self.count, self.total * self.number // self.count
        )

    @property
    def finished(self) -> bool:
        """Whether every position has its score."""
        return len(self.scores) == len(self.positions)

    def __str__(self) -> str:
        return f"shard {self.number}/{self.count} of {self.variant} to {self.depth} moves"

    def _head(self) -> bytes:
        """The bytes before the first block."""
        heading = Heading(SHARD, self.variant, self.depth).to_bytes()
        return heading + _PLACE.pack(self.number, self.count, self.total)

    def _block(self, scores: bytes) -> bytes:
        """The bytes of the next block, whose checksum goes on from that of the last one."""
        content = _LENGTH.pack(len(scores)) + scores
        self._checksum = zlib.crc32(content, self._checksum)
        return content + CHECKSUM.pack(self._checksum)

    def save(self, path: str) -> None:
        """Replace the file with one that holds all the scores in a single block."""
        self._checksum = zlib.crc32(self._head())
        with atomic_write_binary(path) as file:
            file.write(self._head() + self._block(bytes(self.scores)))

    def append(self, path: str, scores: bytes) -> None:
        """Add scores to the shard and to its file, which must have been saved."""
        with errors_naming(path), open(path, "ab") as file:
            file.write(self._block(scores))
            file.flush()
            os.fsync(file.fileno())
        self.scores += scores

    @classmethod
    def load(cls, path: str) -> Shard:
        """Read a shard's file up to the first damaged block, as a kill may leave the last one."""
        try:
            with open(path, "rb") as file:
                heading = Heading.read(file, SHARD)
                data = heading.to_bytes() + file.read()
            place = unpack(_PLACE, data, len(heading.to_bytes()))
            shard = cls(heading.variant, heading.depth, *place)
            if not shard.read_blocks(data) or not 1 <= shard.number <= shard.count:
                raise BookError("the file is damaged: its checksum does not match its content")
        except BookError as error:
            raise error.at(path) from None
        return shard

    def read_blocks(self, data: bytes) -> bool:
        """Take the scores from a file's bytes, and return whether any block is whole.

        A whole block vouches for the heading too.
        """
        offset = first = len(self._head())
        self._checksum = zlib.crc32(self._head())
        while offset + _LENGTH.size <= len(data):
            start = offset + _LENGTH.size
            scores = data[start : start + _LENGTH.unpack_from(data, offset)[0]]
            block = self._block(scores)
            if not data.startswith(block, offset):
                break
            self.scores += scores
            offset += len(block)
        return offset > first
