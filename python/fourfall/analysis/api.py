"""The calls that analyse games from Python."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from fourfall import notation
from fourfall.analysis.batch import Entry, entry_for, reviews, workers_for
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.summary import Summary, is_board, note_on_boards
from fourfall.analysis.task import Task
from fourfall.errors import FourfallError
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.notation.reading import OnError, is_readable, record_of_moves
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client

    from fourfall.notation.source import Readable

    Games = Readable | Game | Record | Iterable[Game | Record | str]
    OnNote = Callable[[str], object]


def analyze(
    games: Games,
    solver: Solver | None = None,
    limit: Limit | None = None,
    skip: int = 0,
    on_error: OnError | None = None,
    *,
    weak: bool = False,
    client: Client | None = None,
    on_note: OnNote | None = None,
) -> Iterator[Row]:
    """Judge each decision of each game in a file or a table, or of records, games or moves.

    `limit` is for each position. By default classic 7x6 has none, and other games take a few
    seconds each, spent where a label is in doubt. The first `skip` moves of each game are not
    judged. A bad record raises, or goes to `on_error`. With a Dask `client`, its workers do the
    search, each with the settings of `solver`. `on_note` is told, in a sentence, of each thing that
    had to be assumed about a file, and of boards, which have no moves to judge.

    >>> rows = analyze(Game("classic", "1212135"))
    >>> [(row.ply, row.theme, row.refutation) for row in rows][5]
    (6, 'missed_block', '1')
    """
    for review in _reviews(games, solver, Task(limit, skip, weak), on_error, client, on_note):
        yield from review.rows


def summarize(
    games: Games,
    solver: Solver | None = None,
    limit: Limit | None = None,
    skip: int = 0,
    on_error: OnError | None = None,
    *,
    weak: bool = False,
    client: Client | None = None,
    on_note: OnNote | None = None,
) -> dict[str, Any]:
    """Analyse games as `analyze` does, and return their standings, errors and openings.

    The answer is what `fourfall analyze --json` prints.
    """
    summary = Summary()

    def reject(error: FourfallError) -> None:
        summary.rejected += 1
        if on_error is None:
            raise error
        on_error(error)

    task = Task(limit, skip, weak, refutations=False)
    for review in _reviews(games, solver, task, reject, client, on_note):
        summary.add(review)
    return summary.to_json()


def _reviews(
    games: Games,
    solver: Solver | None,
    task: Task,
    on_error: OnError | None,
    client: Client | None,
    on_note: OnNote | None,
) -> Iterator[Review]:
    """The review of each game, numbered with the rejected ones counted."""
    if task.skip < 0:
        raise ValueError(f"skip must be 0 or more, not {task.skip}")
    if not isinstance(task.limit, Limit | None):
        raise TypeError(f"limit must be a Limit, such as Limit(time=2), not {task.limit!r}")
    if not isinstance(solver, Solver | None):
        raise TypeError(f"solver must be a Solver, not {solver!r}")
    searcher = Solver() if solver is None else solver
    number = boards = 0
    failure: Exception | None = None

    def reject(error: FourfallError) -> None:
        nonlocal number
        number += 1
        if on_error is None:
            raise error
        on_error(error)

    def entries() -> Iterator[Entry]:
        """The games. Reading runs ahead, so an error waits until the games before it are done."""
        nonlocal number, boards, failure
        try:
            for record in _records(games, reject, on_note):
                try:
                    entry = entry_for(record, number + 1, searcher, task)
                except FourfallError as error:
                    reject(error)
                else:
                    number += 1
                    boards += is_board(entry.job.game)
                    yield entry
        except Exception as error:
            failure = error

    with contextlib.closing(workers_for(searcher, task, client)) as workers:
        yield from reviews(entries(), workers, task)
    if failure is not None:
        raise failure
    if boards and on_note is not None:
        on_note(note_on_boards(boards))


def _records(games: Games, on_error: OnError, on_note: OnNote | None) -> Iterator[Record]:
    """The records of whatever the caller gave."""
    if is_readable(games):
        yield from notation.read(games, on_error=on_error, on_note=on_note)
        return
    several: Any = [games] if isinstance(games, Game | Record) else games
    for number, game in enumerate(several, 1):
        if isinstance(game, Game | Record):
            yield game if isinstance(game, Record) else Record.from_game(game)
        elif isinstance(game, str):
            try:
                record = record_of_moves(game)
            except FourfallError as error:
                on_error(error.at("<list>", game=number))
            else:
                yield record
        else:
            raise TypeError(
                "analyze takes one file or table, or games, records or strings of moves, not a "
                f"list of {type(game).__name__}"
            )
