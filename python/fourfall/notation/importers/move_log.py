"""Games with a row or an object for each move."""

from __future__ import annotations

import itertools
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from fourfall.errors import FourfallError, NotationError
from fourfall.grids.cells import symbol_of
from fourfall.notation.importers.fields import (
    OtherFields,
    fields_named,
    text_of,
    texts_in,
    whole_number,
)
from fourfall.notation.importers.game_tags import is_a_rule
from fourfall.notation.importers.players import player_fields
from fourfall.notation.limits import over_limit
from fourfall.notation.raw_record import SAMPLE_SIZE, RawRecord, Row, Settings
from fourfall.notation.tags import plain_name
from fourfall.notation.typed_moves import ONE_MOVE
from fourfall.patterns import lazy_pattern

# All by `plain_name`, the surest first.
_COLUMN = ("movecol", "movecolumn", "col", "column", "colonne", "move", "action")
NUMBER_NAMES = (
    "movenumber", "movenum", "moveno", "ply", "moveindex", "turnnumber", "turn", "step",
)  # fmt: skip
GAME_NAMES = (
    "gameid", "gamenumber", "gameno", "game", "uuid", "matchid", "match", "episode", "episodeid",
    "tableid",
)  # fmt: skip
_MOVER = (
    "moveplayer", "player", "playerid", "mover", "color", "colour", "side", "mark", "playername",
)  # fmt: skip
_VALIDITY = ("moveoutcome", "valid", "isvalid", "legal", "islegal")
_KIND = ("movetype", "type", "kind", "actiontype", "action", "pop", "ispop")
_BESIDE_A_MOVE = ("row", "moverow", "moveid", "id", "time", "timestamp", "name", *_MOVER, *_KIND)
_LENGTH = ("totalmoves", "nummoves", "nmoves", "movecount", "totalplies", "numplies")
_PLAYED = lazy_pattern(
    r"(?:valid|legal)(?:move)?|t|true|1|y|yes|ok|okay|accepted|success|played|placed"
    r"|win|won|draw|tie|continue|ongoing"
)
_REJECTED = lazy_pattern(
    r"(?:invalid|illegal|notvalid|notlegal|rejected)\w*|f|false|0|n|no"
    r"|alreadytaken|outofbounds|outofrange|full|columnfull|fullcolumn"
)
_DROPS = ("", "drop", "d", "place", "play", "move", "put", "normal", "false", "0", "00")

MOST_ROWS = 200_000  # of one game


def _first(names: Sequence[str], wanted: Sequence[str], besides: int | None = None) -> int | None:
    return next((index for index in fields_named(names, wanted) if index != besides), None)


def _distinct(texts: list[str]) -> list[str]:
    """The commonest spelling of each name, where "Ann" and "ann." are one name."""
    if len(set(texts)) < 2:
        return texts[:1]
    spellings: dict[str, Counter[str]] = {}
    for text, count in Counter(texts).items():
        name = unicodedata.normalize("NFKC", text).casefold().strip(" .")
        spellings.setdefault(name, Counter())[text] = count
    return [counts.most_common(1)[0][0] for counts in spellings.values()]


@lru_cache(maxsize=64)
def _was_played(text: str) -> bool | None:
    """What a word in a field such as `valid` says of a move, or None if it is not known."""
    word = text.removesuffix(".0")
    word = word if word.startswith("-") else plain_name(word)
    return True if _PLAYED.fullmatch(word) else False if _REJECTED.fullmatch(word) else None


def names_a_move(names: Sequence[str]) -> bool:
    """Whether fields of these names could be one move of a game."""
    column = _first(names, _COLUMN)
    if column is None:
        return False
    others = [plain_name(name) for index, name in enumerate(names) if index != column]
    placed = any(name in NUMBER_NAMES or name in GAME_NAMES for name in others)
    return placed or all(name in _BESIDE_A_MOVE for name in others)


class MoveLog:
    """What the fields of a move are for. `sample` holds rows that all have the same names."""

    def __init__(self, sample: Sequence[Row], settings: Settings) -> None:
        names = sample[0].names
        column = _first(names, _COLUMN)
        if column is None:
            raise NotationError(f"no field of a move, among {', '.join(names)[:80]}, is a column")
        self._column = column
        numbers = (
            at
            for at in fields_named(names, (*NUMBER_NAMES, "move"))
            if at != column and self._counts(sample, at)
        )
        self._number = next(numbers, None)
        self._game = fields_named(names, GAME_NAMES)
        for index in fields_named(names, ("id",)):
            if len(set(texts_in(sample, index))) < len(sample):
                self._game.append(index)
        self._mover = _first(names, _MOVER)
        if self._mover is None and (turn := _first(names, ("turn",), self._number)) is not None:
            sides = texts_in(sample, turn)
            if len(set(sides)) == len(set(sides[:2])) == 2:
                self._mover = turn
        self._name = _first(names, ("playername", "name", "player"))
        self._validity = _first(names, _VALIDITY)
        for index in fields_named(names, ("status", "outcome")):
            words = set(map(str.lower, texts_in(sample, index)))
            if words & {"valid", "legal"} or ("ok" in words and False in map(_was_played, words)):
                self._validity = index
        self._kind = _first(names, _KIND, column)
        self._length = _first(names, _LENGTH)
        self._counts_from_zero = 0 in map(self._number_of, sample)
        self.names = names
        self._settings = settings
        of_a_move = {column, self._number, self._mover, self._validity, self._kind}
        of_a_move.update(set(fields_named(names, _BESIDE_A_MOVE)) - set(self._game))
        self._used = {index for index in of_a_move if index is not None}
        self._fields = OtherFields(sample, self._used, settings)

    @staticmethod
    def _counts(sample: Sequence[Row], index: int) -> bool:
        """Whether a field numbers the moves. One named `turn` may only alternate."""
        numbers = [whole_number(row.values[index]) for row in sample]
        alternates = len(numbers) > 2 and len(set(numbers)) <= 2 and numbers[0] == numbers[2]
        is_turn = plain_name(sample[0].names[index]) == "turn"
        return None not in numbers[:3] and not (is_turn and alternates)

    def _number_of(self, row: Row) -> int | None:
        return None if self._number is None else whole_number(row.values[self._number])

    def is_first_move(self, row: Row) -> bool:
        return self._number_of(row) == (0 if self._counts_from_zero else 1)

    def holds_games(self, sample: Sequence[Row]) -> bool:
        """Whether the rows are single moves that make up longer games."""
        moves = texts_in(sample, self._column)
        single = sum(ONE_MOVE.fullmatch(move) is not None for move in moves)
        games = {self.game_of(row) for row in sample}
        is_by_number = len(sample) == SAMPLE_SIZE and all(map(self.is_first_move, sample))
        return 2 * single > len(moves) and (len(games) < max(len(sample), 2) or is_by_number)

    def game_of(self, row: Row) -> tuple[str, ...]:
        return tuple([text_of(row.values[index]) for index in self._game])

    def _is_valid(self, row: Row) -> bool:
        if self._validity is None:
            return True
        word = text_of(row.values[self._validity])[:40]
        if (was_played := _was_played(word)) is None:
            raise NotationError(
                f"the row does not say whether its move is valid: {self.names[self._validity]} is "
                f"{word!r}, not true or false"
            ).on_line(row.line)
        return was_played

    def _token(self, row: Row) -> str:
        token = text_of(row.values[self._column]).strip().removesuffix(".0")
        if not ONE_MOVE.fullmatch(token):
            raise NotationError(f"{token[:40]!r} is not one move").on_line(row.line)
        kind = "" if self._kind is None else plain_name(text_of(row.values[self._kind]))
        if self._kind is not None and "pop" in self.names[self._kind].lower():
            kind = "" if kind in _DROPS else "pop"
        return token if kind in _DROPS else kind + token  # the rules refuse a kind that they lack

    def split(self, rows: list[Row]) -> list[list[Row]]:
        """The games in rows with one id: in the order of their numbers, or one after another."""
        if self._number is None:
            return [rows]
        numbers = [whole_number(row.values[self._number]) or 0 for row in rows]
        if len(set(numbers)) == len(rows):
            return [[row for _, row in sorted(zip(numbers, rows, strict=True))]]
        starts = [at for at in range(1, len(rows)) if numbers[at] < min(numbers[at - 1], 2)]
        if starts:
            self.note_reused_id()
        return [rows[start:end] for start, end in itertools.pairwise([0, *starts, len(rows)])]

    def starts_again(self, rows: list[Row], row: Row) -> bool:
        """Whether the row starts another game under the same id as `rows`, or under none."""
        if (new := self._number_of(row)) is None or new > 1:
            return False
        first, last = (self._number_of(each) or 0 for each in (rows[0], rows[-1]))
        return max(first, new) < last and (new == first or not self._game)

    def note_reused_id(self) -> None:
        if self._game:
            self._settings.note(
                "where the move numbers start again under one id, another game is taken to start, "
                "though the rows may be duplicates"
            )

    def _check_numbers(self, rows: list[Row]) -> None:
        expected = (0, 0) if self._counts_from_zero else (0, 1)
        for row in rows:
            number = self._number_of(row)
            if number is None or number not in expected:
                cause = f"move number {expected[1]} is missing or out of order"
                raise NotationError(cause).on_line(row.line)
            expected = (number, number + 1)

    def _claim_numbers(self, raw: RawRecord, played: list[Row], name: str) -> None:
        """Moves may share the number of a turn or a round, which only a replay can check."""
        numbers = [self._number_of(row) or 0 for row in played]
        if len(set(numbers)) == len(numbers):
            return
        shared = [at for at in range(1, len(played)) if numbers[at] == numbers[at - 1]]
        if all(played[at].values == played[at - 1].values for at in shared):
            if plain_name(name) == "ply":
                cause = f"the row of ply {numbers[shared[0]]} is repeated"
                raise NotationError(cause).on_line(played[shared[0]].line)
            if len(shared) == len(played) // 2:
                self._settings.note(
                    f"two equal rows with one {name} are taken as both moves of a round, though "
                    "they may be duplicates"
                )
        raw.claim().numbers = numbers

    def moves(self, rows: list[Row]) -> RawRecord:
        """The moves of one game, with their numbers, who made each, and the players' tags."""
        played = list(filter(self._is_valid, rows))
        names = [] if self._name is None else _distinct(texts_in(played, self._name))
        tags = {
            f"Player{seat}": name
            for seat, name in enumerate(names, 1)
            if not (name.isdigit() or symbol_of(name))
        }
        raw = RawRecord(rows[0].line, " ".join(map(self._token, played)), tags)
        if self._number is not None:
            self._check_numbers(rows)
            self._claim_numbers(raw, played, self.names[self._number])
        if self._mover is not None and played:
            raw.claim().movers = [text_of(row.values[self._mover]) for row in played]
        return raw

    def _shared(self, rows: list[Row], index: int) -> Any:
        """A field's value if it is the same in all of a game's rows, or set only once."""
        texts = [] if index in self._used else _distinct(texts_in(rows, index))
        name = self.names[index]
        if len(texts) > 1 and is_a_rule(name):
            raise NotationError(f"a game's {name} is both {texts[0][:40]!r} and {texts[1][:40]!r}")
        if len(texts) > 1 and name in player_fields(self.names, self._settings):
            self._settings.note(f"{name} is left out of the games in whose rows it varies")
        if len(texts) != 1:
            return ""
        return next(row.values[index] for row in rows if text_of(row.values[index]) == texts[0])

    def raw_record(self, rows: list[Row]) -> RawRecord:
        """The game in the rows. The fields that they share become its tags."""
        try:
            if len(rows) > MOST_ROWS:
                raise over_limit(f"the game has more rows than the limit of {MOST_ROWS:,}")
            shared = [self._shared(rows, index) for index in range(len(self.names))]
            played = self.moves(rows)
            stated = None if self._length is None else whole_number(shared[self._length])
            if stated is not None and stated > len(rows):
                game = " ".join(self.game_of(rows[0]))[:40]
                self._settings.note(f"game {game!r} has fewer rows than it is said to have moves")
            return self._fields.game(Row(rows[0].line, self.names, shared), played)
        except FourfallError as error:
            return RawRecord.refused(rows[0].line, error)
