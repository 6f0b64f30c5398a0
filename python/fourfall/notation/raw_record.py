"""What importers find in a file before any game is replayed, and the settings that they read by.

The classes go without `__eq__` and `__repr__`, which are slow to make at each start.
"""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from fourfall import core
from fourfall.errors import FourfallError
from fourfall.notation.movetext import Item
from fourfall.notation.record import Record
from fourfall.variant import Variant

SAMPLE_SIZE = 1000  # records, rows or lines
_SAMPLE_LENGTH = 1 << 22  # characters

_Item = TypeVar("_Item")


@dataclass(slots=True, eq=False, repr=False)
class RawRecord:
    """One record of a file, not yet replayed."""

    line: int
    moves: str | list[Item] = ""  # as people type them, or the scanner's items
    tags: dict[str, str] | None = None
    label: str | None = None  # what stands for it in a batch's output, if not its moves
    error: FourfallError | None = None
    claims: Claims | None = None
    source: str = ""
    number: int = 0  # its place in the source, from 1; 0 for the error of a whole file
    replayed: Record | FourfallError | None = None  # kept for those that the sample replays
    # Its variant and a game at its Position tag, if the importer made one. A replay uses it up.
    start: tuple[Variant, core.Game] | None = None

    @classmethod
    def refused(cls, line: int, error: FourfallError) -> RawRecord:
        """The raw record for an error that was caught, without the frames that it keeps alive."""
        return cls(line, error=error.with_traceback(None))

    def bare_digits(self) -> str | None:
        """The moves, if they are a short run of digits and the record holds nothing else."""
        moves = self.moves
        if self.tags or self.error or self.claims:
            return None
        return moves if type(moves) is str and len(moves) < 256 and moves.isdigit() else None

    def own_tags(self) -> dict[str, str]:
        """Its tags, for an importer to add to."""
        if self.tags is None:
            self.tags = {}
        return self.tags

    def claim(self) -> Claims:
        """Its claims, for an importer to add to."""
        self.claims = self.claims or Claims()
        return self.claims


@dataclass(slots=True, eq=False, repr=False)
class Claims:
    """What a file says about a game beyond its moves and tags. Few records have any."""

    options: dict[str, str] | None = None  # those of the variant, such as {"size": "9x9"}
    main_line: str | None = None  # a second statement of the moves, which must agree
    movers: list[str] | None = None  # who made each move, in the file's own words
    numbers: list[int] | None = None  # each move's number, where some moves share one
    winner: str | None = None  # a word, such as a colour, whose seat other games must show
    presumed_result: str | None = None  # what they show
    base_is_doubtful: bool = False  # the form is a programmer's, so columns may well count from 0


@dataclass(slots=True, eq=False, repr=False)
class Row:
    """A row of a table, or a JSON object. Each value is text, None, or a list or dict of such."""

    line: int
    names: tuple[str, ...]
    values: Sequence[Any]
    is_object: bool = False  # then the next row may have other names


# What a table gives. A row that is damaged, or needs no more reading, is a raw record already.
Rows = Iterator[Row | RawRecord]


@dataclass(frozen=True, eq=False, repr=False)
class Settings:
    """How a file is to be read."""

    variant: Variant  # for records that name none
    zero_based: bool = False
    format: str | None = None
    column: str | None = None
    players: tuple[str, ...] = ()  # the fields that hold their names
    cell_order: str | None = None  # one of grids.CELL_ORDERS
    note: Callable[[str], object] = lambda _: None  # is told what was assumed
    positions: bool = False  # a batch for the solver, where values may follow the moves
    look_ahead: bool = True  # false where someone may be waiting for the answer to each line
    length_read: Callable[[], int] = lambda: 0  # the characters so far


def take_sample(items: Iterator[_Item], settings: Settings) -> list[_Item]:
    """The first items, by which to judge the rest. They are few enough to hold in memory."""
    sample = []
    for item in itertools.islice(items, SAMPLE_SIZE if settings.look_ahead else 1):
        sample.append(item)
        if settings.length_read() > _SAMPLE_LENGTH:
            break
    return sample
