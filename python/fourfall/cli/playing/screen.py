"""What the people at the terminal are shown, and asked."""

from __future__ import annotations

import itertools
import os
import re
import shutil
import sys
import textwrap

from fourfall.cli.console import drawing, printable
from fourfall.cli.playing.session import Session
from fourfall.render.scene import player_name
from fourfall.variant import Move

_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_LINES_TO_PUSH_AWAY = 100
_WITH_COLUMN = re.compile(r"([a-z]*|\w+@|swap\d-)(\d+)")


def ask(prompt: str) -> str:
    """Raises EOFError at the end of the input."""
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace") if sys.stdin else ""
    if not line or not sys.stdin.isatty():
        print()
    if not line:
        raise EOFError
    return line.strip()


def _in_brief(moves: list[Move]) -> str:
    """Moves that differ only in their column are listed together: pop1,2,5."""
    parts = [
        found.groups() if (found := _WITH_COLUMN.fullmatch(move.token)) else (move.token, "")
        for move in moves
    ]
    return "  ".join(
        stem + ("," if stem else " ").join(column for _, column in group)
        for stem, group in itertools.groupby(parts, lambda part: part[0])
    )


class Screen:
    """In Quatro it shows one person's hand at a time, and is wiped before it shows another's."""

    def __init__(self, session: Session, ascii_only: bool) -> None:
        self._session = session
        self._ascii_only = ascii_only
        self._viewer: int | None = None
        self._news: list[str] = []  # since the last drawing for a person

    @property
    def _shared_secrets(self) -> bool:
        return self._session.game.variant.is_quatro and len(self._session.people) > 1

    def who(self, player: int) -> str:
        side = player_name(self._session.game.variant, player)
        return f"{side} ({printable(self._session.seat_of(player).name)})"

    def tell(self, news: str) -> None:
        self._news.append(news)
        print(news, flush=True)

    def tell_move(self, player: int, token: str) -> None:
        secret = token.startswith("discard:") and self._session.people
        self.tell(f"{self.who(player)} {'discards a tile' if secret else 'plays ' + token}")

    def wipe(self) -> None:
        if self._viewer is None or not self._shared_secrets:
            return
        self._viewer = None
        if sys.stdout.isatty():
            capable = os.environ.get("TERM") != "dumb"
            print(_CLEAR_WITH_SCROLLBACK if capable else "\n" * _LINES_TO_PUSH_AWAY, end="")
            print(*self._news, sep="\n", flush=True)

    def show_turn(self) -> None:
        game = self._session.game
        if self._shared_secrets and self._viewer != game.turn:
            self.wipe()
            ask(f"Pass the keyboard to {self.who(game.turn)}, and press Enter. ")
        self._viewer, self._news = game.turn, []
        print(f"\n{drawing(game.view(game.turn), self._ascii_only)}")
        width = max(40, shutil.get_terminal_size().columns)
        moves = "Moves: " + _in_brief(game.legal_moves())
        print(textwrap.fill(moves, width, subsequent_indent=" " * 7, break_on_hyphens=False))

    def show_position(self) -> None:
        """With only what everyone may see."""
        self.wipe()
        self._news = []
        hands = not self._session.people
        game = self._session.game
        # A view leaves out even the tile that its mover has just drawn.
        seen = game if hands else game.view(game.turn % game.variant.players + 1)
        print(f"\n{drawing(seen, self._ascii_only, hands)}\n", flush=True)
