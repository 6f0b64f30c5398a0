"""Times Fourfall beside other solvers in one run, checks that the scores agree, and prints ratios.

    python bench/compare.py sets/middle-medium.txt sets/begin-hard.txt:50 --peer c4=/path/to/driver
    python bench/compare.py sets/begin-medium.txt --no-bitbully --also="--threads 2"

Each solver is a process that speaks Pascal Pons's line protocol: moves in, "moves score" out. It
starts afresh for each set, keeps its table within the set, and is timed from when it has answered a
trivial first position.
"""

from __future__ import annotations

import argparse
import operator
import shlex
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from pathlib import Path

from sets import read_set

WARM_UP = "121212"  # a win at once, or past 9 columns a line that is refused
BITBULLY = [sys.executable, str(Path(__file__).with_name("bitbully_driver.py"))]


def timed_scores(command: list[str], positions: Sequence[str]) -> tuple[float, list[int]]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as solver:
        assert solver.stdin is not None
        assert solver.stdout is not None
        print(WARM_UP, file=solver.stdin, flush=True)
        solver.stdout.readline()
        # From another thread, since both pipes may fill up.
        feeder = threading.Thread(
            target=print, args=positions, kwargs={"sep": "\n", "file": solver.stdin, "flush": True}
        )
        start = time.perf_counter()
        feeder.start()
        answers = [solver.stdout.readline() for _ in positions]
        seconds = time.perf_counter() - start
        feeder.join()
        solver.stdin.close()
        solver.stdout.read()
    try:
        return seconds, [
            int(answer.split()[1 if moves else 0])
            for moves, answer in zip(positions, answers, strict=True)
        ]
    except (IndexError, ValueError):
        sys.exit(f"{shlex.join(command)} did not answer every position with a score")


def solvers_from(options: argparse.Namespace) -> dict[str, list[str]]:
    ours = [sys.executable, "-m", "fourfall", "solve", "--pons", "--time", "inf"]
    ours += ["--variant", options.variant, "--threads", options.threads, "--memory", options.memory]
    ours += [] if options.book else ["--no-book"]
    solvers = {"fourfall": ours} | {more: ours + shlex.split(more) for more in options.also}
    if not options.no_bitbully:
        solvers["bitbully"] = BITBULLY + (["--book"] if options.book else [])
    peers = (peer.partition("=") for peer in options.peer)
    return solvers | {name: shlex.split(command) for name, _, command in peers}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", nargs="+", metavar="FILE[:N]")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--also", action="append", default=[], help="Fourfall with more options")
    parser.add_argument("--no-bitbully", action="store_true")
    parser.add_argument("--book", action="store_true", help="for Fourfall and bitbully")
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--threads", default="1")
    parser.add_argument("--memory", default="256", metavar="MB")
    parser.add_argument("--runs", type=int, default=1, help="alternate, and give the median")
    options = parser.parse_args()
    solvers = solvers_from(options)

    disagreements = 0
    print(f"{'set':24}{'solver':12}{'seconds':>10}{'ratio':>8}  scores")
    for name in options.sets:
        positions, stated = zip(*read_set(name), strict=True)
        runs = [
            {solver: timed_scores(command, positions) for solver, command in solvers.items()}
            for _ in range(options.runs)
        ]
        seconds = {solver: statistics.median(run[solver][0] for run in runs) for solver in solvers}
        expected = runs[0]["fourfall"][1] if None in stated else stated
        for solver in solvers:
            wrong = sum(sum(map(operator.ne, run[solver][1], expected)) for run in runs)
            disagreements += wrong
            print(
                f"{Path(name).name:24}{solver:12}{seconds[solver]:10.4f}"
                f"{seconds[solver] / seconds['fourfall']:8.2f}  "
                f"{f'{wrong} differ' if wrong else 'agree'}",
                flush=True,
            )
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
