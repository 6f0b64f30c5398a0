"""From a seat, as it is written on the command line, to its player."""

from __future__ import annotations

import os
import shlex

from fourfall.agents.levels import BUILT_IN_AGENTS
from fourfall.agents.protocol import ForfeitError
from fourfall.agents.seats.codingame import CodinGamePlayer
from fourfall.agents.seats.hosted import HostedPlayer
from fourfall.agents.seats.loading import parts_of
from fourfall.agents.seats.player import SeatPlayer, Settings
from fourfall.agents.seats.processes import Processes
from fourfall.agents.seats.uci import UciPlayer

_PROTOCOLS = {"codingame": CodinGamePlayer, "uci": UciPlayer}


def _words(command: str) -> list[str]:
    """Split as a shell would, but with nothing expanded. On Windows, a backslash is a letter."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise ForfeitError(f"cannot split the command into words: {error}") from None
    if not words:
        raise ForfeitError("a command must follow the colon")
    return words


def new_player(kind: str, settings: Settings, processes: Processes) -> SeatPlayer:
    """Its process is not started yet. Raises ForfeitError or VariantError for a bad seat."""
    protocol, colon, command = kind.partition(":")
    if colon and protocol in _PROTOCOLS:
        return _PROTOCOLS[protocol](_words(command), settings, processes)
    if kind not in BUILT_IN_AGENTS and "" in parts_of(kind):
        raise ForfeitError(
            f"unknown seat; the engines are {', '.join(BUILT_IN_AGENTS)}, and your own is "
            "module:callable, file.py:callable, a Kaggle submission.py, codingame:COMMAND or "
            "uci:COMMAND"
        )
    return HostedPlayer(kind, settings, processes)
