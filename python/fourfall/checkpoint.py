"""A long solve's file of proven facts. docs/long-solves.md has the format.

It only ever grows, by whole blocks, so a run that is killed spoils no more than the last one.
"""

from __future__ import annotations

import contextlib
import gzip
import os
import zlib
from collections.abc import Callable, Iterator
from typing import BinaryIO

from fourfall.errors import FourfallError
from fourfall.output import errors_naming
from fourfall.variant import Variant

_MAGIC = b"fourfall checkpoint "
_VERSION = 1
_LONGEST_HEADER = 1000
_LARGEST_BLOCK = 40 * 2**16  # bytes, unpacked: a whole number of facts
_GZIP = zlib.MAX_WBITS | 16


def _check_header(line: bytes, expected: bytes, variant: Variant) -> None:
    """Refuse any file but this game's checkpoint, or the start of one."""
    if expected.startswith(line):
        return
    if not line.startswith(_MAGIC):
        raise FourfallError("this is not a checkpoint; give the name of a new file")
    version, _, name = line.removeprefix(_MAGIC).decode(errors="replace").strip().partition(" ")
    if version != str(_VERSION):
        raise FourfallError(
            f"the checkpoint has format {version!r}, which this version cannot read"
        )
    raise FourfallError(f"the checkpoint is for {name!r}, not {variant}")


def _next_block(file: BinaryIO) -> bytes | None:
    """The block that comes next, checked against its CRC. None if the file ends within it."""
    unpacker, block = zlib.decompressobj(_GZIP), b""
    while not unpacker.eof:
        if not (packed := file.read(1 << 14)):
            return None
        block += unpacker.decompress(packed, _LARGEST_BLOCK + 1 - len(block))
        if len(block) > _LARGEST_BLOCK:
            raise ValueError("a block is too large")
    file.seek(-len(unpacker.unused_data), os.SEEK_CUR)
    return block


def _read_blocks(file: BinaryIO, restore: Callable[[bytes], object]) -> None:
    """Give each whole block to `restore`, and cut off whatever follows the last."""
    end = file.tell()
    try:
        while (block := _next_block(file)) is not None:
            restore(block)
            end = file.tell()
    except (ValueError, zlib.error) as error:
        raise FourfallError(
            f"the checkpoint is damaged ({error}); to keep what comes before, cut the file to its "
            f"first {end} bytes"
        ) from None
    file.truncate(end)


@contextlib.contextmanager
def open_checkpoint(
    path: str | os.PathLike[str] | None, variant: Variant, restore: Callable[[bytes], object]
) -> Iterator[Callable[[bytes], None]]:
    """Give the facts that the file holds to `restore`, and yield a function that adds more.

    Without a path, that function keeps nothing.
    """
    if path is None:
        yield lambda _: None
        return
    if variant.is_quatro:
        raise FourfallError("Quatro is sampled, not proven, so a checkpoint has nothing to hold")
    if os.path.exists(path) and not os.path.isfile(path):
        raise FourfallError("a checkpoint must be an ordinary file").at(os.fspath(path))
    header = b"%b%d %b\n" % (_MAGIC, _VERSION, str(variant).encode())
    with open(path, "a+b") as file:

        def append(content: bytes) -> None:
            with errors_naming(path):
                file.write(content)
                file.flush()
                os.fsync(file.fileno())

        def save(facts: bytes) -> None:
            for start in range(0, len(facts), _LARGEST_BLOCK):
                append(gzip.compress(facts[start : start + _LARGEST_BLOCK], 1, mtime=0))

        file.seek(0)
        try:
            _check_header(line := file.readline(_LONGEST_HEADER), header, variant)
            if line == header:
                _read_blocks(file, restore)
            else:
                append(header.removeprefix(line))
        except FourfallError as error:
            raise error.at(os.fspath(path)) from None
        yield save
