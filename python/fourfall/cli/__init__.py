"""The `fourfall` command."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

INTERRUPTED = 130


def _interrupt(*_: object) -> None:
    raise KeyboardInterrupt


def _end_gently_on_signals() -> None:
    """A closed terminal or a plain kill then saves unfinished work, as Ctrl-C does."""
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup has it ignored
            signal.signal(number, _interrupt)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit: 0 done, 1 bad input or a failed check, 2 wrong usage."""
    if sys.stdout is None:
        sys.exit("fourfall: standard output is closed")
    try:
        _end_gently_on_signals()
        from fourfall.cli.app import run

        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # a reader may leave early
            print(f"fourfall: standard output: {error.strerror}", file=sys.stderr)
        # Python would otherwise complain again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
