"""`fourfall analyze`."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import click

from fourfall.analysis import outputs
from fourfall.analysis.batch import Entry, reviews, workers_for
from fourfall.analysis.evaluator import Evaluator
from fourfall.analysis.journal import Journal
from fourfall.analysis.outputs.pages import later_pages
from fourfall.analysis.outputs.target import Target
from fourfall.analysis.review import Review, tag_value
from fourfall.analysis.summary import Summary, note_on_boards
from fourfall.analysis.task import Task
from fourfall.analysis.workers import Workers
from fourfall.cli import options as shared
from fourfall.cli.analysing import entries_of, with_progress
from fourfall.cli.connecting import connection
from fourfall.cli.console import print_error, print_note, printable, printable_lines
from fourfall.cli.declaring import option, takes
from fourfall.cli.files import Inputs, check_output, refuse_input_as_output
from fourfall.cli.resuming import ResumableOptions, journal_for
from fourfall.cli.summary_text import summary_lines
from fourfall.solver import Solver


@dataclass(frozen=True)
class AnalyzeOptions(ResumableOptions, shared.ClusterOptions, shared.JsonOptions):
    """The options of `fourfall analyze`."""

    keep: tuple[str, ...] = option(
        "--keep",
        multiple=True,
        metavar="TAG",
        help="Copy this tag, such as a date or an id, into each row. It may be repeated.",
    )


class _Terminal(io.StringIO):
    """Takes CSV for a terminal, and prints it so that users' text cannot drive the terminal."""

    def write(self, text: str, /) -> int:
        return sys.stdout.write(printable_lines(text.replace("\r\n", "\n")))


def _checked_kind(path: str, options: AnalyzeOptions) -> str:
    """The kind of one output. Raises if it cannot be written, before any work is done."""
    if path == "-":
        if options.as_json:
            raise click.UsageError("-o - and --json would both print; choose one")
        return "csv"
    kind = check_output(path, options.files, outputs.KINDS)
    if kind == "parquet" and path.lower().endswith(".gz"):
        raise click.UsageError("Parquet is compressed already; leave out the .gz")
    for page in later_pages(path).values() if kind == "html" else ():
        refuse_input_as_output(page, options.files)
    outputs.check_available(kind)
    return kind


def _targets(options: AnalyzeOptions, summary: Summary) -> list[Target]:
    """The outputs that the options ask for."""
    if len(set(map(os.path.realpath, options.outputs))) < len(options.outputs):
        raise click.UsageError("the same output is named twice")
    tags = tuple({tag.lower(): tag for tag in options.keep}.values())
    stdout = _Terminal() if sys.stdout.isatty() else sys.stdout
    targets = [
        Target(path, _checked_kind(path, options), summary, tags, stdout if path == "-" else None)
        for path in options.outputs
    ]
    if tags and not any(target.kind in outputs.ROW_KINDS for target in targets):
        raise click.UsageError("--keep adds a column, so it needs -o with .csv, .jsonl or .parquet")
    return targets


def _reviews(
    entries: Iterator[Entry], solver: Solver, workers: Workers, task: Task, journal: Journal | None
) -> Iterator[Review]:
    """The review of each game: first those that an earlier run finished, then new ones."""
    evaluator = Evaluator(solver, task)
    for saved, entry in zip(journal.saved() if journal else (), entries, strict=False):
        yield Review(entry.record, entry.number, evaluator.restore(entry.job, saved))
    yield from reviews(entries, workers, task, journal)


def _counted(found: Iterator[Review], summary: Summary, tags: tuple[str, ...]) -> Iterator[Review]:
    """The same reviews, added to `summary`. A tag that no game has is reported at the end."""
    for review in found:
        summary.add(review)
        tags = tuple(tag for tag in tags if tag_value(review.record, tag) is None)
        yield review
    for tag in tags:
        print_error(f"no game has the tag {tag!r}, so its column is empty")


@click.command()
@takes(AnalyzeOptions)
def analyze(options: AnalyzeOptions) -> int:
    """Judge every move of every game, and print standings, errors and openings.

    Classic 7x6 has no time limit by default; other games take a few seconds each.

    \b
    Example:
      fourfall analyze games.pgn -o report.html -o rows.csv
    """
    summary = Summary()
    targets = _targets(options, summary)
    kinds = {target.kind for target in targets}
    search = options.search()
    task = Task(
        search.limit,
        options.skip,
        options.weak,
        every_move="html" in kinds,
        refutations=bool(kinds),
        best_lines=not kinds.isdisjoint({"html", "pgn"}),
    )
    inputs = Inputs(options.files, options)
    entries = entries_of(inputs, search.solver, task)
    with (
        connection(options.scheduler) as client,
        contextlib.closing(workers_for(search.solver, task, client)) as workers,
        journal_for(options, task) as journal,
    ):
        found = _reviews(entries, search.solver, workers, task, journal)
        found = _counted(found, summary, options.keep)
        with contextlib.closing(with_progress(found, options.files, options)) as shown:
            outputs.write(shown, targets)
    summary.rejected = inputs.rejected
    if summary.boards:
        print_note(note_on_boards(summary.boards))
    if options.as_json:
        print(json.dumps(summary.to_json()))
        return inputs.exit_status
    stream = sys.stderr if "-" in options.outputs else sys.stdout
    print(*summary_lines(summary.to_json(), options.weak), sep="\n", file=stream)
    if (files := [path for path in options.outputs if path != "-"]) and sys.stderr.isatty():
        print(f"\nWritten to {printable(', '.join(files))}", file=sys.stderr)
    return inputs.exit_status
