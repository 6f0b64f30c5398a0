"""Replays a raw record into a record, and checks what its file claims about the game."""

from __future__ import annotations

import re

from fourfall import core
from fourfall.errors import FourfallError, NotationError
from fourfall.game import Game
from fourfall.notation import movetext
from fourfall.notation.movetext import Item
from fourfall.notation.notes import Note
from fourfall.notation.raw_record import Claims, RawRecord, Settings
from fourfall.notation.record import Record
from fourfall.notation.tags import FINAL_RESULT, UNFINISHED, result_of, standard_tags, win_for
from fourfall.notation.typed_moves import is_annotated, repaired
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant, as_variant

_RESIGNATION = lazy_pattern(r"(?:\d+[.)]+\s*)?\bresign(?:s|ed)?[\s\"'\]]*$", re.IGNORECASE)


def scan_moves(text: str, line: int) -> list[Item]:
    """The items of a cell or a line that holds one game's moves in the full notation."""
    tags, items = movetext.scan_record(text)
    if tags:
        raise NotationError("expected the moves of one game, but found tags")
    return [(kind, text, line) for kind, text, _ in items]


def _before_resignation(moves: str) -> str | None:
    """The moves before a final "resign", if there is one."""
    if "esign" not in moves[-30:].lower():
        return None
    found = _RESIGNATION.search(moves, max(len(moves) - 30, 0))
    return moves[: found.start()] if found else None


def _play_items(
    game: Game, items: list[Item], zero_based: bool
) -> tuple[dict[int, Note], str | None, bool]:
    """Returns the notes, the result that follows the moves, and whether a player resigned."""
    last = len(items) - 1
    while last >= 0 and items[last][0] in (movetext.RESULT, movetext.COMMENT):
        last -= 1
    before = _before_resignation(items[last][1]) if last >= 0 else None
    if before is not None:
        items = [*items[:last], (movetext.MOVES, before, items[last][2]), *items[last + 1 :]]
    return *movetext.replay(game, items, zero_based), before is not None


def _play_typed(
    game: Game, moves: str, line: int, zero_based: bool
) -> tuple[dict[int, Note], str | None, bool]:
    """As `_play_items`, for moves as people type them."""
    moves = repaired(moves)
    if is_annotated(moves):
        return _play_items(game, scan_moves(moves, line), zero_based)
    if result := FINAL_RESULT.search(moves, max(len(moves) - 20, 0)):
        moves = moves[: result.start(1)]
    before = _before_resignation(moves)
    game.native.play(moves if before is None else before, zero_based)
    return {}, result[1] if result else None, before is not None


def _check_numbers(numbers: list[int], turns: list[int]) -> None:
    """Moves may share a number within a turn, or else within every round. Chance is not judged."""
    if 0 in turns:
        return
    by_round = None
    for at in range(1, min(len(numbers), len(turns))):
        is_shared = numbers[at] == numbers[at - 1]
        is_same_round = turns[at] > turns[at - 1]
        if is_same_round and by_round is None:
            by_round = is_shared
        if turns[at] != turns[at - 1] and is_shared != (is_same_round and by_round):
            raise NotationError(
                f"a row is repeated or missing at or before move number {numbers[at]}: the numbers "
                "count neither moves nor rounds"
            )


def _check_claims(game: Game, claims: Claims, zero_based: bool) -> None:
    if claims.main_line is not None:
        stated = game.native.copy()
        stated.rewind(0)
        stated.play(claims.main_line, zero_based)
        if stated.actions() != game.native.actions():
            raise NotationError("the moves and the annotated moves are not the same game")
    if claims.numbers:
        _check_numbers(claims.numbers, game.native.turns())
    seats: dict[str, int] = {}
    for ply, (mover, turn) in enumerate(
        zip(claims.movers or (), game.native.turns(), strict=False)
    ):
        if turn and (seats.setdefault(mover, turn) != turn or list(seats.values()).count(turn) > 1):
            raise NotationError(f"move {ply + 1} is by {mover[:40]!r}, whose turn it is not")


def _settle_result(game: Game, tags: dict[str, str], result: str | None, resigned: bool) -> None:
    """Put into the tags the result that follows the moves, and check it against the game."""
    if result is not None and result != UNFINISHED:
        if tags.get("Result", UNFINISHED) not in (result, UNFINISHED):
            raise NotationError(
                f"the Result tag says {tags['Result'][:40]!r}, but the moves end with {result}"
            )
        tags["Result"] = result
    if resigned and game.outcome is None:
        tags.setdefault("Termination", "resignation")
        if tags.get("Result", UNFINISHED) == UNFINISHED and game.variant.players == 2:
            tags["Result"] = win_for(3 - game.turn, 2)
    if "Result" in tags:
        result_of(game, tags["Result"])


def variant_of(raw: RawRecord, tags: dict[str, str], settings: Settings) -> Variant:
    """The variant that the record's standard tags name, with the options that it claims."""
    variant = as_variant(tags["Variant"]) if "Variant" in tags else settings.variant
    if raw.claims and raw.claims.options:
        return variant.with_options(",".join(map("=".join, raw.claims.options.items())))
    return variant


def replay(raw: RawRecord, settings: Settings) -> Record:
    """The record, or else this raises what is wrong with it."""
    if raw.error is not None:
        raise raw.error
    if not (raw.tags or raw.claims) and type(raw.moves) is str and raw.moves.isdigit():
        game = Game.for_replay(settings.variant, None)  # the commonest record, and the simplest
        game.native.play(raw.moves, settings.zero_based)
        return Record(game, {}, {})
    tags = standard_tags(raw.tags) if raw.tags else {}
    variant, native = variant_of(raw, tags, settings), None
    if raw.start is not None and raw.start[0] is variant:
        native, raw.start = raw.start[1], None
    game = Game.for_replay(variant, tags.get("Position"), native=native)
    notes: dict[int, Note] = {}
    result, resigned = None, False
    if isinstance(raw.moves, list):
        notes, result, resigned = _play_items(game, raw.moves, settings.zero_based)
    elif raw.moves.replace(" ", "").isdigit():
        game.native.play(raw.moves, settings.zero_based)
    elif raw.moves:
        notes, result, resigned = _play_typed(game, raw.moves, raw.line, settings.zero_based)
    if raw.claims:
        _check_claims(game, raw.claims, settings.zero_based)
    if tags or result or resigned:
        _settle_result(game, tags, result, resigned)
    return Record(game, tags, notes)


def attempt(raw: RawRecord, settings: Settings) -> Record | FourfallError:
    """The record, or what is wrong with it."""
    try:
        return replay(raw, settings)
    except FourfallError as error:
        return error.with_traceback(None)  # whose frames would keep a large record alive


def advise_variant(error: FourfallError) -> FourfallError:
    """The error, with the variant to give if it is for a move or a board of another game."""
    reason, likely = error.reason, None
    if error.kind == "no_such_move":
        words = ((game.name, word) for game in core.variants() for word in game.moves)
        likely = next((name for name, word in words if f"has no {word!r} move" in reason), None)
    elif reason.endswith(("alternate turns cannot give", "but has more discs")):
        likely = "popout"
    if likely:
        error.args = (f"{error.cause}; if the game is {likely}, give --variant {likely}",)
    return error


def entry_of(raw: RawRecord, settings: Settings) -> Record | FourfallError:
    """The record or its error, with its place in the file. None is replayed a second time."""
    entry = raw.replayed or attempt(raw, settings)
    if not isinstance(entry, Record):
        if "variant" not in map(str.lower, raw.tags or ()):
            advise_variant(entry)
        return entry.at(raw.source, raw.line or None, raw.number or None)
    if raw.claims and raw.claims.presumed_result and entry.result == UNFINISHED:
        entry.tags["Result"] = raw.claims.presumed_result
    entry.source, entry.line, entry.number = raw.source, raw.line, raw.number
    return entry
