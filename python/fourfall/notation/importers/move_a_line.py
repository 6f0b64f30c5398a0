"""One game with a move on each line, as OpenSpiel saves a state and as people jot one down."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from fourfall.errors import FourfallError, NotationError, VariantError
from fourfall.notation.containers.text import lines_of
from fourfall.notation.importers.importer import Head, Importer
from fourfall.notation.limits import MAX_TOKEN, over_limit
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.typed_moves import ONE_MOVE, column_letters
from fourfall.patterns import lazy_pattern

_OPEN_SPIEL_GAME = lazy_pattern(r"connect_four(?:\((.*)\))?")
_FEWEST_MOVES = 7


def open_spiel_variant(name: str, parameters: dict[str, object]) -> str:
    """Our name for an OpenSpiel game such as "connect_four(rows=7)", with further parameters."""
    found = _OPEN_SPIEL_GAME.fullmatch(name.strip())
    if not found:
        raise VariantError(f"the record is of another game, {name[:40]!r}")
    given = {**dict(re.findall(r"(\w+)=(\w+)", found[1] or "")), **parameters}
    columns, rows, connect = (
        given.get(key, usual) for key, usual in (("columns", 7), ("rows", 6), ("x_in_row", 4))
    )
    return f"classic:size={columns}x{rows},connect={connect}"


def could_be_one_game(head: Head) -> bool:
    """Whether the lines are single moves, and repeat as no list of openings would."""
    lines = head.lines
    return (
        len(lines) >= _FEWEST_MOVES
        and 2 < len(set(lines)) < len(lines)
        and all(len(line) == 1 and ONE_MOVE.fullmatch(line) for line in lines)
    )


def _fits(head: Head, settings: Settings) -> bool:
    return {"[Game]", "[State]"} <= set(head.lines[:10]) or (
        could_be_one_game(head) and not settings.positions
    )


def _raw_record(line: int, game: str | None, moves: list[str]) -> RawRecord:
    try:
        if len(moves) > MAX_TOKEN:
            raise over_limit("the game is past the limit of 1,000,000 moves")
        for move in moves:
            if not (ONE_MOVE.fullmatch(move) if game is None else move.isdecimal()):
                raise NotationError(f"{move!r} is not one move")
        if game is None:
            return RawRecord(line, " ".join(moves))
        return RawRecord(
            line, column_letters(list(map(int, moves))), {"Variant": open_spiel_variant(game, {})}
        )
    except FourfallError as error:
        return RawRecord.refused(line, error)


def _read(blocks: Iterable[str], settings: Settings) -> Iterator[RawRecord]:
    """OpenSpiel names the game under [Game], and lists its 0-based actions under [State]."""
    section, start = "[State]", 1
    game: str | None = None
    moves: list[str] = []
    for number, line in enumerate(lines_of(blocks), 1):
        line = line.strip()[:100]
        if line in ("[Meta]", "[Game]", "[State]"):
            if line != "[State]" and section == "[State]" and (moves or game):
                yield _raw_record(start, game, moves)
                game, moves, start = None, [], number
            section = line
        elif line and not line.startswith("#"):
            if section == "[Game]":
                game = line
            elif section == "[State]" and len(moves) <= MAX_TOKEN:
                moves.append(line)
    if moves or game:
        yield _raw_record(start, game, moves)


IMPORTER = Importer("plies", _read, _fits)
