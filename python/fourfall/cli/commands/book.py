"""`fourfall book`."""

from __future__ import annotations

import json
import re
from typing import Any

import click

from fourfall import book as books
from fourfall.book_file import BUILT_IN_PATH, FORMAT
from fourfall.cli import options as shared
from fourfall.cli.console import printable
from fourfall.cli.files import refuse_input_as_output
from fourfall.cli.progress import progress_bar
from fourfall.render.words import counted
from fourfall.solver import Solver

_EXISTING_FILE = click.Path(exists=True, dir_okay=False)
_book_argument = click.argument("file", type=_EXISTING_FILE, default=BUILT_IN_PATH)
_output_option = click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The file to write."
)


def _as_shard(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f"{text!r} is not K/N with K from 1 to N, such as 2/8")
    return int(match[1]), int(match[2])


def _print_summary(described: books.Book) -> None:
    print(
        f"{printable(described.path)}: {described.variant} to {counted(described.depth, 'move')}, "
        f"{counted(sum(described.counts()), 'position')} in {counted(described.size, 'byte')}"
    )


@click.group()
def book() -> None:
    """Build, check and describe opening books.

    \b
    Example:
      fourfall book info
    """


@book.command()
@_output_option
@click.option(
    "--depth",
    required=True,
    type=click.IntRange(min=0),
    metavar="N",
    help="Store every position of up to N moves.",
)
@click.option(
    "--shard",
    metavar="K/N",
    callback=_as_shard,
    help="Build only part K of N, for `book merge`.",
)
@shared.variant_option
@shared.machine_options
def build(output: str, depth: int, shard: tuple[int, int] | None, **options: Any) -> None:
    """Build a book for a classic or five grid.

    Work is saved every few seconds, and the same command goes on from there.

    \b
    Example:
      fourfall book build --variant classic:size=5x4 --depth 4 -o small.book
    """
    solver = Solver(options["threads"], options["memory"], book=False)
    variant = options["variant"]
    if shard is None:
        with progress_bar("positions") as report:
            built = books.build(output, depth, variant, solver=solver, on_progress=report)
        _print_summary(built)
        return
    number, count = shard
    with progress_bar("positions") as report:
        books.build_shard(
            output, depth, variant, number=number, count=count, solver=solver, on_progress=report
        )
    print(f"{printable(output)}: shard {number}/{count} is finished")


@book.command()
@click.argument("shards", nargs=-1, required=True, type=_EXISTING_FILE)
@_output_option
def merge(shards: tuple[str, ...], output: str) -> None:
    """Make a book from all of its shards.

    \b
    Example:
      fourfall book merge 1.shard 2.shard -o small.book
    """
    refuse_input_as_output(output, shards)
    _print_summary(books.merge(shards, output))


@book.command()
@_book_argument
@click.option(
    "--sample",
    type=click.IntRange(0, 10**7),
    default=1000,
    metavar="N",
    show_default=True,
    help="How many random positions to solve again.",
)
@click.option("--seed", type=int, help="For the sample.  [default: a new one each time]")
@shared.machine_options
def verify(file: str, sample: int, seed: int | None, threads: int | None, memory: float) -> None:
    """Check a book, by default the built-in one.

    The checksum must match, each score must be the best among the position's children, and a
    random sample must get the same scores from a search without the book.

    \b
    Example:
      fourfall book verify small.book
    """
    with progress_bar("positions") as report:
        checked = books.verify(
            file, sample, threads=threads, memory_mb=memory, seed=seed, on_progress=report
        )
    _print_summary(checked)
    print(
        "The checksum matches, parents agree with their children, and "
        f"{counted(sample, 'position')} got the same scores without the book."
    )


@book.command()
@_book_argument
@shared.json_option
def info(file: str, as_json: bool) -> None:
    """Describe a book, by default the built-in one.

    \b
    Example:
      fourfall book info small.book
    """
    described = books.Book(file)
    counts = described.counts()
    facts = {
        "file": described.path,
        "format": FORMAT,
        "variant": str(described.variant),
        "depth": described.depth,
        "positions": sum(counts),
        "bytes": described.size,
        "checksum": f"{described.checksum:08x}",
    }
    if as_json:
        print(json.dumps({**facts, "positions_by_depth": counts}))
    else:
        for name, fact in facts.items():
            print(f"{name:10} {f'{fact:,}' if isinstance(fact, int) else printable(str(fact))}")
