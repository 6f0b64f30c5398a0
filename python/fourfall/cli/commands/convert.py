"""`fourfall convert`: files of games, written in another format."""

from __future__ import annotations

import contextlib
import functools
import sys
from dataclasses import dataclass

import click

from fourfall.cli import options as shared
from fourfall.cli.console import printable_lines
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import Inputs, check_output
from fourfall.notation.converting import converted
from fourfall.notation.writing import OUTPUT_FORMATS
from fourfall.output import atomic_write


@dataclass(frozen=True, eq=False, repr=False)
class ConvertOptions(shared.FileOptions):
    """The options of `fourfall convert`."""

    files: tuple[str, ...] = argument(nargs=-1, required=True, type=shared.INPUT_FILE)
    output: str = option(
        "-o",
        "--output",
        required=True,
        type=click.Path(dir_okay=False, allow_dash=True),
        help="A .pgn, .jsonl or .txt file, with .gz for gzip; - prints the notation.",
    )


@click.command()
@takes(ConvertOptions)
def convert(options: ConvertOptions) -> int:
    """Turn files of games into the notation, JSON Lines, or one game a line.

    One game a line keeps only the moves, so it takes only games of --variant from the usual start.

    \b
    Example:
      fourfall convert club.csv episode.json -o games.pgn
    """
    files, output = options.files, options.output
    kind = "pgn" if output == "-" else check_output(output, files, OUTPUT_FORMATS)
    inputs = Inputs(files, options)
    with contextlib.nullcontext(sys.stdout) if output == "-" else atomic_write(output) as stream:
        games = inputs.through(functools.partial(converted, output_format=kind))
        stream.writelines(map(printable_lines, games) if stream.isatty() else games)
        stream.flush()  # so that a failure comes before the report of success
    noun = "game" if inputs.accepted == 1 else "games"
    print(f"{inputs.accepted:,} {noun} written, {inputs.rejected:,} rejected", file=sys.stderr)
    return inputs.exit_status
