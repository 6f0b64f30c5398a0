"""Games with a row or an object for each move."""

from __future__ import annotations

import itertools
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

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
from fourfall.notation.raw_record import RawRecord, Row, Rows, Settings
from fourfall.notation.tags import plain_name
from fourfall.notation.typed_moves import ONE_MOVE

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
_VALID = ("valid", "true", "1", "10", "yes", "ok", "legal")  # 10 is the plain name of 1.0
_DROPS = ("", "drop", "d", "place", "play", "move", "put", "normal", "false", "0", "00")

_MOST_OPEN_ROWS = 20_000  # of games whose rows may still be going on, between those of others
_MOST_ROWS = 200_000  # of one game


def _first(names: Sequence[str], wanted: Sequence[str], besides: int | None = None) -> int | None:
    return next((index for index in fields_named(names, wanted) if index != besides), None)


def _distinct(texts: list[str]) -> list[str]:
    """The commonest spelling of each name, where "Ann" and "ann." are one name."""
    spellings: dict[str, Counter[str]] = {}
    for text, count in Counter(texts).items():
        name = unicodedata.normalize("NFKC", text).casefold().strip(" .")
        spellings.setdefault(name, Counter())[text] = count
    return [counts.most_common(1)[0][0] for counts in spellings.values()]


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
        self._name = _first(names, ("playername", "name", "player"))
        self._validity = _first(names, _VALIDITY)
        for index in fields_named(names, ("status", "outcome")):
            if "valid" in map(str.lower, texts_in(sample, index)):
                self._validity = index
        self._kind = _first(names, _KIND, column)
        self._names = names
        self._settings = settings
        of_a_move = {column, self._number, self._mover, self._validity, self._kind}
        of_a_move.update(set(fields_named(names, _BESIDE_A_MOVE)) - set(self._game))
        self._used = {index for index in of_a_move if index is not None}
        self._fields = OtherFields(sample, self._used, settings)

    @staticmethod
    def _counts(sample: Sequence[Row], index: int) -> bool:
        """A field such as `turn` may number the moves, or only alternate."""
        numbers = [whole_number(row.values[index]) for row in sample]
        return None not in numbers[:3] and not (
            len(numbers) > 2 and len(set(numbers)) <= 2 and numbers[0] == numbers[2]
        )

    def holds_games(self, sample: Sequence[Row]) -> bool:
        """Whether the rows are single moves that make up longer games."""
        moves = texts_in(sample, self._column)
        single = sum(ONE_MOVE.fullmatch(move) is not None for move in moves)
        games = {self.game_of(row) for row in sample}
        return 2 * single > len(moves) and len(games) < max(len(sample), 2)

    def game_of(self, row: Row) -> tuple[str, ...]:
        return tuple(text_of(row.values[index]) for index in self._game)

    def _is_valid(self, row: Row) -> bool:
        if self._validity is None:
            return True
        if not (word := plain_name(text_of(row.values[self._validity]))):
            raise NotationError("the row does not say whether its move is valid").on_line(row.line)
        return word in _VALID

    def _token(self, row: Row) -> str:
        token = text_of(row.values[self._column]).strip().removesuffix(".0")
        if not ONE_MOVE.fullmatch(token):
            raise NotationError(f"{token[:40]!r} is not one move").on_line(row.line)
        kind = "" if self._kind is None else plain_name(text_of(row.values[self._kind]))
        if self._kind is not None and "pop" in self._names[self._kind].lower():
            kind = "" if kind in _DROPS else "pop"
        return token if kind in _DROPS else kind + token  # the rules refuse a kind that they lack

    def split(self, rows: list[Row]) -> list[list[Row]]:
        """The games in rows with one id: in the order of their numbers, or one after another."""
        if self._number is None:
            return [rows]
        numbers = [whole_number(row.values[self._number]) or 0 for row in rows]
        if len(set(numbers)) == len(rows):
            return [[row for _, row in sorted(zip(numbers, rows, strict=True))]]
        starts = [at for at in range(1, len(rows)) if numbers[at] < numbers[at - 1]]
        return [rows[start:end] for start, end in itertools.pairwise([0, *starts, len(rows)])]

    def starts_again(self, rows: list[Row], row: Row) -> bool:
        """Whether the row starts another game under the same id as `rows`, or under none."""
        if self._number is None:
            return False
        first, last, new = (
            whole_number(each.values[self._number]) for each in (rows[0], rows[-1], row)
        )
        return new == first != last

    def _check_numbers(self, rows: list[Row]) -> None:
        if self._number is None:
            return
        expected = (0, 1)
        for row in rows:
            number = whole_number(row.values[self._number])
            if number is None or number not in expected:
                cause = f"move number {expected[1]} is missing or out of order"
                raise NotationError(cause).on_line(row.line)
            expected = (number, number + 1)  # both moves of a round may share a number

    def moves(self, rows: list[Row]) -> tuple[str, list[str] | None, dict[str, str]]:
        """The moves of one game, who made each, and the players' tags."""
        self._check_numbers(rows)
        played = list(filter(self._is_valid, rows))
        movers = (
            None if self._mover is None else [text_of(row.values[self._mover]) for row in played]
        )
        names = [] if self._name is None else _distinct(texts_in(played, self._name))
        tags = {
            f"Player{seat}": name
            for seat, name in enumerate(names, 1)
            if not (name.isdigit() or symbol_of(name))
        }
        return " ".join(map(self._token, played)), movers, tags

    def _shared(self, rows: list[Row], index: int) -> str:
        """A field's value if it is the same in all of a game's rows, or set only once."""
        texts = [] if index in self._used else _distinct(texts_in(rows, index))
        name = self._names[index]
        if len(texts) > 1 and is_a_rule(name):
            raise NotationError(f"a game's {name} is both {texts[0][:40]!r} and {texts[1][:40]!r}")
        if len(texts) > 1 and name in player_fields(self._names, self._settings):
            self._settings.note(f"{name} is left out of the games in whose rows it varies")
        return texts[0] if len(texts) == 1 else ""

    def raw_record(self, rows: list[Row]) -> RawRecord:
        """The game in the rows. The fields that they share become its tags."""
        try:
            if len(rows) > _MOST_ROWS:
                raise over_limit(f"the game has more rows than the limit of {_MOST_ROWS:,}")
            moves, movers, players = self.moves(rows)
            shared = [self._shared(rows, index) for index in range(len(self._names))]
            raw = self._fields.game(Row(rows[0].line, self._names, shared))
            raw.moves = moves
        except FourfallError as error:
            return RawRecord.refused(rows[0].line, error)
        attach_players(raw, movers, players)
        return raw


def attach_players(raw: RawRecord, movers: list[str] | None, players: dict[str, str]) -> None:
    """Give a raw record what its single moves say of the players."""
    if movers:
        raw.claim().movers = movers
    tags = raw.own_tags()
    if not any(name.lower().startswith("player1") for name in tags):
        tags.update(players)


def read(log: MoveLog, rows: Rows, names: tuple[str, ...]) -> Iterator[RawRecord]:
    """The games of a table. Their rows may be interleaved, so the latest games are held open."""
    games: dict[int, list[Row]] = {}  # in the order of their first rows
    latest: dict[tuple[str, ...], int] = {}
    spoilt: dict[int, FourfallError] = {}
    weight = 0
    current = -1

    def close(key: int) -> Iterator[RawRecord]:
        game = games.pop(key)
        if latest.get(log.game_of(game[0])) == key:
            del latest[log.game_of(game[0])]
        if key in spoilt:
            return iter([RawRecord(game[0].line, error=spoilt.pop(key))])
        return map(log.raw_record, log.split(game))

    for key, row in enumerate(rows):
        if isinstance(row, Row) and row.names != names and set(row.names) <= set(names):
            given = dict(zip(row.names, row.values, strict=True))
            row = Row(row.line, names, [given.get(name) for name in names])
        if not isinstance(row, Row) or row.names != names:
            # The row may have been a move, so the game around it cannot be trusted.
            error = None if isinstance(row, Row) else row.error
            error = (error or NotationError("the fields are not those of a move")).on_line(row.line)
            if current not in games:
                yield RawRecord(row.line, error=error)
            elif isinstance(row, Row) or row.error or row.moves:
                spoilt.setdefault(current, error)
            continue
        current = latest.get(log.game_of(row), key)
        if current == key or log.starts_again(games[current], row):
            current = latest[log.game_of(row)] = key
        game = games.setdefault(current, [])
        if len(game) <= _MOST_ROWS:
            game.append(row)
            weight += _weight(row)
        while weight > _MOST_OPEN_ROWS and (oldest := next(iter(games))) != current:
            weight -= sum(map(_weight, games[oldest]))
            yield from close(oldest)
    for key in list(games):
        yield from close(key)


def _weight(row: Row) -> int:
    """A long row counts as several, so that the open games stay small in memory."""
    return 1 + sum(len(value) for value in row.values if isinstance(value, str)) // 1000
