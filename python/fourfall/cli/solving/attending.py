"""While `solve` searches one position, it shows progress, and Ctrl-C asks for the answer so far."""

from __future__ import annotations

import contextlib
import signal
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from fourfall.cli._signals import ENDING_SIGNALS
from fourfall.evaluation import Evaluation, Limit
from fourfall.render.words import move_value
from fourfall.solver import Solver

if TYPE_CHECKING:
    from rich.live import Live

# A search that starts after Ctrl-C has only this, to gather what is in the tables.
_AFTER_AN_INTERRUPT = Limit(time=0.02)


@dataclass
class Interrupt:
    """Whether Ctrl-C has been pressed."""

    happened: bool = False

    def cut(self, limit: Limit) -> Limit:
        return _AFTER_AN_INTERRUPT if self.happened else limit


@contextlib.contextmanager
def stopping_on_interrupt(solver: Solver) -> Iterator[Interrupt]:
    """Let the first Ctrl-C stop the solver, and end the command only once the block is done."""
    # A signal that is ignored, as under nohup, has no handler to replace.
    numbers = (signal.SIGINT, *ENDING_SIGNALS)
    usual = {number: handler for number in numbers if callable(handler := signal.getsignal(number))}
    interrupt = Interrupt()

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def stop(*_: object) -> None:
        restore()
        interrupt.happened = True
        solver.stop()

    for number in usual:
        signal.signal(number, stop)
    try:
        yield interrupt
    finally:
        restore()
    if interrupt.happened:
        sys.stdout.flush()
        raise KeyboardInterrupt


def _progress_text(seconds: float, found: Evaluation) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    clock = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return f"{clock}  {found.nodes:,} nodes  {move_value(found)}  best so far: {found.best_move}"


@contextlib.contextmanager
def progress_line() -> Iterator[Callable[[Evaluation], None] | None]:
    """Yield the function that shows a search's progress, or None where there is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    lines: list[Live] = []
    with contextlib.ExitStack() as stack:

        def show(found: Evaluation) -> None:
            # Imported here, so that a quick solve does not wait for it.
            from rich.console import Console
            from rich.live import Live
            from rich.text import Text

            if not lines:
                live = Live(console=Console(stderr=True), auto_refresh=False, transient=True)
                lines.append(stack.enter_context(live))
            lines[0].update(Text(_progress_text(time.monotonic() - started, found)), refresh=True)

        yield show
