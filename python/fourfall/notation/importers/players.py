"""Who played: names under seats or colours, put in their order of play."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any

from fourfall.errors import NotationError
from fourfall.notation.raw_record import Settings
from fourfall.notation.tags import plain_name
from fourfall.patterns import lazy_pattern

NUMBERED_SEATS = {"player1": 1, "p1": 1, "player2": 2, "p2": 2}
LIST_NAMES = ("players", "playernames")
_COLOUR = lazy_pattern(r"(?:player)?(red|yellow|blue|green|white|black|x|o)(?:player)?(?:name)?")
_STARTER_NAMES = (
    "first", "firstplayer", "starter", "started", "startingplayer", "began", "movedfirst",
    "firstmover", "wentfirst",
)  # fmt: skip
# Other pairs of fields for the names, by `plain_name`: in order of play, and in no known order.
_ORDERED_PAIRS = (
    ("first", "second"), ("firstplayer", "secondplayer"), ("p1", "p2"),
    ("player1name", "player2name"), ("playerone", "playertwo"),
)  # fmt: skip
_OTHER_PAIRS = (
    ("home", "away"), ("homeplayer", "awayplayer"), ("host", "guest"), ("playera", "playerb"),
)  # fmt: skip
_TIME = lazy_pattern(r"\d{4}|\d[:/.-]\d+[:/.-]|\d:\d")


@lru_cache(maxsize=64)
def _seat_fields(names: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str], str | None]:
    """The tags that are named for a side and for a seat, and the one that says who began.

    A side is a colour, or else one of a pair such as home and away.
    """
    plain = {plain_name(name): name for name in names}
    sides = {found[1]: name for key, name in plain.items() if (found := _COLOUR.fullmatch(key))}
    if set(sides) == {"black", "white"}:
        sides = {colour: sides[colour] for colour in ("white", "black")}
    numbered: dict[str, str] = {key: plain[key] for key in ("player1", "player2") if key in plain}
    if len(sides) != 2:
        pairs = _OTHER_PAIRS if numbered else (*_OTHER_PAIRS, *_ORDERED_PAIRS)
        pair = next((pair for pair in pairs if plain.keys() >= set(pair)), ())
        sides = {key: plain[key] for key in pair}
    starter = next(
        (plain[key] for key in _STARTER_NAMES if key in plain and key not in sides), None
    )
    return sides, numbered, starter


@lru_cache(maxsize=64)
def _is_as_in_chess(names: tuple[str, ...]) -> bool:
    return [name.lower() for name in names if name.lower() in ("white", "black")] == [
        "white",
        "black",
    ]


def may_reseat(names: tuple[str, ...]) -> bool:
    """Whether tags of these names could put the players in other seats than Player1 and Player2."""
    sides, numbered, starter = _seat_fields(names)
    return bool(starter or (sides and (numbered or not _is_as_in_chess(names))))


def player_fields(names: tuple[str, ...], settings: Settings) -> list[str]:
    """Those of the names under which a player's name may stand."""
    sides, numbered, _ = _seat_fields(names)
    chosen = set(map(plain_name, settings.players))
    return [*sides.values(), *numbered.values(), *(n for n in names if plain_name(n) in chosen)]


def add_listed(
    tags: dict[str, str], value: Any, movers: list[str] | None, settings: Settings
) -> None:
    """Add the names in a field such as `players` to tags that have none.

    It may be "Ann vs Bob", a list of names or of objects with a name, or an object of sides.
    """
    sides, numbered, starter = _seat_fields(tuple(tags))
    if sides or numbered or settings.players or not isinstance(value, str | list | dict):
        return
    if isinstance(value, str):
        value = re.split(r" vs?\.? |[,;|]", value[:1000])
    entries = value.values() if isinstance(value, dict) else value
    found = [each.get("name") if isinstance(each, dict) else each for each in entries]
    names = [name.strip() for name in found if isinstance(name, str) and name.strip()]
    if not 2 <= len(names) == len(found) <= 4:
        return
    if isinstance(value, dict) and len(player_fields(tuple(value), settings)) == len(names):
        tags.update(zip(map(plain_name, value), names, strict=True))
        return
    tags.update({f"Player{seat}": name for seat, name in enumerate(names, 1)})
    if starter is None and not (movers and movers[0] in names):
        settings.note("the players are taken to be listed in order of play")


def _index_of(word: str, fields: list[str], tags: dict[str, str]) -> int | None:
    """Which of two fields holds the player that a word means: by name, side, initial or seat."""
    sides, _, _ = _seat_fields(tuple(tags))
    word, key = word.strip().casefold(), plain_name(word)
    names = [tags[field].strip().casefold() for field in fields]
    if word not in names:
        meant = [tag for side, tag in sides.items() if key in (side, side[0], plain_name(tag))]
        if len(meant) != 1:
            return NUMBERED_SEATS[key] - 1 if key in NUMBERED_SEATS else None
        if meant[0] in fields:
            return fields.index(meant[0])
        word = tags[meant[0]].strip().casefold()
    return names.index(word) if word in names else None


def _starter_index(
    starter: str, fields: list[str], tags: dict[str, str], settings: Settings
) -> int | None:
    """As `_index_of` for the tag that says who began. What has to be guessed is noted."""
    text = tags[starter]
    if (index := _index_of(text, fields, tags)) is not None or _TIME.search(text[:40]):
        return index
    if text.removesuffix(".0") in ("1", "2"):
        index = int(text[0]) - 1
        settings.note(f"{starter} {text!r} is taken to mean {fields[index]}")
        return index
    import difflib

    names = [tags[field][:100].casefold() for field in fields]
    if len(alike := difflib.get_close_matches(text[:100].casefold(), names)) == 1:
        index = names.index(alike[0])
        settings.note(f"{starter} {text[:40]!r} is taken to mean {tags[fields[index]][:40]!r}")
        return index
    settings.note(
        f"{starter} {text[:40]!r} is neither player, so {fields[0]} is taken to have begun"
    )
    return 0


@lru_cache(maxsize=64)
def _note_of_order(names: tuple[str, ...]) -> str | None:
    """What is assumed where only the fields of two sides say who began."""
    sides = _seat_fields(names)[0]
    if tuple(sides) in _ORDERED_PAIRS or _is_as_in_chess(names):
        return None
    first, second = sides.values()
    is_by_name = tuple(sides) in (("white", "black"), *_OTHER_PAIRS)
    reason = "" if is_by_name else f", as it stands before {second}"
    return f"{first} is taken to have moved first{reason}"


def assumed_order(tags: dict[str, str], settings: Settings) -> list[str]:
    """Two players' fields in order of play, if nothing in the record says who began."""
    sides, _, starter = _seat_fields(tuple(tags))
    is_assumed = sides and not (starter or settings.players) and _note_of_order(tuple(tags))
    return list(sides.values()) if is_assumed else []


def _fields_in_order_of_play(tags: dict[str, str], settings: Settings, mover: str) -> list[str]:
    """The tags that hold the players' names."""
    sides, numbered, starter = _seat_fields(tuple(tags))
    if settings.players:
        plain = {plain_name(name): name for name in tags}
        return [plain.get(plain_name(field), "") for field in settings.players]
    are_counts = all(tags[name][:1].isdigit() for name in sides.values())
    fields = list((numbered if numbered or are_counts else sides).values())
    if len(fields) != 2:
        return []
    index = _index_of("p2" if mover == "2" else mover, fields, tags) if mover else None
    if index is None and starter and tags[starter]:
        index = _starter_index(starter, fields, tags, settings)
        if index and _index_of(tags[starter], fields[::-1], tags) != 0:
            # A seat's number would exchange the two again each time that the record is read.
            tags[starter] = tags[fields[1]] or "Player1"
    if index:
        if any(name.lower() == "result" and tags[name] in ("1-0", "0-1") for name in tags):
            settings.note(f"where {fields[1]} began, 1-0 is taken as a win for {fields[1]}")
        return fields[::-1]
    if index is None and not numbered and (note := _note_of_order(tuple(tags))):
        settings.note(note)
    return fields


def seat_players(tags: dict[str, str], settings: Settings, mover: str = "") -> dict[str, int]:
    """Put the names under Player1 and Player2, and return the seat of each word for a player.

    `mover` is the file's word for whoever made the first move, if the moves say.
    """
    sides, numbered, starter = _seat_fields(tuple(tags))
    if not (sides or starter or settings.players or (mover and len(numbered) == 2)):
        return NUMBERED_SEATS if numbered else {}
    if starter and len(numbered) == 1:  # the player without a name may have begun
        tags["Player2" if "player1" in numbered else "Player1"] = ""
        seats = seat_players(tags, settings, mover)
        for name in ("Player1", "Player2"):
            if tags.get(name) == "":
                del tags[name]
        return seats
    fields = _fields_in_order_of_play(tags, settings, mover)
    # White and Black become Player1 and Player2 by themselves.
    if fields and list(map(str.lower, fields)) not in (["white", "black"], ["player1", "player2"]):
        names = [tags.get(field, "") for field in fields]
        for name in numbered.values():
            del tags[name]
        tags.update({f"Player{seat}": name for seat, name in enumerate(names, 1) if name})
    seats = {plain_name(field): seat for seat, field in enumerate(fields, 1)}
    if numbered:
        seats |= {f"p{key[-1]}": seats[key] for key in numbered if key in seats}
    for side, name in sides.items():
        if name in fields:
            seats[side] = fields.index(name) + 1
            if min(sides)[0] != max(sides)[0]:
                seats[side[0]] = seats[side]
    return seats


def check_player_fields(names: tuple[str, ...], settings: Settings) -> None:
    for field in settings.players:
        if plain_name(field) not in map(plain_name, names):
            raise NotationError(f"there is no field {field!r} for a player's name")
