"""Each option's field has the type that click gives it, which mypy must take on trust."""

import typing

import click
import pytest

from fourfall.cli.app import app

pytestmark = pytest.mark.any_module

PYTHON_TYPES = {
    click.types.BoolParamType: bool,
    click.types.IntParamType: int,
    click.types.FloatParamType: float,
    click.types.StringParamType: str,
    click.Path: str,
    click.Choice: str,
}


def commands_of(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands_of(command) if isinstance(command, click.Group) else [command]


def type_from_click(parameter, context):
    (kind,) = (kind for base, kind in PYTHON_TYPES.items() if isinstance(parameter.type, base))
    if parameter.multiple or parameter.nargs == -1:
        return tuple[kind, ...]
    has_default = isinstance(parameter.get_default(context), str | int | float)
    return kind if parameter.required or has_default else kind | None


@pytest.mark.parametrize("command", [*commands_of(app)], ids=lambda command: command.name)
def test_fields_have_the_types_of_their_options(command):
    declared = typing.get_type_hints(typing.get_type_hints(command.callback)["options"])
    assert declared.keys() == {parameter.name for parameter in command.params}
    for parameter in command.params:
        if parameter.callback is None:  # a callback may turn the text into anything
            assert declared[parameter.name] == type_from_click(parameter, click.Context(command))
