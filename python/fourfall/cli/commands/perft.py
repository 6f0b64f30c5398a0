"""`fourfall perft`: counting the sequences of legal moves, to check the rules and time them."""

from __future__ import annotations

import json
from dataclasses import dataclass

import click

from fourfall import game
from fourfall.cli import options as shared
from fourfall.cli.declaring import argument, takes
from fourfall.cli.numbers import WholeNumber


@dataclass(frozen=True)
class PerftOptions(shared.PositionOptions, shared.JsonOptions):
    """The options of `fourfall perft`."""

    depth: int = argument(type=WholeNumber(0, 1000))


@click.command()
@takes(PerftOptions)
def perft(options: PerftOptions) -> None:
    """Count the sequences of exactly DEPTH legal moves.

    \b
    Example:
      fourfall perft 6 --variant popout
    """
    count = game.perft(options.game(), options.depth)
    print(json.dumps({"depth": options.depth, "count": count}) if options.as_json else count)
