"""One game or position a line: bare, after its number, or before a score as Pascal Pons has it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from fourfall.errors import NotationError
from fourfall.notation.containers.text import OVERLONG_LINE, lines_of
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.importers.move_a_line import could_be_one_game
from fourfall.notation.limits import record_too_long
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.values import FULL_COLUMN, UNKNOWN, VALUE
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant

_PONS_LINE = lazy_pattern(r"(\d+) +([-+]?\d\d?)")
_GRID = lazy_pattern(r"[.xo]+(?:/[.xo]+)+(?:\s|$)", re.IGNORECASE)
_NO_MOVE = lazy_pattern(r"-\d+|0|\?|win(:\d+)?|loss(:\d+)?")
_NUMBERS_IN_CELLS = lazy_pattern(r"\d+(?: *[,;|\t] *\d+){1,30}")
_NUMBERED = lazy_pattern(r"(?:game ?|#)?(\d{1,9})(?:[.):]\s*|\s*[,;|]\s*|\s+)(\S.*)", re.IGNORECASE)


def _could_be_score(number: str, variant: Variant) -> bool:
    return abs(int(number)) <= (variant.columns * variant.rows + 1) // 2


def _as_pons_line(line: str, variant: Variant) -> tuple[str, str] | None:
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


def _refused(number: int, label: str, cause: str) -> RawRecord:
    return RawRecord(number, label=label, error=NotationError(cause))


def _raw_record(number: int, moves: str, expected: str, variant: Variant) -> RawRecord:
    if expected and not _is_value(expected, variant):
        return _refused(
            number,
            moves,
            f"{expected[:40]!r} follows the moves, but is not a score, win:N, loss:N or draw",
        )
    tags = {"Expected": expected} if expected else {}
    if "/" in moves[:17] and _GRID.match(moves):
        return RawRecord(number, "", {"Position": moves, **tags}, label=moves)
    if _NUMBERS_IN_CELLS.fullmatch(moves) and re.search(r"\d{3}", moves):
        return _refused(
            number,
            moves,
            f"{moves[:60]!r} could be moves or a row of a table; give a table a header with a "
            "field named moves",
        )
    return RawRecord(number, moves, tags, label=moves)


def _batch_line(number: int, line: str, variant: Variant) -> RawRecord:
    if _as_pons_line(line, variant):
        cause = (
            f"{line[:60]!r} is ambiguous: the last number could be a move or an expected score; "
            "give --pons for a score, or write the moves without the space"
        )
        return _refused(number, line, cause)
    moves, _, expected = line.partition("\t")
    return _raw_record(number, moves.strip(), expected.strip(), variant)


def _game_line(number: int, line: str, variant: Variant) -> RawRecord:
    """A tab may part two moves, or the moves from a value as the solver prints it."""
    moves, tab, expected = line.partition("\t")
    if (
        tab
        and "\t" not in expected
        and ((moves.isdigit() and len(moves) > 2) or _NO_MOVE.fullmatch(expected))
    ):
        return _raw_record(number, moves, expected, variant)
    return _raw_record(number, line, "", variant)


def _read(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    read_line = _batch_line if settings.positions else _game_line
    for number, raw in enumerate(lines_of(blocks), 1):
        line = raw.strip()
        if line.isdigit():
            yield RawRecord(number, line, None, line)
        elif raw is OVERLONG_LINE:
            yield RawRecord(number, error=record_too_long())
        elif line:
            yield read_line(number, line, settings.variant)


def _read_pons(
    blocks: Iterable[str], settings: Settings, blank_is_empty_grid: bool = False
) -> Iterator[RawRecord]:
    scores = {
        score for score in map(str, range(-99, 100)) if _could_be_score(score, settings.variant)
    }
    for number, line in enumerate(lines_of(blocks), 1):
        if line.isdigit():
            yield RawRecord(number, line, None, line)
        elif line is OVERLONG_LINE:
            yield RawRecord(number, error=record_too_long())
        elif (usual := _PONS_LINE.fullmatch(line)) and usual[2] in scores:
            yield RawRecord(number, usual[1], {"Expected": usual[2]}, usual[1])
        elif line.strip():
            # A line for the empty grid, as Pons's solver prints it, starts with the space.
            moves, *expected = re.split(r"[ \t]+", line.rstrip(), maxsplit=1)
            if not moves and not (
                blank_is_empty_grid and re.fullmatch(r"-?\d\d?( .*)?", expected[0])
            ):
                moves, *expected = line.split(maxsplit=1)
            yield _raw_record(number, moves, "".join(expected).strip(), settings.variant)
        elif blank_is_empty_grid:
            yield RawRecord(number, label="")


def _is_pons(head: Head, settings: Settings) -> bool:
    """Lines such as "4 4" or a lone "4453 1" could as well be moves."""
    rows = [row for line in head.lines if (row := _as_pons_line(line, settings.variant))]
    if not settings.look_ahead or 2 * len(rows) <= len(head.lines):
        return False
    impossible_move = any(
        score[0] == "-" or ("0" in score and not settings.zero_based) for _, score in rows
    )
    return impossible_move or (len(rows) > 1 and any(len(moves) > 2 for moves, _ in rows))


def _numbered_lines(head: Head) -> int:
    """How many of the first lines are a counting number and then more than one move."""
    found = [_NUMBERED.fullmatch(line[:300]) for line in head.lines[:20]]
    numbers = [int(each[1]) for each in found if each]
    counts_up = (
        len(numbers) == len(found) > 1
        and (numbers[0] <= 1 or len(numbers) > 3)
        and numbers == list(range(numbers[0], numbers[0] + len(found)))
    )
    # In "1 2 3 4", the first move is set apart no more than the others.
    set_apart = any(
        each and (re.match(r"\w{3}", each[2]) or (":" in each[0][: each.start(2)]))
        for each in found
    )
    is_short_table = len(found) == 2 and _NUMBERS_IN_CELLS.fullmatch(head.lines[0][:300])
    return len(found) if counts_up and set_apart and not is_short_table else 0


def _read_numbered(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    settings.note("the number that starts each line is taken as its label, not as a move")
    for number, line in enumerate(lines_of(blocks), 1):
        if line is OVERLONG_LINE:
            yield RawRecord(number, error=record_too_long())
        elif found := _NUMBERED.fullmatch(line.strip()):
            # Cells that spaces part are refused, as those that commas part are.
            rest = (
                re.sub(" +", ",", found[2])
                if re.fullmatch(r"\d{3,} +\d\d?", found[2])
                else found[2]
            )
            yield _game_line(number, rest, settings.variant)
        elif line.strip():
            yield _refused(number, line, "the line does not start with its number, as others do")


def _is_rival(head: Head, settings: Settings) -> bool:
    """Any text that fits no other format is read as lines. These fit another, but only just."""
    return _numbered_lines(head) == 2 or could_be_one_game(head)


IMPORTER = Importer("lines", _read, _is_rival)
NUMBERED = Importer("numbered", _read_numbered, lambda head, _: _numbered_lines(head) > 0)
PONS = Importer("pons", _read_pons, _is_pons)
PONS_PROTOCOL = Importer(
    "pons-protocol", lambda blocks, settings: _read_pons(blocks, settings, blank_is_empty_grid=True)
)
