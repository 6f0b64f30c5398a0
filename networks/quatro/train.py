"""Trains Quatro's value network on one core, and writes it as cpp/search/quatro/weights.hpp.

    python networks/quatro/train.py

It needs only a C++ compiler. The defaults make the network that is shipped. Run the same command
again to go on after a stop, and rebuild Fourfall afterwards.
"""

from __future__ import annotations

import argparse
import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CORE = ROOT / "cpp"

HEADER = """\
// Quatro's value network, as this command writes it:
// `networks/quatro/train.py {options}`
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


def build(program: Path) -> None:
    """Compile the trainer. Without fused multiply-adds, its sums do not depend on the processor."""
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-DNDEBUG", f"-I{CORE}"]
    compiler += ["-march=native", "-ffp-contract=off"]
    # These are needed only to read the variant's name, so they are not optimised.
    sources = [*sorted(CORE.glob("games/**/*.cpp")), *sorted(CORE.glob("text/*.cpp"))]
    rules = program.with_name("rules.o")
    subprocess.run(
        [*compiler, "-DFOURFALL_QUICK_COMPILE", "-xc++", "-c", "-", "-o", rules],
        input="".join(f'#include "{source}"\n' for source in sources),
        text=True,
        check=True,
    )
    subprocess.run([*compiler, "-O3", HERE / "train.cpp", rules, "-o", program], check=True)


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

    folder = ROOT / "build/networks" / f"quatro,{rounds},{games},{seed}"
    folder.mkdir(parents=True, exist_ok=True)
    if left := [number for number in range(rounds) if not (folder / f"{number}.done").exists()]:
        build(folder / "train")
    for number in left:
        arguments = (folder, seed, number, rounds, games)
        subprocess.run([folder / "train", *map(str, arguments)], check=True)
        (folder / f"{number}.done").touch()
    lines = (folder / f"{rounds}.weights").read_text().splitlines()
    rows = "\n".join(",".join(line.split()) + "," for line in lines)
    command = f"--rounds {rounds} --games {games} --seed {seed}"
    options.output.write_text(HEADER.format(options=command, rows=rows))
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    main()
