"""`fourfall match`."""

from __future__ import annotations

import click

from fourfall.cli.competing.options import GamesOptions
from fourfall.cli.competing.results import print_match
from fourfall.cli.competing.running import run_games
from fourfall.cli.declaring import takes
from fourfall.cli.seats import fitted, seat_names, variant_for


@click.command()
@takes(GamesOptions)
def match(options: GamesOptions) -> None:
    """Play engines and agents against each other, and rate them.

    A seat is random, beginner, casual, club, expert or best, or your own: module:callable,
    file.py:callable, a Kaggle submission.py, codingame:COMMAND or uci:COMMAND. Each runs in a
    process of its own. --time and --nodes are for best and for UCI engines.

    \b
    Example:
      fourfall match club casual --games 20 -o games.pgn
    """
    names = seat_names(options.seats)
    variant = fitted(variant_for(options.seats, options.variant), len(names))
    if len(names) < variant.players:
        raise click.UsageError(f"{variant} needs {variant.players} seats, not {len(names)}")
    run_games(options, variant, [names], lambda records: print_match(records, options.as_json))
