"""A file of games as text in another format: what reading and then writing give, but quicker.

Games that are only a run of digits go through the core in bulk, and never become records.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from fourfall import core
from fourfall.errors import FourfallError, OnError
from fourfall.notation.raw_record import RawRecord
from fourfall.notation.reading import raw_records, settings_from
from fourfall.notation.replaying import entry_of
from fourfall.notation.source import Readable, Source
from fourfall.notation.tags import DRAW, UNFINISHED, win_for
from fourfall.notation.writing import writer_for

_LONGEST_RUN = 512  # games

# A bare game's moves as they are to be written, and the number of its result; None for any other.
_Bare = tuple[str, int] | None


def _with_bare_games(
    raws: Iterator[RawRecord], rewrite: Callable[[list[str]], Sequence[_Bare]]
) -> Iterator[tuple[RawRecord, _Bare]]:
    """Each raw record, and what `rewrite` made of it if it is in a run of bare games."""
    run: list[RawRecord] = []
    lines: list[str] = []
    try:
        for raw in raws:
            if raw.replayed is None and (moves := raw.bare_digits()):
                run.append(raw)
                lines.append(moves)
                if len(run) == _LONGEST_RUN:
                    yield from zip(run, rewrite(lines), strict=True)
                    run, lines = [], []
                continue
            if run:
                yield from zip(run, rewrite(lines), strict=True)
                run, lines = [], []
            yield raw, None
    except (FourfallError, OSError):
        yield from zip(run, rewrite(lines), strict=True)  # the games before the damage are good
        raise
    yield from zip(run, rewrite(lines), strict=True)


def converted(
    file: Readable, *, output_format: str, on_error: OnError, **how: Any
) -> Iterator[str]:
    """The text of each game that can be read and written. `how` holds the options of `read`."""
    settings = settings_from(**how)
    variant, zero_based = settings.variant, settings.zero_based
    writer = writer_for(output_format, variant)
    wins = [win_for(winner + 1, variant.players) for winner in range(variant.players)]
    results = [DRAW, *wins, UNFINISHED]

    def rewrite(lines: list[str]) -> Sequence[_Bare]:
        return core.rewrite_moves(variant.native, lines, zero_based, writer.separator)

    with Source(file) as source:
        for raw, bare in _with_bare_games(raw_records(source, settings), rewrite):
            if bare is not None:
                yield writer.bare(bare[0], results[bare[1]])
                continue
            entry = entry_of(raw, settings)
            if isinstance(entry, FourfallError):
                on_error(entry)
                continue
            try:
                yield writer.record(entry)
            except FourfallError as error:
                on_error(error.at(raw.source, entry.line, entry.number))
