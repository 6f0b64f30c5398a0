"""How much is proven outside classic, on one thread with 256 MB.

    python bench/proving.py empty powerup popout+powerup    # the empty grid, weakly and fully
    python bench/proving.py share [VARIANT...]              # of positions.jsonl, weakly in 0.5 s

positions.jsonl has 100 positions for each variant, from games between the club and expert levels.
Nothing is tuned on them. Each search starts with an empty table.
"""

from __future__ import annotations

import collections
import json
import sys
import time
from pathlib import Path

import fourfall as ff

SECONDS_A_POSITION = 0.5


def empty_grids(variants: list[str]) -> None:
    for variant in variants:
        for weak in (True, False):
            start = time.perf_counter()
            found = ff.Solver(1).solve(ff.Game(variant), weak=weak)
            print(
                f"{variant:24}{'weak' if weak else 'full'}{time.perf_counter() - start:8.2f} s"
                f"{found.nodes:14,} nodes  {found.result} {found.distance} by {found.best_move}",
                flush=True,
            )


def shares(variants: list[str]) -> None:
    games = collections.defaultdict(list)
    for line in Path(__file__).with_name("positions.jsonl").read_text().splitlines():
        row = json.loads(line)
        games[row["variant"]].append(ff.Game(row["variant"], position=row["position"]))
    limit = ff.Limit(time=SECONDS_A_POSITION)
    for variant in variants or games:
        found = [
            ff.Solver(1).solve_many([game], limit, True, advice=False)[0] for game in games[variant]
        ]
        results = "".join((each.result or "?")[0] for each in found)
        print(
            f"{variant:24}{len(found) - results.count('?'):4} of {len(found)} proven  {results}",
            flush=True,
        )


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["empty", *variants]:
            empty_grids(variants)
        case ["share", *variants]:
            shares(variants)
        case _:
            sys.exit(__doc__)
