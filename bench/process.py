"""The solver as a whole process: how soon it answers, its memory, and how soon Ctrl-C ends it."""

from __future__ import annotations

import itertools
import signal
import statistics
import time

import fourfall as ff
from measure import run

LATE_POSITION = "444444333333555512221111"
ENDLESS = [
    ("classic:size=9x9", 256),
    ("classic:size=8x7", 4096),
    ("popout:size=9x9", 256),
    ("pop10", 2048),
    ("quatro", 256),
]


def longest_wait_for_a_signal(variant: str, memory: int) -> float:
    """In a search of 15 seconds, which is sent a signal every 5 ms, so that no stall is missed."""
    solver, game = ff.Solver(2, memory), ff.Game(variant, seed=1)
    handled = [time.perf_counter()]
    signal.signal(signal.SIGALRM, lambda *_: handled.append(time.perf_counter()))
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    solver.solve(game, ff.Limit(time=15))
    signal.setitimer(signal.ITIMER_REAL, 0)
    return max(later - earlier for earlier, later in itertools.pairwise(handled))


def main() -> None:
    runs = [run("solve", LATE_POSITION) for _ in range(20)]
    assert {each.status for each in runs} == {0}
    print(
        f"a late position: median {statistics.median(each.seconds for each in runs):.3f} s, "
        f"slowest {max(each.seconds for each in runs):.3f} s"
    )
    # Long enough for these tables to fill.
    for variant, memory in [("classic:size=8x7", 64), ("classic:size=11x4", 256), ("pop10", 256)]:
        peak = run(
            "solve", "--no-book", "--variant", variant, "--memory", memory, "--time", 40
        ).peak_mb
        print(f"{variant} with --memory {memory}: peak {peak:.0f} MB")
    for variant, memory in ENDLESS:
        arguments = ["solve", "--variant", variant, "--memory", memory, "--time", 1000, "--seed", 1]
        runs = [run(*arguments, interrupt_after=delay) for delay in (0.3, 0.7, 1.5, 4)]
        assert {(each.status, each.errors) for each in runs} == {(130, "")}
        print(
            f"Ctrl-C in {variant} with --memory {memory}: slowest "
            f"{max(each.seconds for each in runs):.3f} s"
        )
    # Last, since a child process would count this one's tables in its peak memory.
    for variant, memory in ENDLESS:
        print(f"a signal in {variant}: waits {longest_wait_for_a_signal(variant, memory):.3f} s")


if __name__ == "__main__":
    main()
