"""The games of some files, as the page lists them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from fourfall.errors import FourfallError
from fourfall.notation import Record

# Limits that keep a huge file from filling the memory of the server or of the page.
MOST_GAMES = 10_000
MOST_CHARACTERS = 16_000_000
_MOST_PROBLEMS_SHOWN = 20


class _FullError(Exception):
    """No more games are wanted."""


class Listing:
    """Each game as a title and its text in the notation, and what was wrong with the others."""

    def __init__(self) -> None:
        self.games: list[dict[str, str]] = []
        self._problems: list[str] = []
        self._assumptions: list[str] = []
        self._bad_games = 0
        self._characters = 0
        self._is_cut_short = False

    def read(self, records: Callable[[Callable[[FourfallError], None]], Iterable[Record]]) -> None:
        """Adds a file. `records` is given the function that takes its bad games."""
        try:
            for record in records(self._reject):
                self._add(record)
        except _FullError:
            self._is_cut_short = True

    def note(self, assumption: str) -> None:
        """Takes something that the reader had to assume, such as that columns count from 0."""
        if len(self._assumptions) < _MOST_PROBLEMS_SHOWN:
            self._assumptions.append(assumption)

    def _check_room(self) -> None:
        if len(self.games) + self._bad_games >= MOST_GAMES or self._characters > MOST_CHARACTERS:
            raise _FullError

    def _add(self, record: Record) -> None:
        self._check_room()
        players = range(1, record.variant.players + 1)
        names = (record.player_name(player) or "?" for player in players)
        text = str(record)
        self._characters += len(text)
        self.games.append(
            {
                "title": " \N{EN DASH} ".join(names),
                "details": f"{record.variant} · {record.result} · {record.source}:{record.line}",
                "text": text,
            }
        )

    def _reject(self, error: FourfallError) -> None:
        self._check_room()
        self._bad_games += 1
        if self._bad_games <= _MOST_PROBLEMS_SHOWN:
            self._problems.append(str(error))

    def notices(self) -> list[str]:
        """What was assumed in making the list, and what is missing from it."""
        notices = self._assumptions + self._problems
        if self._bad_games > len(self._problems):
            notices.append(f"{self._bad_games - len(self._problems):,} more games are bad")
        if self._is_cut_short:
            notices.append(f"only the first {len(self.games):,} games are listed")
        return notices

    def to_json(self) -> dict[str, Any]:
        return {"games": self.games, "notices": self.notices()}
