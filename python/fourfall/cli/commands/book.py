"""`fourfall book`: building, merging, checking and describing opening books."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass

import click

from fourfall import book as books
from fourfall.book_file import BUILT_IN_PATH, FORMAT
from fourfall.cli import options as shared
from fourfall.cli.connecting import connection
from fourfall.cli.console import printable
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import refuse_input_as_output
from fourfall.cli.numbers import WholeNumber
from fourfall.cli.progress import progress_bar
from fourfall.errors import BookError
from fourfall.render.words import counted
from fourfall.solver import Solver

_OUTPUT_HELP = "The file to write."


def _as_shard(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    """A click callback that parses K/N into a shard's number and the count of shards."""
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,9})/(\d{1,9})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter(f"{text!r} is not K/N with K from 1 to N, such as 2/8")
    return int(match[1]), int(match[2])


def _print_summary(described: books.Book) -> None:
    """Print a book's variant, depth and size on one line."""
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


@dataclass(frozen=True)
class BuildOptions(shared.VariantOptions, shared.MachineOptions, shared.ClusterOptions):
    """The options of `fourfall book build`."""

    output: str = option(
        "-o", "--output", required=True, type=shared.OUTPUT_FILE, help=_OUTPUT_HELP
    )
    depth: int = option(
        "--depth",
        required=True,
        type=WholeNumber(min=0),
        metavar="N",
        help="Store every position of up to N moves.",
    )
    shard: tuple[int, int] | None = option(
        "--shard",
        metavar="K/N",
        callback=_as_shard,
        help="Build only part K of N, for `book merge`.",
    )
    book: str | None = option(
        "--book", metavar="FILE", help="A book that is one move shallower, to shorten the search."
    )


@book.command()
@takes(BuildOptions)
def build(options: BuildOptions) -> None:
    """Build a book for a classic or five grid.

    Work is saved every few seconds, and the same command goes on from there.

    \b
    Example:
      fourfall book build --variant classic:size=5x4 --depth 4 -o small.book
    """
    output, depth, variant = options.output, options.depth, options.variant
    if options.book is not None:
        refuse_input_as_output(output, [options.book])
        given = books.Book(options.book)
        if (given.variant, given.depth) != (variant, depth - 1):
            raise BookError(
                f"the book is for {given.variant} to {counted(given.depth, 'move')}, but this "
                f"build needs one for {variant} that is a move shallower than {depth}"
            ).at(given.path)
    solver = Solver(options.threads, options.memory, book=options.book or False)
    if options.shard is None:
        with connection(options.scheduler) as client, progress_bar("positions") as report:
            built = books.build(
                output, depth, variant, solver=solver, on_progress=report, client=client
            )
        _print_summary(built)
        return
    number, count = options.shard
    with connection(options.scheduler) as client, progress_bar("positions") as report:
        books.build_shard(
            output,
            depth,
            variant,
            number=number,
            count=count,
            solver=solver,
            on_progress=report,
            client=client,
        )
    print(f"{printable(output)}: shard {number}/{count} is finished")


@dataclass(frozen=True)
class MergeOptions:
    """The options of `fourfall book merge`."""

    shards: tuple[str, ...] = argument(nargs=-1, required=True, type=shared.EXISTING_FILE)
    output: str = option(
        "-o", "--output", required=True, type=shared.OUTPUT_FILE, help=_OUTPUT_HELP
    )


@book.command()
@takes(MergeOptions)
def merge(options: MergeOptions) -> None:
    """Make a book from all of its shards.

    \b
    Example:
      fourfall book merge 1.shard 2.shard -o small.book
    """
    refuse_input_as_output(options.output, options.shards)
    _print_summary(books.merge(options.shards, options.output))


@dataclass(frozen=True)
class VerifyOptions(shared.MachineOptions):
    """The options of `fourfall book verify`."""

    file: str = argument(type=shared.EXISTING_FILE, default=BUILT_IN_PATH)
    sample: int = option(
        "--sample",
        type=WholeNumber(0, 10**7),
        default=1000,
        metavar="N",
        show_default=True,
        help="How many random positions to solve again.",
    )
    seed: int | None = option(
        "--seed", type=int, help="For the sample.  [default: a new one each time]"
    )


@book.command()
@takes(VerifyOptions)
def verify(options: VerifyOptions) -> None:
    """Check a book, by default the built-in one.

    The checksum must match, each score must be the best among the position's children, and a
    random sample must get the same scores from a search without the book.

    \b
    Example:
      fourfall book verify small.book
    """
    with progress_bar("positions") as report:
        checked = books.verify(
            options.file,
            options.sample,
            threads=options.threads,
            memory_mb=options.memory,
            seed=options.seed,
            on_progress=report,
        )
    _print_summary(checked)
    print(
        "The checksum matches, parents agree with their children, and "
        f"{counted(options.sample, 'position')} got the same scores without the book."
    )


@dataclass(frozen=True)
class InfoOptions(shared.JsonOptions):
    """The options of `fourfall book info`."""

    file: str = argument(type=shared.EXISTING_FILE, default=BUILT_IN_PATH)


@book.command()
@takes(InfoOptions)
def info(options: InfoOptions) -> None:
    """Describe a book, by default the built-in one.

    \b
    Example:
      fourfall book info small.book
    """
    described = books.Book(options.file)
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
    if options.as_json:
        print(json.dumps({**facts, "positions_by_depth": counts}))
    else:
        for name, fact in facts.items():
            print(f"{name:10} {f'{fact:,}' if isinstance(fact, int) else printable(str(fact))}")
