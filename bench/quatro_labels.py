"""How long Quatro's analysis takes, and how many of its errors ten times the playouts withdraw.

    python bench/quatro_labels.py --games 100 --nodes 2000

The games are between `casual` and `club`. An error is an estimated mistake or blunder. It is
withdrawn if the longer search, which has another seed, calls it neither.
"""

from __future__ import annotations

import argparse
import time

import fourfall as ff
from fourfall.agents import level, match
from fourfall.agents.rating import wilson_interval

ERRORS = ("mistake", "blunder")


def stands(game: ff.Game, ply: int, limit: ff.Limit) -> bool:
    """Whether move number `ply` is an error within this limit."""
    moves = game.move_text.split()
    with_its_swap = ply + (ply < len(moves) and moves[ply].startswith("swap"))
    start = ff.Game(game.variant, moves[:with_its_swap], chance="manual")
    rows = ff.analyze(start, ff.Solver(1, seed=1), limit, skip=ply - 1)
    return next(row for row in rows if row.ply == ply).label in ERRORS


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=2000, help="playouts a position")
    options = parser.parse_args()
    agents = {name: level(name, seed) for seed, name in enumerate(("casual", "club"))}
    games = [record.game() for record in match(agents, options.games, ff.Variant("quatro"))]

    solver, start = ff.Solver(1), time.process_time()
    limit, longer = ff.Limit(nodes=options.nodes), ff.Limit(nodes=10 * options.nodes)
    rows = [(game, row) for game in games for row in ff.analyze(game, solver, limit)]
    print(f"{len(rows)} moves in {time.process_time() - start:.0f} s of processor time", flush=True)
    errors = [(game, row.ply) for game, row in rows if row.label in ERRORS and not row.exact]
    withdrawn = sum(not stands(game, ply, longer) for game, ply in errors)
    low, high = wilson_interval(withdrawn / len(errors), len(errors))
    print(f"{withdrawn} of {len(errors)} errors withdrawn ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
