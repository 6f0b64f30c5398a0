"""The names that other programs and people give to variants, such as "Connect 4: Pop Out"."""

from __future__ import annotations

import contextlib
import unicodedata
from functools import lru_cache

from fourfall import core
from fourfall.errors import VariantError
from fourfall.notation.tags import plain_name
from fourfall.patterns import lazy_pattern
from fourfall.variant import as_variant

# All by `plain_name`.
_CLASSIC = (
    "connect4", "connectfour", "cfour", "c4", "connectx", "standard", "normal", "fromposition",
    "fourinarow", "4inarow", "puissance4", "viergewinnt", "classic",
)  # fmt: skip
_GAMES = {
    plain_name(word): game.name
    for game in core.variants()
    for word in (game.name, *game.aliases)
    if game.name != "classic"
}
_FILLERS = ("rules", "rule", "variant", "mode", "game", "with", "and")
_WORD = lazy_pattern("|".join(sorted((*_CLASSIC, *_GAMES, *_FILLERS), key=len, reverse=True)))
_GAME_WORD = lazy_pattern("|".join(_GAMES))
_MENTION = lazy_pattern(
    r"(?i)pop.?(?:out|10|ten)|power.?up|mis[e\u00e8]re|quatro|\bpie\b|connect.?(?:[35-8]|five|six)"
    r"|(?:[35-8]|five|six).?in.?a.?row"
)


@lru_cache(maxsize=64)
def named_variant(text: str) -> str | None:
    """Our name for the variant, if the text names one and says nothing else."""
    if ":" in text:
        with contextlib.suppress(VariantError):
            return str(as_variant(text))
    plain = plain_name(unicodedata.normalize("NFKD", text[:100]))
    words = _WORD.findall(plain)
    if "".join(words) != plain or set(words) <= set(_FILLERS):
        return None
    return "+".join({_GAMES[word]: None for word in words if word in _GAMES}) or "classic"


def variant_name(text: str) -> str:
    """As `named_variant`, but text with options or of an unknown game is left as it is."""
    return text if "=" in text else named_variant(text) or text


def mentions_a_variant(text: str) -> bool:
    """Whether the text speaks of a game other than classic, perhaps among other words."""
    return _MENTION.search(text[:200]) is not None


def may_name_a_variant(text: str) -> bool:
    """A quick test that spares ids and titles a closer look."""
    return bool(":" in text or _GAME_WORD.search(plain_name(text)) or _MENTION.search(text[:200]))


def games_of(name: str) -> set[str]:
    """The games that a variant's name joins with +."""
    return set(name.partition(":")[0].split("+"))
