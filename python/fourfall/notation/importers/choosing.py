"""Chooses the reader of a text: by `--format`, then by its ending, then by its first lines."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from fourfall.errors import FourfallError, NotationError, ambiguous
from fourfall.game import Game
from fourfall.notation.diagnosis import replayed_games
from fourfall.notation.importers import (
    bare_boards,
    delimited,
    drawn_boards,
    json_records,
    lines,
    move_a_line,
    pgn,
)
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.raw_record import SAMPLE_SIZE, RawRecord, Settings
from fourfall.patterns import lazy_pattern

# Where no reading of a text gives games, the first that fits is left to say what is wrong.
IMPORTERS = (
    pgn.IMPORTER,
    json_records.DOCUMENT,
    json_records.LINES,
    delimited.IMPORTER,
    bare_boards.IMPORTER,
    bare_boards.UCI,
    drawn_boards.IMPORTER,
    move_a_line.IMPORTER,
    lines.NUMBERED,
    lines.PONS,
    lines.PONS_PROTOCOL,
    lines.IMPORTER,
)
# Parquet files and workbooks are known by their first bytes, and a sheet arrives here as a table.
FORMATS = {importer.name: importer for importer in IMPORTERS} | {
    "kaggle": json_records.DOCUMENT,
    **dict.fromkeys(("tsv", "xlsx", "parquet"), delimited.IMPORTER),
}

_HEAD_LENGTH = 1 << 17
_TRIED_RECORDS = 50
_MARKUP = lazy_pattern(r"(?i)<(?:!doctype|!--|\?xml|(?:html|head|body|meta|table|div)\b)")


def _first_text(blocks: Iterator[str], look_ahead: bool) -> str:
    text = ""
    for block in blocks:
        text += block
        if len(text) >= _HEAD_LENGTH or (not look_ahead and "\n" in text.lstrip()):
            break
    return text


def _trial(importer: Importer, text: str, settings: Settings) -> tuple[float, list[Game]]:
    """The share of the first records that replay if the text is read so, and their games."""
    quiet = replace(settings, note=lambda _: None)
    try:
        raws = list(itertools.islice(importer.read([text], quiet), _TRIED_RECORDS))
    except FourfallError:
        return 0, []
    games = replayed_games(raws, quiet)
    return len(games) / max(len(raws), 1), games


def _choose(text: str, ending: str, settings: Settings) -> Importer:
    filled = filter(
        None, map(str.strip, text.lstrip().split("\n", 4 * SAMPLE_SIZE)[: 4 * SAMPLE_SIZE])
    )
    first_lines = list(itertools.islice(filled, SAMPLE_SIZE if settings.look_ahead else 1))
    if not first_lines:
        return lines.IMPORTER
    head = Head(text.lstrip() if settings.look_ahead else first_lines[0] + "\n", first_lines)
    # An ending counts only if the text bears it out: many a .csv file holds one game a line.
    usual = [each for each in IMPORTERS if ending in each.endings and each.fits(head, settings)]
    fitting = usual or [each for each in IMPORTERS if each.fits(head, settings)]
    controls = sum(character < " " and not character.isspace() for character in text[:1000])
    if controls > 50 and pgn.IMPORTER not in fitting:
        raise NotationError("the file is not text")
    if _MARKUP.match(head.text) and not any(
        _trial(each, text, settings)[0] > 0.5 for each in fitting or [lines.IMPORTER]
    ):
        raise NotationError(
            "the file is HTML or XML, not games; download the raw file, or save its table as CSV"
        )
    if not fitting and settings.look_ahead:
        rows = list(map(delimited.is_row_with_a_game, first_lines[:20]))
        if 2 * sum(rows) > len(rows) and not _trial(lines.IMPORTER, text, settings)[0]:
            raise delimited.no_header()
    if len(fitting) < 2:
        return fitting[0] if fitting else lines.IMPORTER
    trials = {importer: _trial(importer, text, settings) for importer in fitting}
    best = max(fitting, key=lambda importer: trials[importer][0])
    for rival, (share, games) in trials.items():
        if share > max(0.5, 0.9 * trials[best][0]) and games != trials[best][1]:
            raise ambiguous(
                f"the file could be read both with --format {best.name} and with --format "
                f"{rival.name}, as different games; choose one"
            )
    return best


def read_text(blocks: Iterator[str], ending: str, settings: Settings) -> Iterator[RawRecord]:
    """The raw records of a text. This raises at once if no one format can be told."""
    if settings.format is not None:
        return FORMATS[settings.format].read(blocks, settings)
    text = _first_text(blocks, settings.look_ahead)
    return _choose(text, ending, settings).read(itertools.chain([text], blocks), settings)
