"""Who played: names under seats or colours, put in their order of play."""

from __future__ import annotations

from functools import lru_cache

from fourfall.errors import NotationError
from fourfall.notation.raw_record import Settings
from fourfall.notation.tags import plain_name
from fourfall.patterns import lazy_pattern

NUMBERED_SEATS = {"player1": 1, "p1": 1, "player2": 2, "p2": 2}
_COLOUR = lazy_pattern(r"(?:player)?(red|yellow|blue|green|white|black|x|o)(?:player)?(?:name)?")
_STARTER_NAMES = (
    "first", "firstplayer", "starter", "started", "startingplayer", "began", "movedfirst",
)  # fmt: skip


@lru_cache(maxsize=64)
def _seat_fields(names: tuple[str, ...]) -> tuple[dict[str, str], dict[str, str], str | None]:
    """The tags that are named for a colour and for a seat, and the one that says who began."""
    plain = {plain_name(name): name for name in names}
    colours = {found[1]: name for key, name in plain.items() if (found := _COLOUR.fullmatch(key))}
    if set(colours) == {"black", "white"}:
        colours = {colour: colours[colour] for colour in ("white", "black")}
    numbered: dict[str, str] = {key: plain[key] for key in ("player1", "player2") if key in plain}
    starter = next((plain[key] for key in _STARTER_NAMES if key in plain), None)
    return colours if len(colours) == 2 else {}, numbered, starter


def may_reseat(names: tuple[str, ...]) -> bool:
    """Whether tags of these names could put the players in other seats than Player1 and Player2."""
    colours, numbered, starter = _seat_fields(names)
    as_in_chess = [name.lower() for name in colours.values()] == ["white", "black"] and not numbered
    return bool(starter or (colours and not as_in_chess))


def player_fields(names: tuple[str, ...], settings: Settings) -> list[str]:
    """Those of the names under which a player's name may stand."""
    colours, numbered, _ = _seat_fields(names)
    chosen = set(map(plain_name, settings.players))
    return [*colours.values(), *numbered.values(), *(n for n in names if plain_name(n) in chosen)]


def _fields_in_order_of_play(tags: dict[str, str], settings: Settings) -> list[str]:
    """The tags that hold the players' names."""
    colours, numbered, starter = _seat_fields(tuple(tags))
    if settings.players:
        plain = {plain_name(name): name for name in tags}
        return [plain.get(plain_name(field), "") for field in settings.players]
    are_counts = all(tags[name][:1].isdigit() for name in colours.values())
    fields = list((numbered if numbered or are_counts else colours).values())
    if len(fields) != 2:
        return []
    if starter:
        # Player2 is matched by the name alone, or each reading would exchange the two again.
        second = [tags[fields[1]]] if numbered else [tags[fields[1]], fields[1]]
        return fields[::-1] if tags[starter].casefold() in map(str.casefold, second) else fields
    if not numbered and "white" not in colours:
        settings.note(f"{fields[0]} is taken to have moved first, as it stands before {fields[1]}")
    return fields


def seat_players(tags: dict[str, str], settings: Settings) -> dict[str, int]:
    """Put the names under Player1 and Player2, and return the seat of each word for a player."""
    colours, numbered, starter = _seat_fields(tuple(tags))
    if not (colours or starter or settings.players):
        return NUMBERED_SEATS if numbered else {}
    fields = _fields_in_order_of_play(tags, settings)
    # White and Black become Player1 and Player2 by themselves.
    if fields and list(map(str.lower, fields)) not in (["white", "black"], ["player1", "player2"]):
        names = [tags.get(field, "") for field in fields]
        for name in numbered.values():
            del tags[name]
        tags.update({f"Player{seat}": name for seat, name in enumerate(names, 1) if name})
    seats = {plain_name(field): seat for seat, field in enumerate(fields, 1)}
    for colour, name in colours.items():
        if name in fields:
            seats[colour] = fields.index(name) + 1
            if colours.keys() != {"black", "blue"}:
                seats[colour[0]] = seats[colour]
    return seats


def check_player_fields(names: tuple[str, ...], settings: Settings) -> None:
    for field in settings.players:
        if plain_name(field) not in map(plain_name, names):
            raise NotationError(f"there is no field {field!r} for a player's name")
