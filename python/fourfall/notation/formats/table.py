"""CSV and TSV files with a game in each row."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings
from fourfall.notation.formats.fields import Layout, moves_field, no_moves_field
from fourfall.notation.formats.rows import DELIMITERS, cells_of, rows_of
from fourfall.notation.source import lines_of

HEADER_SEARCH_LINES = 50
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


def _find_header(
    lines: Iterator[tuple[int, str]], column: str | None
) -> tuple[str, list[str], list[tuple[int, str]]]:
    """Also returns the lines that were read beyond it."""
    widest: list[str] = []
    for _, line in itertools.islice(lines, HEADER_SEARCH_LINES):
        header = as_header(line, column)
        if header is None:
            widest = max(widest, [cell for cell in widest_split(line)[1] if cell], key=len)
        elif sum(map(bool, header[1])) > 1:
            return *header, []
        else:
            # A lone "Moves" may be a title above the real header.
            beyond = list(itertools.islice(lines, 3))
            for index, (_, later) in enumerate(beyond):
                if fuller := as_header(later, column):
                    return *fuller, beyond[index + 1 :]
            return *header, beyond
    raise no_moves_field(widest, column)


def _draft(number: int, cells: list[str], layout: Layout, width: int) -> Draft:
    if len(cells) <= layout.moves or any(cells[width:]):
        hint = "; put a list of moves in quotes" if len(cells) > width else ""
        cause = f"the row has {len(cells)} cells, but the header has {width}{hint}"
        return Draft(number, error=NotationError(cause))
    return layout.draft(number, cells + [""] * (width - len(cells)))


def read(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    lines = enumerate(lines_of(blocks), 1)
    delimiter, names, beyond = _find_header(lines, settings.column)
    layout = Layout(names, settings.column)
    # Rows of bare separators are empty games only if a filled row follows.
    bare_rows: list[range] = []
    for number, cells in rows_of(itertools.chain(beyond, lines), delimiter):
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
