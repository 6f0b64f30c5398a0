"""Tag names, and the result that a game's tags and its final position must agree on."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from fourfall.errors import NotationError
from fourfall.game import Game
from fourfall.patterns import lazy_pattern

DRAW = "1/2-1/2"
UNFINISHED = "*"
RESULT_PATTERN = r"\*|1/2-1/2|[01](?:-[01])+"
FINAL_RESULT = lazy_pattern(rf"(?:^|[\s,;|])({RESULT_PATTERN})$")

# These repeat what the game itself holds.
STRUCTURAL_TAGS = ("Variant", "Position", "Result")

_PLAYER_TAGS = ("Player1", "Player2", "Player3", "Player4")
_SPELLINGS = {
    name.lower(): name for name in (*STRUCTURAL_TAGS, *_PLAYER_TAGS, "Termination", "Expected")
}
_SEATS = {"white": "Player1", "black": "Player2"}
_NOT_IN_A_NAME = lazy_pattern(r'[\s"\[\]{},\x00-\x1f]+')


def as_tag_name(field: str) -> str:
    """The nearest valid tag name to the name of a field in another format."""
    return _NOT_IN_A_NAME.sub("_", field.strip()) or "_"


@lru_cache(maxsize=64)
def _standard_names(names: tuple[str, ...]) -> tuple[str, ...] | None:
    """The names in their usual spelling, or None if they have it already."""
    lowered = {name.lower() for name in names}
    if len(lowered) < len(names):
        raise NotationError("two tags have names that differ only in letter case")
    standard = []
    for name in names:
        if name != as_tag_name(name):
            raise NotationError(
                f"the tag name {name[:40]!r} is empty or holds a space, a comma, a quote or a "
                "bracket"
            )
        seat = _SEATS.get(name.lower())
        standard.append(
            seat if seat and seat.lower() not in lowered else _SPELLINGS.get(name.lower(), name)
        )
    return None if tuple(standard) == names else tuple(standard)


def standard_tags(tags: Mapping[str, str]) -> dict[str, str]:
    """A copy with the known names in their usual spelling, and White and Black as players."""
    standard = _standard_names(tuple(tags))
    return {**tags} if standard is None else dict(zip(standard, tags.values(), strict=True))


@lru_cache(maxsize=16)
def win_for(winner: int, players: int) -> str:
    return "-".join("1" if player == winner else "0" for player in range(1, players + 1))


def result_of(game: Game, declared: str = UNFINISHED) -> str:
    """The game's result, which a game that is not over takes from `declared`."""
    ending = game.native.outcome
    if ending is None and declared == UNFINISHED:
        return declared
    players = game.variant.players
    actual = (
        declared if ending is None else DRAW if ending[0] is None else win_for(ending[0], players)
    )
    if ending is not None and declared in (UNFINISHED, actual):
        return actual
    valid = [*(win_for(winner + 1, players) for winner in range(players)), DRAW]
    if declared not in valid:
        raise NotationError(f"the result {declared[:40]!r} is not one of {', '.join(valid)} and *")
    if declared != actual:
        raise NotationError(
            f"the result {declared} contradicts the final position, which gives {actual}"
        )
    return actual


@lru_cache(maxsize=64)
def is_result(text: str) -> bool:
    """Whether the text is a result as the notation writes it."""
    return re.fullmatch(RESULT_PATTERN, text) is not None


def plain_name(name: str) -> str:
    """A name as it is compared: in lower case, without spaces or punctuation."""
    return (name if name.isalnum() else re.sub(r"[\W_]+", "", name)).lower()
