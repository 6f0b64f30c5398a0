"""A file of games as text in another format: what reading and then writing give, but quicker.

Games that are only a run of digits go through the core in bulk, and never become records.
"""

from __future__ import annotations

from collections.abc import Iterator

from fourfall import core
from fourfall.errors import FourfallError
from fourfall.notation.draft import Draft, Settings
from fourfall.notation.reading import OnError, entry_of, numbered_drafts
from fourfall.notation.source import Readable, Source
from fourfall.notation.tags import DRAW, UNFINISHED, win_for
from fourfall.notation.writing import writer_for
from fourfall.variant import Variant

_LONGEST_RUN = 512  # games

_Run = list[tuple[int, Draft]]


def _runs(drafts: Iterator[tuple[int, Draft]]) -> Iterator[tuple[_Run, list[str] | None]]:
    """Runs of bare games with their moves, and each other game by itself."""
    run: _Run = []
    lines: list[str] = []
    try:
        for numbered in drafts:
            if moves := numbered[1].bare_digits():
                run.append(numbered)
                lines.append(moves)
                if len(run) == _LONGEST_RUN:
                    yield run, lines
                    run, lines = [], []
                continue
            if run:
                yield run, lines
                run, lines = [], []
            yield [numbered], None
    except (FourfallError, OSError):
        yield run, lines  # the games before the damage are good
        raise
    yield run, lines


def converted(
    file: Readable,
    *,
    output_format: str,
    variant: Variant,
    zero_based: bool,
    format: str | None,
    column: str | None,
    on_error: OnError,
) -> Iterator[str]:
    """The text of each game that can be read and written."""
    settings = Settings(variant, zero_based, column)
    writer = writer_for(output_format, variant)
    wins = [win_for(winner + 1, variant.players) for winner in range(variant.players)]
    results = [DRAW, *wins, UNFINISHED]
    with Source(file) as source:
        for run, lines in _runs(numbered_drafts(source, settings, format)):
            rewritten = (
                [None]
                if lines is None
                else core.rewrite_moves(variant.native, lines, zero_based, writer.separator)
            )
            for numbered, bare in zip(run, rewritten, strict=True):
                if bare is not None:
                    yield writer.bare(bare[0], results[bare[1]])
                    continue
                entry = entry_of(source, settings, *numbered)
                if isinstance(entry, FourfallError):
                    on_error(entry)
                    continue
                try:
                    yield writer.record(entry)
                except FourfallError as error:
                    on_error(error.at(source.name, entry.line, entry.number))
