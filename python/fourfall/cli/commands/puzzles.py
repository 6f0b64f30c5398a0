"""`fourfall puzzles`."""

from __future__ import annotations

import contextlib
import sys
from dataclasses import dataclass

import click

from fourfall import notation
from fourfall.analysis.batch import reviews
from fourfall.analysis.outputs.puzzle_page import write_puzzle_page
from fourfall.analysis.puzzles import Puzzle, PuzzleFinder
from fourfall.analysis.task import Task
from fourfall.analysis.workers import LocalWorkers
from fourfall.cli import options as shared
from fourfall.cli.analysing import entries_of, with_progress
from fourfall.cli.console import printable_lines
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import Inputs, check_output
from fourfall.cli.numbers import WholeNumber
from fourfall.errors import FourfallError
from fourfall.render.words import counted


@dataclass(frozen=True)
class PuzzlesOptions(shared.FileOptions, shared.SearchOptions):
    """The options of `fourfall puzzles`."""

    files: tuple[str, ...] = argument(nargs=-1, required=True, type=shared.INPUT_FILE)
    output: str = option(
        "-o",
        "--output",
        default="-",
        type=click.Path(dir_okay=False, allow_dash=True),
        help="A page to solve or print as .html, or records as .pgn. The default prints records.",
    )
    count: int = option(
        "--count",
        type=WholeNumber(1, 10**6),
        default=10,
        show_default=True,
        metavar="N",
        help="The most puzzles to write.",
    )
    player: str | None = option("--player", metavar="NAME", help="Only this player's misses.")
    min_distance: int = option(
        "--min-distance",
        type=WholeNumber(min=1),
        default=1,
        metavar="N",
        help="Only wins that take at least N moves, the opponent's included.",
    )


def _write(found: list[Puzzle], output: str, kind: str) -> None:
    records = [puzzle.record(number) for number, puzzle in enumerate(found, 1)]
    if kind == "html":
        write_puzzle_page(found, output)
    elif output != "-":
        notation.write(records, output)
    else:
        text = "\n".join(map(str, records))
        print(printable_lines(text) if sys.stdout.isatty() else text, flush=True)


@click.command()
@takes(PuzzlesOptions)
def puzzles(options: PuzzlesOptions) -> int:
    """Make puzzles of the wins that players missed, shortest first.

    Each has exactly one winning move, which is proven, so Quatro has none.

    \b
    Example:
      fourfall puzzles games.pgn --count 5 -o homework.html
    """
    output = options.output
    kind = "pgn" if output == "-" else check_output(output, options.files, ("pgn", "html"))
    search = options.search()
    task = Task(search.limit, refutations=False)
    inputs = Inputs(options.files, options)
    finder = PuzzleFinder(options.player, options.min_distance)
    workers = LocalWorkers(search.solver, task)
    games = reviews(entries_of(inputs, search.solver, task), workers, task)
    with (
        contextlib.closing(workers),
        contextlib.closing(with_progress(games, options.files, options)) as shown,
    ):
        for review in shown:
            finder.add(review)
    found = finder.puzzles(search.solver, task, options.count)
    if not found:
        who = "nobody" if options.player is None else f"nobody named {options.player!r}"
        length = f" of {options.min_distance} moves or more" if options.min_distance > 1 else ""
        raise FourfallError(
            f"in these games {who} missed a proven win{length} with exactly one winning move, so "
            "nothing was written"
        )
    _write(found, output, kind)
    made = f"{counted(len(found), 'puzzle')} from {counted(inputs.accepted, 'game')}"
    print(made + (", which hold no more" if len(found) < options.count else ""), file=sys.stderr)
    return inputs.exit_status
