"""What an analysis costs at its defaults, and how many of its estimated errors stand.

    python bench/verdicts.py pop10 five+powerup --games 100

The games are between the club and expert levels. Each estimated mistake or blunder is judged again
with --seconds for its position and the next, or in Quatro with ten times the playouts and another
seed. It is withdrawn if it is then neither.
"""

from __future__ import annotations

import argparse
import time

import fourfall as ff
from fourfall.agents import level, match
from fourfall.agents.rating import wilson_interval
from fourfall.analysis.task import QUATRO_PLAYOUTS

ERRORS = ("mistake", "blunder")


def is_withdrawn(game: ff.Game, ply: int, solver: ff.Solver, seconds: float) -> bool:
    """Whether move number `ply` is no error by the longer search."""
    moves, limit, end = game.move_text.split(), ff.Limit(time=seconds), ply + 1
    if game.variant.is_quatro:  # only the same player's swap says more about a move
        limit = ff.Limit(nodes=10 * QUATRO_PLAYOUTS)
        end = ply + (ply < len(moves) and moves[ply].startswith("swap"))
    start = ff.Game(game.variant, moves[:end], chance="manual")
    rows = ff.analyze(start, solver, limit, skip=ply - 1)
    return next(row for row in rows if row.ply == ply).label not in ERRORS


def report(variant: ff.Variant, options: argparse.Namespace) -> None:
    agents = {name: level(name, seed) for seed, name in enumerate(("club", "expert"))}
    games = [record.game() for record in match(agents, options.games, variant)]
    solver, started = ff.Solver(options.threads), time.monotonic()
    rows = list(ff.analyze(games, solver))
    seconds = (time.monotonic() - started) / len(games)
    errors = [row for row in rows if row.label in ERRORS]
    guessed = [row for row in errors if not row.exact]
    solver = ff.Solver(options.threads, seed=1)
    outcomes = [
        is_withdrawn(games[row.game - 1], row.ply, solver, options.seconds)
        for row in guessed[: options.most]
    ]
    low, high = wilson_interval(sum(outcomes) / (len(outcomes) or 1), len(outcomes) or 1)
    print(
        f"{variant!s:22}{seconds:5.2f} s a game of {len(rows) / len(games):3.0f} moves; "
        f"{len(guessed)} of {len(errors)} errors estimated; "
        f"{sum(outcomes)} of {len(outcomes)} withdrawn ({low:.0%} to {high:.0%})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="+", type=ff.Variant)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seconds", type=float, default=5, help="ten times the longest look")
    parser.add_argument("--most", type=int, default=50, help="errors to judge again")
    options = parser.parse_args()
    for variant in options.variants:
        report(variant, options)


if __name__ == "__main__":
    main()
