"""Games held as named fields, in the rows of a table or in JSON objects."""

from __future__ import annotations

import re
from collections.abc import Sequence

from fourfall.errors import NotationError
from fourfall.notation.draft import Draft
from fourfall.notation.limits import MAX_TOKEN, token_too_long
from fourfall.notation.tags import RESULT_PATTERN, as_tag_name

# By `plain_name`.
_MOVES_NAMES = {
    "moves", "movelist", "movesequence", "movehistory", "movestring", "movetext",
    "sequence", "signature", "actions", "history", "coups", "pgn",
}  # fmt: skip
_SIZE_NAMES = {
    "rows": "rows", "height": "rows",
    "cols": "columns", "columns": "columns", "width": "columns",
    "connect": "connect", "inarow": "connect",
}  # fmt: skip
_RESULT = re.compile(RESULT_PATTERN)


def sets_the_game(name: str) -> bool:
    return plain_name(name) in ("variant", "position", *_SIZE_NAMES)


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).lower()


def moves_field(names: Sequence[str], column: str | None) -> int | None:
    """The index of the field that holds the moves, if there is one."""
    plain = [plain_name(name) for name in names]
    if column is not None and column in names:
        return names.index(column)
    wanted = _MOVES_NAMES if column is None else {plain_name(column)}
    found = [index for index, name in enumerate(plain) if name in wanted]
    if len(found) > 1:  # one may be a count of the moves, which would often replay
        both = " and ".join(repr(names[index]) for index in found[:2])
        raise NotationError(f"the moves could be in both {both}; choose with --column")
    return found[0] if found else None


def no_moves_field(names: Sequence[str], column: str | None) -> NotationError:
    listed = ", ".join(repr(name[:30]) for name in names[:12]) or "no fields"
    if column is not None:
        return NotationError(f"there is no field {column!r}, only {listed}")
    return NotationError(
        f"no field is known to hold the moves; choose one of {listed} with --column"
    )


class Layout:
    """What each field of a header is for."""

    def __init__(self, names: Sequence[str], column: str | None) -> None:
        moves = moves_field(names, column)
        if moves is None:
            raise no_moves_field(names, column)
        self.moves = moves
        self._sizes: dict[int, str] = {}
        self._tags: dict[int, str] = {}
        taken: set[str] = set()
        for index, name in enumerate(names):
            if index == moves:
                continue
            if size := _SIZE_NAMES.get(plain_name(name)):
                self._sizes[index] = size
                continue
            tag = as_tag_name(name) if name.strip() else f"Field{index + 1}"
            if re.fullmatch(r"player[1-4]", plain_name(name)):
                tag = plain_name(name)
            while tag.lower() in taken:
                tag += f"_{index + 1}"
            taken.add(tag.lower())
            self._tags[index] = tag

    def draft(self, line: int, values: Sequence[str]) -> Draft:
        """`values` has one text for each field."""
        tags = {}
        for index, name in self._tags.items():
            value = values[index]
            if len(value) > MAX_TOKEN:
                return Draft(line, error=token_too_long(f"the field {name[:40]!r}"))
            if value:
                tags[name if self._means_the_same(name, value) else "Source" + name.title()] = value
        return Draft(line, values[self.moves], tags, self._size(values))

    @staticmethod
    def _means_the_same(name: str, value: str) -> bool:
        """Other programs use some of the notation's tag names for other things."""
        name = name.lower()
        if name == "result":
            return _RESULT.fullmatch(value) is not None
        return name != "position" or "/" in value

    def _size(self, values: Sequence[str]) -> str | None:
        given = {
            name: values[index].removesuffix(".0")
            for index, name in self._sizes.items()
            if values[index]
        }
        options = []
        if "rows" in given or "columns" in given:
            options.append(f"size={given.get('columns', 7)}x{given.get('rows', 6)}")
        if "connect" in given:
            options.append(f"connect={given['connect']}")
        return ",".join(option.replace(",", ".") for option in options) or None
