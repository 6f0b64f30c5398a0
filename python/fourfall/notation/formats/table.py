"""CSV and TSV files with a game in each row."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings
from fourfall.notation.formats.fields import Layout, moves_field, no_moves_field
from fourfall.notation.formats.rows import DELIMITERS, cells_of, rows_of
from fourfall.notation.source import lines_of

HEADER_SEARCH_LINES = 50
_RUN_OF_MOVES = re.compile(r"[1-9]{3,}")
_LONGEST_HEADER = 1 << 16


def widest_split(line: str) -> tuple[str, list[str]]:
    """The delimiter that gives the most cells, and those cells."""
    splits = [
        (delimiter, cells_of(line[:_LONGEST_HEADER], delimiter) or []) for delimiter in DELIMITERS
    ]
    return max(splits, key=lambda split: len(split[1]))


def as_header(line: str, column: str | None) -> tuple[str, list[str]] | None:
    """The delimiter and the field names, if one of the fields is for moves."""
    delimiter, names = widest_split(line)
    return None if moves_field(names, column) is None else (delimiter, names)


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Those that may hold the header. No title is very long, so such a line is the last."""
    head = []
    for line in itertools.islice(lines, HEADER_SEARCH_LINES):
        head.append(line)
        if len(line) > _LONGEST_HEADER:
            break
    return head


def _find_header(head: list[str], column: str | None) -> tuple[int, str, list[str]]:
    """Its index among the lines, its delimiter and its names."""
    headers = (
        (index, *header) for index, line in enumerate(head) if (header := as_header(line, column))
    )
    first = next(headers, None)
    if first is None:
        raise no_moves_field(
            max(
                ([cell for cell in widest_split(line)[1] if cell] for line in head),
                key=len,
                default=[],
            ),
            column,
        )
    if sum(map(bool, first[2])) == 1:  # a lone "Moves" may be a title above the real header
        return next((header for header in headers if header[0] <= first[0] + 3), first)
    return first


def _draft(number: int, cells: list[str], layout: Layout, width: int) -> Draft:
    if len(cells) <= layout.moves or any(cells[width:]):
        hint = "; put a list of moves in quotes" if len(cells) > width else ""
        cause = f"the row has {len(cells)} cells, but the header has {width}{hint}"
        return Draft(number, error=NotationError(cause))
    return layout.draft(number, cells + [""] * (width - len(cells)))


def read(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    lines = lines_of(blocks)
    head = _first_lines(lines)
    start, delimiter, names = _find_header(head, settings.column)
    for number, title in enumerate(head[:start], 1):
        if _RUN_OF_MOVES.fullmatch(title.strip()):
            yield Draft(
                number,
                error=NotationError("this looks like a game, but stands above the table's header"),
            )
    body = enumerate(itertools.chain(head[start + 1 :], lines), start + 2)
    layout = Layout(names, settings.column)
    # Rows of bare separators are empty games only if a filled row follows.
    bare_rows: list[range] = []
    for number, cells in rows_of(body, delimiter):
        if isinstance(cells, list) and not any(cells):
            adjoins = bare_rows and bare_rows[-1].stop == number
            bare_rows.append(range(bare_rows.pop().start if adjoins else number, number + 1))
        elif cells != names:  # files that were joined end to end repeat the header
            yield from map(Draft, itertools.chain(*bare_rows))
            bare_rows.clear()
            if isinstance(cells, NotationError):
                yield Draft(number, error=cells)
            else:
                yield _draft(
                    number, [" ".join(cells)] if len(names) == 1 else cells, layout, len(names)
                )
