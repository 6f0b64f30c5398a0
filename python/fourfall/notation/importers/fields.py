"""The named fields of a table or a JSON object, and the tags that they become."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from typing import Any

from fourfall.notation.importers import game_tags, json_stream, players, results
from fourfall.notation.limits import MAX_TOKEN, token_too_long
from fourfall.notation.raw_record import RawRecord, Row, Settings
from fourfall.notation.tags import UNFINISHED, as_tag_name, is_result, plain_name

# All by `plain_name`.
MOVES_NAMES = (
    "moves", "movelist", "movesequence", "movehistory", "movestring", "movetext",
    "sequence", "signature", "actions", "history", "actionhistory", "coups", "pgn",
)  # fmt: skip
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


def _structure_in(value: Any) -> Any:
    """The value, or the list or object that it spells out if it is such text."""
    if not (isinstance(value, str) and value.startswith(("{", "["))):
        return value
    return found if isinstance(found := json_stream.literal(value), dict | list) else value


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
            if plain_name(name) in game_tags.SIZE_NAMES:
                self._sizes[index] = name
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
            for index in fields_named(names, results.RESULT_NAMES)
            if index not in used
            and not any(text.lower() in _VALUE_WORDS for text in texts_in(sample, index))
        ]
        self._shared_names = {
            at for at, tag in self._tags.items() if tag.lower() in ("result", "position")
        }
        self._configs = [at for at in fields_named(names, game_tags.CONFIG_NAMES) if at not in used]
        self._sets_the_game = bool(self._configs) or any(map(game_tags.has_a_role, names))
        self._lists = [at for at in fields_named(names, players.LIST_NAMES) if at not in used]
        # Where no row can change the seats, they are worked out once.
        tags = dict.fromkeys(self._tags.values(), "")
        is_fixed = not (settings.players or self._lists or players.may_reseat(tuple(tags)))
        self._seats: results.Seats | None = (
            players.seat_players(tags, settings) if is_fixed else None
        )
        self._winner_fields = fields_named(names, ("winner", "wonby"))

    def _untagged_rules(self, row: Row) -> dict[str, str]:
        """The sizes in the row, and the rules in its objects such as `config`."""
        rules = {}
        for at, name in self._sizes.items():
            rules[name] = text_of(row.values[at])
        for at in self._configs:
            if isinstance(config := _structure_in(row.values[at]), dict):
                for name, value in game_tags.nested_rules(config).items():
                    # A full stop keeps the name apart from one outside, and is not compared.
                    rules[name + "."] = text_of(value)
        return rules

    def raw_record(self, row: Row, has_moves: bool = False) -> RawRecord:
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
            rules = self._untagged_rules(row) if self._sizes or self._configs else None
            game_tags.apply(raw, self._settings, rules, has_moves=has_moves)
        return raw

    def _seat_players(
        self, row: Row, tags: dict[str, str], played: RawRecord | None
    ) -> results.Seats:
        """Put the names under Player1 and Player2, and return the seat of each word for one."""
        movers = played.claims.movers if played and played.claims else None
        seats = self._seats
        if seats is None or movers:
            for at in self._lists:
                players.add_listed(tags, _structure_in(row.values[at]), movers, self._settings)
            seats = players.seat_players(tags, self._settings, movers[0] if movers else "")
        if played and played.tags and not any(name.lower().startswith("player1") for name in tags):
            tags.update(played.tags)
        return seats

    def game(self, row: Row, played: RawRecord | None = None) -> RawRecord:
        """As `raw_record`, with the players in their seats and a result that is given in words.

        `played` holds the moves, with what they say of the players.
        """
        raw = self.raw_record(row, has_moves=True)
        tags = raw.own_tags()
        if played is not None:
            raw.moves = played.moves
            if played.claims:
                played.claims.options = raw.claims.options if raw.claims else None
                raw.claims = played.claims
        seats = self._seats
        if seats is None or (played and (played.tags or played.claims)):
            seats = self._seat_players(row, tags, played)
        for index in self._results:
            text = row.values[index]
            if not (text and isinstance(text, str)):
                continue
            if is_result(text) and self._tags[index].lower() == "result":
                break
            result = results.read_result(text, tags, seats)
            if result is None and (index in self._winner_fields or text[0].isalpha()):
                # What other games show of a word such as "2" does not hold with exchanged seats.
                if seats.get("player1") != 2 and (word := results.winner_word(text)):
                    raw.claim().winner = word
                else:
                    results.note_unread(text, self._settings)
            elif result not in (None, UNFINISHED):
                raw.own_tags()["Result"] = str(result)
                break
        return raw


def _means_the_same(name: str, value: str) -> bool:
    """Other programs use some of the notation's tag names for other things."""
    return is_result(value) if name.lower() == "result" else "/" in value
