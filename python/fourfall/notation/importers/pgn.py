"""Fourfall's own notation, and the PGN that other programs write."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from fourfall import core
from fourfall.errors import FourfallError, NotationError
from fourfall.notation.importers import game_tags, players, results
from fourfall.notation.importers.importer import TITLE_LINES, Head, Importer
from fourfall.notation.importers.variant_names import variant_name
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.tags import FINAL_RESULT, is_result
from fourfall.patterns import lazy_pattern

_TAG = lazy_pattern(r'\[\s*[^\s"\[\]{},]+\s*"')
_LISTED_GAME = lazy_pattern(r"\d+[.)]\s*\d{3,}")
_MOVE_NUMBER = lazy_pattern(r"(?:^|\s)(\d+)[.)]")


def has_tags(head: Head) -> bool:
    return any(map(_TAG.match, head.lines[:TITLE_LINES]))


def _is_tagless(lines: list[str]) -> bool:
    """Whether this is the notation, as opposed to one game a line."""
    first = lines[0]
    is_comment = first[0] in "{;%" and first.strip("; ") and not first.startswith('{"')
    if is_comment and first != "{":
        return any(_MOVE_NUMBER.search(line) for line in lines)
    if not first.startswith(("1.", "1)")) or all(map(_LISTED_GAME.fullmatch, lines[:3])):
        return False
    # Games run over lines if a line takes up the numbering, or gives the one before it a result.
    for before, line in itertools.pairwise(lines):
        number = _MOVE_NUMBER.search(line)
        if number and number[1] != "1" and re.search(r"\d[.)]\s", line):
            return True
        if not number and FINAL_RESULT.search(line[-20:]) and not FINAL_RESULT.search(before[-20:]):
            return True
    return False


@lru_cache(maxsize=16)
def _plan(names: tuple[str, ...]) -> tuple[str | None, bool]:
    """The name of the result's tag, and whether any tag is one that only other programs write."""
    result = next((name for name in names if name.lower() == "result"), None)
    sets_the_game = any(game_tags.has_a_role(name) for name in names if name != "Variant")
    return result, sets_the_game or players.may_reseat(names)


def _interpret(raw: RawRecord, tags: dict[str, str], settings: Settings) -> None:
    result, has_foreign_tags = _plan(tuple(tags))
    seats = {}
    if has_foreign_tags or settings.players:
        game_tags.apply(raw, settings, is_notation=True)
        seats = players.seat_players(tags, settings)
    elif "Variant" in tags:
        tags["Variant"] = variant_name(tags["Variant"])
    if result and not is_result(in_words := tags[result]):
        seats = seats or players.seat_players(dict(tags), settings)
        tags[result] = results.read_result(in_words, tags, results.USUAL_SEATS | seats) or in_words


def _raw_records(scanned: list[core._RawRecord], settings: Settings) -> Iterator[RawRecord]:
    for line, tags, items, fault in scanned:
        raw = RawRecord(line, items, tags)
        try:
            if fault is not None:
                raise NotationError(fault)
            _interpret(raw, tags, settings)
        except FourfallError as error:
            raw.error = error
        yield raw


def _read(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    scanner = core.Scanner()
    for block in blocks:
        yield from _raw_records(scanner.feed(block), settings)
    yield from _raw_records(scanner.finish(), settings)


IMPORTER = Importer(
    "pgn", _read, lambda head, _: has_tags(head) or _is_tagless(head.lines), ("pgn",)
)
