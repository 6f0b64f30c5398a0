"""The list of commands, and how their errors become messages and exit statuses.

A new command is a module in `commands/`, and its name in `_COMMANDS`.
"""

from __future__ import annotations

import importlib
import io
import os
import sys
from collections.abc import Sequence

import click

from fourfall import __version__, core
from fourfall.cli.console import print_error, printable_lines
from fourfall.cli.loading import loading
from fourfall.errors import FourfallError
from fourfall.extras import MissingExtraError
from fourfall.output import STANDARD_OUTPUT

_COMMANDS = (
    "solve",
    "verify",
    "analyze",
    "puzzles",
    "serve",
    "replay",
    "convert",
    "play",
    "match",
    "tournament",
    "grade",
    "book",
    "perft",
    "variants",
)
_COMPLETION_VARIABLE = "_FOURFALL_COMPLETE"


class _LazyGroup(click.Group):
    """A group that imports only the command that is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = f"fourfall.cli.commands.{cmd_name}"
        if module not in sys.modules:
            with loading():
                importlib.import_module(module)
        command: click.Command = getattr(sys.modules[module], cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Suggest the nearest name for a misspelt one. Click knows only of loaded commands."""
        name = args[0]
        if name not in _COMMANDS and not name.startswith("-") and not ctx.resilient_parsing:
            import difflib

            for nearest in difflib.get_close_matches(name.lower(), _COMMANDS, 1):
                ctx.fail(f"No such command {name!r}. Did you mean {nearest!r}?")
        return super().resolve_command(ctx, args)


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(f"{__version__} ({core.INSTRUCTION_SET})", prog_name="fourfall")
def app() -> None:
    """Solve and analyse Connect 4 and other four-in-a-row games. Columns count from 1."""


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status."""
    if instruction := os.environ.get(_COMPLETION_VARIABLE):
        from click.shell_completion import shell_complete

        return shell_complete(app, {}, "fourfall", _COMPLETION_VARIABLE, instruction)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Files and pipes get UTF-8 whatever the locale, so that no name is lost on the way.
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        with app.make_context("fourfall", list(arguments)) as context:
            return int(app.invoke(context) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show(message := io.StringIO())  # it may quote a file's name or the command line
        print(printable_lines(message.getvalue()), end="", file=sys.stderr)
        return error.exit_code
    except MissingExtraError as error:
        print_error(error)
        return 2
    except (FourfallError, MemoryError, OSError) as error:
        if isinstance(error, BrokenPipeError) or getattr(error, "filename", "") == STANDARD_OUTPUT:
            raise  # for `main`, which must also drop the output that is still buffered
        print_error(error)
        return 1
