"""How a command declares its options: as the fields of a dataclass, which mypy can check.

For example:

    @dataclass(frozen=True)
    class GreetOptions(JsonOptions):  # shared options are inherited, from cli/options.py
        name: str = argument()
        times: int = option("--times", default=1, help="How often.")

    @click.command()
    @takes(GreetOptions)
    def greet(options: GreetOptions) -> None: ...
"""

from __future__ import annotations

import dataclasses
import functools
import inspect
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Options = TypeVar("_Options", bound="DataclassInstance")
_Status = TypeVar("_Status")


def option(*flags: str, **settings: Any) -> Any:
    """A field that is filled by a flag. The arguments are those of `click.option`."""
    declare = functools.partial(click.option, *flags, **settings)
    return dataclasses.field(metadata={"declare": declare})


def _matching_paths(pattern: str) -> list[str]:
    """What `*`, `?` and a leading `~` stand for. A name that exists or matches nothing is kept."""
    import glob

    if os.path.lexists(pattern):
        return [pattern]
    # Brackets are ordinary in the names of Windows.
    paths = glob.glob(os.path.expanduser(pattern).replace("[", "[[]"), recursive=True)
    return sorted(paths) or [pattern]


class _ExpandedPaths(click.Argument):
    """Paths with wildcards, which the shells of Windows leave to each program.

    Click's own expansion takes every word, even a move, a seat or the value of an option.
    """

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        if isinstance(value, tuple):
            value = tuple(path for pattern in value for path in _matching_paths(pattern))
        elif isinstance(value, str):
            value, *others = _matching_paths(value)
            if others:
                raise click.BadParameter(f"{1 + len(others)} files match; name one", ctx, self)
        return super().type_cast_value(ctx, value)


def argument(**settings: Any) -> Any:
    """A field that is filled by position. The settings are those of `click.argument`."""
    if sys.platform == "win32" and isinstance(settings.get("type"), click.Path):
        settings["cls"] = _ExpandedPaths
    return dataclasses.field(metadata={"declare": functools.partial(click.argument, **settings)})


def _in_help_order(options_class: type[DataclassInstance]) -> list[dataclasses.Field[Any]]:
    """A class's fields: its own first, then those of each base from left to right."""
    names = list(inspect.get_annotations(options_class))
    for base in filter(dataclasses.is_dataclass, options_class.__bases__):
        names += (field.name for field in dataclasses.fields(base))
    return sorted(dataclasses.fields(options_class), key=lambda field: names.index(field.name))


def takes(
    options_class: type[_Options],
) -> Callable[[Callable[[_Options], _Status]], Callable[..., _Status]]:
    """Give a command the options that a class declares, and pass it their values as one object."""

    def decorate(command: Callable[[_Options], _Status]) -> Callable[..., _Status]:
        @functools.wraps(command)
        def callback(**values: Any) -> _Status:
            return command(options_class(**values))

        for field in reversed(_in_help_order(options_class)):
            field.metadata["declare"](field.name)(callback)
        return callback

    return decorate
