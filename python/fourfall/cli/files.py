"""The input and output files of the commands that take many games."""

from __future__ import annotations

import errno
import itertools
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

import click

from fourfall.cli.console import print_error
from fourfall.cli.options import FileOptions
from fourfall.errors import FourfallError
from fourfall.notation.source import files_in, standard_input
from fourfall.output import suffix_of

_Game = TypeVar("_Game")


class NothingReadError(FourfallError):
    """The inputs held no good game. It ends the command before an output is replaced."""


class Inputs:
    """The good records of several files. Each bad record or file is reported and counted."""

    def __init__(self, paths: Sequence[str], options: FileOptions) -> None:
        self._paths = paths
        self._options = options.read_arguments()
        self.accepted = 0
        self.rejected = 0
        self.bad_files = 0

    @property
    def exit_status(self) -> int:
        """1 if any record or file was bad, and otherwise 0."""
        return 1 if self.rejected or self.bad_files else 0

    def reject(self, error: FourfallError) -> None:
        """Report and count a bad record."""
        self.rejected += 1
        print_error(error)

    def through(self, read: Callable[..., Iterator[_Game]]) -> Iterator[_Game]:
        """Read every file with `read`, and give what it gives for each good game.

        `read` takes the arguments of `notation.read`. If there is no good game at all, this raises
        NothingReadError at the end, so write the output inside `atomic_write`.
        """
        for path in self._paths:
            try:
                for game in read(path, on_error=self.reject, **self._options):
                    self.accepted += 1
                    yield game
            except (FourfallError, OSError) as error:
                self.bad_files += 1
                print_error(error)
        if not self.accepted:
            names = ", ".join("standard input" if path == "-" else path for path in self._paths)
            cause = "no game could be read" if self.exit_status else f"there is no game in {names}"
            raise NothingReadError(f"{cause}, so nothing was written")


def input_files(paths: Sequence[str]) -> list[str]:
    """The paths, with each folder replaced by the files that are read from it."""
    return [file for path in paths for file in (files_in(path) if os.path.isdir(path) else [path])]


def are_regular(paths: Sequence[str], or_absent: bool = False) -> bool:
    """Whether none is a pipe or a device, which can be gone through only once."""
    return all(
        path != "-" and (os.path.isfile(path) or (or_absent and not os.path.exists(path)))
        for path in paths
    )


def name_for_older(path: str) -> str:
    """Where a file can be set aside: the first of PATH.old, PATH.old2 and so on that is free."""
    names = (f"{path}.old{number if number > 1 else ''}" for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def check_output(path: str, inputs: Sequence[str], suffixes: Collection[str]) -> str:
    """Refuse an output of an unknown kind, or one that is also an input. Returns its kind."""
    if suffix_of(path) not in suffixes:
        raise click.UsageError(
            f"the output must end in {' or '.join('.' + suffix for suffix in suffixes)}, unlike "
            f"{path!r}"
        )
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise FileNotFoundError(errno.ENOENT, "there is no such folder for the output", folder)
    refuse_input_as_output(path, inputs)
    return suffix_of(path)


def refuse_input_as_output(path: str, inputs: Sequence[str]) -> None:
    """Raise a usage error if the output is one of the inputs, under any name."""
    if os.path.exists(path):
        for source in input_files(inputs):
            status = os.fstat(standard_input().fileno()) if source == "-" else os.stat(source)
            if os.path.samestat(os.stat(path), status):
                raise click.UsageError(f"the output {path!r} is also an input; choose another name")
