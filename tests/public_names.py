"""Lists what programs may be written against. Run it to bring data/public_names.txt up to date."""

import dataclasses
import inspect
from pathlib import Path

import click

import fourfall as ff
from fourfall.cli.app import app

LIST = Path(__file__).parent / "data" / "public_names.txt"


def _arguments(name, function):
    """A line for each, so that a new argument only adds a line."""
    if doc := inspect.isbuiltin(getattr(function, "__func__", function)) and function.__doc__:
        inside = doc.partition("(")[2].rpartition(") ->")[0]
        words = [word.rpartition(" ")[2] for word in inside.split(": ")[:-1]]
        yield from (f"{name}({place}: {word})" for place, word in enumerate(words))
        return
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        default = "" if each.default is each.empty else "=..."
        where = "*" if each.kind is each.KEYWORD_ONLY else place
        yield f"{name}({where}: {each.name}{default})"


def _described(name, value):
    yield name
    if inspect.ismodule(value):
        members = getattr(value, "__all__", None) or [n for n in dir(value) if n[0] != "_"]
        for member in members:
            yield from _described(f"{name}.{member}", getattr(value, member))
    elif inspect.isclass(value):
        if dataclasses.is_dataclass(value):
            yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
        for owner in (each for each in value.__mro__ if each.__module__.startswith("fourfall")):
            for member in vars(owner):
                if member[0] != "_" or member == "__init__":
                    yield from _described(f"{name}.{member}", getattr(value, member))
    elif inspect.isroutine(value) and callable(value):
        yield from _arguments(name, value)


def _flags(name, command):
    yield name
    for each in command.params:
        yield from (f"{name} {flag}" for flag in each.opts if isinstance(each, click.Option))
    if isinstance(command, click.Group):
        for word in command.list_commands(None):
            yield from _flags(f"{name} {word}", command.get_command(None, word))


def current():
    return {*_described("ff", ff), *_flags("fourfall", app)}


def listed():
    return set(LIST.read_text().splitlines())


if __name__ == "__main__":
    LIST.write_text("".join(f"{line}\n" for line in sorted(listed() | current())))
