"""What the people at the terminal are shown, and asked."""

from __future__ import annotations

import itertools
import shutil
import sys
import textwrap

from fourfall.cli.console import drawing, obeys_escape_codes, printable
from fourfall.cli.playing.session import Session
from fourfall.render.scene import player_name
from fourfall.variant import Move, Variant

_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_LINES_TO_PUSH_AWAY = 100


def ask(prompt: str) -> str:
    """The line that is typed after a prompt. Raises EOFError at the end of the input."""
    print(prompt, end="", flush=True)
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace") if sys.stdin else ""
    if not line or not sys.stdin.isatty():
        print()
    if not line:
        raise EOFError
    return line.strip()


def _in_brief(moves: list[Move], variant: Variant) -> str:
    """The moves, with those that differ only in their last column joined: pop1,2,5."""

    def stem_and_column(move: Move) -> tuple[str, str]:
        details = variant.describe(move)
        column = details.column if details.other_column is None else details.other_column
        number = "" if column is None else str(column + 1)
        return move.token.removesuffix(number), number

    groups = itertools.groupby(map(stem_and_column, moves), lambda part: part[0])
    return "  ".join(
        stem + ("," if stem else " ").join(column for _, column in group) for stem, group in groups
    )


class Screen:
    """The terminal. In Quatro it shows one person's hand at a time, and is wiped between two."""

    def __init__(self, session: Session, ascii_only: bool) -> None:
        self._session = session
        self._ascii_only = ascii_only
        self._viewer: int | None = None
        self._news: list[str] = []  # since the last drawing for a person

    @property
    def _shared_secrets(self) -> bool:
        """Whether people with tiles to hide share the terminal. At a table, one types for all."""
        session = self._session
        return session.game.variant.is_quatro and len(session.people) > 1 and not session.at_table

    def who(self, player: int) -> str:
        side = player_name(self._session.game.variant, player)
        return f"{side} ({printable(self._session.seat_of(player).name)})"

    def tell(self, news: str) -> None:
        self._news.append(news)
        print(news, flush=True)

    def tell_move(self, player: int, move: Move) -> None:
        session = self._session
        secret = session.game.variant.describe(move).kind == "discard" and not session.at_table
        what = "discards a tile" if secret and session.people else f"plays {move}"
        self.tell(f"{self.who(player)} {what}")

    def wipe(self) -> None:
        """Clears a hand off a shared terminal, and repeats the news since it was shown."""
        if self._viewer is None or not self._shared_secrets:
            return
        self._viewer = None
        if sys.stdout.isatty():
            capable = obeys_escape_codes()
            print(_CLEAR_WITH_SCROLLBACK if capable else "\n" * _LINES_TO_PUSH_AWAY, end="")
            print(*self._news, sep="\n", flush=True)

    def show_turn(self) -> None:
        """The position as the person to move sees it, and their moves."""
        game = self._session.game
        if self._shared_secrets and self._viewer != game.turn:
            self.wipe()
            ask(f"Pass the keyboard to {self.who(game.turn)}, and press Enter. ")
        self._viewer, self._news = game.turn, []
        print(f"\n{drawing(game.view(game.turn), self._ascii_only)}")
        width = max(40, shutil.get_terminal_size().columns)
        moves = "Moves: " + _in_brief(game.legal_moves(), game.variant)
        print(textwrap.fill(moves, width, subsequent_indent=" " * 7, break_on_hyphens=False))

    def show_table(self) -> None:
        """All that is known of a game at a real table."""
        print(f"\n{drawing(self._session.game, self._ascii_only)}")

    def show_position(self) -> None:
        """The position, with only what everyone may see."""
        self.wipe()
        self._news = []
        hands = not self._session.people
        game = self._session.game
        # A view leaves out even the tile that its mover has just drawn.
        seen = game if hands else game.view(game.turn % game.variant.players + 1)
        print(f"\n{drawing(seen, self._ascii_only, hands)}\n", flush=True)
