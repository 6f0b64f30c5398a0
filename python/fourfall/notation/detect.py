"""Recognises a file's format from its first lines."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from fourfall.errors import NotationError
from fourfall.notation.draft import FINAL_RESULT, Draft, Settings
from fourfall.notation.formats import boards, json_games, json_values, lines, pgn, table

Reader = Callable[[Iterable[str], Settings], Iterator[Draft]]

READERS: dict[str, Reader] = {
    "pgn": pgn.read,
    "lines": lines.read,
    "csv": table.read,
    "tsv": table.read,
    "json": json_games.read_document,
    "jsonl": json_games.read_lines,
    "kaggle": json_games.read_document,
    "pons": lines.read_pons,
    "pons-protocol": lines.read_pons_protocol,
    "uci": boards.read_uci,
    "boards": boards.read_kaggle,
}

SAMPLE_RECORDS = 1000

_TAG = re.compile(r'\[\s*[^\s"\[\]{},]+\s*"')
_JSON_OBJECT = re.compile(r'\{\s*(?:"(?:[^"\\]|\\.)*"\s*:|\}\s*$)')
_JSON_LIST = re.compile(r'\[\s*(?:[\[{"]|\d+\s*,)')
_LISTED_GAME = re.compile(r"\d+[.)]\s*\d{3,}")
_MOVE_NUMBER = re.compile(r"(?:^|\s)(\d+)[.)]")
_WORD = re.compile(r"[^\W\d_]{2,}")
_NOT_A_FIELD_NAME = re.compile(
    r"[a-p]+|pop|anvil|wall|double|bomb|pass|draw|swap|discard|win|loss", re.IGNORECASE
)


def _json_format(text: str, filled: list[str]) -> str | None:
    first = filled[0]
    if _JSON_OBJECT.match(text) or (first.startswith('{"') and not first.endswith("}")):
        one_a_line = sum(line.startswith("{") and line.endswith("}") for line in filled[:20])
        if len(filled) == 1:  # a document that may be of any length, or a program's first line
            return "jsonl" if text.endswith("\n") and one_a_line else "json"
        return (
            "jsonl"
            if 2 * one_a_line >= len(filled[:20]) and first != "{" and not first.endswith("[")
            else "json"
        )
    if text.startswith("[") and not _TAG.match(text):
        spans_lines = "]" not in first and (first == "[" or first.endswith(","))
        holds_games = _JSON_LIST.match(text) and not json_values.starts_list_of_moves(text[:200])
        if spans_lines or holds_games or text.strip() == "[]":
            return "json"
    # After a title or a damaged first line.
    objects = sum(_JSON_OBJECT.match(line) is not None for line in filled[1:20])
    return "jsonl" if objects and 2 * objects >= len(filled[1:20]) else None


def _is_tagless_notation(filled: list[str]) -> bool:
    if filled[0].startswith("{") or (filled[0].startswith(";") and filled[0].strip("; ")):
        return any(_MOVE_NUMBER.search(line) for line in filled)
    if not filled[0].startswith(("1.", "1)")) or all(map(_LISTED_GAME.fullmatch, filled[:3])):
        return False
    # Games run over lines if a line takes up the numbering, or gives the one before it a result.
    for before, line in itertools.pairwise(filled):
        number = _MOVE_NUMBER.search(line)
        if number and number[1] != "1" and re.search(r"\d[.)]\s", line):
            return True
        if not number and FINAL_RESULT.search(line[-20:]) and not FINAL_RESULT.search(before[-20:]):
            return True
    return False


def _is_pons(filled: list[str], settings: Settings) -> bool:
    """Lines such as "4 4" or a lone "4453 1" could as well be moves."""
    rows = [row for line in filled if (row := lines.as_pons_line(line, settings.variant))]
    if 2 * len(rows) <= len(filled):
        return False
    impossible_move = any(
        score[0] == "-" or ("0" in score and not settings.zero_based) for _, score in rows
    )
    return impossible_move or (len(rows) > 1 and any(len(moves) > 2 for moves, _ in rows))


def _has_header(filled: list[str]) -> bool:
    """What stands above a header is skipped, so a lone "moves" must precede all games."""
    games_seen = False
    for line in filled[: table.HEADER_SEARCH_LINES]:
        header = table.as_header(line, None) if _WORD.search(line) else None
        if header and not (games_seen and sum(map(bool, header[1])) == 1):
            return True
        games_seen = games_seen or (
            all(map(_NOT_A_FIELD_NAME.fullmatch, _WORD.findall(line)))
            and any(map(str.isalnum, line))
        )
    return False


def _has_field_names(filled: list[str]) -> bool:
    """Whether this is a table, though none of its fields is known to hold moves."""
    splits = [table.widest_split(line)[1] for line in filled[:6]]
    for header, row in itertools.pairwise(splits):
        names = [
            cell
            for cell in header
            if any(not _NOT_A_FIELD_NAME.fullmatch(word) for word in _WORD.findall(cell))
        ]
        if (
            len(header) == len(row) > 1
            and 2 * len(names) >= len(header)
            and not any(cell.isdigit() for cell in header)
        ):
            return True
    return False


def detect(head: str, settings: Settings, look_ahead: bool) -> str:
    """The name of the format of the text that starts with `head`."""
    text = head.lstrip()
    filled = [
        line
        for line in map(str.strip, text.split("\n", 4 * SAMPLE_RECORDS)[: 4 * SAMPLE_RECORDS])
        if line
    ]
    filled = filled[: SAMPLE_RECORDS if look_ahead else 1]
    if not filled:
        return "lines"
    if _TAG.match(filled[0]):
        return "pgn"
    if sum(character < " " and not character.isspace() for character in text[:1000]) > 50:
        raise NotationError("the file is not text")
    if json_format := _json_format(text if look_ahead else filled[0] + "\n", filled):
        return json_format
    if any(map(boards.is_uci, filled[:10])):
        return "uci"
    if boards.is_kaggle_board(filled[0]):
        return "boards"
    if any(map(_TAG.match, filled[: table.HEADER_SEARCH_LINES])):
        return "pgn"
    if settings.column is not None or _has_header(filled):
        return "csv"
    if _is_tagless_notation(filled):
        return "pgn"
    if look_ahead and _is_pons(filled, settings):
        return "pons"
    return "csv" if _has_field_names(filled) else "lines"
