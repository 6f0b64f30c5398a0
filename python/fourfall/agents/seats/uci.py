"""A seat for an engine that speaks UCI as Fairy-Stockfish does.

A move is the drop of a pawn on the cell where the disc lands, such as `P@d1`. An engine that does
not list the game is given its rules in a file, through the option `VariantPath`.
"""

from __future__ import annotations

import itertools
import math
import tempfile
from collections.abc import Sequence
from pathlib import Path
from string import ascii_lowercase

from fourfall.agents.protocol import ForfeitError
from fourfall.agents.referee import Reply
from fourfall.agents.seats.player import SeatPlayer, Settings, family_of
from fourfall.agents.seats.processes import Process, Processes
from fourfall.errors import VariantError
from fourfall.evaluation import Limit
from fourfall.game import Game, View
from fourfall.variant import Move, Variant

DEFAULT_LIMIT = Limit(time=0.1)

_LINE_VALUES = {"classic": "win", "misere": "loss"}  # the games that can be described to an engine
_CLASSIC_NAMES = ("cfour", "connect4")
_PIECES = "1Pp"  # by the cell's number in `to_numpy`; a digit counts empty cells


def _fen(game: Game) -> str:
    """The position in Forsyth-Edwards Notation, with the discs yet to be dropped in hand."""
    cells, width = game.native.cells(), game.variant.columns
    rows = (
        "".join(
            _PIECES[cell] * len(list(run)) if cell else str(len(list(run)))
            for cell, run in itertools.groupby(cells[first : first + width])
        )
        for first in range(0, len(cells), width)
    )
    in_hand = (cells.count(0) + 1) // 2
    return f"{'/'.join(rows)}[{'P' * in_hand}{'p' * in_hand}] {'wb'[game.turn - 1]} - - 0 1"


def _rules_text(name: str, variant: Variant, line_value: str) -> str:
    """The game in the format of Fairy-Stockfish's variant files."""
    rules = {
        "maxFile": variant.columns,
        "maxRank": variant.rows,
        "startFen": _fen(Game(variant)),
        "connectN": variant.connect,
        "connectValue": line_value,
        "stalemateValue": "draw",
        "immobile": "p",
        "immobilityIllegal": "false",
        "pieceDrops": "true",
        "enclosingDrop": "top",
        "castling": "false",
        "doubleStep": "false",
        "nMoveRule": 0,
    }
    return f"[{name}]\n" + "".join(f"{key} = {value}\n" for key, value in rules.items())


def _drop(move: Move, heights: list[int]) -> str:
    return f"P@{ascii_lowercase[move.action]}{heights[move.action] + 1}"


def _position(view: View) -> tuple[str, dict[str, Move]]:
    """The `position` command, and the legal moves by their names in UCI."""
    start, width = Game(view.variant, position=view.start_position), view.variant.columns
    cells = start.native.cells()
    heights = [sum(map(bool, cells[column::width])) for column in range(width)]
    words = ["position startpos" if view.start_position is None else f"position fen {_fen(start)}"]
    for index, move in enumerate(view.moves):
        words += ["moves"] * (index == 0) + [_drop(move, heights)]
        heights[move.action] += 1
    return " ".join(words), {_drop(move, heights): move for move in view.legal_moves()}


def _go(limit: Limit) -> str:
    words = ["go"]
    if limit.time is not None and math.isfinite(limit.time):
        words.append(f"movetime {max(1, round(limit.time * 1000))}")
    if limit.nodes is not None:
        words.append(f"nodes {max(1, limit.nodes)}")  # to an engine, 0 is no limit
    return " ".join(words)


def _exchange(
    process: Process, commands: list[str], last_word: str, limit: float
) -> tuple[list[list[str]], float]:
    """Sends the commands. Returns the words of each line up to the one that starts with
    `last_word`, and the seconds that it took."""
    process.send("".join(f"{command}\n" for command in commands).encode())
    lines: list[list[str]] = []
    while not lines or lines[-1][:1] != [last_word]:
        try:
            line, seconds = process.receive(limit)
        except ForfeitError as error:
            raise ForfeitError(f"{error}, when {last_word!r} was due") from None
        lines.append(line.split())
    return lines, seconds


class UciPlayer(SeatPlayer):
    def __init__(self, command: Sequence[str], settings: Settings, processes: Processes) -> None:
        family = family_of(settings.variant, _LINE_VALUES)
        if family is None:
            raise VariantError(f"a UCI engine plays only classic or misere, not {settings.variant}")
        super().__init__(command, settings, processes)
        self._line_value = _LINE_VALUES[family]
        self._limit = settings.search_limit or DEFAULT_LIMIT
        if settings.move_time is None:
            self._move_seconds += self._limit.time or 0

    def _options(self, process: Process, *first: str) -> dict[str, list[str]]:
        """The words that describe each of the engine's options, by the first word of its name."""
        lines, _ = _exchange(process, [*first, "uci"], "uciok", self._loading_seconds)
        described = (words[2:] for words in lines if words[:2] == ["option", "name"])
        return {words[0]: words[1:] for words in described if words}

    def _greet(self, process: Process) -> None:
        variant, options = self._settings.variant, self._options(process)
        if "UCI_Variant" not in options:
            return  # an engine for this game alone
        names = _CLASSIC_NAMES if variant == Variant("classic") else ("fourfall",)
        if "VariantPath" in options and not set(names) & set(options["UCI_Variant"]):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "variants.ini")
                path.write_text(_rules_text(names[0], variant, self._line_value))
                options = self._options(process, f"setoption name VariantPath value {path}")
        known = [name for name in names if name in options.get("UCI_Variant", [])]
        if not known:
            raise ForfeitError(f"the engine does not play {variant}")
        choice = f"setoption name UCI_Variant value {known[0]}"
        _exchange(process, [choice, "isready"], "readyok", self._loading_seconds)

    def _announce_game(self, process: Process, view: View, seed: int) -> None:
        _exchange(process, ["ucinewgame", "isready"], "readyok", self._loading_seconds)

    def _ask(self, process: Process, view: View) -> Reply:
        position, legal = _position(view)
        commands = [position, _go(self._limit)]
        lines, seconds = _exchange(process, commands, "bestmove", self._move_seconds)
        answer = "".join(lines[-1][1:2])
        if (move := legal.get(answer[:1].upper() + answer[1:])) is None:
            raise ForfeitError(f"it answered {answer[:40]!r}, and the moves are {' '.join(legal)}")
        return Reply(move, seconds)
