"""One game or position a line, and Pascal Pons's test files, where a score follows a space."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings
from fourfall.notation.limits import record_too_long
from fourfall.notation.source import OVERLONG_LINE, lines_of
from fourfall.notation.values import FULL_COLUMN, UNKNOWN, VALUE
from fourfall.variant import Variant

_PONS_LINE = re.compile(r"(\d+) +([-+]?\d\d?)")
_GRID = re.compile(r"[.xo]+(?:/[.xo]+)+(?:\s|$)", re.IGNORECASE)
_NO_MOVE = re.compile(r"-\d+|0|\?|win(:\d+)?|loss(:\d+)?")
_NUMBERS_IN_CELLS = re.compile(r"\d+(?: *[,;|\t] *\d+){1,30}")


def _could_be_score(number: str, variant: Variant) -> bool:
    return abs(int(number)) <= (variant.columns * variant.rows + 1) // 2


def as_pons_line(line: str, variant: Variant) -> tuple[str, str] | None:
    """The moves and the score, if the line can be read that way."""
    match = _PONS_LINE.fullmatch(line) if variant.native.has_digit_runs else None
    return (match[1], match[2]) if match and _could_be_score(match[2], variant) else None


def _is_value(text: str, variant: Variant) -> bool:
    """Whether the solver could have printed this, for a position or for each of its moves."""
    words = text.split(maxsplit=variant.num_actions)
    if "\t" in text or (
        len(words) not in (1, variant.columns) and not all("=" in word for word in words)
    ):
        return False
    stated = (word.rpartition("=")[2] for word in words)
    values = [VALUE.fullmatch(each) for each in stated if each not in (FULL_COLUMN, UNKNOWN)]
    return all(value and _could_be_score(value["number"] or "0", variant) for value in values)


def _refused(number: int, label: str, cause: str) -> Draft:
    return Draft(number, label=label, error=NotationError(cause))


def _draft(number: int, moves: str, expected: str, variant: Variant) -> Draft:
    if expected and not _is_value(expected, variant):
        return _refused(
            number,
            moves,
            f"{expected[:40]!r} follows the moves, but is not a score, win:N, loss:N or draw",
        )
    tags = {"Expected": expected} if expected else {}
    if "/" in moves[:17] and _GRID.match(moves):
        return Draft(number, "", {"Position": moves, **tags}, label=moves)
    if _NUMBERS_IN_CELLS.fullmatch(moves) and re.search(r"\d{3}", moves):
        return _refused(
            number,
            moves,
            f"{moves[:60]!r} could be moves or a row of a table; give a table a header with a "
            "field named moves",
        )
    return Draft(number, moves, tags, label=moves)


def _batch_line(number: int, line: str, variant: Variant) -> Draft:
    if as_pons_line(line, variant):
        cause = (
            f"{line[:60]!r} is ambiguous: the last number could be a move or an expected score; "
            "give --pons for a score, or write the moves without the space"
        )
        return _refused(number, line, cause)
    moves, _, expected = line.partition("\t")
    return _draft(number, moves.strip(), expected.strip(), variant)


def _game_line(number: int, line: str, variant: Variant) -> Draft:
    """A tab may part two moves, or the moves from a value as the solver prints it."""
    moves, tab, expected = line.partition("\t")
    if (
        tab
        and "\t" not in expected
        and ((moves.isdigit() and len(moves) > 2) or _NO_MOVE.fullmatch(expected))
    ):
        return _draft(number, moves, expected, variant)
    return _draft(number, line, "", variant)


def read(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    read_line = _batch_line if settings.positions else _game_line
    for number, raw in enumerate(lines_of(blocks), 1):
        line = raw.strip()
        if line.isdigit():
            yield Draft(number, line, None, None, line)
        elif raw is OVERLONG_LINE:
            yield Draft(number, error=record_too_long())
        elif line:
            yield read_line(number, line, settings.variant)


def read_pons(
    blocks: Iterable[str], settings: Settings, blank_is_empty_grid: bool = False
) -> Iterator[Draft]:
    for number, line in enumerate(lines_of(blocks), 1):
        if line.isdigit():
            yield Draft(number, line, None, None, line)
        elif line is OVERLONG_LINE:
            yield Draft(number, error=record_too_long())
        elif line.strip():
            # A line for the empty grid, as Pons's solver prints it, starts with the space.
            moves, *expected = re.split(r"[ \t]+", line.rstrip(), maxsplit=1)
            if not moves and not (
                blank_is_empty_grid and re.fullmatch(r"-?\d\d?( .*)?", expected[0])
            ):
                moves, *expected = line.split(maxsplit=1)
            yield _draft(number, moves, "".join(expected).strip(), settings.variant)
        elif blank_is_empty_grid:
            yield Draft(number, label="")


def read_pons_protocol(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    return read_pons(blocks, settings, blank_is_empty_grid=True)
