"""What threads, a checkpoint and a Dask cluster do to the time of one solve of an empty grid.

    python bench/long_solves.py threads classic classic:size=7x7
    python bench/long_solves.py checkpoint classic:size=7x7
    python bench/long_solves.py cluster classic:size=7x7

A cluster's work is the sum of its searches. Its span is the longest chain of searches that each had
to end before the next could be split off. By Brent's bound, N workers need at most work / N + span.
"""

from __future__ import annotations

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from unittest import mock

import fourfall as ff
from fourfall.splitting.dispatcher import Dispatcher
from fourfall.splitting.tree import Subproblem
from fourfall.splitting.worker import Report

MEMORY_MB = 1024


def timed_solve(variant: str, *options: object, kill_after: float | None = None) -> float:
    """Runs the command, prints its value, and returns its seconds."""
    command = [sys.executable, "-m", "fourfall", "solve", "--variant", variant, "--json"]
    command += map(str, ["--no-book", "--time", "inf", "--memory", MEMORY_MB, *options])
    started = time.perf_counter()
    try:
        answer = json.loads(subprocess.check_output(command, timeout=kill_after))
        value = f"{answer['result']}, {answer['nodes']:,} nodes"
    except subprocess.TimeoutExpired:
        value = "killed"
    seconds = time.perf_counter() - started
    print(f"{variant} {' '.join(map(str, options[:3]))}: {value}, {seconds:.1f} s", flush=True)
    return seconds


def threads(variant: str) -> None:
    one, two = (timed_solve(variant, "--threads", count) for count in (1, 2))
    print(f"Two threads are {one / two:.2f} times as fast as one")


def checkpoint(variant: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        whole, broken = (["--threads", 1, "--checkpoint", Path(folder, name)] for name in "ab")
        plain, unbroken = timed_solve(variant, "--threads", 1), timed_solve(variant, *whole)
        timed_solve(variant, *broken, kill_after=0.75 * unbroken)
        rest = timed_solve(variant, *broken)
    print(f"The checkpoint costs {unbroken / plain - 1:.1%}; the rest took {rest / unbroken:.0%}")


def on_cluster(variant: str, workers: int, kill_after: float | None = None) -> tuple[float, float]:
    """The seconds, and the span as a share of the work."""
    from distributed import Client, LocalCluster

    first_searches: dict[tuple[int, tuple[str, ...]], int] = {}  # nodes, by root target and moves
    receive = Dispatcher._receive  # noqa: SLF001

    def note(self: Dispatcher, subproblem: Subproblem, report: Report, address: str) -> None:
        moves = tuple(map(str, subproblem.game.moves))
        root_target = 1 - subproblem.target if len(moves) % 2 else subproblem.target
        # A search that was begun again has its first part only among all the worker's nodes.
        first_searches.setdefault((root_target, moves), report.all_nodes)
        receive(self, subproblem, report, address)

    with (
        LocalCluster(n_workers=workers, threads_per_worker=1, dashboard_address=None) as local,
        Client(local) as client,
        mock.patch.object(Dispatcher, "_receive", note),
    ):
        if kill_after is not None:
            victim = min(client.run(os.getpid).values())
            threading.Timer(kill_after, os.kill, (victim, signal.SIGKILL)).start()
        started = time.perf_counter()
        found = ff.Solver(1, MEMORY_MB, book=False).solve(ff.Game(variant), client=client)
        seconds = time.perf_counter() - started
    spans: dict[int, int] = {}
    for target, moves in first_searches:
        chain = sum(first_searches[target, moves[:ply]] for ply in range(len(moves) + 1))
        spans[target] = max(spans.get(target, 0), chain)
    print(
        f"{variant} on {workers}{', one killed' if kill_after else ''}: {found.result}, "
        f"{found.nodes:,} nodes in {len(first_searches)} subproblems, "
        f"a span of {sum(spans.values()):,}, {seconds:.1f} s",
        flush=True,
    )
    return seconds, sum(spans.values()) / found.nodes


def cluster(variant: str) -> None:
    (one, _), (two, span) = on_cluster(variant, 1), on_cluster(variant, 2)
    on_cluster(variant, 2, kill_after=two / 2)
    print(f"Two workers are {one / two:.2f} times as fast as one")
    for workers in (16, 256):
        print(f"{workers} should be {1 / (1 / workers + span):.1f} to {min(workers, 1 / span):.1f}")


def main() -> None:
    tasks = {task.__name__: task for task in (threads, checkpoint, cluster)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=tasks)
    parser.add_argument("variants", nargs="+", help="games with scores")
    options = parser.parse_args()
    for variant in options.variants:
        tasks[options.task](variant)


if __name__ == "__main__":
    main()
