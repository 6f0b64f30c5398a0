"""The symbols that stand for cells, and how text is split into them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from fourfall.patterns import lazy_pattern

BLANK = "."
MOST_CELLS = 128
LONGEST_BOARD = 4096  # characters

# Each symbol, with its other spellings. Only the first of them always means an empty cell.
_SPELLINGS = {
    BLANK: "_ \u00b7 \u2022 \u25a1 \u25fb \u25ab \u2b1c \u2b1b \U0001f7e6 e empty none null nan",
    "x": "\u00d7 \u274c \u2716",
    "o": "\u2b55",
    "0": "0. 0.0 -0 -0. -0.0",
    "1": "1. 1.0 +1 p1",
    "2": "2. 2.0 p2",
    "-1": "-1. -1.0 \u22121",
    "+": "",
    "-": "\u2212 \u2013",
    "*": "",
    "r": "red \U0001f534 \U0001f7e5",
    "y": "yellow \U0001f7e1 \U0001f7e8",
    "b": "blue \U0001f535",
    "g": "green \U0001f7e2 \U0001f7e9",
    "w": "white \u26aa \u25cb \u25ef",
    "k": "black \u26ab \u25cf",
}
# The symbol for each spelling.
SYMBOLS = {"": BLANK} | {
    written: symbol
    for symbol, others in _SPELLINGS.items()
    for spelling in (symbol, *others.split())
    for written in (spelling, spelling.upper(), spelling.title())
}
_PUNCTUATION = " \t\"'[]\ufe0f"  # not round brackets, in which accountants write -1
_FLOAT = lazy_pattern(r"(-?1|0|2)(?:\.0*)?(?:[eE][-+]?0+)?")  # as NumPy's savetxt writes it
_INNERMOST_LIST = lazy_pattern(r"[\[({]([^\[\](){}]*)[\])}]")


@dataclass(slots=True, eq=False, repr=False)
class Board:
    """A board as it was written: one line of symbols, or a line for each row or column."""

    lines: list[list[str]]
    mover: str = ""  # the side to move, as it was written
    winner: str = ""  # x or o, if our own drawing says so in place of the side to move
    fields: str = ""  # what follows the side to move in position text, such as "kept=3,1"
    drawn: bool = False  # then each line is a row

    @property
    def is_flat(self) -> bool:
        return len(self.lines) == 1 and not self.drawn


def symbol_of(cell: str) -> str | None:
    """The standard spelling of a cell, or None if it is not one."""
    if symbol := SYMBOLS.get(cell) or SYMBOLS.get(cell := cell.strip(_PUNCTUATION)):
        return symbol
    number = _FLOAT.fullmatch(cell)
    return number[1] if number else None


def symbols_of(cells: Sequence[str]) -> list[str] | None:
    """The standard spelling of each cell, or None if one is not a cell."""
    try:
        return list(map(SYMBOLS.__getitem__, cells))
    except KeyError:  # some may be padded or in quotes
        symbols = [symbol for cell in cells if (symbol := symbol_of(cell))]
        return symbols if len(symbols) == len(cells) else None


@lru_cache(maxsize=16)
def line_slices(cells: int, length: int) -> tuple[slice, ...]:
    """The slices that cut so many cells into lines of that length."""
    return tuple(slice(start, start + length) for start in range(0, cells, length))


def split_cells(text: str) -> list[str]:
    """The pieces of a line, whether a delimiter, spaces or nothing stands between them."""
    text = text.strip(" [](){}").removesuffix("],").removesuffix("),").replace("\ufe0f", "")
    for delimiter in ",;\t|":
        if delimiter in text:
            return text.split(delimiter)
    return text.split() if " " in text else list(text.strip("\"'"))


def lines_in(text: str) -> list[list[str]] | None:
    """The symbols of a board that is written on one line, as a flat list or as a list of lists."""
    if len(text) > LONGEST_BOARD:
        return None
    if len(lists := _INNERMOST_LIST.findall(text)) > 1:
        return _lines(lists)
    if (flat := symbols_of(split_cells(text))) is not None:
        return [flat]
    bare = text.strip(_PUNCTUATION + "(){}/;|")
    splits = (_lines(bare.split(between)) for between in "/;|, " if between in bare)
    return next(filter(None, splits), None)


def _lines(texts: list[str]) -> list[list[str]] | None:
    lines = []
    for text in texts:
        symbols = symbols_of([text] if text and symbol_of(text) else split_cells(text))
        if symbols is None:
            return None
        lines.append(symbols)
    return lines
