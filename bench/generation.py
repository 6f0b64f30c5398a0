"""The speed of move generation on one thread: perft in each disc game, and Quatro's playouts."""

from __future__ import annotations

import itertools
import time

import fourfall as ff

LEAST_SEQUENCES = 10**9
PLAYOUTS = 500_000
FULL_GRID = "xoxooxo/oxxxoxo/xooxxox/oxoooxx/xxoxxoo/oxxxxoo x"
GAMES = [
    *(
        ff.Game(variant)
        for variant in ("classic", "popout", "five", "powerup", "popout+five+powerup")
    ),
    ff.Game("pop10", position=FULL_GRID),
]


def main() -> None:
    for game in GAMES:
        for depth in itertools.count(1):
            start = time.perf_counter()
            count = ff.perft(game, depth)
            seconds = time.perf_counter() - start
            if count >= LEAST_SEQUENCES:
                break
        print(
            f"{game.variant!s:22}depth {depth:2}{count:16,} sequences {count / seconds / 1e6:7.0f} "
            "million a second",
            flush=True,
        )
    for players in (2, 4):
        game = ff.Game(f"quatro:players={players}", chance="manual")
        start = time.perf_counter()
        ff.core.random_playouts(game.native, PLAYOUTS)
        print(
            f"{game.variant!s:22}{PLAYOUTS / (time.perf_counter() - start):9,.0f} random playouts "
            "a second, from the deal"
        )


if __name__ == "__main__":
    main()
