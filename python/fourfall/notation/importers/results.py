"""Who won, as people put it: by name, by colour or in words."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from fourfall.errors import NotationError
from fourfall.notation.importers.players import NUMBERED_SEATS, assumed_order, seat_players
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.record import Record
from fourfall.notation.replaying import attempt
from fourfall.notation.tags import DRAW, UNFINISHED, plain_name, win_for
from fourfall.patterns import lazy_pattern

# The seat, 1 or 2, that each word stands for. Words are compared by `plain_name`.
Seats = Mapping[str, int]

RESULT_NAMES = ("result", "gameresult", "outcome", "winner", "wonby")
_ORDINALS = {"first": 1, "1st": 1, "firstplayer": 1, "second": 2, "2nd": 2, "secondplayer": 2}
# These are only a custom, so a file's finished games may show otherwise.
USUAL_SEATS = {**NUMBERED_SEATS, "x": 1, "o": 2, "white": 1, "black": 2, "red": 1, "yellow": 2}

_DRAWS = {"draw", "drawn", "tie", "tied", "1/2", "\u00bd", "0.5-0.5", "\u00bd-\u00bd", "1/2-1/2"}
_NO_RESULT = {"unfinished", "ongoing", "inprogress", "unknown", "abandoned", ""}
_SCORE = lazy_pattern(r" ?[-:\u2013\u2014] ?")
_WINS = lazy_pattern(r"(?:winner|won by|win for)\W*(.+)|(.+?)[\W_]*(?:has )?(?:wins?|won)\b.*")
_LOSES = lazy_pattern(
    r"disqualified\W*(.+)|(.+?)[\W_]*(?:resign(?:s|ed)|forfeit(?:s|ed)|lost|loses)\b.*"
)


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
    presumed = sorted(usual.keys() - shown.keys())
    if not presumed or any(shown.get(word, result) != result for word, result in usual.items()):
        return shown
    settings.note(f"{presumed[0]!r} as the winner is taken to mean {usual[presumed[0]]}")
    return usual | shown


def _order_that_mends(raw: RawRecord, settings: Settings) -> list[str]:
    """The players' fields the other way round, if the record's winner then fits its game."""
    tags = dict(raw.tags or {})
    stated = tags.pop("Result", None)
    if not (stated and (order := assumed_order(tags, settings)[::-1])):
        return []
    seats = seat_players(tags, replace(settings, players=tuple(order)))
    for name, text in tags.items():
        if plain_name(name).removeprefix("source") in RESULT_NAMES:
            other = read_result(text, tags, seats)
            if other in (None, stated):
                continue
            mended = replace(raw, tags={**tags, "Result": other})
            if isinstance(attempt(mended, settings), Record):
                return order
    return []


def note_other_order(sample: list[RawRecord], settings: Settings) -> None:
    """Say so if a finished game shows that the side which was taken to have begun did not."""
    for raw in sample:
        if isinstance(raw.replayed, NotationError) and (order := _order_that_mends(raw, settings)):
            settings.note(
                f"a finished game shows that {order[0]} began it; if that holds for all, give "
                f"--players {','.join(order)}"
            )
            return


def note_unread(words: str, settings: Settings) -> None:
    settings.note(f"{words[:40]!r} does not show which player won, so it is only kept as a tag")


def presume_result(raw: RawRecord, word: str, learnt: dict[str, str], settings: Settings) -> None:
    """Give the raw record the result that its word for the winner stands for, or note the loss."""
    raw.claim().presumed_result = learnt.get(word)
    if word not in learnt:
        raw.replayed = raw.replayed or attempt(raw, settings)
        if isinstance(raw.replayed, Record) and raw.replayed.result == UNFINISHED:
            note_unread(word, settings)
