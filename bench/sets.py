"""Sets of positions: reading them, and making new ones.

    python bench/sets.py classic:size=8x8 --moves 26 --count 30 > 8x8.txt

A set is a file with moves on each line, `-` for the empty grid, and perhaps a score after a space.
"""

from __future__ import annotations

import argparse
import random
from pathlib import Path

import fourfall as ff


def read_set(name: str) -> list[tuple[str, int | None]]:
    """`name` is a path, with :N for its first N positions."""
    path, _, count = name.partition(":")
    rows = [line.split() for line in Path(path).read_text().splitlines() if line.strip()]
    positions = [(row[0].strip("-"), int(row[1]) if row[1:] else None) for row in rows]
    return positions[: int(count)] if count else positions


def random_game(variant: ff.Variant | str, moves: int, rng: random.Random) -> ff.Game:
    """Any game of that length that is not over."""
    while True:
        game = ff.Game(variant)
        while game.outcome is None and game.native.length < moves:
            game.play_action(rng.choice(game.legal_actions()))
        if game.outcome is None:
            return game


def quiet_game(variant: ff.Variant, moves: int, rng: random.Random, solver: ff.Solver) -> ff.Game:
    """Each move is drawn from those that do not decide the game within two more."""
    game = ff.Game(variant)
    while len(game.moves) < moves:
        (values,) = solver.score_moves_many([game], ff.Limit(nodes=0), advice=False)
        if quiet := [move for move, value in values.items() if value.result is None]:
            game.play(rng.choice(quiet))
        else:
            game = ff.Game(variant)
    return game


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variant", type=ff.Variant)
    parser.add_argument("--moves", type=int, required=True)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng, solver = random.Random(options.seed), ff.Solver(1, book=False)
    for _ in range(options.count):
        print(quiet_game(options.variant, options.moves, rng, solver).move_text or "-")


if __name__ == "__main__":
    main()
