"""`fourfall analyze`."""

from __future__ import annotations

import contextlib
import json
from typing import Any

import click

from fourfall.analysis.review import review
from fourfall.analysis.summary import Summary
from fourfall.analysis.tables import ROW_WRITERS, RowWriter
from fourfall.cli import options as shared
from fourfall.cli.console import clear_progress, counted, printable, show_progress
from fourfall.cli.files import Inputs, check_output
from fourfall.notation.output import whole_file


def _print_summary(summary: Summary) -> None:
    print(f"{counted(summary.games, 'game')} analysed, {summary.rejected:,} rejected")
    print(f"{counted(summary.judged, 'move')} judged, {summary.proven:,} of them proven")
    if not summary.players:
        return
    width = max(len("player"), *(len(printable(name)[:40]) for name in summary.players))
    print(f"\n{'':{width}}  accuracy  mistakes  blunders")
    for name, totals in sorted(summary.players.items()):
        accuracy = "-" if totals.accuracy is None else f"{totals.accuracy:.1%}"
        print(
            f"{printable(name)[:40]:{width}}  {accuracy:>8}  {totals.mistakes:8}  "
            f"{totals.blunders:8}"
        )


def _summary_json(summary: Summary) -> str:
    players = {
        name: {**vars(totals), "accuracy": totals.accuracy}
        for name, totals in summary.players.items()
    }
    return json.dumps({**vars(summary), "players": players})


@click.command()
@click.argument("files", nargs=-1, required=True, type=shared.INPUT_FILE)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False),
    help="Write a row for each move, as .csv or .jsonl.",
)
@click.option(
    "--skip",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="Leave the first N moves of each game unjudged.",
)
@shared.variant_options
@shared.file_options
@shared.solver_options
@shared.json_option
def analyze(files: tuple[str, ...], output: str | None, skip: int, **options: Any) -> int:
    """Judge every move of every game, and print a summary.

    Classic 7x6 has no time limit by default; other games have a second for each position. The
    first moves of a classic game take seconds each, which --skip avoids.

    \b
    Example:
      fourfall analyze games.txt --skip 8 -o rows.csv
    """
    kind = output and check_output(output, files, ROW_WRITERS)
    search = shared.Search.from_options(options)
    inputs = Inputs(files, options)
    summary = Summary()
    with contextlib.ExitStack() as stack:
        write: RowWriter | None = None
        if output and kind:
            write = ROW_WRITERS[kind](stack.enter_context(whole_file(output)))
        stack.callback(clear_progress)
        for record in inputs:
            number = inputs.accepted + inputs.rejected
            show_progress(f"analysing game {number:,}")
            rows = review(record, number, search.solver, search.limit, skip, search.weak)
            summary.add_game(rows)
            if write is not None:
                for row in rows:
                    write(row)
    summary.rejected = inputs.rejected
    if options["as_json"]:
        print(_summary_json(summary))
    else:
        _print_summary(summary)
    return inputs.exit_status
