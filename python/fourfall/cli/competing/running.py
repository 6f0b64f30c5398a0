"""Plays the games of a match or a tournament."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from fourfall.agents.openings import starts
from fourfall.agents.schedule import pairings
from fourfall.cli.competing.options import GamesOptions
from fourfall.cli.competing.saving import FinishedGames
from fourfall.cli.console import print_error
from fourfall.cli.files import check_output
from fourfall.cli.progress import progress_bar
from fourfall.cli.seats import open_pool
from fourfall.notation import Record
from fourfall.variant import Variant


def _play(
    options: GamesOptions,
    variant: Variant,
    groups: Sequence[Sequence[str]],
    keep: Callable[[Record], None],
) -> None:
    total = options.games * len(groups)
    settings, workers = options.settings(options.seats, variant, total)
    opening = options.chosen_opening(variant)
    with open_pool(options.seats, settings, workers) as pool, progress_bar("games") as report:
        if opening is None and pool.needs_empty_grid:
            opening = 0
        openings = starts(opening, variant, random.Random(options.seed))
        played = pool.run(pool.play, pairings(groups, options.games, openings))
        report(0, total)
        for done, record in enumerate(played, 1):
            if options.is_repeatable:
                record.notes.clear()  # the move times
            keep(record)
            report(done, total)
            if "Termination" in record.tags:
                print_error(f"game {record.tags['Round']}: {record.tags['Termination']}")


def run_games(
    options: GamesOptions,
    variant: Variant,
    groups: Sequence[Sequence[str]],
    print_results: Callable[[list[Record]], None],
) -> None:
    """Each group of names plays its games. Whatever ends the run, the finished ones are kept."""
    if options.output is not None:
        inputs = [] if options.openings is None else [options.openings]
        check_output(options.output, inputs, ("pgn", "jsonl"))
    games = FinishedGames(options.output)
    try:
        with games:
            _play(options, variant, groups, games.add)
    finally:
        if records := games.in_order():
            print_results(records)
