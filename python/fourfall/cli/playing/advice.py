"""What the engine tells the people who play: a hint, every move's value, and a review."""

from __future__ import annotations

import shutil
import textwrap

from fourfall.agents.levels import DEFAULT_SECONDS
from fourfall.analysis import analyze
from fourfall.analysis.explanation import explain
from fourfall.cli import wording
from fourfall.cli.console import printable
from fourfall.cli.options import Search
from fourfall.cli.playing.session import Session
from fourfall.evaluation import merit
from fourfall.render.words import counted, move_value
from fourfall.view import View

# Without a limit, a review takes this long for each move, or less so as to keep to the total.
_SECONDS_A_REVIEWED_MOVE = 0.25
_SECONDS_A_REVIEW = 5.0


class Adviser:
    """Prints the solver's advice, within the limit that the options set."""

    def __init__(self, search: Search) -> None:
        self._search = search

    def hint(self, view: View) -> None:
        limit = self._search.limit_for(view.variant, DEFAULT_SECONDS)
        found = self._search.solver.solve(view, limit)
        moves = ", then ".join(map(str, found.turn_moves))
        print(f"Hint: {moves}. {wording.verdict(view, found)}.")

    def values(self, view: View) -> None:
        """Every legal move with its value, the best first."""
        limit = self._search.limit_for(view.variant, DEFAULT_SECONDS)
        values = self._search.solver.score_moves(view, limit)
        width = max(len(move.token) for move in values)
        for move in sorted(values, key=lambda move: merit(values[move]), reverse=True):
            print(f"  {move.token:>{width}}  {move_value(values[move])}")

    def review(self, session: Session) -> None:
        """The mistakes and blunders of the people in the game that has just ended."""
        record = session.record()
        seconds = min(_SECONDS_A_REVIEWED_MOVE, _SECONDS_A_REVIEW / max(1, len(record.moves)))
        limit = self._search.limit_for(record.variant, seconds)
        print("Review:", flush=True)
        rows = [
            row for row in analyze(record, self._search.solver, limit) if row.label != "skipped"
        ]
        width = max(40, shutil.get_terminal_size().columns)
        for player in session.people:
            own = [row for row in rows if row.player == player]
            errors = [row for row in own if row.label in ("mistake", "blunder")]
            best = sum(row.label == "best" for row in own)
            name = printable(session.seat_of(player).name)
            print(f"  {name}: {best} of {counted(len(own), 'move')} best")
            for row in errors:
                label = row.label + ("" if row.exact else " (estimated)")
                line = f"Move {row.ply}, a {label}: {printable(explain(row, record.variant))}"
                print(textwrap.fill(line, width, initial_indent=" " * 4, subsequent_indent=" " * 6))
