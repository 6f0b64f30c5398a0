"""Trains the proof cost network of a variant on one core, and puts it in the package.

    python networks/train.py popout+powerup --rounds 32

It needs Fourfall installed and a C++ compiler. Run the same command again to go on after a stop.
"""

from __future__ import annotations

import os
import subprocess
import zlib
from pathlib import Path

import click

import fourfall as ff
from fourfall.network_file import path_of

ROOT = Path(__file__).resolve().parents[1]
CORE = ROOT / "cpp"


def build(variant: ff.Variant, program: Path) -> None:
    """Compile the trainer for this variant's grid and family."""
    compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-DNDEBUG", f"-I{CORE}"]
    # The rules' text and errors are needed only to read the variant's name.
    sources = [*sorted(CORE.glob("games/**/*.cpp")), *sorted(CORE.glob("text/*.cpp"))]
    rules = program.with_name("rules.o")
    subprocess.run(
        [*compiler, "-DFOURFALL_QUICK_COMPILE", "-xc++", "-c", "-", "-o", rules],
        input="".join(f'#include "{source}"\n' for source in sources),
        text=True,
        check=True,
    )
    parts = ",".join(f'"{part}"' for part in variant.native.parts)
    shape = (variant.columns, variant.rows, variant.connect, int(variant.strips is not None))
    game = [f"-DTRAINED_SHAPE={','.join(map(str, shape))}", f"-DTRAINED_PARTS={parts}"]
    inputs = [ROOT / "networks/proof_cost/train.cpp", CORE / "search/network/network.cpp", rules]
    optimised = ["-O3", "-march=native", "-ffast-math"]
    subprocess.run([*compiler, *optimised, *game, *inputs, "-o", program], check=True)


@click.command(help=__doc__)
@click.argument("name", metavar="VARIANT")
@click.option("--rounds", type=click.IntRange(1), default=24, help="Of a million positions each.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=1)
def main(name: str, rounds: int, seed: int) -> None:
    try:
        variant = ff.Variant(name)
    except ff.VariantError as error:
        raise click.UsageError(str(error)) from None
    if variant.has_score or variant.is_quatro:
        raise click.UsageError(f"{variant} has a search of its own, which needs no such network")
    target = ROOT / "python/fourfall/networks" / Path(path_of(variant)).name
    folder = ROOT / "build/networks" / f"{str(variant).replace(':', ',')},{rounds},{seed}"
    folder.mkdir(parents=True, exist_ok=True)
    build(variant, folder / "train")
    for number in range(rounds):
        done = folder / f"{number}.done"
        if not done.exists():
            arguments = (folder, seed, number, rounds, variant)
            subprocess.run([folder / "train", *map(str, arguments)], check=True)
            done.touch()
    target.write_bytes(zlib.compress((folder / f"{rounds}.weights").read_bytes(), 9))
    click.echo(f"Wrote {target}")


if __name__ == "__main__":
    main()
