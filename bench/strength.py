"""Plays the limited search against a plain opponent, and prints its share of the points.

    python bench/strength.py popout random look-ahead --nodes 300000
    python bench/strength.py quatro:players=4 careful --nodes 5000 --games 400

Each opening is two random moves, or in Quatro a deal, and is played once from each seat. A win is a
point, and a draw is shared among the players.
"""

from __future__ import annotations

import argparse
import random
import statistics
import time

import fourfall as ff
from fourfall.agents.rating import wilson_interval
from players import OPPONENTS, Player, at_random, engine

OPENING_MOVES = 2
LONGEST_GAME = 600  # then it counts as a draw


def play(
    variant: ff.Variant, opening: int, seat: int, us: Player, them: Player, seconds: list[float]
) -> float:
    """Our points. Adds the time of each of our decisions to `seconds`."""
    rng = random.Random(opening)
    game = ff.Game(variant, seed=opening)
    for decision in range(LONGEST_GAME):
        if game.outcome is not None:
            break
        player = us if game.turn == seat else them
        if decision < OPENING_MOVES and not variant.is_quatro:
            player = at_random
        start = time.process_time()
        actions = player(game, rng)
        if player is us:
            seconds.append(time.process_time() - start)
        for action in actions:
            game.play_action(action)
    winner = game.outcome and game.outcome.winner
    return 1 / variant.players if winner is None else float(winner == seat)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variant", type=ff.Variant)
    parser.add_argument("opponents", nargs="+", choices=OPPONENTS)
    parser.add_argument("--nodes", type=int, required=True, help="our limit for each move")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--first-opening", type=int, default=0)
    options = parser.parse_args()

    seats = options.variant.players
    for name in options.opponents:
        seconds: list[float] = []
        us = engine(options.nodes)
        points = [
            play(
                options.variant,
                options.first_opening + number // seats,
                number % seats + 1,
                us,
                OPPONENTS[name],
                seconds,
            )
            for number in range(options.games)
        ]
        share = statistics.mean(points)
        low, high = wilson_interval(share, options.games)
        wins, losses = points.count(1), points.count(0)
        print(
            f"{options.variant} against {name}: {share:.1%} ({low:.1%} to {high:.1%}), "
            f"+{wins} ={options.games - wins - losses} -{losses}; a move takes "
            f"{1000 * statistics.mean(seconds):.0f} ms "
            f"on average and {1000 * statistics.quantiles(seconds, n=10)[-1]:.0f} ms at the 90th "
            "percentile",
            flush=True,
        )


if __name__ == "__main__":
    main()
