"""The value of the empty grid of each game, as docs/results.md gives them.

    python bench/results.py SECONDS SIZE...

Each search has one thread, 256 MB and that many seconds.
"""

from __future__ import annotations

import sys

import fourfall as ff

GAMES = [
    *("popout", "five", "powerup", "popout+five", "popout+powerup", "five+powerup"),
    *("popout+five+powerup", "misere", "popout+misere", "pie", "pop10:target=3"),
]


def cell(variant: ff.Variant, seconds: float) -> str:
    game = ff.Game(variant)
    (found,) = ff.Solver(1).solve_many([game], ff.Limit(time=seconds), advice=False)
    if found.result in (None, "draw"):
        return found.result or "open"
    winner = "x" if found.result == "win" else "o"
    return f"{winner} in {found.distance}" if found.distance else winner


if __name__ == "__main__":
    seconds, *sizes = sys.argv[1:]
    for name in GAMES:
        cells = (
            cell(ff.Variant(name).with_options(f"size={size}"), float(seconds)) for size in sizes
        )
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
