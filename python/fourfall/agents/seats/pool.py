"""Runs jobs, such as games, side by side, and lends each one the seats' players that it needs."""

from __future__ import annotations

import contextlib
import itertools
import queue
import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from types import TracebackType
from typing import TypeVar

from fourfall.agents.protocol import ForfeitError
from fourfall.agents.referee import play_game
from fourfall.agents.schedule import Pairing
from fourfall.agents.seats.kinds import new_player
from fourfall.agents.seats.player import SeatPlayer, Settings
from fourfall.agents.seats.processes import Processes
from fourfall.errors import VariantError
from fourfall.notation import Record

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_WAKE_SECONDS = 0.5  # on Windows, Ctrl-C does not end a wait


class SeatError(Exception):
    """A seat cannot play at all. The message names it."""


class Pool:
    """The players of the named seats. A seat gets another process whenever all of its are busy.

    Entering starts each seat once, and a bad one raises SeatError. Leaving ends every process.
    """

    def __init__(
        self,
        kinds: Mapping[str, str],
        settings: Settings,
        workers: int,
        log: Callable[[str], object],
    ) -> None:
        """`kinds` gives each name's seat, and `log` is given each line that a seat prints."""
        self._kinds = kinds
        self._settings = settings
        self._workers = workers
        self._idle = {name: queue.SimpleQueue[SeatPlayer]() for name in kinds}
        self._processes = Processes(log)
        self._executor = ThreadPoolExecutor(max(workers, 2))
        self.needs_empty_grid = False

    def __enter__(self) -> Pool:
        try:
            for trial in [self._executor.submit(self._try_out, name) for name in self._kinds]:
                while not trial.done():
                    wait([trial], _WAKE_SECONDS)
                self.needs_empty_grid |= trial.result()
        except BaseException:
            self._close(gently=False)
            raise
        return self

    def __exit__(
        self, _: type[BaseException] | None, error: BaseException | None, __: TracebackType | None
    ) -> None:
        self._close(gently=error is None)

    @contextlib.contextmanager
    def player(self, name: str, game_number: int) -> Iterator[SeatPlayer]:
        """Lends a player for one game. Its seed does not depend on which process it gets."""
        try:
            player = self._idle[name].get_nowait()
        except queue.Empty:
            player = new_player(self._kinds[name], self._settings, self._processes)
        place = list(self._kinds).index(name)
        rng = random.Random(f"{self._settings.seed} {game_number} {place}")
        player.begin_game(rng.getrandbits(64))
        try:
            yield player
        finally:
            player.end_game()
            self._idle[name].put(player)

    def play(self, pairing: Pairing) -> Record:
        with contextlib.ExitStack() as stack:
            lent = [
                stack.enter_context(self.player(name, pairing.number)) for name in pairing.names
            ]
            return play_game(pairing, lent)

    def run(self, work: Callable[[_Job], _Result], jobs: Iterable[_Job]) -> Iterator[_Result]:
        """Yields each job's result as soon as it is done, which may be out of order."""
        waiting = (self._executor.submit(work, job) for job in jobs)
        running = set(itertools.islice(waiting, self._workers))
        while running:
            done, running = wait(running, _WAKE_SECONDS, FIRST_COMPLETED)
            # Those that went well come first, so that an error loses none of them.
            for future in sorted(done, key=lambda each: each.exception() is not None):
                yield future.result()
            running.update(itertools.islice(waiting, len(done)))

    def _try_out(self, name: str) -> bool:
        """Returns whether the seat needs the empty grid."""
        try:
            with self.player(name, 0) as player:
                player.prepare()
        except (ForfeitError, VariantError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise SeatError(f"{self._kinds[name]}: {cause}") from None
        return player.needs_empty_grid

    def _close(self, gently: bool) -> None:
        self._processes.close(gently)  # which also ends every game that is under way
        self._executor.shutdown(cancel_futures=True)
