"""What all seats have in common: their settings, and a process that is started again as needed."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from fourfall.agents.protocol import ForfeitError
from fourfall.agents.referee import Reply
from fourfall.agents.seats.processes import Process, Processes
from fourfall.evaluation import Limit
from fourfall.game import View
from fourfall.solver import Solver
from fourfall.variant import Variant

# For loading, and for a move unless a time is given. It is there only to catch a hang, and is a
# little more than Kaggle lets one move take.
PATIENCE_SECONDS = 65.0


class AgentError(ForfeitError):
    """An agent raised an error. Its process is sound, and keeps what it has loaded."""


@dataclass(frozen=True)
class Settings:
    """What a match asks of every seat."""

    variant: Variant
    solver: Solver  # `best` gets a copy, with these settings and an empty table
    limit: Limit | None = None  # for `best` and for UCI engines
    move_time: float | None = None
    seed: int = 0

    @property
    def search_limit(self) -> Limit | None:
        """The limit, with half the move time if it has no time of its own: an engine must also
        notice that its time is up, and answer."""
        if self.move_time is None or self.move_time == float("inf"):
            return self.limit
        limit = self.limit or Limit()
        return Limit(self.move_time / 2 if limit.time is None else limit.time, limit.nodes)


class SeatPlayer(abc.ABC):
    """A player in another process. After it fails, its next game gets a new process."""

    # Whether it follows the game from the empty grid, so that an opening would mislead it.
    needs_empty_grid = False

    def __init__(self, command: Sequence[str], settings: Settings, processes: Processes) -> None:
        self._command = command
        self._settings = settings
        self._processes = processes
        self._process: Process | None = None
        self._is_greeted = False
        self._move_seconds = settings.move_time or PATIENCE_SECONDS
        self._loading_seconds = max(self._move_seconds, PATIENCE_SECONDS)
        self._new_game_seed: int | None = None  # set until the game's first request

    def begin_game(self, seed: int) -> None:
        """Start the program unless it is running. Raises OSError if that cannot be done."""
        if self._process is None or not self._process.is_sound:
            self.stop()
            self._process, self._is_greeted = self._processes.start(self._command), False
        self._new_game_seed = seed

    def prepare(self) -> Process:
        """Wait until the program is set up. Raises ForfeitError if it cannot play."""
        assert self._process is not None, "a game must begin first"
        if not self._is_greeted:
            self._greet(self._process)
            self._is_greeted = True
        return self._process

    def reply(self, view: View) -> Reply:
        try:
            process = self.prepare()
            if (seed := self._new_game_seed) is not None:
                self._new_game_seed = None
                self._announce_game(process, view, seed)
            return self._ask(process, view)
        except ForfeitError as error:
            if not isinstance(error, AgentError):
                self.stop()
            raise

    def end_game(self) -> None:  # noqa: B027
        """Most programs go on to the next game."""

    def stop(self) -> None:
        if self._process is not None:
            self._processes.end(self._process)
            self._process = None

    @abc.abstractmethod
    def _greet(self, process: Process) -> None:
        """Set up a program that has just been started."""

    @abc.abstractmethod
    def _announce_game(self, process: Process, view: View, seed: int) -> None:
        """Tell the program of a new game, before its first move in it."""

    @abc.abstractmethod
    def _ask(self, process: Process, view: View) -> Reply:
        """Get the program's move, within the time for one."""


def family_of(variant: Variant, names: Iterable[str]) -> str | None:
    """Which of these games the variant is, on whatever grid, with nothing added."""
    if variant.is_quatro or variant.strips:
        return None
    grid = f"size={variant.columns}x{variant.rows},connect={variant.connect}"
    return next((name for name in names if variant == Variant(f"{name}:{grid}")), None)
