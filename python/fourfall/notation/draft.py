"""What a format's reader finds in a file, and how that becomes a record."""

from __future__ import annotations

import re
from dataclasses import dataclass

from fourfall import core
from fourfall.errors import FourfallError, NotationError
from fourfall.game import Game
from fourfall.notation import movetext
from fourfall.notation.notes import Note
from fourfall.notation.record import Record
from fourfall.notation.tags import RESULT_PATTERN, UNFINISHED, result_of, standard_tags
from fourfall.variant import Variant, as_variant, with_options

FINAL_RESULT = re.compile(rf"(?:^|[\s,;|])({RESULT_PATTERN})$")
_ANNOTATION = re.compile(r"[{($!?;\u00bd]")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+[eE][-+]?|[eE][-+])\d\d+")
_DOTTED_THOUSANDS = re.compile(r"\d{1,3}(?:\.\d{3})+")
_SQL_ARRAY = re.compile(r"\{[\d, ]{1,9999}\}")
_WHOLE_FLOAT = re.compile(r"(\d+)\.0+")
_LONGEST_EXACT_FLOAT = 15  # digits


@dataclass(slots=True)
class Draft:
    """One record of a file, not yet replayed."""

    line: int
    moves: str | list[movetext.Item] = ""  # as people type them, or the scanner's items
    tags: dict[str, str] | None = None
    size: str | None = None  # options that the file sets apart from any variant, as "size=9x9"
    label: str | None = None  # what stands for it in a batch's output, if not its moves
    error: FourfallError | None = None
    main_line: str | None = None  # a second statement of the moves, which must agree

    def bare_digits(self) -> str | None:
        """The moves, if they are a short run of digits and the record holds nothing else."""
        moves = self.moves
        if self.tags or self.size or self.error or self.main_line is not None:
            return None
        return moves if type(moves) is str and len(moves) < 256 and moves.isdigit() else None


@dataclass(frozen=True)
class Settings:
    """How a file is to be read."""

    variant: Variant  # for records that name none
    zero_based: bool = False
    column: str | None = None
    positions: bool = False  # a batch for the solver, where values may follow the moves


def _repaired(moves: str) -> str:
    """Undoes what spreadsheets, data frames and databases do to a run of digits, or refuses it."""
    moves = moves.strip().removeprefix("=").replace("\u00a0", " ")
    bare = moves.strip("\"'")
    if _SQL_ARRAY.fullmatch(bare):
        return bare[1:-1]
    if whole := _WHOLE_FLOAT.fullmatch(bare):
        if len(whole[1]) <= _LONGEST_EXACT_FLOAT or (len(whole[1]) == 16 and int(whole[1]) < 2**53):
            return whole[1]
        raise NotationError(
            f"{bare[:40]!r} was stored as a number, which loses digits; store the moves as text"
        )
    if _SCIENTIFIC.fullmatch(bare):
        raise NotationError(
            f"a spreadsheet has rounded the moves to scientific notation, {bare[:40]!r}; store "
            "them as text"
        )
    if _DOTTED_THOUSANDS.fullmatch(bare):
        raise NotationError(
            f"{bare[:40]!r} could be moves with a thousands separator, or a move number and moves; "
            "store the moves as text"
        )
    return moves


def scanned(text: str, line: int) -> list[movetext.Item]:
    """The items of a cell or a line that holds one game's moves in the full notation."""
    scanner = core.Scanner()
    records = scanner.feed(text) + scanner.finish()
    if len(records) > 1 or any(tags for _, tags, _, _ in records):
        raise NotationError("expected the moves of one game, but found tags or a second game")
    for _, _, items, fault in records:
        if fault is not None:
            raise NotationError(fault)
        return [(kind, text, line) for kind, text, _ in items]
    return []


def _play_typed(
    game: Game, moves: str, line: int, zero_based: bool
) -> tuple[dict[int, Note], str | None]:
    moves = _repaired(moves)
    result = FINAL_RESULT.search(moves[-20:])
    try:
        game.native.play(moves.removesuffix(result[1]) if result else moves, zero_based)
    except FourfallError as error:
        if not _ANNOTATION.search(error.token or ""):
            raise
        return movetext.replay(game, scanned(moves, line), zero_based)
    return {}, result[1] if result else None


def build(draft: Draft, settings: Settings) -> Record:
    """Replay a draft, or raise what is wrong with it."""
    if draft.error is not None:
        raise draft.error
    tags = standard_tags(draft.tags) if draft.tags else {}
    variant = as_variant(tags["Variant"]) if "Variant" in tags else settings.variant
    game = Game.for_replay(
        with_options(variant, draft.size) if draft.size else variant, tags.get("Position")
    )
    notes: dict[int, Note] = {}
    result = None
    if isinstance(draft.moves, list):
        notes, result = movetext.replay(game, draft.moves, settings.zero_based)
    elif draft.moves.isdigit():
        game.native.play(draft.moves, settings.zero_based)
    else:
        notes, result = _play_typed(game, draft.moves, draft.line, settings.zero_based)
    if draft.main_line is not None:
        stated = Game.for_replay(game.variant, game.start_position)
        stated.native.play(draft.main_line, settings.zero_based)
        if stated != game:
            raise NotationError("the moves and the annotated moves are not the same game")
    if result is not None and result != UNFINISHED:
        if tags.get("Result", UNFINISHED) not in (result, UNFINISHED):
            raise NotationError(
                f"the Result tag says {tags['Result'][:40]!r}, but the moves end with {result}"
            )
        tags["Result"] = result
    if "Result" in tags:
        result_of(game, tags["Result"])
    return Record(game, tags, notes)
