"""Trains a network of a variant on one core, and puts it in the package.

    python networks/train.py value popout:size=8x7 --rounds 16
    python networks/train.py cost popout+powerup --rounds 32
    python networks/train.py value any --rounds 24

It needs Fourfall installed and a C++ compiler. Run the same command again to go on after a stop.
"""

from __future__ import annotations

import itertools
import zlib
from pathlib import Path

import click

import fourfall as ff
from building import CORE, ROOT, train
from fourfall.network_file import ANY_GRID, Kind, name_of, path_of

# The grids of the network for any grid. 8x6 and 10x7 are left out, to test it on.
SMALL_GRIDS = ["5x5", "6x5", "6x6", "6x7", "7x5", "7x7", "8x5", "9x6", "8x7"]
LARGE_GRIDS = ["7x8", "7x9", "8x8", "9x5", "9x7", "9x8", "10x6", "10x8", "11x9", "12x7"]


def games_for_any_grid() -> list[ff.Variant]:
    """The games that it learns from. One that is listed twice is played twice as often."""
    grids = SMALL_GRIDS + LARGE_GRIDS
    names = [f"classic:size={grid}" for grid in grids * 3]
    names += [f"classic:size={grid},connect=5" for grid in LARGE_GRIDS[::2]]
    names += [f"classic:size={grid},connect=3" for grid in ("4x4", "6x4")]
    others = [
        "popout",
        "powerup",
        "five",
        "popout+powerup",
        "popout",
        "popout+five",
        "five+powerup",
    ]
    pairs = zip(itertools.cycle(others), SMALL_GRIDS * 3 + LARGE_GRIDS[:5])
    return [ff.Variant(name) for name in names + [f"{game}:size={grid}" for game, grid in pairs]]


def games_for(variant: ff.Variant) -> list[ff.Variant]:
    """The variant, and those with other strips, which share its networks."""
    if variant.strips is None:
        return [variant]
    name, _, text = str(variant).partition(":")
    options = [each for each in text.split(",") if each and not each.startswith("strips=")]
    others = [",".join([*options, f"strips={strips}"]) for strips in ("xo", "ox", "xx", "oo")]
    return [variant] * 4 + [ff.Variant(f"{name}:{each}") for each in others]


def units_for(kind: Kind, games: list[ff.Variant]) -> dict[Path, list[str]]:
    """The trainer for these games' family, and for their grid if they have only one."""
    first = games[0]
    parts = ",".join(f'"{part}"' for part in first.native.parts)
    options = [f"-DSELF_PLAY={kind.title()}SelfPlay", f"-DTRAINED_PARTS={parts}"]
    if len(set(map(name_of, games))) == 1:
        shape = (first.columns, first.rows, first.connect, int(first.strips is not None))
        options.append(f"-DTRAINED_SHAPE={','.join(map(str, shape))}")
    return {
        CORE / "platform/pages.cpp": [],
        CORE / "search/network/value_network.cpp": ["-O3"],
        ROOT / "networks/trainer/train.cpp": ["-O3", "-march=native", "-ffast-math", *options],
    }


def games_named(kind: Kind, name: str) -> list[ff.Variant]:
    if (kind, name) == ("value", ANY_GRID):
        return games_for_any_grid()
    try:
        variant = ff.Variant(name)
    except ff.VariantError as error:
        raise click.UsageError(str(error)) from None
    if variant.is_quatro:
        raise click.UsageError(f"{variant} has a search of its own, which needs no such network")
    return games_for(variant)


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(["value", "cost"]))
@click.argument("name", metavar="VARIANT")
@click.option("--rounds", type=click.IntRange(1), default=24, help="Of a million positions each.")
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=1)
@click.option(
    "--warm-up",
    type=click.IntRange(0),
    default=0,
    help="The first rounds of a value network learn from play by the count of lines.",
)
def main(kind: Kind, name: str, rounds: int, seed: int, warm_up: int) -> None:
    games = games_named(kind, name)
    file = Path(path_of(kind, ANY_GRID if name == ANY_GRID else name_of(games[0]))).name
    target = ROOT / "python/fourfall/networks" / kind / file
    weights = train(
        f"{kind},{name.replace(':', ',')},{rounds},{seed},{warm_up}",
        units_for(kind, games),
        rounds,
        lambda number: (seed, number, rounds, warm_up, *games),
    )
    target.write_bytes(zlib.compress(weights.read_bytes(), 9))
    click.echo(f"Wrote {target}")


if __name__ == "__main__":
    main()
