"""A progress bar with the time left, on standard error and only on a terminal."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator

# Given how much is done, and the total if it is known.
Report = Callable[[int, int | None], None]


@contextlib.contextmanager
def progress_bar(unit: str) -> Iterator[Report]:
    """Show a bar while the block runs, and give the function that moves it. `unit` is plural."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn(unit + ","),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    )
    with progress.Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=600,
    ) as bar:

        def report(done: int, total: int | None) -> None:
            # Starting from the first report keeps resumed work out of the speed.
            task = bar.task_ids[0] if bar.task_ids else bar.add_task("", total=None, completed=done)
            bar.update(task, completed=done, total=total)

        yield report
