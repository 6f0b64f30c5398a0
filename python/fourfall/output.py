"""Output files, which appear whole or not at all, and whose errors name them."""

from __future__ import annotations

import contextlib
import errno
import io
import os
import stat
import zlib
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

STANDARD_OUTPUT = "standard output"  # its name in errors

_WRITE_FLAGS = os.O_WRONLY | getattr(os, "O_BINARY", 0)
_SHARING_VIOLATION = 32  # the error of Windows for a file that is open
_ANOTHER_RUN = "another run is writing this file"


def suffix_of(path: str | os.PathLike[str]) -> str:
    """The ending that names the format, in lower case and without its dot or a final .gz."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1][1:]


@contextlib.contextmanager
def errors_naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Make the block's OSErrors name `path`. A full disk's error has no name of its own."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


class NamedWriter(io.BufferedWriter):
    """A stream that writes to a descriptor, leaves it open, and gives `name` in its errors.

    The name is added above the buffer, not below it: there, a Ctrl-C just after a write would look
    like a failure, and the bytes would be written twice.
    """

    def __init__(self, descriptor: int, name: str | os.PathLike[str]) -> None:
        super().__init__(io.FileIO(descriptor, "wb", closefd=False))
        self._name = name

    def write(self, data: ReadableBuffer, /) -> int:
        with errors_naming(self._name):
            return super().write(data)

    def flush(self) -> None:  # closing calls this too
        with errors_naming(self._name):
            super().flush()


@contextlib.contextmanager
def _writing(descriptor: int, name: str | os.PathLike[str], sync: bool) -> Iterator[IO[bytes]]:
    """Write to a descriptor and then close it. A full disk may show only at the sync or close."""
    try:
        with NamedWriter(descriptor, name) as raw:
            yield raw
        if sync:
            with errors_naming(name):
                os.fsync(descriptor)
    finally:
        with errors_naming(name):
            os.close(descriptor)


@contextlib.contextmanager
def _text_stream(raw: IO[bytes], compressed: bool) -> Iterator[IO[str]]:
    """A stream of UTF-8 text over a binary one, through gzip if `compressed`."""
    with contextlib.ExitStack() as stack:
        binary: IO[bytes] | gzip.GzipFile = raw
        if compressed:
            import gzip

            binary = stack.enter_context(gzip.GzipFile("", "wb", 6, raw, mtime=0))
        # Lone surrogates, as from a file name in another encoding, cannot be stored as UTF-8.
        yield stack.enter_context(io.TextIOWrapper(binary, "utf-8", "backslashreplace", newline=""))


def _is_same_file(path: str, status: os.stat_result) -> bool:
    """Whether `path` still leads to the file that has this status."""
    return os.path.exists(path) and os.path.samestat(os.stat(path), status)


def _remove_leftover(partial: str) -> None:
    """Remove an earlier run's unfinished file. Windows refuses while that run is still writing."""
    try:
        os.remove(partial)
    except FileNotFoundError:
        pass
    except OSError as error:
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            raise OSError(errno.EBUSY, _ANOTHER_RUN) from None
        raise


@contextlib.contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[IO[str]]:
    """Write a text file as `atomic_write_binary` does, gzipped if the path ends in .gz."""
    compressed = os.fspath(path).lower().endswith(".gz")
    with atomic_write_binary(path) as raw, _text_stream(raw, compressed) as stream:
        yield stream


@contextlib.contextmanager
def atomic_write_binary(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """Write beside `path`, and put the result in its place only if all went well."""
    target = os.path.realpath(path)
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        with _writing(os.open(path, _WRITE_FLAGS), path, sync=False) as raw:
            yield raw
        return

    # Always the same name, so that the next run clears up after one that was killed.
    folder, name = os.path.split(target)
    partial = os.path.join(folder, f".fourfall-{zlib.crc32(os.fsencode(name)):08x}.partial")
    with errors_naming(path):
        _remove_leftover(partial)
        descriptor = os.open(partial, _WRITE_FLAGS | os.O_CREAT | os.O_EXCL, 0o666)
    ours = os.fstat(descriptor)
    try:
        with _writing(descriptor, path, sync=True) as raw:
            yield raw
        with errors_naming(path):
            if not _is_same_file(partial, ours):
                raise OSError(errno.EBUSY, _ANOTHER_RUN)
            # The only mode of Windows is read-only, and a file with that could not be cleared up.
            if os.name != "nt" and os.path.exists(target):
                os.chmod(partial, stat.S_IMODE(os.stat(target).st_mode))
            os.replace(partial, target)
    except BaseException:
        with contextlib.suppress(OSError):
            if _is_same_file(partial, ours):
                os.remove(partial)
        raise
