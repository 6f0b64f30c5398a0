"""Each level's share of the points against the one below, and `best` from the empty classic grid.

    python bench/levels.py classic popout quatro --games 200

Outside classic, `best` gets a node limit in place of its second a move, so that a run repeats.
"""

from __future__ import annotations

import argparse
import itertools

import fourfall as ff
from fourfall.agents import LEVELS, Agent, Engine, level, match, standings


def agent_for(name: str, variant: ff.Variant, options: argparse.Namespace) -> Agent:
    if name != "best":
        return level(name, seed=LEVELS.index(name))
    nodes = options.playouts if variant.is_quatro else options.nodes
    return Engine(ff.Solver(1), None if variant == ff.Variant("classic") else ff.Limit(nodes=nodes))


def wins_from_the_empty_grid(games: int) -> str:
    best, wins, different = level("best"), 0, set()
    for seed, name in zip(range(games), itertools.cycle(("random", *LEVELS))):
        (record,) = match({"best": best, "other": level(name, seed)}, 1, opening=0)
        wins += record.result == "1-0"
        different.add(record.game().move_text)
    return f"best wins {wins} of {games} as first player; {len(different)} games differ"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="+", type=ff.Variant)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--playouts", type=int, default=1000)
    options = parser.parse_args()
    for variant in options.variants:
        print(f"{variant!s:24}", end="")
        for pair in itertools.pairwise(LEVELS):
            agents = {name: agent_for(name, variant, options) for name in pair}
            share = standings(match(agents, options.games, variant))[pair[1]].share
            print(f"{pair[1]} {share:6.1%}   ", end="", flush=True)
        print()
        if variant == ff.Variant("classic"):
            print(wins_from_the_empty_grid(options.games))


if __name__ == "__main__":
    main()
