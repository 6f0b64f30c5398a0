"""Takes a stream of games through the workers in groups, and hands them on in their order."""

from __future__ import annotations

import collections
import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from fourfall import notation
from fourfall.analysis.cluster import ClusterWorkers
from fourfall.analysis.evaluator import StoppedError
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.task import Job, Task
from fourfall.analysis.workers import LocalWorkers, Timed, Workers
from fourfall.errors import FourfallError
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.notation.reading import OnError
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client

# A game's values are held together, since each may bear on any other. This bounds their memory.
MOST_MOVES_A_GAME = 10_000

# A group keeps all threads busy, yet is soon done and small in memory.
_SECONDS_A_GROUP = 0.5
_MOST_MOVES_A_GROUP = 2048
_MOST_MOVES_UNDER_A_LIMIT = 256  # however quick the last were, each of these may use all of it


class Entry(NamedTuple):
    """A record of the batch: its number there, from 1, and what the workers are given of it."""

    number: int
    record: Record
    job: Job


def entry_for(record: Record, number: int, solver: Solver, task: Task) -> Entry:
    """Admit a record to the batch, or raise a FourfallError that says why it cannot be analysed."""
    game = record.game()
    try:
        solver.check_book(game.variant)
        if game.ply > MOST_MOVES_A_GAME:
            raise FourfallError(
                f"a game of {game.ply:,} moves is too long to analyse; the limit is "
                f"{MOST_MOVES_A_GAME:,}"
            )
    except FourfallError as error:
        raise (
            error.at(record.source, record.line, record.number) if record.source else error
        ) from None
    return Entry(number, record, Job(game, task.skip))


def _next_group(entries: Iterator[Entry], moves: int, task: Task) -> list[Entry]:
    """The next games, until they have about so many moves."""
    group = []
    for entry in entries:
        group.append(entry)
        if task.limit_for(entry.record.variant) != Limit():
            moves = min(moves, _MOST_MOVES_UNDER_A_LIMIT)
        moves -= entry.job.game.ply + 1
        if moves <= 0:
            break
    return group


def reviews(entries: Iterator[Entry], workers: Workers, task: Task) -> Iterator[Review]:
    """Review each game. A stop of the solver ends this, without the games that it cut short."""
    under_way: collections.deque[tuple[list[Entry], Callable[[], Timed]]] = collections.deque()
    moves = 16
    while True:
        room = workers.capacity() - len(under_way)
        while room > 0 and (group := _next_group(entries, moves, task)):
            under_way.append((group, workers.start([entry.job for entry in group])))
            room -= 1
        if not under_way:
            return
        group, wait = under_way.popleft()
        try:
            found, seconds = wait()
        except StoppedError:
            return
        quick = seconds < _SECONDS_A_GROUP
        moves = min(2 * moves, _MOST_MOVES_A_GROUP) if quick else max(1, moves // 2)
        for entry, decisions in zip(group, found, strict=True):
            yield Review(entry.record, entry.number, decisions)


def workers_for(solver: Solver, task: Task, client: Client | None) -> Workers:
    """The cluster's workers if there is a client, and else this process's."""
    return LocalWorkers(solver, task) if client is None else ClusterWorkers(client, solver, task)


def analyze(
    games: str | os.PathLike[str] | Game | Record | Iterable[Game | Record],
    solver: Solver | None = None,
    limit: Limit | None = None,
    skip: int = 0,
    on_error: OnError | None = None,
    *,
    weak: bool = False,
    client: Client | None = None,
) -> Iterator[Row]:
    """Judge each decision of each game in a file, or of records or games, in order.

    `limit` is for each position; the default is none for classic 7x6 and a second elsewhere. The
    first `skip` moves of each game are not judged. A bad record raises, or goes to `on_error`.
    With a Dask `client`, its workers do the search, each with the settings of `solver`.
    """
    if skip < 0:
        raise ValueError(f"skip must be 0 or more, not {skip}")
    if not isinstance(limit, Limit | None):
        raise TypeError(f"limit must be a Limit, such as Limit(time=2), not {limit!r}")
    if not isinstance(solver, Solver | None):
        raise TypeError(f"solver must be a Solver, not {solver!r}")
    searcher, task = Solver() if solver is None else solver, Task(limit, skip, weak)
    number = 0
    failure: Exception | None = None

    def reject(error: FourfallError) -> None:
        nonlocal number
        number += 1
        if on_error is None:
            raise error
        on_error(error)

    def entries() -> Iterator[Entry]:
        """The games. Reading runs ahead, so an error waits until the games before it are done."""
        nonlocal number, failure
        try:
            for record in _records(games, reject):
                try:
                    entry = entry_for(record, number + 1, searcher, task)
                except FourfallError as error:
                    reject(error)
                else:
                    number += 1
                    yield entry
        except Exception as error:
            failure = error

    with contextlib.closing(workers_for(searcher, task, client)) as workers:
        for review in reviews(entries(), workers, task):
            yield from review.rows
    if failure is not None:
        raise failure


def _records(
    games: str | os.PathLike[str] | Game | Record | Iterable[Game | Record], on_error: OnError
) -> Iterator[Record]:
    if isinstance(games, str | os.PathLike):
        games = notation.read(games, on_error=on_error)
    elif isinstance(games, Game | Record):
        games = [games]
    for game in games:
        if not isinstance(game, Game | Record):
            kind = type(game).__name__
            raise TypeError(f"analyze takes one path, or games or records, not a list of {kind}")
        yield game if isinstance(game, Record) else Record.from_game(game)
