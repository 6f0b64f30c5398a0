"""The solver as a whole process: how soon it answers, its memory, and how soon Ctrl-C ends it."""

from __future__ import annotations

import statistics

from measure import run

LATE_POSITION = "444444333333555512221111"
ENDLESS = [
    ("classic:size=9x9", 256),
    ("classic:size=8x7", 4096),
    ("popout:size=9x9", 256),
    ("pop10", 2048),
    ("quatro", 256),
]


def main() -> None:
    runs = [run("solve", LATE_POSITION) for _ in range(20)]
    assert {each.status for each in runs} == {0}
    print(
        f"a late position: median {statistics.median(each.seconds for each in runs):.3f} s, "
        f"slowest {max(each.seconds for each in runs):.3f} s"
    )
    for variant, memory in [("classic", 16), ("classic:size=7x7", 256), ("pop10", 256)]:
        peak = run(
            "solve", "--no-book", "--variant", variant, "--memory", memory, "--time", 6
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


if __name__ == "__main__":
    main()
