"""Trains Quatro's value network on one core, and writes it as cpp/search/quatro/weights.hpp.

    python networks/train_quatro.py

It needs only a C++ compiler. The defaults make the network that is shipped. Run the same command
again to go on after a stop, and rebuild Fourfall afterwards.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from building import CORE, ROOT, train

# Without fused multiply-adds, the trainer's sums do not depend on the processor.
UNITS = {ROOT / "networks/quatro/train.cpp": ["-O3", "-march=native", "-ffp-contract=off"]}

HEADER = """\
// Quatro's value network, as this command writes it:
// `networks/train_quatro.py {options}`
#pragma once

#include "search/quatro/value_network.hpp"

namespace fourfall::sampling {{

// clang-format off
inline constexpr ValueNetwork kValueNetwork{{
{rows}
}};
// clang-format on

}}  // namespace fourfall::sampling
"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rounds", type=int, default=16, help="each is saved")
    parser.add_argument("--games", type=int, default=25_000, help="in a round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=CORE / "search/quatro/weights.hpp")
    options = parser.parse_args()
    rounds, games, seed = options.rounds, options.games, options.seed
    if rounds < 1 or games < 1 or seed < 0:
        parser.error("--rounds and --games must be at least 1, and --seed at least 0")

    weights = train(
        f"quatro,{rounds},{games},{seed}",
        UNITS,
        rounds,
        lambda number: (seed, number, rounds, games),
    )
    lines = weights.read_text().splitlines()
    rows = "\n".join(",".join(line.split()) + "," for line in lines)
    command = f"--rounds {rounds} --games {games} --seed {seed}"
    options.output.write_text(HEADER.format(options=command, rows=rows))
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    main()
