"""Saving the work of `analyze` beside its output, and going on from it."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass

import click

from fourfall import __version__
from fourfall.analysis.journal import Journal, set_aside
from fourfall.analysis.task import Task
from fourfall.cli import options as shared
from fourfall.cli.console import print_error
from fourfall.cli.declaring import argument, option
from fourfall.cli.files import are_regular, input_files, name_for_older, refuse_input_as_output
from fourfall.cli.numbers import WholeNumber


@dataclass(frozen=True)
class ResumableOptions(shared.FileOptions, shared.ProofOptions):
    """The options of `analyze` that say what is analysed, how, and where it is saved."""

    files: tuple[str, ...] = argument(nargs=-1, required=True, type=shared.INPUT_FILE)
    outputs: tuple[str, ...] = option(
        "-o",
        "--output",
        multiple=True,
        type=click.Path(dir_okay=False, allow_dash=True),
        help="A row for each move as .csv, .jsonl or .parquet; annotated games as .pgn; or a "
        "report as .html. - prints CSV. It may be repeated.",
    )
    skip: int = option(
        "--skip",
        type=WholeNumber(min=0),
        default=0,
        metavar="N",
        help="Leave the first N moves of each game unjudged.",
    )
    resume: bool = option(
        "--resume", is_flag=True, help="Go on from where the same command was stopped."
    )


def _digest(path: str) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _description(options: ResumableOptions, files: list[str], task: Task) -> dict[str, object]:
    """All that the rows depend on, which must be the same for a run to be resumed."""
    flags: dict[str, object] = {
        "variant": options.variant,
        "zero-based": options.zero_based,
        "format": options.format,
        "column": options.column,
        "time": options.time,
        "nodes": options.nodes,
        "weak": options.weak,
        "seed": options.seed,
        "no-book": options.no_book,
    }
    if task.limits_nodes:  # only then do the rows depend on the threads and the memory
        flags |= {"threads": options.threads, "memory": options.memory}
    return {
        "version of Fourfall": __version__,
        "list of input files": files,
        "content of the input": [_digest(path) for path in files],
        "book": options.book and _digest(options.book),
        "option --skip": task.skip,
        "option --players": options.players,
        "option --cell-order": options.cell_order,
        # What is searched depends on the kinds of output. The first is in the journal's own name.
        "list of outputs": list(options.outputs) if len(options.outputs) > 1 else None,
        **{f"option --{flag}": str(value) for flag, value in flags.items()},
    }


@contextlib.contextmanager
def journal_for(options: ResumableOptions, task: Task) -> Iterator[Journal | None]:
    """Keep a journal beside the first output file, and remove it once the block has succeeded.

    There is none if the run could not be repeated.
    """
    files = input_files(options.files)
    output = next((each for each in options.outputs if are_regular([each], or_absent=True)), None)
    if output is None or not are_regular(files):
        if options.resume:
            raise click.UsageError("--resume needs -o, and ordinary files rather than pipes")
        yield None
        return
    path = output + ".progress"
    refuse_input_as_output(path, files)
    if not options.resume and os.path.exists(path):
        set_aside(path, older := name_for_older(path))
        print_error(f"starting afresh; the work that --resume would go on from is now in {older}")
    journal = Journal(path, _description(options, files, task))
    try:
        yield journal
    except BaseException:
        if keep := journal.holds_work:
            print_error(f"the finished games are saved in {path}; add --resume to go on from there")
        journal.close(keep)
        raise
    journal.close(keep=False)
