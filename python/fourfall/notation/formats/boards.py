"""Tables of 7x6 boards: the UCI Connect-4 data set, original or recoded, and Kaggle's boards."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft, Settings
from fourfall.notation.limits import record_too_long
from fourfall.notation.source import OVERLONG_LINE, lines_of
from fourfall.notation.values import FULL_COLUMN

_COLUMNS, _ROWS = 7, 6
_CELLS = _COLUMNS * _ROWS
_UCI_NAMES = [f"{column}{row}" for column in "abcdefg" for row in range(1, _ROWS + 1)]
# Where each cell of a position's text is in a UCI row, which runs up each column in turn.
_UCI_ORDER = [column * _ROWS + row for row in reversed(range(_ROWS)) for column in range(_COLUMNS)]
_UCI_DISCS = {"b": ".", "x": "x", "o": "o", "0": ".", "2": "x", "1": "o"}
_UCI_RESULT_NAMES = ("target", "class", "result", "outcome", "label")
_UCI_RESULTS = {"2": "win", "1": "loss", "0": "draw", "win": "win", "loss": "loss", "draw": "draw"}
_FOR_THE_OTHER = {"win": "loss", "loss": "win", "draw": "draw"}
_KAGGLE_DISCS = {"0": ".", "1": "x", "2": "o"}
_KAGGLE_FULL_COLUMN = "-99"
_SEPARATOR = re.compile(r" *[\t,;|] *| +")


def _cells(line: str) -> list[str]:
    """Empty cells are kept, so that one cannot shift the rest."""
    cells = _SEPARATOR.split(line[:2000].lower().strip(" []"))
    return [cell.strip("\"' ").removesuffix(".0") for cell in cells]


def _uci_header(cells: list[str]) -> list[int] | None:
    """Where the 42 cells are in each row, and then the result if there is one."""
    if not set(_UCI_NAMES) <= set(cells):
        return None
    results = [name for name in _UCI_RESULT_NAMES if name in cells]
    return [cells.index(name) for name in _UCI_NAMES + results[:1]]


def is_uci(line: str) -> bool:
    """Whether this is the table's header or one of its rows. A Kaggle board has no result."""
    cells = _cells(line)
    return (
        _uci_header(cells) is not None
        or (len(cells) >= _CELLS and set(cells[:_CELLS]) == {"b", "x", "o"})
        or (len(cells) == _CELLS + 1 and set(cells) == set(_KAGGLE_DISCS))
    )


def is_kaggle_board(line: str) -> bool:
    cells = _cells(line)
    return len(cells) == _CELLS and set(cells) <= set(_KAGGLE_DISCS)


def _position(cells: Sequence[str], discs: Mapping[str, str], columns: int) -> str:
    unknown = next((cell for cell in cells if cell not in discs), None)
    if unknown is not None:
        raise NotationError(f"{unknown[:40]!r} is not a cell; expected one of {', '.join(discs)}")
    letters = "".join(discs[cell] for cell in cells)
    return "/".join(letters[start : start + columns] for start in range(0, len(letters), columns))


def _uci_tags(cells: list[str]) -> dict[str, str]:
    if len(cells) not in (_CELLS, _CELLS + 1):
        raise NotationError(
            f"a row has 42 cells and maybe a result, but this has {len(cells)} values"
        )
    position = _position([cells[index] for index in _UCI_ORDER], _UCI_DISCS, _COLUMNS)
    if not any(cells[_CELLS:]):
        return {"Position": position}
    if cells[-1] not in _UCI_RESULTS:
        raise NotationError(
            f"{cells[-1][:40]!r} is not a result; expected one of {', '.join(_UCI_RESULTS)}"
        )
    for_x = _UCI_RESULTS[cells[-1]]
    return {
        "Position": position,
        "Expected": _FOR_THE_OTHER[for_x] if position.count(".") % 2 else for_x,
    }


def kaggle_tags(
    board: Sequence[str], settings: Settings, score: str = "", move_scores: Sequence[str] = ()
) -> dict[str, str]:
    variant = settings.variant
    if len(board) != variant.columns * variant.rows:
        raise NotationError(
            f"a board of {variant} has {variant.columns * variant.rows} cells, not {len(board)}"
        )
    tags = {"Position": _position(board, _KAGGLE_DISCS, variant.columns)}
    if score:
        tags["Expected"] = score
    if move_scores:
        tags["ExpectedMoves"] = " ".join(
            FULL_COLUMN if each == _KAGGLE_FULL_COLUMN else each for each in move_scores
        )
    return tags


def _read_rows(lines: Iterable[tuple[int, str]], settings: Settings, uci: bool) -> Iterator[Draft]:
    rows = itertools.count(1)
    places = None
    for number, line in lines:
        cells = _cells(line)
        if "a1" in cells and (header := _uci_header(cells)):
            places = header
            continue
        if not any(cells):
            continue
        if places and len(cells) > max(places):
            cells = [cells[place] for place in places]
        while len(cells) > _CELLS and not cells[-1]:
            cells.pop()
        label = str(next(rows))
        try:
            if line is OVERLONG_LINE:
                raise record_too_long()
            yield Draft(
                number, tags=_uci_tags(cells) if uci else kaggle_tags(cells, settings), label=label
            )
        except NotationError as error:
            yield Draft(number, label=label, error=error)


def read_uci(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    lines = enumerate(lines_of(blocks), 1)
    # A title has too few cells to be a row, even a damaged one.
    table = itertools.dropwhile(lambda entry: sum(map(bool, _cells(entry[1]))) < _CELLS // 2, lines)
    return _read_rows(table, settings, uci=True)


def read_kaggle(blocks: Iterable[str], settings: Settings) -> Iterator[Draft]:
    return _read_rows(enumerate(lines_of(blocks), 1), settings, uci=False)
