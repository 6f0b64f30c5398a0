"""Times Fourfall beside other solvers in one run, checks that the scores agree, and prints ratios.

    python bench/compare.py sets/middle-medium.txt sets/begin-hard.txt:50 --peer c4=/path/to/driver

Each solver is a process that speaks Pascal Pons's line protocol: moves in, "moves score" out. A
set is a file of such lines, with :N for its first N. Each solver starts afresh for each set, keeps
its table within the set, and is timed from when it has answered a trivial first position.
"""

from __future__ import annotations

import argparse
import shlex
import subprocess
import sys
import threading
import time
from pathlib import Path

WARM_UP = "2252576253462244111563365343671351441"
BITBULLY = [sys.executable, str(Path(__file__).with_name("bitbully_driver.py"))]


def read_set(name: str) -> list[tuple[str, int | None]]:
    path, _, count = name.partition(":")
    rows = [line.split() for line in Path(path).read_text().splitlines() if line.strip()]
    positions = [(row[0].strip("-"), int(row[1]) if row[1:] else None) for row in rows]
    return positions[: int(count)] if count else positions


def timed_scores(command: list[str], positions: list[str]) -> tuple[float, list[int]]:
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


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sets", nargs="+", metavar="FILE[:N]")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--no-bitbully", action="store_true")
    parser.add_argument("--threads", default="1")
    parser.add_argument("--memory", default="256", metavar="MB")
    options = parser.parse_args()

    ours = [
        sys.executable,
        "-m",
        "fourfall",
        "solve",
        "--pons",
        "--no-book",
        "--threads",
        options.threads,
        "--memory",
        options.memory,
    ]
    solvers = {"fourfall": ours} | ({} if options.no_bitbully else {"bitbully": BITBULLY})
    solvers |= {
        name: shlex.split(command)
        for name, _, command in (peer.partition("=") for peer in options.peer)
    }

    disagreements = 0
    print(f"{'set':24}{'solver':12}{'seconds':>10}{'ratio':>8}  scores")
    for name in options.sets:
        positions = read_set(name)
        our_seconds, expected = 0.0, [score for _, score in positions]
        for solver, command in solvers.items():
            seconds, scores = timed_scores(command, [moves for moves, _ in positions])
            our_seconds = our_seconds or seconds
            expected = [
                score if known is None else known
                for known, score in zip(expected, scores, strict=True)
            ]
            wrong = sum(score != known for score, known in zip(scores, expected, strict=True))
            disagreements += wrong
            print(
                f"{Path(name).name:24}{solver:12}{seconds:10.3f}{seconds / our_seconds:8.2f}  "
                f"{f'{wrong} differ' if wrong else 'agree'}",
                flush=True,
            )
    return 1 if disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
