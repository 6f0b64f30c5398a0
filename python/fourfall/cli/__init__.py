"""The `fourfall` command."""

from __future__ import annotations

import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from fourfall.cli._signals import ENDING_SIGNALS
from fourfall.cli.loading import loading
from fourfall.output import STANDARD_OUTPUT, NamedWriter

INTERRUPTED = 130

# With Python's few hundred, a batch spends a tenth of Python's time on looking for garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
# A search takes the GIL to hand over each answer, and by default might wait 5 ms for it.
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0002


def _interrupt(*_: object) -> None:
    """A signal handler that acts as Ctrl-C does."""
    raise KeyboardInterrupt


def _end_gently_on_signals() -> None:
    """Treat a closed terminal, a plain kill or Ctrl-Break as Ctrl-C, so that work is saved."""
    for number in ENDING_SIGNALS:
        if signal.getsignal(number) == signal.SIG_DFL:  # nohup has it ignored
            signal.signal(number, _interrupt)


def _name_standard_output() -> None:
    """Make a failed write to a redirected standard output say where it went."""
    original = sys.__stdout__
    if original is not None and original is sys.stdout and not original.isatty():
        original.flush()
        writer = NamedWriter(original.fileno(), STANDARD_OUTPUT)
        # `python -u` asks for write_through, and still gets each line at once.
        # Line ends are left alone, as in output files: Windows would double the CR of a CSV row.
        sys.stdout = io.TextIOWrapper(
            writer, "utf-8", newline="", line_buffering=original.write_through
        )


def _reader_has_left(error: OSError) -> bool:
    """Whether a write failed because its pipe was closed, which Windows may call EINVAL."""
    return isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL
    )


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit: 0 done, 1 bad input or a failed check, 2 wrong usage."""
    if sys.stdout is None:
        sys.exit("fourfall: standard output is closed")
    try:
        _end_gently_on_signals()
        _name_standard_output()
        with loading():
            from fourfall.cli.app import run
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)
        status = run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        if not _reader_has_left(error):
            print(f"fourfall: {STANDARD_OUTPUT}: {error.strerror}", file=sys.stderr)
        # Python would otherwise report it again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
