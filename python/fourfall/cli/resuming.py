"""Saving the work of `analyze` beside its output, and going on from it."""

from __future__ import annotations

import contextlib
import hashlib
import os
from collections.abc import Iterator, Sequence

import click

from fourfall import __version__
from fourfall.analysis.evaluator import Task
from fourfall.analysis.journal import Journal
from fourfall.cli.console import complain
from fourfall.cli.files import are_regular, refuse_input_as_output
from fourfall.cli.options import Options

_OPTIONS = ("variant", "zero_based", "format", "column", "time", "nodes", "weak", "seed", "no_book")


def _digest(path: str) -> str:
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _description(files: Sequence[str], task: Task, options: Options) -> dict[str, object]:
    # Only within a node limit do the rows depend on the threads and the memory.
    names = _OPTIONS + (("threads", "memory") if task.limits_nodes else ())
    return {
        "version of Fourfall": __version__,
        "list of input files": list(files),
        "content of the input": [_digest(path) for path in files],
        "book": options["book"] and _digest(options["book"]),
        "option --skip": task.skip,
        **{f"option --{name.replace('_', '-')}": str(options[name]) for name in names},
    }


@contextlib.contextmanager
def journal_for(
    output: str | None, files: Sequence[str], task: Task, options: Options
) -> Iterator[Journal | None]:
    """None if the run could not be repeated. The journal goes once the block has succeeded."""
    if output is None or not are_regular(files) or not are_regular([output], or_absent=True):
        if options["resume"]:
            raise click.UsageError("--resume needs -o, and ordinary files rather than pipes")
        yield None
        return
    path = output + ".progress"
    refuse_input_as_output(path, files)
    if not options["resume"] and os.path.exists(path):
        os.replace(path, path + ".old")
        complain(f"starting afresh; the work that --resume would go on from is now in {path}.old")
    journal = Journal(path, _description(files, task, options), options["resume"])
    try:
        yield journal
    except BaseException:
        if keep := journal.holds_work:
            complain(f"the finished games are saved in {path}; add --resume to go on from there")
        journal.close(keep)
        raise
    journal.close(keep=False)
