"""A seat for a Python agent, built in or a user's, which `host` runs in another process."""

from __future__ import annotations

import json
import math
import pickle
import sys
from typing import Any

from fourfall.agents.levels import BUILT_IN_AGENTS
from fourfall.agents.protocol import ForfeitError
from fourfall.agents.referee import Reply
from fourfall.agents.seats.player import AgentError, SeatPlayer, Settings
from fourfall.agents.seats.processes import Process, Processes
from fourfall.game import View

# Python puts the working folder first on the path, where a user's files would hide other modules.
_RUN_HOST = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "from fourfall.agents.seats.host import main; main()"
)


def _exchange(process: Process, request: object, limit: float) -> tuple[Any, float]:
    process.send(pickle.dumps(request))
    line, seconds = process.receive(limit)
    try:
        reply = dict(json.loads(line))
    except (ValueError, TypeError):
        raise ForfeitError(f"its process answered {line[:40]!r}") from None
    if "interrupt" in reply:  # an agent may stop a match by raising this, as it can in Python
        raise KeyboardInterrupt
    if "error" in reply:
        raise AgentError(reply["error"])
    return reply.get("answer"), seconds


class HostedPlayer(SeatPlayer):
    def __init__(self, kind: str, settings: Settings, processes: Processes) -> None:
        super().__init__([sys.executable, "-c", _RUN_HOST], settings, processes)
        self._kind = kind
        if kind in BUILT_IN_AGENTS and settings.move_time is None:
            self._move_seconds = math.inf  # it keeps to its own limit, however long that is

    def _greet(self, process: Process) -> None:
        try:
            is_kaggle, _ = _exchange(process, (self._kind, self._settings), self._loading_seconds)
        except AgentError as error:
            raise ForfeitError(error) from None  # a process that has no agent is of no use
        self.needs_empty_grid = bool(is_kaggle)

    def _announce_game(self, process: Process, view: View, seed: int) -> None:
        _exchange(process, seed, self._loading_seconds)

    def _ask(self, process: Process, view: View) -> Reply:
        return Reply(*_exchange(process, view, self._move_seconds))
