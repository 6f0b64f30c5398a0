"""Takes a stream of games through the workers in groups, and hands them on in their order."""

from __future__ import annotations

import collections
import contextlib
import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from fourfall import notation
from fourfall.analysis.cluster import ClusterWorkers
from fourfall.analysis.evaluator import StoppedError, Task
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.workers import LocalWorkers, Timed, Workers
from fourfall.errors import FourfallError
from fourfall.evaluation import Limit
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.notation.reading import OnError
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client

Numbered = tuple[int, Record]  # with its number in the batch

# A group keeps all threads busy, yet is soon done and small in memory.
_SECONDS_A_GROUP = 0.5
_MOST_MOVES_A_GROUP = 2048
_MOST_MOVES_UNDER_A_LIMIT = 256  # however quick the last were, each of these may use all of it


def _take(games: Iterator[Numbered], moves: int, task: Task) -> list[Numbered]:
    group = []
    for numbered in games:
        group.append(numbered)
        if task.limit_for(numbered[1].variant) != Limit():
            moves = min(moves, _MOST_MOVES_UNDER_A_LIMIT)
        moves -= numbered[1].main_line.native.length + 1
        if moves <= 0:
            break
    return group


def reviews(games: Iterable[Numbered], workers: Workers, task: Task) -> Iterator[Review]:
    """A stop of the solver ends them, without the games that it cut short."""
    games = iter(games)
    under_way: collections.deque[tuple[list[Numbered], Callable[[], Timed]]] = collections.deque()
    moves = 16
    while True:
        room = workers.capacity() - len(under_way)
        while room > 0 and (group := _take(games, moves, task)):
            under_way.append((group, workers.start([record.main_line for _, record in group])))
            room -= 1
        if not under_way:
            return
        group, wait = under_way.popleft()
        try:
            values, seconds = wait()
        except StoppedError:
            return
        quick = seconds < _SECONDS_A_GROUP
        moves = min(2 * moves, _MOST_MOVES_A_GROUP) if quick else max(1, moves // 2)
        for (number, record), found in zip(group, values, strict=True):
            yield Review(record, number, found)


def suited(records: Iterable[Record], solver: Solver, reject: OnError) -> Iterator[Record]:
    """Leaves out the games of another variant than the solver's own book."""
    for record in records:
        try:
            solver.check_book(record.variant)
        except FourfallError as error:
            reject(error.at(record.source, record.line, record.number) if record.source else error)
        else:
            yield record


def workers_for(solver: Solver, task: Task, client: Client | None) -> Workers:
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
    searcher, task = Solver() if solver is None else solver, Task(limit, skip, weak)
    number = 0
    failure: Exception | None = None

    def reject(error: FourfallError) -> None:
        nonlocal number
        number += 1
        if on_error is None:
            raise error
        on_error(error)

    def numbered() -> Iterator[Numbered]:
        """Reading runs ahead, so an error waits until the games before it are done."""
        nonlocal number, failure
        try:
            for record in suited(_records(games, reject), searcher, reject):
                number += 1
                yield number, record
        except Exception as error:
            failure = error

    with contextlib.closing(workers_for(searcher, task, client)) as workers:
        for review in reviews(numbered(), workers, task):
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
