"""A seat for a program that was written for CodinGame's Connect 4.

The program is started for each game, and first reads its own number and its opponent's, from 0.
On each turn it reads the count of moves so far, the grid's rows from the top, the count of legal
actions, each of those, and the opponent's last action. It answers with a line that starts with a
column from 0, or with STEAL or -2.
"""

from __future__ import annotations

from collections.abc import Sequence

from fourfall.agents.protocol import ForfeitError
from fourfall.agents.referee import Reply
from fourfall.agents.seats.player import SeatPlayer, Settings, family_of
from fourfall.agents.seats.processes import Process, Processes
from fourfall.errors import VariantError
from fourfall.game import View
from fourfall.variant import Move

VARIANT = "pie:size=9x7"  # what CodinGame plays

_NO_ACTION = -1
_STEAL = -2
_CELLS = ".01"
_START_UP_SECONDS = 1.0  # added to a game's first move, which includes starting the program


def _action(view: View, move: Move) -> int:
    return move.action if move.action < view.variant.columns else _STEAL


def _turn_text(view: View) -> str:
    grid, width = "".join(_CELLS[cell] for cell in view.native.cells()), view.variant.columns
    moves, legal = view.moves, view.legal_moves()
    lines = [
        len(moves),
        *(grid[first : first + width] for first in range(0, len(grid), width)),
        len(legal),
        *(_action(view, move) for move in legal),
        _action(view, moves[-1]) if moves else _NO_ACTION,
    ]
    return "".join(f"{line}\n" for line in lines)


class CodinGamePlayer(SeatPlayer):
    needs_empty_grid = True

    def __init__(self, command: Sequence[str], settings: Settings, processes: Processes) -> None:
        if family_of(settings.variant, ("classic", "pie")) is None:
            raise VariantError(
                f"a CodinGame program plays only pie or classic, not {settings.variant}"
            )
        super().__init__(command, settings, processes)
        self._first_lines = ""

    def end_game(self) -> None:
        self.stop()

    def _greet(self, process: Process) -> None:
        """The protocol has no greeting."""

    def _announce_game(self, process: Process, view: View, seed: int) -> None:
        self._first_lines = f"{view.player - 1} {2 - view.player}\n"

    def _ask(self, process: Process, view: View) -> Reply:
        first_lines, self._first_lines = self._first_lines, ""
        process.send((first_lines + _turn_text(view)).encode())
        line, seconds = process.receive(self._move_seconds + _START_UP_SECONDS * bool(first_lines))
        legal = {str(_action(view, move)): move for move in view.legal_moves()}
        # What follows the action is a message for CodinGame's viewer.
        word = line.strip().partition(" ")[0]
        if (move := legal.get(str(_STEAL) if word.upper() == "STEAL" else word)) is None:
            raise ForfeitError(f"it answered {line[:40]!r}, and the actions are {' '.join(legal)}")
        return Reply(move, seconds)
