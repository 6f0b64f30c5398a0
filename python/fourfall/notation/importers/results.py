"""Who played, and who won, as people put it: under colours, by name or in words."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from fourfall.errors import NotationError
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.record import Record
from fourfall.notation.tags import DRAW, UNFINISHED, plain_name, win_for

# The seat, 1 or 2, that each word stands for. Words are compared by `plain_name`.
Seats = Mapping[str, int]

_ORDINALS = {"first": 1, "1st": 1, "firstplayer": 1, "second": 2, "2nd": 2, "secondplayer": 2}
_NUMBERED = {"player1": 1, "p1": 1, "player2": 2, "p2": 2}
# These are only a custom, so a file's finished games may show otherwise.
USUAL_SEATS = {**_NUMBERED, "x": 1, "o": 2, "white": 1, "black": 2, "red": 1, "yellow": 2}

_COLOUR = re.compile(r"(?:player)?(red|yellow|blue|green|white|black|x|o)(?:player)?(?:name)?")
_STARTER_NAMES = (
    "first", "firstplayer", "starter", "started", "startingplayer", "began", "movedfirst",
)  # fmt: skip
_DRAWS = {"draw", "drawn", "tie", "tied", "1/2", "\u00bd", "0.5-0.5", "\u00bd-\u00bd", "1/2-1/2"}
_NO_RESULT = {"unfinished", "ongoing", "inprogress", "unknown", "abandoned", ""}
_SCORE = re.compile(r" ?[-:\u2013\u2014] ?")
_WINS = re.compile(r"(?:winner|won by|win for)\W*(.+)|(.+?)[\W_]*(?:has )?(?:wins?|won)\b.*")
_LOSES = re.compile(
    r"disqualified\W*(.+)|(.+?)[\W_]*(?:resign(?:s|ed)|forfeit(?:s|ed)|lost|loses)\b.*"
)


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


def seat_players(tags: dict[str, str], settings: Settings) -> dict[str, int]:
    """Put the players' names under Player1 and Player2, and return the seats of their colours."""
    colours, numbered, starter = _seat_fields(tuple(tags))
    if not (colours or starter or settings.players):
        return _NUMBERED if numbered else {}
    if settings.players:
        plain = {plain_name(name): name for name in tags}
        fields = [plain.get(plain_name(field), "") for field in settings.players]
    elif (
        colours and not numbered and not all(tags[name][:1].isdigit() for name in colours.values())
    ):
        fields = list(colours.values())
    else:
        fields = list(numbered.values()) if len(numbered) == 2 else []
    if starter and not settings.players and len(fields) == 2:
        said = plain_name(tags[starter])
        if said in (plain_name(fields[1]), plain_name(tags[fields[1]])) != ("", ""):
            fields.reverse()
    elif fields and not (settings.players or numbered or "white" in colours):
        settings.note(f"{fields[0]} is taken to have moved first, as it stands before {fields[1]}")
    # White and Black become Player1 and Player2 by themselves.
    if fields and list(map(str.lower, fields)) not in (["white", "black"], ["player1", "player2"]):
        names = [tags.get(field, "") for field in fields]
        for name in numbered.values():
            del tags[name]
        tags.update({f"Player{seat}": name for seat, name in enumerate(names, 1) if name})
    seats = {plain_name(field): seat for seat, field in enumerate(fields, 1)}
    seats |= {colour: seats[plain_name(name)] for colour, name in colours.items() if name in fields}
    return seats | {
        colour[0]: seats[colour] for colour in colours if colour in seats and colour[0] != "b"
    }


def check_player_fields(names: tuple[str, ...], settings: Settings) -> None:
    for field in settings.players:
        if plain_name(field) not in map(plain_name, names):
            raise NotationError(f"there is no field {field!r} for a player's name")


def _subject(words: str) -> tuple[str, bool]:
    """Whom the words speak of, and whether as the winner."""
    for pattern, wins in ((_WINS, True), (_LOSES, False)):
        if found := pattern.fullmatch(words[:200]):
            return found[1] or found[2], wins
    return words, True


def _named_seat(who: str, tags: Mapping[str, str]) -> int | None:
    """The seat of the one player who has that name."""
    lowered = {name.lower(): text for name, text in tags.items()}
    names = [
        lowered.get(seat, lowered.get(colour))
        for seat, colour in (("player1", "white"), ("player2", "black"))
    ]
    seats = [seat for seat, name in enumerate(names, 1) if name and name.casefold() == who]
    return seats[0] if len(seats) == 1 else None


def read_result(text: str, tags: Mapping[str, str], seats: Seats) -> str | None:
    """The result in the notation, or None if the text does not tell it."""
    words = " ".join(text.casefold().split())
    if seat := _named_seat(words, tags):
        return win_for(seat, 2)
    score = _SCORE.sub("-", words)
    if score in _DRAWS or words.startswith(("draw by", "draw (")):
        return DRAW
    if score in ("1-0", "0-1"):
        return score
    who, wins = _subject(words)
    seat = _named_seat(who, tags) or {**_ORDINALS, **seats}.get(plain_name(who))
    if seat:
        return win_for(seat if wins else 3 - seat, 2)
    return UNFINISHED if words.replace(" ", "").replace("_", "") in _NO_RESULT else None


def winner_word(text: str) -> str | None:
    """The word for the winner in a result that `read_result` could not tell, such as "red"."""
    who, wins = _subject(" ".join(text.casefold().split()))
    return who[:40] if wins else None


def learn_winners(sample: list[RawRecord], settings: Settings) -> dict[str, str]:
    """The result that each word for a winner stands for, if the finished games all agree.

    Where they do not, either side may have begun, and the words say nothing of the other games.
    """
    shown: dict[str, str] = {}
    unfinished = set()
    for raw in sample:
        if raw.claims and raw.claims.winner and isinstance(raw.replayed, Record):
            result = raw.replayed.result
            if result == UNFINISHED:
                unfinished.add(raw.claims.winner)
            elif shown.setdefault(raw.claims.winner, result) != result:
                return {}
    usual = {
        word: win_for(USUAL_SEATS[key], 2)
        for word in unfinished | set(shown)
        if (key := plain_name(word)) in USUAL_SEATS
    }
    is_side = all(word in usual or len(word) < 3 for word in shown)  # a name sits in either seat
    if not is_side or len(set(shown.values())) < len(shown):
        return {}
    if unfinished & set(usual) - set(shown) and all(
        shown.get(word, usual[word]) == usual[word] for word in usual
    ):
        word = min(unfinished & set(usual) - set(shown))
        settings.note(f"{word!r} as the winner is taken to mean {usual[word]}")
        return usual | shown
    return shown
