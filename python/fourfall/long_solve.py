"""What goes on beside one long search: reports of its progress, and saving its checkpoint."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import os
import time
from collections.abc import Callable, Iterator

from fourfall import core
from fourfall.checkpoint import open_checkpoint
from fourfall.evaluation import RESULTS, Evaluation, Limit, from_core
from fourfall.variant import Variant

SECONDS_BETWEEN_REPORTS = 0.25

# The wait between saves is this share of the time so far, so that a kill loses little of a short
# run too. It has a least value because each save waits for the disk.
_SHARE_BETWEEN_SAVES = 0.1
_SHORTEST_WAIT, _LONGEST_WAIT = 0.5, 2.0  # seconds

# The guess in a report is renewed each time the search has doubled its time, with this share of it.
_SHARE_FOR_A_GUESS = 0.02
_LONGEST_GUESS = 1.0  # seconds


def with_guess(proven: Evaluation, guessed: Evaluation) -> Evaluation:
    """The proven bounds, with the guess wherever the proof has nothing to say."""
    least, most = (RESULTS.index(each) / 2 for each in (proven.lower, proven.upper))
    return dataclasses.replace(
        proven,
        best_move=proven.best_move or guessed.best_move,
        follow_up=guessed.follow_up,
        estimate=min(max(guessed.estimate, least), most),
        margin=0.0 if proven.result else guessed.margin,
    )


class LongSolve:
    """The attendant of one search. `guess` evaluates its position with another solver."""

    def __init__(
        self,
        variant: Variant,
        guess: Callable[[Limit], Evaluation],
        on_progress: Callable[[Evaluation], object] | None,
        checkpoint: str | os.PathLike[str] | None,
    ) -> None:
        self.watch = core.Watch(keeps_facts=checkpoint is not None)
        self._variant, self._guess, self._on_progress = variant, guess, on_progress
        self._path = checkpoint
        self._save: Callable[[bytes], None] = lambda _: None
        self._guessed, self._guessed_after = Evaluation(), 0.0
        self._started = self._reported = self._saved = time.monotonic()

    @contextlib.contextmanager
    def running(self, solver: core.Solver) -> Iterator[Callable[[], None]]:
        """Restore the checkpoint, and yield the search's check-in. However it ends, save."""
        restore = functools.partial(solver.restore, self._variant.native)
        with open_checkpoint(self._path, self._variant, restore) as self._save:
            try:
                yield self._check_in
            finally:
                self._save(self.watch.take_facts())

    def _check_in(self) -> None:
        now = time.monotonic()
        wait = _SHARE_BETWEEN_SAVES * (self._saved - self._started)
        if now - self._saved >= min(max(wait, _SHORTEST_WAIT), _LONGEST_WAIT):
            self._saved = now
            self._save(self.watch.take_facts())
        if self._on_progress is not None and now - self._reported >= SECONDS_BETWEEN_REPORTS:
            self._on_progress(self._so_far(now - self._started))
            self._reported = time.monotonic()

    def _so_far(self, seconds: float) -> Evaluation:
        if seconds >= 2 * self._guessed_after:
            self._guessed_after = seconds
            self._guessed = self._guess(Limit(min(_SHARE_FOR_A_GUESS * seconds, _LONGEST_GUESS)))
        return with_guess(from_core(self._variant, self.watch.so_far()), self._guessed)
