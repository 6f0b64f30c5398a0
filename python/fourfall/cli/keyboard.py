"""Reads single key presses from the terminal."""

from __future__ import annotations

import contextlib
import os
import re
import select
import signal
import sys
from collections.abc import Callable, Iterator

import click

# An escape sequence, as the arrow keys send; a special key of Windows; or any one character.
_KEY = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|O.)|[\x00\xe0][G-S]|.", re.DOTALL)
_UNFINISHED_SEQUENCE = re.compile(rb"\x1b(?:\[[0-?]*|O)?\Z")
_SECONDS_FOR_REST_OF_SEQUENCE = 0.1


def _read_waiting(terminal: int) -> str:
    """All that has been typed, waiting if that is nothing, and without splitting a key."""
    typed = os.read(terminal, 1024)
    while (
        _UNFINISHED_SEQUENCE.search(typed)
        and select.select([terminal], [], [], _SECONDS_FOR_REST_OF_SEQUENCE)[0]
        and (rest := os.read(terminal, 1024))
    ):
        typed += rest
    return typed.decode(errors="replace")


@contextlib.contextmanager
def key_reader() -> Iterator[Callable[[], list[str]]]:
    """Give a function that waits for keys and returns them, or none at the end of the input.

    The terminal stays in character mode for the whole block. `click.getchar` enters that mode for
    each key, which throws away what was typed in the meantime, except on Windows.
    """
    if sys.platform == "win32":
        yield lambda: _KEY.findall(click.getchar())
    else:
        import termios
        import tty

        terminal = sys.stdin.fileno()
        settings = termios.tcgetattr(terminal)
        tty.setcbreak(terminal, termios.TCSANOW)
        # After Ctrl-Z, the shell hands the terminal back in line mode.
        handler = signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(terminal, termios.TCSANOW))
        try:
            yield lambda: _KEY.findall(_read_waiting(terminal))
        finally:
            signal.signal(signal.SIGCONT, handler)
            with contextlib.suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(terminal, termios.TCSADRAIN, settings)
