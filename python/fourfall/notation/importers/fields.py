"""The named fields of a table or a JSON object, and the tags that they become."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from fourfall.notation.importers import game_tags, players, results
from fourfall.notation.limits import MAX_TOKEN, token_too_long
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.tags import UNFINISHED, as_tag_name, is_result, plain_name

# All by `plain_name`.
MOVES_NAMES = (
    "moves", "movelist", "movesequence", "movehistory", "movestring", "movetext",
    "sequence", "signature", "actions", "history", "actionhistory", "coups", "pgn",
)  # fmt: skip
RESULT_NAMES = ("result", "gameresult", "outcome", "winner", "wonby")
_VALUE_WORDS = ("win", "loss", "lose", "lost", "won")


def text_of(value: Any) -> str:
    """A field's value as the text of a tag."""
    if isinstance(value, str):
        return str(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False).replace('"', "")


def whole_number(value: Any) -> int | None:
    text = text_of(value).removesuffix(".0")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else None


def fields_named(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """The indices of the fields with one of the `wanted` plain names, in the order of those."""
    plain = [plain_name(name) for name in names]
    found = [index for index, name in enumerate(plain) if name in wanted]
    return sorted(found, key=lambda index: wanted.index(plain[index]))


def texts_in(rows: Sequence[Row], index: int) -> list[str]:
    """The values of one field that are not empty."""
    return [text for row in rows if (text := text_of(row.values[index]))]


class OtherFields:
    """Turns the fields that hold neither moves nor cells into a raw record's tags and options.

    `sample` holds rows that all have the same names, and `used` the indices of the other fields.
    """

    def __init__(self, sample: Sequence[Row], used: Collection[int], settings: Settings) -> None:
        names = sample[0].names
        players.check_player_fields(names, settings)
        self._settings = settings
        self._sizes: dict[int, str] = {}
        self._tags: dict[int, str] = {}
        taken: set[str] = set()
        for index, name in enumerate(names):
            if index in used:
                continue
            if size := game_tags.SIZE_NAMES.get(plain_name(name)):
                self._sizes[index] = size
                continue
            tag = as_tag_name(name) if name.strip() else f"Field{index + 1}"
            if re.fullmatch(r"player[1-4]", plain_name(name)):
                tag = plain_name(name)
            while tag.lower() in taken:
                tag += f"_{index + 1}"
            taken.add(tag.lower())
            self._tags[index] = tag
        # "win" and "loss" are values for one side, and "draw" among them is one too.
        self._results = [
            index
            for index in fields_named(names, RESULT_NAMES)
            if index not in used
            and not any(text.lower() in _VALUE_WORDS for text in texts_in(sample, index))
        ]
        self._shared_names = {
            at for at, tag in self._tags.items() if tag.lower() in ("result", "position")
        }
        self._sets_the_game = any(map(game_tags.has_a_role, names))
        # Where no row can change the seats, they are worked out once.
        tags = dict.fromkeys(self._tags.values(), "")
        is_fixed = not (settings.players or players.may_reseat(tuple(tags)))
        self._seats = players.seat_players(tags, settings) if is_fixed else None
        self._winner_fields = fields_named(names, ("winner", "wonby"))

    def raw_record(self, row: Row) -> RawRecord:
        """A raw record without moves, in the game that the row's fields call for."""
        tags = {}
        values = row.values
        for index, name in self._tags.items():
            text = values[index] if type(values[index]) is str else text_of(values[index])
            if len(text) > MAX_TOKEN:
                raise token_too_long(f"the field {name[:40]!r}")
            if text:
                is_foreign = index in self._shared_names and not _means_the_same(name, text)
                tags["Source" + name.title() if is_foreign else name] = text
        raw = RawRecord(row.line, "", tags)
        if self._sets_the_game:
            sizes = {
                name: text for at, name in self._sizes.items() if (text := text_of(values[at]))
            }
            if sizes:
                raw.claim().options = game_tags.size_options(sizes, self._settings.variant)
            game_tags.apply(raw, tags, self._settings)
        return raw

    def game(self, row: Row) -> RawRecord:
        """As `raw_record`, with the players in their seats and a result that is given in words."""
        raw = self.raw_record(row)
        tags = raw.tags or {}
        seats = players.seat_players(tags, self._settings) if self._seats is None else self._seats
        for index in self._results:
            text = row.values[index]
            if not (text and isinstance(text, str)):
                continue
            if is_result(text) and self._tags[index].lower() == "result":
                break
            result = results.read_result(text, tags, seats)
            if result is None and (index in self._winner_fields or text[0].isalpha()):
                raw.claim().winner = results.winner_word(text)
            elif result not in (None, UNFINISHED):
                raw.own_tags()["Result"] = str(result)
                break
        return raw


def _means_the_same(name: str, value: str) -> bool:
    """Other programs use some of the notation's tag names for other things."""
    return is_result(value) if name.lower() == "result" else "/" in value
