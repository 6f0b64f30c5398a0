"""Trains the line network of classic 7x6 on one core, and puts it in the package.

    python networks/train_lines.py

It needs Fourfall installed and a C++ compiler. Run the same command again to go on after a stop.
"""

from __future__ import annotations

import tempfile
import zlib
from pathlib import Path

import click

from building import CORE, ROOT, train
from fourfall import book_file

TARGET = ROOT / "python/fourfall/networks/line/classic_7x6_4.network"
UNITS = {
    CORE / "book/book.cpp": ["-O3"],
    CORE / "book/index.cpp": ["-O3"],
    CORE / "platform/pages.cpp": [],
    ROOT / "networks/lines/train.cpp": ["-O3", "-march=native", "-ffast-math"],
}


def packed_book_scores() -> bytes:
    """The built-in book's file, without its heading, size and checksum."""
    with open(book_file.BUILT_IN_PATH, "rb") as file:
        book_file.Heading.read(file, book_file.BOOK)
        return file.read()[8 : -book_file.CHECKSUM.size]


@click.command(help=__doc__)
@click.option("--rounds", type=click.IntRange(1), default=40, help="Each is saved.")
@click.option("--samples", type=click.IntRange(1), default=100_000, help="New ones in a round.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=1)
def main(rounds: int, samples: int, seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scores = Path(folder, "scores")
        scores.write_bytes(packed_book_scores())
        weights = train(
            f"line,{rounds},{samples},{seed}",
            UNITS,
            rounds,
            lambda number: (seed, number, rounds, samples, book_file.BUILT_IN_DEPTH, scores),
        )
    # Every classic solve loads it, and inflating it would take longer than an easy one.
    TARGET.write_bytes(zlib.compress(weights.read_bytes(), 0))
    click.echo(f"Wrote {TARGET}")


if __name__ == "__main__":
    main()
