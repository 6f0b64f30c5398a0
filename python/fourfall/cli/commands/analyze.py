"""`fourfall analyze`."""

from __future__ import annotations

import collections
import contextlib
import json
import logging
import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import click

from fourfall import notation
from fourfall.analysis import outputs
from fourfall.analysis.batch import Entry, entry_for, reviews, workers_for
from fourfall.analysis.evaluator import Evaluator
from fourfall.analysis.journal import Journal
from fourfall.analysis.review import Review
from fourfall.analysis.summary import Summary
from fourfall.analysis.task import Task
from fourfall.analysis.workers import Workers
from fourfall.cli import options as shared
from fourfall.cli.console import print_error, printable
from fourfall.cli.declaring import option, takes
from fourfall.cli.files import Inputs, are_regular, check_output, refuse_input_as_output
from fourfall.cli.progress import progress_bar
from fourfall.cli.resuming import ResumableOptions, journal_for
from fourfall.errors import FourfallError
from fourfall.extras import require
from fourfall.render.words import counted
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client

_SECONDS_TO_CONNECT = 10


@dataclass(frozen=True)
class AnalyzeOptions(ResumableOptions, shared.JsonOptions):
    """The options of `fourfall analyze`."""

    scheduler: str | None = option(
        "--scheduler", metavar="ADDRESS", help="Search on the workers of a Dask cluster."
    )


def _print_summary(summary: Summary) -> None:
    print(f"{counted(summary.games, 'game')} analysed, {summary.rejected:,} rejected")
    print(f"{counted(summary.judged, 'move')} judged, {summary.proven:,} of them proven")
    if not summary.players:
        return
    width = max(len("player"), *(len(printable(name)[:40]) for name in summary.players))
    estimates = summary.proven < summary.judged
    heading = "  estimated mistakes  estimated blunders" if estimates else ""
    print(f"\n{'':{width}}  accuracy  mistakes  blunders{heading}")
    for name, totals in sorted(summary.players.items()):
        accuracy = "-" if totals.accuracy is None else f"{totals.accuracy:.1%}"
        estimated = f"  {totals.estimated_mistakes:18}  {totals.estimated_blunders:18}"
        print(
            f"{printable(name)[:40]:{width}}  {accuracy:>8}  {totals.proven_mistakes:8}  "
            f"{totals.proven_blunders:8}{estimated if estimates else ''}"
        )


def _summary_json(summary: Summary) -> str:
    players = {
        name: {
            **vars(totals),
            "mistakes": totals.mistakes,
            "blunders": totals.blunders,
            "accuracy": totals.accuracy,
        }
        for name, totals in summary.players.items()
    }
    return json.dumps({**vars(summary), "players": players})


@contextlib.contextmanager
def _client(address: str | None) -> Iterator[Client | None]:
    if address is None:
        yield None
        return
    require("distributed", "dask", "--scheduler")
    from distributed import Client

    # The client logs tracebacks as it loses a scheduler, which is reported in one line anyway.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            print_error(f"waiting for a worker; start one with: dask worker {address}")
        yield client


def _count_games(files: Sequence[str], options: shared.FileOptions) -> int | None:
    """Only for the progress bar, and only if the files can be read twice."""
    if not sys.stderr.isatty() or not are_regular(files):
        return None
    count = 0
    for path in files:
        with contextlib.suppress(FourfallError, OSError):
            records = notation.read(path, on_error=lambda _: None, **options.read_arguments())
            count += sum(1 for _ in records)
    return count


def _entries(inputs: Inputs, solver: Solver, task: Task) -> Iterator[Entry]:
    """The games that can be analysed, numbered on through all the files and the rejected games."""

    def read(path: str, **arguments: Any) -> Iterator[Entry]:
        for record in notation.read(path, **arguments):
            try:
                yield entry_for(record, inputs.accepted + inputs.rejected + 1, solver, task)
            except FourfallError as error:
                inputs.reject(error)

    return inputs.through(read)


def _reviews(
    entries: Iterator[Entry], solver: Solver, workers: Workers, task: Task, journal: Journal | None
) -> Iterator[Review]:
    """The review of each game: first those that an earlier run finished, then new ones."""
    evaluator = Evaluator(solver, task)
    for saved, entry in zip(journal.saved() if journal else (), entries, strict=False):
        yield Review(entry.record, entry.number, evaluator.restore(entry.job, saved))
    for review in reviews(entries, workers, task):
        if journal is not None:
            journal.add(review.decisions)
        yield review


def _tallied(found: Iterator[Review], summary: Summary, total: int | None) -> Generator[Review]:
    with progress_bar("games") as report:
        report(0, total)
        for review in found:
            summary.add_game(review.rows)
            report(summary.games, total)
            yield review


@click.command()
@takes(AnalyzeOptions)
def analyze(options: AnalyzeOptions) -> int:
    """Judge every move of every game, and print a summary.

    Classic 7x6 has no time limit by default; other games have a second for each position.

    \b
    Example:
      fourfall analyze games.pgn -o report.html
    """
    files, output = options.files, options.output
    kind = "" if output is None else check_output(output, files, outputs.KINDS)
    if kind == "parquet" and output is not None and output.lower().endswith(".gz"):
        raise click.UsageError("Parquet is compressed already; leave out the .gz")
    for page in outputs.later_pages(output, kind) if output else ():
        refuse_input_as_output(page, files)
    outputs.check_available(kind)
    search = options.search()
    task = Task(search.limit, options.skip, options.weak, every_move=kind == "html")
    inputs = Inputs(files, options)
    entries = _entries(inputs, search.solver, task)
    summary = Summary()
    with (
        _client(options.scheduler) as client,
        contextlib.closing(workers_for(search.solver, task, client)) as workers,
        journal_for(options, task) as journal,
    ):
        found = _reviews(entries, search.solver, workers, task, journal)
        with contextlib.closing(_tallied(found, summary, _count_games(files, options))) as tallied:
            if output is None:
                collections.deque(tallied, maxlen=0)
            else:
                outputs.write(tallied, output, kind)
    summary.rejected = inputs.rejected
    if options.as_json:
        print(_summary_json(summary))
    else:
        _print_summary(summary)
        if output is not None and sys.stderr.isatty():
            print(f"\nWritten to {printable(output)}", file=sys.stderr)
    return inputs.exit_status
