"""What the commands print, and how it adapts to a terminal."""

from __future__ import annotations

import os
import sys

from fourfall.patterns import lazy_pattern
from fourfall.state import GameState

# Control characters, and those that reverse the direction of the text after them.
_CONTROL = lazy_pattern(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text with its control characters spelt out, so that it cannot drive the terminal."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def printable_lines(text: str) -> str:
    """Text made `printable`, but with its line breaks kept."""
    return "\n".join(map(printable, text.split("\n")))


def print_error(problem: BaseException | str) -> None:
    """Print a problem as one line on standard error."""
    if isinstance(problem, OSError) and problem.strerror:
        problem = (
            f"{problem.filename}: {problem.strerror}" if problem.filename else problem.strerror
        )
    elif isinstance(problem, MemoryError):
        problem = str(problem) or "out of memory"
    print(f"fourfall: {printable(str(problem))}", file=sys.stderr, flush=True)


def print_note(assumption: str) -> None:
    """Say on standard error what had to be assumed about the input."""
    print_error(f"note: {assumption}")


def obeys_escape_codes() -> bool:
    """Whether standard output is a terminal that does. A console of Windows is told to here."""
    capable = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if sys.platform == "win32" and capable:
        from fourfall import windows

        try:
            return windows.enable_escape_codes(sys.stdout.fileno())
        except OSError:  # a stream that only acts as a terminal, such as IDLE's
            return False
    return capable


def drawing(game: GameState, ascii_only: bool = False, hands: bool = True) -> str:
    """The position, with colours and shapes if standard output is a terminal that can show them."""
    from fourfall import render  # only here, so that commands that draw nothing start sooner

    capable = obeys_escape_codes()
    unicode = capable and not ascii_only and sys.stdout.encoding.lower().startswith("utf")
    color = capable and not os.environ.get("NO_COLOR")
    return render.text(game, color=color, unicode=unicode, hands=hands)


def input_is_waiting() -> bool:
    """Whether a pipe or a file on standard input holds something, where that can be told."""
    try:
        if sys.platform == "win32":
            from fourfall import windows

            descriptor = sys.stdin.fileno()
            waiting = bool(os.fstat(descriptor).st_size or windows.bytes_in_pipe(descriptor))
        else:
            import fcntl
            import termios

            waiting = any(fcntl.ioctl(sys.stdin, termios.FIONREAD, bytes(4)))
        return waiting and not sys.stdin.isatty()
    except (ImportError, OSError, ValueError, AttributeError):
        return False
