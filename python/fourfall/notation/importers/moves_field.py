"""Finds the field of a row that holds a whole game, and says why if there is none."""

from __future__ import annotations

from collections.abc import Sequence

from fourfall.errors import FourfallError, NotationError, ambiguous
from fourfall.notation.diagnosis import are_plausible_games
from fourfall.notation.importers.fields import (
    MOVES_NAMES,
    fields_named,
    texts_in,
)
from fourfall.notation.importers.game_rows import listed_game
from fourfall.notation.importers.game_tags import sets_the_game
from fourfall.notation.importers.results import RESULT_NAMES
from fourfall.notation.raw_record import Row, Settings
from fourfall.notation.tags import plain_name
from fourfall.patterns import lazy_pattern
from fourfall.variant import as_variant

_MOST_FIELDS_TRIED = 100

_SMALL_NUMBER = lazy_pattern(r"([1-9]\d{0,2}|0)(?:\.0)?")
# Fields whose digits replay as moves only by chance.
_NOT_MOVES = lazy_pattern(
    r".*(?:id|index|number|count|date|time|year|elo|rating|score|seed|nodes|length|depth|move)"
    r"|(?:total|num|n|player\d?)(?:moves|plies)?|turn|ply|round|label|class|target|winner|result|"
)


def small_numbers(sample: Sequence[Row], index: int) -> list[int]:
    """A field's values, if nearly all are whole numbers and most of those are under 100."""
    texts = [row.values[index] for row in sample if row.values[index]]
    found = [isinstance(text, str) and _SMALL_NUMBER.fullmatch(text) for text in texts]
    numbers = [int(each[1]) for each in found if each]
    are_small = 5 * sum(number > 99 for number in numbers) <= len(numbers)
    return numbers if 10 * len(numbers) > 9 * len(texts) and are_small else []


def _are_counts(sample: Sequence[Row], index: int, settings: Settings) -> bool:
    """Whether a field holds the number of moves. Many such numbers replay, as two moves."""
    numbers = small_numbers(sample, index)
    if not numbers:
        return False
    variant = settings.variant
    if any(map(sets_the_game, sample[0].names)):  # then the rows may be of a larger grid
        variant = as_variant("classic:size=9x9")
    columns = {str(column + (not settings.zero_based)) for column in range(variant.columns)}
    no_moves = sum(not set(str(number)) <= columns for number in numbers if number > 9)
    if no_moves >= max(2, len(numbers) / 10):
        return True
    enough_to_win = sum(number >= 2 * variant.connect - 1 for number in numbers)
    fit_a_game = 2 * enough_to_win > len(numbers) and max(numbers) <= variant.columns * variant.rows
    ended = any(
        set(texts_in(sample, at)) - {"*"} for at in fields_named(sample[0].names, RESULT_NAMES)
    )
    return fit_a_game and settings.column is None and (ended or len(set(numbers)) > 2)


def _holds_games(sample: Sequence[Row], index: int, settings: Settings) -> bool:
    try:
        raws = [
            listed_game(row.line, row.values[index], settings)
            for row in sample
            if row.values[index]
        ]
    except FourfallError:
        return False
    return are_plausible_games(raws, settings) and not _are_counts(sample, index, settings)


def named_fields(names: Sequence[str], settings: Settings) -> list[int]:
    """The fields that hold the moves, by their names."""
    if settings.column is None:
        return sorted(fields_named(names, MOVES_NAMES))
    if settings.column in names:
        return [names.index(settings.column)]
    return fields_named(names, [plain_name(settings.column)])


def find(sample: Sequence[Row], settings: Settings) -> int | None:
    """The field that holds the moves, if there is one. One that holds counts is passed over."""
    names = sample[0].names
    found = [at for at in named_fields(names, settings) if not _are_counts(sample, at, settings)]
    if len(found) > 1:
        games = [index for index in found if _holds_games(sample, index, settings)]
        if len(games) != 1:
            both = " and ".join(repr(names[index]) for index in found[:2])
            advice = "; choose with --column" if games else ""
            raise ambiguous(f"the moves could be in both {both}{advice}")
        settings.note(f"the moves are taken from the field {names[games[0]]!r}")
        return games[0]
    return found[0] if found else None


def only_field(sample: Sequence[Row], settings: Settings) -> int | None:
    """The one field of a table that has only one, whatever its name, if it holds games."""
    names = sample[0].names
    if settings.column is not None or len(names) != 1 or (sample[0].is_object and len(sample) == 1):
        return None
    is_named_otherwise = _NOT_MOVES.fullmatch(plain_name(names[0])) and names[0]
    return None if is_named_otherwise or _are_counts(sample, 0, settings) else 0


def why_no_games(sample: Sequence[Row], settings: Settings) -> NotationError:
    """The error for rows without moves. It advises a field only if that holds plausible games."""
    names = sample[0].names
    listed = ", ".join(repr(name[:30]) for name in names[:12]) or "no fields"
    if counts := named_fields(names, settings):
        examples = ", ".join(texts_in(sample, counts[0])[:3])
        cause = f"the field {names[counts[0]]!r} holds counts of moves ({examples}), not the moves"
    elif settings.column is not None:
        return NotationError(f"there is no field {settings.column!r}, only {listed}")
    else:
        cause = f"none of the fields {listed} is known to hold moves or a board"
    likely = [
        f"--column {name if name.isidentifier() else repr(name)}"
        for index, name in enumerate(names[:_MOST_FIELDS_TRIED])
        if not _NOT_MOVES.fullmatch(plain_name(name)) and _holds_games(sample, index, settings)
    ]
    advice = (
        f"it reads as games with {' or '.join(likely)}" if likely else "there are no games here"
    )
    return NotationError(f"{cause}; {advice}")
