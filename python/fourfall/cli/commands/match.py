"""`fourfall match`."""

from __future__ import annotations

import contextlib
import json
import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import click

from fourfall import agents, notation
from fourfall.cli import options as shared
from fourfall.cli.console import print_error, printable
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import check_output
from fourfall.cli.progress import progress_bar
from fourfall.cli.seats import ENGINES, HUMAN, fitted, seats_from
from fourfall.notation import Record
from fourfall.render.words import counted


class _Run:
    """The games of a match. Ctrl-C ends them early, so that the finished ones are kept."""

    def __init__(self, games: Iterator[Record], count: int) -> None:
        self._games = games
        self._count = count
        self.records: list[Record] = []
        self.interrupted = False

    def __iter__(self) -> Iterator[Record]:
        try:
            # What an agent prints must not get among the results.
            with progress_bar("games") as report, contextlib.redirect_stdout(sys.stderr):
                report(0, self._count)
                for record in self._games:
                    self.records.append(record)
                    report(len(self.records), self._count)
                    if "Termination" in record.tags:
                        print_error(f"game {len(self.records)}: {record.tags['Termination']}")
        except KeyboardInterrupt:
            if not self.records:
                raise
            self.interrupted = True
        yield from self.records


def _signed(elo: float) -> str:
    return f"{elo:+.0f}" if math.isinf(elo) else f"{round(elo):+}"


def _print_table(table: dict[str, agents.Standing]) -> None:
    width = max(len(printable(name)) for name in table)
    print(f"\n{'':{width}}    won  drawn   lost  forfeits   score  Elo (95% interval)")
    for name, each in table.items():
        low, high = map(_signed, each.elo_interval)
        print(
            f"{printable(name):{width}}  {each.wins:5}  {each.draws:5}  {each.losses:5}  "
            f"{each.forfeits:8}  {each.share:6.1%}  {_signed(each.elo)} ({low} to {high})"
        )


def _standing_json(standing: agents.Standing) -> dict[str, Any]:
    """JSON has no infinity."""
    elo, *interval = (
        None if math.isinf(value) else value for value in (standing.elo, *standing.elo_interval)
    )
    return {**vars(standing), "share": standing.share, "elo": elo, "elo_interval": interval}


def _print_results(records: list[Record], as_json: bool) -> None:
    table, variant = agents.standings(records), records[0].variant
    if as_json:
        players = {name: _standing_json(each) for name, each in table.items()}
        print(json.dumps({"variant": str(variant), "games": len(records), "players": players}))
    else:
        print(f"{counted(len(records), 'game')} of {variant}")
        _print_table(table)


@dataclass(frozen=True)
class MatchOptions(shared.VariantOptions, shared.SearchOptions, shared.JsonOptions):
    """The options of `fourfall match`."""

    seats: tuple[str, ...] = argument(
        nargs=-1, required=True, shell_complete=shared.completing(ENGINES)
    )
    games: int = option(
        "--games",
        type=click.IntRange(min=1),
        default=100,
        metavar="N",
        show_default=True,
        help="How many to play.",
    )
    opening: int | None = option(
        "--opening",
        type=click.IntRange(0, 1000),
        metavar="N",
        help="Random moves at the start of each game.  [default: 4; 0 in Quatro]",
    )
    output: str | None = option(
        "-o", "--output", type=shared.OUTPUT_FILE, help="Save the games as .pgn or .jsonl."
    )
    seed: int = option(
        "--seed", type=int, default=0, show_default=True, help="For the openings and the agents."
    )


@click.command()
@takes(MatchOptions)
def match(options: MatchOptions) -> None:
    """Play engines and agents against each other, and rate them.

    A seat is random, beginner, casual, club, expert, best, or your own module:callable or
    file.py:callable. The limits and the book are for best.

    \b
    Example:
      fourfall match club casual --games 20 -o games.pgn
    """
    seats, games, output = options.seats, options.games, options.output
    if HUMAN in seats:
        raise click.UsageError("a match is between programs; people use `fourfall play`")
    variant = fitted(options.variant, len(seats))
    if len(seats) < variant.players:
        raise click.UsageError(f"{variant} needs {variant.players} seats, not {len(seats)}")
    if output is not None:
        check_output(output, [], ("pgn", "jsonl"))
    with contextlib.redirect_stdout(sys.stderr):
        named = {
            seat.name: seat.agent for seat in seats_from(seats, variant, options) if seat.agent
        }
    played = agents.match(named, games, variant, seed=options.seed, opening=options.opening)
    run = _Run(played, games)
    # The output is opened before the first game, so that a bad path wastes none.
    try:
        if output is None:
            list(run)
        else:
            notation.write(run, output)
    finally:
        if run.records:
            _print_results(run.records, options.as_json)
    if run.interrupted:
        raise KeyboardInterrupt
