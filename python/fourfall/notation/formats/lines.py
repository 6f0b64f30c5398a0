"""One game or position a line, and Pascal Pons's test files, where a score follows a space."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings
from fourfall.notation.limits import record_too_long
from fourfall.notation.source import OVERLONG_LINE, lines_of

PONS_LINE = re.compile(r"(\d+) +([-+]?\d+)")
_GRID = re.compile(r"[.xo]+(?:/[.xo]+)+(?:\s|$)", re.IGNORECASE)
_NO_MOVE = re.compile(r"-\d+|0|\?|win(:\d+)?|loss(:\d+)?")


def _draft(number: int, moves: str, expected: str) -> Draft:
    tags = {"Expected": expected} if expected else {}
    if "/" in moves[:17] and _GRID.match(moves):
        return Draft(number, "", {"Position": moves, **tags}, label=moves)
    return Draft(number, moves, tags, label=moves)


def _batch_line(number: int, line: str, settings: Settings) -> Draft:
    moves, tab, expected = line.partition("\t")
    variant = settings.variant
    if not tab and variant.has_score and variant.columns <= 9 and PONS_LINE.fullmatch(line):
        cause = (
            f"{line[:60]!r} is ambiguous: the last number could be a move or an expected score; "
            "give --pons for a score, or write the moves without the space"
        )
        return Draft(number, label=line, error=NotationError(cause))
    return _draft(number, moves.strip(), expected.strip())


def _game_line(number: int, line: str) -> Draft:
    """A tab may part two moves, or the moves from a value as the solver prints it."""
    moves, tab, expected = line.partition("\t")
    if (
        tab
        and "\t" not in expected
        and ((moves.isdigit() and len(moves) > 2) or _NO_MOVE.fullmatch(expected))
    ):
        return _draft(number, moves, expected)
    return _draft(number, line, "")


def read(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    for number, raw in enumerate(lines_of(blocks), 1):
        line = raw.strip()
        if line.isdigit():
            yield Draft(number, line, None, None, line)
        elif raw is OVERLONG_LINE:
            yield Draft(number, error=record_too_long())
        elif line:
            yield (
                _batch_line(number, line, settings)
                if settings.positions
                else _game_line(number, line)
            )


def read_pons(
    blocks: Iterable[str], settings: Settings, blank_is_empty_grid: bool = False
) -> Iterator[Draft]:
    for number, line in enumerate(lines_of(blocks), 1):
        if line is OVERLONG_LINE:
            yield Draft(number, error=record_too_long())
        elif line.strip():
            # A line for the empty grid, as Pons's solver prints it, starts with the space.
            moves, *expected = re.split(r"[ \t]+", line.rstrip(), maxsplit=1)
            if not moves and not (
                blank_is_empty_grid and re.fullmatch(r"-?\d\d?( .*)?", expected[0])
            ):
                moves, *expected = line.split(maxsplit=1)
            yield _draft(number, moves, "".join(expected).strip())
        elif blank_is_empty_grid:
            yield Draft(number, label="")


def read_pons_protocol(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    return read_pons(blocks, settings, blank_is_empty_grid=True)
