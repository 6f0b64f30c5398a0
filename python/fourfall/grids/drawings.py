"""Grids that are drawn over several lines, with their borders, rulers and captions."""

from __future__ import annotations

import re

from fourfall.errors import PositionError
from fourfall.grids.cells import Board, split_cells, symbol_of, symbols_of
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant

_LONGEST_LINE = 1000
_BARS = str.maketrans(dict.fromkeys("\u2502\u2503\u2551\u00a6", "|") | {"\u00a0": " "})
_COLOUR_CODE = lazy_pattern(r"\x1b\[[\d;]*m")
_BORDER = lazy_pattern(r"[-+=_:|#*~\s\u203e\u2500-\u257f]+|```\w*")
_ROW_LABEL = lazy_pattern(r"\s*(\d\d?)(?:[:)]|\s+(?=\|)|\s|(?=\|))")
_LAST_ROW_LABEL = lazy_pattern(r"[\s|](\d\d?)\s*$")
_SIDE_TO_MOVE = (
    lazy_pattern(r"(?:player )?(\S+?)(?: is)?(?: to (?:move|play)|'s (?:move|turn))[.!]?"),
    lazy_pattern(r"(?:turn|next|to move|to play|(?:current |next )?player) ?[:=] ?(\S+)"),
)
# Our own drawing says in words what position text gives as fields. A user may paste one of any age,
# so this is input like any other: the words stay readable here even if the drawing changes them.
_CAPTIONS = (
    (lazy_pattern(r"after the (\w+):.*"), "pending={}"),
    (lazy_pattern(r"filling the grid"), "phase=fill"),
    (lazy_pattern(r"discs kept: x (\d+), o (\d+).*"), "kept={},{}"),
    (lazy_pattern(r"holding a disc from column (\d+)"), "holding={}"),
)
_POWERS = lazy_pattern(r"([xo])'s power discs: (.*)")
_WON = lazy_pattern(r"([xo]) has won .*")
_TURN_AND_FIELDS = lazy_pattern(r"([xo])((?: \w+=\S+)*)")


def tidied(line: str) -> str:
    return _COLOUR_CODE.sub("", line[:_LONGEST_LINE]).translate(_BARS)


def _is_ruler(line: str) -> bool:
    """Whether it numbers or letters the columns."""
    marks = "".join(filter(str.isalnum, line)).lower()
    numbers = "".join(map(str, range(17)))
    rulers = (numbers, numbers[1:], "abcdefghijklmnop")
    return len(marks) > 2 and any(ruler.startswith(marks) for ruler in rulers) and marks != "012"


def _cells(line: str, columns: int) -> list[str]:
    """The cells of a row. Between bars an empty cell may be a space, so the edges need care."""
    if "][" in line.replace(" ", ""):
        return re.findall(r"\[([^\]]*)\]", line)
    if "|" not in line:
        return split_cells(line)
    first, *inner, last = line.split("|")
    if len(inner) == 1 and len(split_cells(inner[0])) > 1:  # bars at the sides only
        return split_cells(inner[0])
    is_framed = not (first + last).strip() and (not first or len(inner) + 2 != columns)
    return inner if is_framed else [first, *inner, last]


def _unlabelled(lines: list[str]) -> list[str]:
    """The lines without the numbers that count the rows on the left or the right."""
    for find in (_ROW_LABEL.match, _LAST_ROW_LABEL.search):
        labels = [label for line in lines if (label := find(line))]
        numbers = [int(label[1]) for label in labels]
        counted = list(range(min(numbers, default=0), max(numbers, default=0) + 1))
        if len(labels) == len(lines) and counted[-1] > 2 and numbers in (counted, counted[::-1]):
            lines = [
                label.string[: label.start(1)].strip() + label.string[label.end(1) :].lstrip(":) ")
                for label in labels
            ]
    return lines


def is_row(line: str) -> bool:
    """Whether a tidied line could be a row of a drawing."""
    label = _ROW_LABEL.match(line)
    for text in (line, line[label.end() :] if label else "", _LAST_ROW_LABEL.sub("", line)):
        cells = _cells(text, 0)
        if 1 < len(cells) <= 16 and symbols_of(cells):
            return True
    return False


def is_decoration(line: str) -> bool:
    """Whether a tidied line could be a border or a ruler."""
    return _BORDER.fullmatch(line) is not None or _is_ruler(line)


def _rows(lines: list[str], columns: int) -> list[list[str]]:
    """A line such as "-------" is a row only where the other rows use its symbol too."""
    sure = [line for line in lines if not _BORDER.fullmatch(line) or not line.strip(" |")]
    used = {symbol_of(cell) for line in _unlabelled(sure) for cell in _cells(line, columns)}
    width = len(_cells(_unlabelled(sure)[0], columns)) if sure else columns
    written = "".join(sure)

    def is_drawn_row(line: str) -> bool:
        symbols = symbols_of(_cells(line, columns)) or []
        alike = not sure or (set(symbols) <= used and set(line) <= {*written, " "})
        return line in sure or (len(symbols) == width and alike)

    rows = []
    for line in _unlabelled([line for line in lines if is_drawn_row(line)]):
        symbols = symbols_of(_cells(line, columns))
        if symbols is None or len(symbols) != width:
            raise PositionError(
                f"bad position: {line.strip()[:60]!r} is not a row of {width} cells like the first"
            )
        rows.append(symbols)
    if not rows:
        raise PositionError("bad position: the drawing has no row of cells")
    return rows


def _check_strips(lines: list[str], variant: Variant) -> None:
    """Our drawing of `five` shows the side strips outside the bars."""
    for line in [line for line in lines if line.count("|") == 2][-1:]:
        left, middle, right = line.lower().split("|")
        strips = left.strip() + right.strip()
        if len(split_cells(middle)) > 1 and strips.isalpha() and strips != variant.strips:
            raise PositionError(
                f"bad position: the drawing has side strips, as in five:strips={strips[:2]}, "
                f"unlike {variant}"
            )


def read_drawing(lines: list[str], variant: Variant) -> tuple[Board, list[str]]:
    """The board that some tidied lines show, and those of its captions that say nothing of it."""
    grid = [line for line in lines if is_row(line) and not _is_ruler(line)]
    if variant.columns == 2 and any("." in line or "x" in line for line in grid):
        # Such a ruler is spelt as a row of cells would be.
        lines = [line for line in lines if line.split() != ["1", "2"]]
        grid = [line for line in grid if line in lines]
    _check_strips(grid, variant)
    board = Board(_rows(grid, variant.columns), drawn=True)
    powers: dict[str, str] = {}
    others = []
    for line in lines:
        if line.strip() and line not in grid and not is_decoration(line):
            caption = " ".join(line.lower().split())
            if held := _POWERS.fullmatch(caption):
                names = held[2].replace("none", "-").split(", ")
                powers[held[1]] = "".join(name[:1] for name in names)
            elif not _take_caption(board, caption):
                others.append(line.strip())
    if powers:
        board.fields += f" powers={powers.get('x', '')},{powers.get('o', '')}"
    return board, others


def _take_caption(board: Board, caption: str) -> bool:
    """Add what the caption says to the board, if it is one that is known."""
    for pattern, field in _CAPTIONS:
        if found := pattern.fullmatch(caption):
            board.fields += " " + field.format(*found.groups())
            return True
    if found := _TURN_AND_FIELDS.fullmatch(caption):
        board.mover, board.fields = found[1], board.fields + found[2]
    elif found := _WON.fullmatch(caption):
        board.winner = found[1]
    elif found := next(filter(None, (each.fullmatch(caption) for each in _SIDE_TO_MOVE)), None):
        board.mover = found[1]
    return found is not None or caption.startswith("draw: ")


def is_caption(line: str) -> bool:
    """Whether a tidied line says something of the board, such as whose turn it is."""
    caption = " ".join(line.lower().split())
    return bool(_POWERS.fullmatch(caption)) or _take_caption(Board([]), caption)
