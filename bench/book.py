"""The built-in book: its scores beside bitbully's, and how soon the opening is answered."""

from __future__ import annotations

import collections
import random
import statistics
import sys
import time

import bitbully

import fourfall as ff
from measure import run
from sets import random_game

# Short games are few, and slow for bitbully, whose book holds only the 12th move.
LENGTHS = [*range(13), *[9] * 4, *[10] * 15, *[11] * 30, *[12] * 70]


def distinct_openings(count: int) -> list[ff.Game]:
    rng = random.Random(0)
    games: dict[str, ff.Game] = {}
    while len(games) < count:
        game = random_game("classic", rng.choice(LENGTHS), rng)
        games[game.position] = game
    return list(games.values())


def differences(games: list[ff.Game]) -> int:
    peer = bitbully.BitBully(opening_book="12-ply-dist")
    count = 0
    for game, found in zip(games, ff.Solver().solve_many(games, advice=False), strict=True):
        theirs = peer.mtdf(bitbully.Board([move.action for move in game.moves]))
        if theirs != found.score:
            count += 1
            searched = ff.Solver(book=False).solve(game).score
            print(f"{game.move_text}: ours {found.score}, theirs {theirs}, no book {searched}")
    lengths = sorted(collections.Counter(len(game.moves) for game in games).items())
    print(f"{count} of {len(games):,} different positions disagree; by length: {lengths}")
    return count


def response_times() -> None:
    runs = [run("solve", "--all") for _ in range(20)]
    assert {each.status for each in runs} == {0}
    seconds = [each.seconds for each in runs]
    print(f"solve --all: median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s")
    rng, solver = random.Random(1), ff.Solver()
    timed = []
    for _ in range(10_000):
        game = random_game("classic", rng.randrange(31), rng)
        start = time.perf_counter()
        solver.score_moves(game)
        timed.append((time.perf_counter() - start, game.move_text))
    mean = statistics.mean(each for each, _ in timed)
    print(f"all moves of 10,000 positions: mean {1000 * mean:.1f} ms, slowest {sorted(timed)[-3:]}")


if __name__ == "__main__":
    if "--scores" in sys.argv:
        sys.exit(differences(distinct_openings(100_000)) > 0)
    response_times()
