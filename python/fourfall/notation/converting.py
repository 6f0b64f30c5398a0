"""A file of games as text in another format: what reading and then writing give, but quicker.

Plain games never become records: moves that are only digits go through the core in bulk, and a
position without moves is only checked. Anything else, or anything wrong, takes the usual way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from fourfall import core
from fourfall.errors import FourfallError, OnError
from fourfall.notation.movetext import MOVES, RESULT
from fourfall.notation.raw_record import RawRecord
from fourfall.notation.reading import raw_records, settings_from
from fourfall.notation.replaying import entry_of
from fourfall.notation.source import Readable, Source
from fourfall.notation.tags import DRAW, UNFINISHED, standard_tags, win_for
from fourfall.notation.writing import Writer, writer_for
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant

_LONGEST_RUN = 512  # games
# A run is held in memory, so its records must be small. These are in characters.
_SHORT_MOVES = 400
_SHORT_TAGS = 4096
_PARTED_DIGITS = lazy_pattern(r"[0-9][0-9 ]*|\[[0-9](?:, ?[0-9])*\]")
_NUMBERED_DIGITS = lazy_pattern(r"(?:[0-9](?:[0-9]?\.)?[ \n])*[0-9][ \n]*")
_NO_TAGS: dict[str, str] = {}

# A plain game's moves as they are to be written, and the number of its result; None for any other.
_Plain = tuple[str, int] | None


def _plain_moves(raw: RawRecord) -> str | None:
    """The moves of a small record, if they are digits: in a run, spaced, listed or numbered."""
    moves, tags = raw.moves, raw.tags
    if raw.error or raw.claims:
        return None
    if isinstance(moves, str):
        if len(moves) > _SHORT_MOVES or not (moves.isdigit() or _PARTED_DIGITS.fullmatch(moves)):
            return None
    elif len(moves) == 2 and moves[0][0] == MOVES and moves[1][0] == RESULT:
        moves = moves[0][1]
        if len(moves) > _SHORT_MOVES or not _NUMBERED_DIGITS.fullmatch(moves):
            return None
    else:
        return None
    return moves if not tags or len("".join([*tags, *tags.values()])) < _SHORT_TAGS else None


def _rewritten_in_runs(
    raws: Iterator[RawRecord], rewrite: Callable[[list[str]], Sequence[_Plain]]
) -> Iterator[tuple[RawRecord, _Plain]]:
    """Each raw record, and what `rewrite` made of it if it is in a run of digit games."""
    run: list[RawRecord] = []
    lines: list[str] = []
    try:
        for raw in raws:
            if moves := _plain_moves(raw):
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


class _PlainWriter:
    """Writes plain games of one variant."""

    def __init__(self, writer: Writer, variant: Variant) -> None:
        self._write = writer.plain
        self._variant = variant
        self._name = str(variant)
        wins = [win_for(winner + 1, variant.players) for winner in range(variant.players)]
        self._results = [DRAW, *wins, UNFINISHED]  # by the number that the core gives

    def _game_at(self, position: str, raw: RawRecord) -> core.Game:
        if raw.start is not None and raw.start[0] is self._variant:
            return raw.start[1]
        return core.Game(self._variant.native, position)

    def text(self, raw: RawRecord, rewritten: _Plain) -> str | None:
        """The game's text, or None if it is not plain, or its tags change or contradict it."""
        if rewritten and not raw.tags and type(raw.moves) is str:  # as in a file of bare games
            return self._write(rewritten[0], self._results[rewritten[1]], _NO_TAGS, None)
        if rewritten is None and (raw.moves or raw.claims or raw.error):
            return None
        moves, number = rewritten or ("", -1)
        result = self._results[number]
        if (
            rewritten
            and isinstance(raw.moves, list)
            and raw.moves[1][1] not in (result, UNFINISHED)
        ):
            return None
        try:
            tags = standard_tags(raw.tags or _NO_TAGS)
            if tags.pop("Variant", self._name) != self._name:
                return None
            if (start := tags.pop("Position", None)) is not None:
                if rewritten or (game := self._game_at(start, raw)).outcome is not None:
                    return None
                start = game.start_position
            declared = tags.pop("Result", UNFINISHED)
            if result == UNFINISHED and declared in self._results:
                result = declared
            agrees = declared in (result, UNFINISHED)
            return self._write(moves, result, tags, start) if agrees else None
        except FourfallError:
            return None


def converted(
    file: Readable, *, output_format: str, on_error: OnError, **how: Any
) -> Iterator[str]:
    """The text of each game that can be read and written. `how` holds the options of `read`."""
    settings = settings_from(**how)
    variant, zero_based = settings.variant, settings.zero_based
    writer = writer_for(output_format, variant)
    plain_text = _PlainWriter(writer, variant).text

    def rewrite(lines: list[str]) -> Sequence[_Plain]:
        return core.rewrite_moves(variant.native, lines, zero_based, writer.separator)

    with Source(file) as source:
        for raw, rewritten in _rewritten_in_runs(raw_records(source, settings), rewrite):
            if text := plain_text(raw, rewritten):
                yield text
                continue
            entry = entry_of(raw, settings)
            if isinstance(entry, FourfallError):
                on_error(entry)
                continue
            try:
                yield writer.record(entry)
            except FourfallError as error:
                on_error(error.at(raw.source, entry.line, entry.number))
