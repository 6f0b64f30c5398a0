"""Output files that appear whole or not at all."""

from __future__ import annotations

import contextlib
import errno
import gzip
import io
import os
import stat
import zlib
from collections.abc import Iterator
from typing import IO


def suffix_of(path: str | os.PathLike[str]) -> str:
    """The ending that names the format, in lower case and without its dot or a final .gz."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1][1:]


@contextlib.contextmanager
def _text_stream(raw: IO[bytes], compressed: bool) -> Iterator[IO[str]]:
    with contextlib.ExitStack() as stack:
        binary = (
            stack.enter_context(gzip.GzipFile("", "wb", 6, raw, mtime=0)) if compressed else raw
        )
        # Lone surrogates, as from a file name in another encoding, cannot be stored as UTF-8.
        yield stack.enter_context(io.TextIOWrapper(binary, "utf-8", "backslashreplace", newline=""))


def _is_same_file(path: str, status: os.stat_result) -> bool:
    return os.path.exists(path) and os.path.samestat(os.stat(path), status)


@contextlib.contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[IO[str]]:
    """As `atomic_write_binary`, for text, which is gzipped if the path ends in .gz."""
    compressed = os.fspath(path).lower().endswith(".gz")
    with atomic_write_binary(path) as raw, _text_stream(raw, compressed) as stream:
        yield stream


@contextlib.contextmanager
def atomic_write_binary(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Write beside `path`, and put the result in its place only if all went well."""
    target = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        with open(path, "wb") as raw:
            yield raw
        return

    # Always the same name, so that the next run clears up after one that was killed.
    folder, name = os.path.split(target)
    partial = os.path.join(folder, f".fourfall-{zlib.crc32(os.fsencode(name)):08x}.partial")
    try:
        with contextlib.suppress(FileNotFoundError):
            os.remove(partial)
        descriptor = os.open(
            partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o666
        )
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    ours = os.fstat(descriptor)
    try:
        try:
            with open(descriptor, "wb", closefd=False) as raw:
                yield raw
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
        if not _is_same_file(partial, ours):
            raise OSError(errno.EBUSY, "another run is writing this file", os.fspath(path))
        if os.path.exists(target):
            os.chmod(partial, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(partial, target)
    except BaseException:
        with contextlib.suppress(OSError):
            if _is_same_file(partial, ours):
                os.remove(partial)
        raise
