"""CSV and TSV files: a header, perhaps below a title, and rows."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from fourfall.errors import NotationError
from fourfall.notation.containers.text import lines_of
from fourfall.notation.importers import board_fields, pgn, tables
from fourfall.notation.importers.csv_rows import SPACES, cells_of, rows_of
from fourfall.notation.importers.importer import TITLE_LINES, Head, Importer
from fourfall.notation.raw_record import RawRecord, Row, Rows, Settings
from fourfall.notation.typed_moves import MOVE_WORDS, ONE_MOVE
from fourfall.patterns import lazy_pattern

_DELIMITERS = "\t,;|"
_LONGEST_HEADER = 1 << 16
_RUN_OF_MOVES = lazy_pattern(r"[1-9]{3,}")
_GAME_CELL = lazy_pattern(r"\d{4,}|\[?\d(?:[ ,]+\d){3,}\]?")
_LONE_NAMES = ("text", "game", "games", "line", "opening", "record", "notation", "url")
_WORD = lazy_pattern(r"[^\W\d_]{2,}")
_MOVE_WORD = lazy_pattern(rf"[a-p]+|{MOVE_WORDS}|win|loss", re.IGNORECASE)
_DASHES = lazy_pattern(r":?[-\u2013\u2014]+:?")
_UNIT = lazy_pattern(
    r"[\[(]\D{1,12}[\])]|%|m?s|secs?|seconds|min|minutes|moves|plies", re.IGNORECASE
)
_TOTALS = frozenset(("Total", "Totals", "TOTAL", "total", "Grand Total"))


class _Header(NamedTuple):
    line_index: int
    delimiter: str
    names: list[str]

    @property
    def is_lone(self) -> bool:
        return sum(map(bool, self.names)) == 1


def split_widest(line: str) -> tuple[str, list[str]]:
    """The delimiter that gives the most cells, and those cells."""
    line = line[:_LONGEST_HEADER]
    splits = [(delimiter, cells_of(line, delimiter) or []) for delimiter in _DELIMITERS]
    if board_fields.cell_columns(line.split()):
        splits.append((SPACES, line.split()))
    return max(splits, key=lambda split: len(split[1]))


def _has_words(text: str) -> bool:
    """Whether it holds a word that is no move."""
    return any(not _MOVE_WORD.fullmatch(word) for word in _WORD.findall(text))


def _known_header(lines: list[str], settings: Settings) -> _Header | None:
    """The first line that names moves or a board. What stands above it is a title."""
    splits = (_Header(at, *split_widest(line)) for at, line in enumerate(lines) if '":' not in line)
    headers = (
        header
        for header in splits
        if tables.is_known_header(header.names, settings)
        and (any(map(str.isalpha, lines[header.line_index])) or header.line_index == 0)
    )
    first = next(headers, None)
    if first and first.is_lone:  # "Moves" may be a title above the real header
        return next((each for each in headers if each.line_index <= first.line_index + 3), first)
    return first


def _unknown_header(lines: list[str]) -> _Header | None:
    """A line of names above a row of as many cells, though none of the names is known."""
    splits = [_Header(at, *split_widest(line)) for at, line in enumerate(lines) if line.strip()][:6]
    if len(splits) > 1 and "".join(splits[0].names).lower() in _LONE_NAMES:
        return splits[0]
    for header, row in itertools.pairwise(splits):
        names = header.names
        # Cells may be words too, as in "empty,red,empty", but they repeat.
        mostly_words = 2 * sum(map(_has_words, set(names))) >= len(names)
        if len(names) == len(row.names) > 1 and mostly_words and not any(map(str.isdigit, names)):
            return header
    return None


def no_header() -> NotationError:
    return NotationError(
        "the table has no header; add a first line that names each field, with one named moves, "
        "such as player1,player2,moves"
    )


def is_row_with_a_game(line: str) -> bool:
    """Whether the line has a cell of moves and a cell of words, as in Ann,Bob,4455667."""
    cells = split_widest(line)[1]
    if len(cells) == 2 and _GAME_CELL.fullmatch(cells[0]):
        return False  # it has the form of moves and their expected value
    is_named = any(_WORD.match(cell) and not ONE_MOVE.fullmatch(cell) for cell in cells)
    return is_named and any(map(_GAME_CELL.fullmatch, cells))


def _fits(head: Head, settings: Settings) -> bool:
    lines = head.lines[:TITLE_LINES]
    if pgn.has_tags(head):
        return False
    if header := _known_header(lines, settings):
        # Among games, a lone "moves" is a stray line.
        above = lines[: header.line_index]
        return not (
            header.is_lone
            and any(not _has_words(line) and any(map(str.isalnum, line)) for line in above)
        )
    is_json = head.text.startswith(("{", "[")) or '":' in lines[-1]
    return not is_json and (settings.column is not None or _unknown_header(lines) is not None)


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Those that may hold the header. No title is very long, so such a line is the last."""
    head = []
    for line in itertools.islice(lines, TITLE_LINES):
        head.append(line)
        if len(line) > _LONGEST_HEADER:
            break
    return head


def _row(number: int, cells: list[str], names: tuple[str, ...], least: int) -> Row | RawRecord:
    width = len(names)
    if width == 1:
        cells = [" ".join(cells)]
    elif len(cells) < least or any(cells[width:]):
        hint = "; put a list of moves in quotes" if len(cells) > width else ""
        cause = f"the row has {len(cells)} cells, but the header has {width}{hint}"
        return RawRecord(number, error=NotationError(cause))
    return Row(number, names, (cells + [""] * width)[:width])


def _is_part_of_header(cells: list[str], names: tuple[str, ...]) -> bool:
    """Whether the first row gives units, or underlines the names. A lone dash is an empty game."""
    filled = list(filter(None, cells))
    others = list(itertools.filterfalse(_DASHES.fullmatch, filled))
    has_dashes = len(filled) > max(1, len(others))
    return has_dashes and all(map(_UNIT.fullmatch, others)) and not tables.names_a_board(names)


def _rows(head: list[str], lines: Iterator[str], header: _Header, settings: Settings) -> Rows:
    start, delimiter, header_cells = header
    names = tuple(header_cells)
    for number, title in enumerate(head[:start], 1):
        if _RUN_OF_MOVES.fullmatch(title.strip()):
            cause = "this looks like a game, but stands above the table's header"
            yield RawRecord(number, error=NotationError(cause))
    body = enumerate(itertools.chain(head[start + 1 :], lines), start + 2)
    least = tables.fewest_cells(names, settings)
    # Rows of bare separators are empty games only if a filled row follows.
    bare_rows: list[range] = []
    holds_games = tables.names_moves(names, settings)
    for number, cells in rows_of(body, delimiter):
        if number == start + 2 and isinstance(cells, list) and _is_part_of_header(cells, names):
            settings.note(f"line {number} has only dashes and units, so it is skipped")
        elif isinstance(cells, list) and not any(cells):
            adjoins = bare_rows and bare_rows[-1].stop == number
            bare_rows.append(range(bare_rows.pop().start if adjoins else number, number + 1))
        elif cells != header_cells:  # files that were joined end to end repeat the header
            if bare_rows:
                yield from map(RawRecord, itertools.chain(*bare_rows) if holds_games else ())
                bare_rows.clear()
            if isinstance(cells, NotationError):
                yield RawRecord(number, error=cells)
            elif cells[0] in _TOTALS and "" in cells:  # a sum of games may well replay
                yield RawRecord(number, error=NotationError("the row holds totals, not a record"))
            else:
                yield (
                    Row(number, names, cells)
                    if len(cells) == len(names)
                    else _row(number, cells, names, least)
                )


def read(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    lines = lines_of(blocks)
    head = _first_lines(lines)
    header = _known_header(head, settings) or _unknown_header(head)
    if header is None:
        filled = [_Header(at, *split_widest(line)) for at, line in enumerate(head) if line.strip()]
        if not filled:
            return
        header = filled[0]
        if not any(map(_has_words, header.names)):
            raise no_header()
    if is_row_with_a_game(head[header.line_index]) and not _known_header(head, settings):
        raise no_header()
    rows = _rows(head, lines, header, settings)
    yield from tables.read_rows(rows, replace(settings, look_ahead=True))


IMPORTER = Importer("csv", read, _fits, ("csv", "tsv", "xlsx"))
