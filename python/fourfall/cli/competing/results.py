"""The results of a match or a tournament, as tables and as JSON."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from typing import Any

from fourfall.agents import Rating, Standing, crosstable, standings
from fourfall.agents.bradley_terry import fit_ratings
from fourfall.cli.console import printable
from fourfall.notation import Record
from fourfall.render.words import counted

# Each player's results, with the source of its Elo: those results alone, or a joint rating.
_Rows = Mapping[str, tuple[Standing, Standing | Rating]]


def _signed(elo: float) -> str:
    return f"{elo:+.0f}" if math.isinf(elo) else f"{round(elo):+}"


def _print_standings(records: list[Record], rows: _Rows) -> None:
    print(f"{counted(len(records), 'game')} of {records[0].variant}")
    width = max(len(printable(name)) for name in rows)
    print(f"\n{'':{width}}    won  drawn   lost  forfeits   score  Elo (95% interval)")
    for name, (each, rated) in rows.items():
        low, high = map(_signed, rated.elo_interval)
        print(
            f"{printable(name):{width}}  {each.wins:5}  {each.draws:5}  {each.losses:5}  "
            f"{each.forfeits:8}  {each.share:6.1%}  {_signed(rated.elo)} ({low} to {high})"
        )
    if any((each.independent_games or 0) < 0.8 * each.games for each, _ in rows.values()):
        print("\nSome games repeat move for move, which widens the intervals. Try more openings.")


def _print_crosstable(names: list[str], table: Mapping[str, Mapping[str, Standing]]) -> None:
    """Each cell has the points of its row's player against its column's, out of their games."""
    width = max(len(printable(name)) for name in names)
    cells = [
        [f"{row[other].points:g}/{row[other].games}" if other in row else "-" for other in names]
        for row in map(table.__getitem__, names)
    ]
    cell_width = 2 + max(len(cell) for row in cells for cell in row)
    numbers = "".join(f"{number:{cell_width}}" for number in range(1, len(names) + 1))
    print(f"\n{'':{width + 3}}{numbers}")
    for number, (name, row) in enumerate(zip(names, cells, strict=True), 1):
        print(f"{number:2} {printable(name):{width}}", *(c.rjust(cell_width) for c in row), sep="")


def _player_json(standing: Standing, rated: Standing | Rating) -> dict[str, Any]:
    """JSON has no infinity."""
    elo, *interval = (
        None if math.isinf(value) else value for value in (rated.elo, *rated.elo_interval)
    )
    return {**vars(standing), "share": standing.share, "elo": elo, "elo_interval": interval}


def _print_json(records: list[Record], rows: _Rows, **more: object) -> None:
    players = {name: _player_json(*row) for name, row in rows.items()}
    summary = {"variant": str(records[0].variant), "games": len(records), "players": players}
    print(json.dumps(summary | more))


def print_match(records: list[Record], as_json: bool) -> None:
    rows = {name: (each, each) for name, each in standings(records).items()}
    (_print_json if as_json else _print_standings)(records, rows)


def print_tournament(records: list[Record], as_json: bool) -> None:
    totals, table = standings(records), crosstable(records)
    rows = {name: (totals[name], rating) for name, rating in fit_ratings(table).items()}
    if as_json:
        pairs = {
            name: {other: _player_json(each, each) for other, each in table[name].items()}
            for name in rows
        }
        _print_json(records, rows, crosstable=pairs)
    else:
        _print_standings(records, rows)
        _print_crosstable(list(rows), table)
