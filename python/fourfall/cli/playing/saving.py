"""Saving the games of a session, without ever replacing a file unasked."""

from __future__ import annotations

import itertools
import os
import shlex
import subprocess

from fourfall import notation
from fourfall.cli.console import print_error, printable
from fourfall.cli.playing.screen import ask
from fourfall.cli.playing.session import Session
from fourfall.errors import FourfallError
from fourfall.output import suffix_of

KINDS = ("pgn", "jsonl")


def _unused_name() -> str:
    names = (f"fourfall-game{f'-{n}' if n > 1 else ''}.pgn" for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def _contents(path: str) -> str:
    """The end of the question before a file is replaced, if it holds several games."""
    try:
        count = sum(1 for _ in notation.read(path, on_error=lambda _: None))
    except (OSError, FourfallError):
        return ""
    return f", and lose the {count:,} games in it" if count > 1 else ""


class Saver:
    """Saves a session's games. Only `path`, or the last file saved, is replaced without asking."""

    def __init__(self, session: Session, path: str | None) -> None:
        self._session = session
        self.path = path
        self._saved = session.records()

    @property
    def has_unsaved_work(self) -> bool:
        return self._session.records() != self._saved

    def save(self, name: str = "") -> bool:
        """Saves under a name, or the usual one. Says how it went, and returns whether it worked."""
        path = os.path.expanduser(name.strip("\"'")) or self.path or _unused_name()
        if suffix_of(path) not in KINDS:
            path += ".pgn"
        if path != self.path and os.path.exists(path):
            answer = ask(f"Replace {printable(path)}{_contents(path)}? [y/N] ")
            if answer.lower() not in ("y", "yes"):
                print("Not saved.")
                return False
        records = self._session.records()
        try:
            notation.write(records, path)
        except (OSError, ValueError, FourfallError) as error:
            print_error(error)
            return False
        self.path, self._saved = path, records
        # The command prompt of Windows knows only double quotes.
        quoted = subprocess.list2cmdline([path]) if os.name == "nt" else shlex.quote(path)
        hint = f" To go on: fourfall play --from {printable(quoted)}"
        print(f"Saved as {printable(path)}.{'' if self._session.is_finished else hint}")
        return True

    def offer(self) -> None:
        """Asks whether to save. With nobody to answer it saves, or else prints the games."""
        try:
            while True:
                default = printable(self.path or _unused_name())
                answer = ask(f"Save as {default}? [Y/n, or another name] ")
                if answer.lower() in ("n", "no"):
                    return
                if self.save("" if answer.lower() in ("y", "yes") else answer):
                    return
        except (EOFError, KeyboardInterrupt, OSError):
            if not self.save():
                print(*self._session.records(), sep="\n")
