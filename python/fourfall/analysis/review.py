"""Turns games into analysis rows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator

from fourfall import notation
from fourfall.analysis.judge import judged
from fourfall.analysis.row import Row
from fourfall.errors import FourfallError
from fourfall.evaluation import Limit, default_limit
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.notation.reading import OnError
from fourfall.solver import Solver

DEFAULT_SECONDS = 1.0


def review(
    record: Record, number: int, solver: Solver, limit: Limit | None, skip: int, weak: bool
) -> list[Row]:
    """A row for each decision in the record, which is game `number` of its batch."""
    limit = default_limit(record.variant, DEFAULT_SECONDS) if limit is None else limit
    if limit.nodes is not None:
        solver.clear()  # so that the rows do not depend on the games before this one

    # From the end backwards, because what is proven late in a game speeds up what comes before.
    game = record.game()
    rows = []
    for ply in range(len(record.moves), 0, -1):
        move = game.undo()
        if player := game.turn:
            row = Row(
                record.source,
                record.line,
                number,
                ply,
                player,
                record.player_name(player),
                move.token,
            )
            rows.append(
                row if ply <= skip else judged(row, move, solver.score_moves(game, limit, weak))
            )
    return rows[::-1]


def analyze(
    games: str | os.PathLike[str] | Game | Record | Iterable[Game | Record],
    solver: Solver | None = None,
    limit: Limit | None = None,
    skip: int = 0,
    on_error: OnError | None = None,
    *,
    weak: bool = False,
) -> Iterator[Row]:
    """Judge each decision of each game in a file, or of records or games, in order.

    `limit` is for each position; the default is none for classic 7x6 and a second elsewhere. The
    first `skip` moves of each game are not judged. A bad record raises, or goes to `on_error`.
    """
    if skip < 0:
        raise ValueError(f"skip must be 0 or more, not {skip}")
    solver = Solver() if solver is None else solver
    number = 0

    def reject(error: FourfallError) -> None:
        nonlocal number
        number += 1
        if on_error is None:
            raise error
        on_error(error)

    if isinstance(games, str | os.PathLike):
        games = notation.read(games, on_error=reject)
    elif isinstance(games, Game | Record):
        games = [games]
    for game in games:
        number += 1
        yield from review(
            game if isinstance(game, Record) else Record.from_game(game),
            number,
            solver,
            limit,
            skip,
            weak,
        )
