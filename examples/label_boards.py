"""Labels random classic boards with the exact score of each column, for training a model.

python examples/label_boards.py 10000 boards.npz
"""

import sys

import numpy as np
from numpy.typing import NDArray

import fourfall as ff

GAMES = 64


def random_boards(count: int, seed: int = 0) -> NDArray[np.int8]:
    """Every position of some random games, laid out as `Game.to_numpy`."""
    env, rng = ff.VectorEnv("classic", GAMES, seed=seed), np.random.default_rng(seed)
    discs, seat = env.layout["discs"], env.layout["seat"]
    observations, masks = env.reset()
    boards = []
    for _ in range(-(-count // GAMES)):
        actions = (masks * (1 + rng.random(masks.shape))).argmax(axis=1)
        observations, masks, _, _ = env.step(actions)
        own, other = discs.of(observations).swapaxes(0, 1)
        mover = 1 + seat.of(observations)[:, :, None]
        boards.append(own * mover + other * (3 - mover))
    return np.asarray(np.concatenate(boards)[:count], np.int8)


def main(count: str = "1000", path: str = "boards.npz") -> None:
    boards = random_boards(int(count))
    scores = ff.Solver().score_boards(boards)
    np.savez_compressed(path, boards=boards, scores=scores)
    print(f"{len(boards)} boards; the player to move wins {(scores.max(axis=1) > 0).sum()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
