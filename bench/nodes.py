"""Nodes, seconds and nanoseconds a node for sets of classic positions, on one thread with no book.

python bench/nodes.py begin-medium.txt begin-hard.txt:50 --memory 16 256 4096
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path

import fourfall as ff
from sets import read_set


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", metavar="FILE[:N]")
    parser.add_argument("--memory", nargs="+", type=float, default=[256], metavar="MB")
    options = parser.parse_args()
    for name in options.sets:
        games = [ff.Game("classic", moves) for moves, _ in read_set(name)]
        for memory in options.memory:
            start = time.perf_counter()
            found = ff.Solver(1, memory, book=False).solve_many(games, advice=False)
            seconds = time.perf_counter() - start
            nodes = sum(each.nodes for each in found)
            print(
                f"{Path(name).name:24}{memory:6.0f} MB{seconds:8.2f} s{nodes:14,} nodes"
                f"{1e9 * seconds / nodes:6.0f} ns a node",
                flush=True,
            )


if __name__ == "__main__":
    main()
