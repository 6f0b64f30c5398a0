"""Takes a stream of games through the workers in groups, and hands them on in their order."""

from __future__ import annotations

import collections
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from fourfall.analysis.evaluator import StoppedError
from fourfall.analysis.review import Review, tag_value
from fourfall.analysis.task import Job, Task
from fourfall.analysis.workers import LocalWorkers, Timed, Workers
from fourfall.errors import FourfallError, NotationError
from fourfall.evaluation import Limit
from fourfall.notation import Record
from fourfall.solver import Solver

if TYPE_CHECKING:
    from distributed import Client

    from fourfall.analysis.journal import Journal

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


def _opening_plies(record: Record) -> int:
    """How many first moves were not the players' choice, by the tag that says so."""
    text = (tag_value(record, "OpeningPlies") or "0").strip()
    if not re.fullmatch("[0-9]{1,9}", text):
        raise NotationError(f"the tag OpeningPlies must be a count of moves, not {text[:40]!r}")
    return int(text)


def entry_for(record: Record, number: int, solver: Solver, task: Task) -> Entry:
    """Admit a record to the batch, or raise a FourfallError that says why it cannot be analysed."""
    game = record.game()
    try:
        solver.check_book(game.variant)
        skip = max(task.skip, _opening_plies(record))
        if game.ply > MOST_MOVES_A_GAME:
            raise FourfallError(
                f"a game of {game.ply:,} moves is too long to analyse; the limit is "
                f"{MOST_MOVES_A_GAME:,}"
            )
    except FourfallError as error:
        raise (
            error.at(record.source, record.line, record.number) if record.source else error
        ) from None
    return Entry(number, record, Job(game, skip))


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


def reviews(
    entries: Iterator[Entry], workers: Workers, task: Task, journal: Journal | None = None
) -> Iterator[Review]:
    """Review each game, and save it in `journal`.

    A stop of the solver ends this, without the games that it cut short.
    """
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
        if journal is not None:
            journal.add(found)
        quick = seconds < _SECONDS_A_GROUP
        moves = min(2 * moves, _MOST_MOVES_A_GROUP) if quick else max(1, moves // 2)
        for entry, decisions in zip(group, found, strict=True):
            yield Review(entry.record, entry.number, decisions)


def workers_for(solver: Solver, task: Task, client: Client | None) -> Workers:
    """The cluster's workers if there is a client, and else this process's."""
    if client is None:
        return LocalWorkers(solver, task)
    from fourfall.analysis.cluster import ClusterWorkers  # slow to import, and seldom needed

    return ClusterWorkers(client, solver, task)
