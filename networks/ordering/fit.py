"""Fits the networks that order moves, and prints them as a header.

    python networks/ordering/fit.py NAME samples.bin... > cpp/search/drop/weights/NAME.hpp

The name is `short_lines`, `long_lines` or `large_grids`. The samples come from sample.cpp.

The loss is the expected number of nodes when children are tried
in a random order that favours high ratings, until one reaches the target. So a network learns to
find the cheapest proof, not merely a good move.
"""

from __future__ import annotations

import sys

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

FEATURES, CELL_FACTS, COLUMNS, STANCES, UNITS = 32, 6, 10, 4, 16
CHILD = np.dtype(
    [("cost", "i4"), ("sizes", "u1", FEATURES), ("facts", "u1", CELL_FACTS + 1), ("stance", "u1")]
)
STEPS, BATCH, RATE, DECAY = 5000, 512, 0.02, 5e-4
FIXED_POINT = 128

HEADER = """\
// The networks that order moves, as `networks/ordering/fit.py {name}` prints them.
#pragma once

#include "search/drop/network.hpp"

namespace fourfall::drop {{

// clang-format off
inline constexpr std::array<Network, kStances> kNetworksFor{title}{{"""
FOOTER = """\
};
// clang-format on

}  // namespace fourfall::drop"""


def inputs_of(children: NDArray[np.void]) -> NDArray[np.uint8]:
    """In the order of the members of Network, where the bias has an input of 1."""
    sizes = children["sizes"]
    bias = np.ones_like(sizes[..., :1])
    return np.concatenate([sizes, sizes > 0, children["facts"], bias], axis=-1)


def cost_gradient(ratings: Floats, costs: Floats) -> Floats:
    """A child that fails is paid for if it comes before all that succeed."""
    succeeds = costs > 0
    top = np.where(succeeds, ratings, -np.inf).max(axis=1, keepdims=True)
    odds = np.exp(np.clip(ratings - top, -30, 20))
    success_odds = (odds * succeeds).sum(axis=1, keepdims=True)
    decides = odds * succeeds / success_odds
    comes_first = odds / (odds + success_odds)
    waste = np.maximum(-costs, 0) * comes_first * (1 - comes_first)
    expected = (decides * costs + waste).sum(axis=1, keepdims=True)
    gradient: Floats = waste + decides * (costs - expected)
    return gradient


def fit(samples: NDArray[np.void]) -> Floats:
    """The rows of one Network, by Adam."""
    rng = np.random.default_rng(0)
    costs = samples["cost"].astype(np.float32)
    # Between the plain cost, which a few huge subtrees would rule, and the relative cost.
    costs /= np.abs(costs).sum(axis=1, keepdims=True) ** 0.5
    costs /= np.where(costs > 0, costs, np.inf).min(axis=1).mean()
    all_inputs = inputs_of(samples)
    typical = all_inputs[costs != 0][::8].astype(np.float32)
    mean, spread = typical.mean(axis=0), np.maximum(typical.std(axis=0), 0.5)
    mean[-1] = 0

    weights = rng.normal(0, 0.15, (len(mean) + 1, UNITS)).astype(np.float32)
    momentum, variance = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, STEPS + 1):
        batch = rng.integers(len(samples), size=BATCH)
        present = costs[batch] != 0
        inputs = (all_inputs[batch][present] - mean) / spread
        hidden = np.maximum(inputs @ weights[:-1], 0)
        ratings = np.zeros(present.shape, np.float32)
        ratings[present] = hidden @ weights[-1]
        slope = cost_gradient(ratings, costs[batch])[present] / BATCH
        hidden_slope = slope[:, None] * weights[-1] * (hidden > 0)
        gradient = np.vstack([inputs.T @ hidden_slope, slope @ hidden]) + DECAY * weights
        momentum += 0.1 * (gradient - momentum)
        variance += 0.01 * (gradient**2 - variance)
        scale = np.sqrt(variance / (1 - 0.99**step)) + 1e-8
        weights -= RATE * (1 - step / STEPS) * momentum / scale

    weights[:-1] /= spread[:, None]
    weights[-2] -= mean @ weights[:-1]
    return weights


def main(name: str, *paths: str) -> None:
    samples = np.concatenate([np.fromfile(path, CHILD) for path in paths]).reshape(-1, COLUMNS)
    print(HEADER.format(name=name, title=name.title().replace("_", "")))
    for stance in range(STANCES):
        print(f"    // stance {stance}")
        for row in np.rint(fit(samples[samples["stance"][:, 0] == stance]) * FIXED_POINT):
            print("   ", " ".join(f"{weight:.0f}," for weight in row + 0))
    print(FOOTER)


if __name__ == "__main__":
    main(*sys.argv[1:])
