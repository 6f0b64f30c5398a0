"""`fourfall tournament`."""

from __future__ import annotations

import click

from fourfall.agents.schedule import round_robin_groups
from fourfall.cli.competing.options import GamesOptions
from fourfall.cli.competing.results import print_tournament
from fourfall.cli.competing.running import run_games
from fourfall.cli.declaring import takes
from fourfall.cli.seats import seat_names, variant_for


@click.command()
@takes(GamesOptions)
def tournament(options: GamesOptions) -> None:
    """Play a round robin, and rate all the seats together.

    Every pair plays a match, from the same openings. Seats are as in `fourfall match`.

    \b
    Example:
      fourfall tournament beginner casual club --games 10
    """
    variant = variant_for(options.seats, options.variant)
    try:
        pairs = round_robin_groups(seat_names(options.seats), variant)
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    run_games(options, variant, pairs, lambda records: print_tournament(records, options.as_json))
