"""Monte Carlo tree search on many classic positions at once, graded against perfect play.

python examples/tree_search.py 100
fourfall grade --batched examples/tree_search.py:search
"""

import functools
import sys

import numpy as np
from numpy.typing import NDArray

import fourfall as ff

Floats = NDArray[np.float64]
DISCS = ff.training.observation_layout("classic")["discs"]
LINES = [  # the cells of each line of four, counted along the rows
    [(row + step * down) * 7 + column + step * across for step in range(4)]
    for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    for row in range(6 - 3 * down)
    for column in range(7)
    if 0 <= column + 3 * across < 7
]
EXPLORATION = 2.0


def policy(observations: NDArray[np.int8], masks: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    """Stands in for a network: each action's prior, and the value for the player to move."""
    own, other = DISCS.of(observations).reshape(-1, 2, 42)[:, :, LINES].sum(axis=3).swapaxes(0, 1)
    open_lines = (own**2 * (other == 0) - other**2 * (own == 0)).sum(axis=1)
    priors = masks * np.array([2.0, 3, 4, 5, 4, 3, 2])
    return priors / priors.sum(axis=1, keepdims=True).clip(1), np.tanh(open_lines / 40)


def search(roots: ff.VectorEnv, simulations: int = 200) -> Floats:
    """How often each root's actions were visited. Every simulation adds a node to each tree."""
    trees = np.arange(len(roots))
    nodes = roots.take(np.tile(trees, simulations + 1))  # the roots, and room for the rest
    priors, visits, totals = np.zeros((3, len(nodes), 7))
    children = np.full((len(nodes), 7), -1)
    priors[trees] = policy(*roots.observe())[0]
    for simulation in range(1, simulations + 1):
        # Walk down each tree by the PUCT rule, until an action has no child yet.
        path = []
        parents, actions, walking, node = trees.copy(), np.zeros_like(trees), trees, trees
        while len(walking):
            seen = visits[node]
            bonus = priors[node] * np.sqrt(seen.sum(axis=1, keepdims=True) + 1) / (seen + 1)
            scores = totals[node] / seen.clip(1) + EXPLORATION * bonus
            action = np.where(priors[node] > 0, scores, -np.inf).argmax(axis=1)
            path.append((walking, node, action))
            parents[walking], actions[walking] = node, action
            child = children[node, action]
            walking, node = walking[child >= 0], child[child >= 0]
        # Play those actions. A finished game gets no node, so the next walk ends there again.
        leaves, new = nodes.take(parents), simulation * len(trees) + trees
        observations, masks, rewards, done = leaves.step(actions)
        nodes.put(new, leaves)
        children[parents, actions] = np.where(done, -1, new)
        priors[new], values = policy(observations, masks)
        values = np.where(done, rewards[trees, leaves.turns - 1], values)
        for walking, node, action in reversed(path):
            values[walking] *= -1  # the players alternate
            visits[node, action] += 1
            totals[node, action] += values[walking]
    return np.asarray(visits[trees])


def main(positions: str = "100") -> None:
    for simulations in (1, 20, 200):
        player = functools.partial(search, simulations=simulations)
        grade = ff.agents.grade(player, positions=int(positions), batched=True)
        phases = ", ".join(f"{name} {each.rate:.0%}" for name, each in grade.phases.items())
        print(f"{simulations} simulations: {grade.rate:.0%} of moves are mistakes ({phases})")


if __name__ == "__main__":
    main(*sys.argv[1:])
