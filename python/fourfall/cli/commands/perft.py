"""`fourfall perft`."""

from __future__ import annotations

import json
from typing import Any

import click

import fourfall
from fourfall.cli import options as shared


@click.command()
@click.argument("depth", type=click.IntRange(0, 1000))
@shared.position_options
@shared.variant_options
@shared.seed_option
@shared.json_option
def perft(depth: int, **options: Any) -> None:
    """Count the sequences of exactly DEPTH legal moves.

    \b
    Example:
      fourfall perft 6 --variant popout
    """
    count = fourfall.perft(shared.game_from(options), depth)
    print(json.dumps({"depth": depth, "count": count}) if options["as_json"] else count)
