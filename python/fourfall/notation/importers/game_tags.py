"""The tags and fields by which other programs say which game is meant and where it starts.

Each is honoured or refused. Ignoring one would replay the moves as some other game.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from fourfall.errors import NotationError, PositionError, VariantError
from fourfall.notation.importers.start_boards import read_start
from fourfall.notation.importers.variant_names import (
    games_of,
    may_name_a_variant,
    mentions_a_variant,
    named_variant,
    variant_name,
)
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.tags import plain_name
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant, as_variant

# The name, the role and the text of each field that has a role.
_Stated = tuple[tuple[str, str, str], ...]

# All by `plain_name`.
SIZE_NAMES = {
    "rows": "rows", "height": "rows",
    "cols": "columns", "columns": "columns", "width": "columns",
    "connect": "connect", "inarow": "connect",
}  # fmt: skip
CONFIG_NAMES = (
    "config", "configuration", "gameconfig", "settings", "gamesettings", "options", "params",
    "parameters", "setup", "rules", "game", "board", "grid", "size", "boardsize", "meta",
    "metadata",
)  # fmt: skip
_RULES_NAMES = ("rules", "ruleset", "gamevariant", "variantname")
_SWITCHES = ("popout", "misere", "powerup", "pierule")
_START_NAMES = [
    when + what
    for when in ("start", "starting", "initial", "init")
    for what in ("position", "pos", "board", "grid", "state", "fen")
]
_ROLES = {
    **SIZE_NAMES,
    **dict.fromkeys(("numrows", "nrows", "boardheight", "boardrows"), "rows"),
    **dict.fromkeys(("numcols", "ncols", "numcolumns", "boardwidth", "boardcols"), "columns"),
    **dict.fromkeys(("wincount", "xinrow", "winlength", "connectn", "towin"), "connect"),
    **dict.fromkeys(("grid", "size", "gridsize", "boardsize", "board"), "size"),
    **dict.fromkeys(("gametype", "game", "gamename", "mode", "gamemode", *_RULES_NAMES), "game"),
    **dict.fromkeys(_SWITCHES, "switch"),
    **dict.fromkeys(_START_NAMES, "start"),
    **{name: name for name in ("variant", "position", "fen", "placementrule", "gravity")},
}
# Inside an object these may mean something else, so they get the roles that allow for that.
_NESTED_NAMES = {"variant": "gamevariant", "position": "startposition"}
_OTHER_GAMES = {"chess", "tictactoe", "gomoku", "othello", "reversi", "checkers", "go", "hex"}
_SIZE = lazy_pattern(r"[\[(]?(\d\d?) ?[x\u00d7*,] ?(\d\d?)[\])]?", re.IGNORECASE)
_FEN = lazy_pattern(
    r"((?:(?:[Pp]|1\d|[1-9])+/)+(?:[Pp]|1\d|[1-9])+)(?:\[[Pp-]*\])?(?: ([wb])(?: .*)?)?"
)
_FEN_LETTERS = str.maketrans("Ppwb", "xoxo")


def has_a_role(name: str) -> bool:
    """Whether `apply` would look at a tag of this name."""
    return plain_name(name) in _ROLES


def sets_the_game(name: str) -> bool:
    """Whether a field of this name says how the game is played, whatever its value."""
    return _ROLES.get(plain_name(name), "game") != "game"


def is_a_start(name: str) -> bool:
    return _ROLES.get(plain_name(name)) == "start"


def is_a_rule(name: str) -> bool:
    """Whether a field of this name is about the whole game, even in the row of one move."""
    of_a_move = ("board", "grid", "position", "fen", "height", "popout", "powerup")
    if plain_name(name) in ("gametype", *_RULES_NAMES):
        return True
    return sets_the_game(name) and plain_name(name) not in of_a_move


def nested_rules(config: dict[str, Any], depth: int = 3) -> dict[str, Any]:
    """The members that have a role, in an object such as `config` and in those within it."""
    found: dict[str, Any] = {}
    for name, value in config.items():
        plain = plain_name(name)
        if isinstance(value, dict):
            found |= nested_rules(value, depth - 1) if depth and plain in CONFIG_NAMES else {}
        elif plain in ("width", "height") and len(str(value).removesuffix(".0")) > 2:
            continue  # of a window, in pixels
        elif plain in _ROLES or plain in _NESTED_NAMES:
            found[_NESTED_NAMES.get(plain, plain)] = value
    return found


def concerns_each_game(name: str, value: Any) -> bool:
    """Whether a member beside a list of games is meant for each of them."""
    if isinstance(value, dict) and plain_name(name) in CONFIG_NAMES:
        return any(concerns_each_game(*member) for member in nested_rules(value).items())
    if has_a_role(name) and isinstance(value, str) and not sets_the_game(name):
        return named_variant(value) not in (None, "classic") or mentions_a_variant(value)
    return sets_the_game(name)


@lru_cache(maxsize=64)
def _roles(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each name that has a role, with that role."""
    return [(name, _ROLES[plain_name(name)]) for name in names if has_a_role(name)]


def size_options(given: Mapping[str, str], variant: Variant) -> dict[str, str]:
    """The options for any of "columns", "rows" and "connect", which default to the variant's."""
    numbers = {name: str(value).removesuffix(".0") for name, value in given.items()}
    options = {"connect": numbers["connect"]} if "connect" in numbers else {}
    if "rows" in numbers or "columns" in numbers:
        options["size"] = (
            f"{numbers.get('columns', variant.columns)}x{numbers.get('rows', variant.rows)}"
        )
    for name in SIZE_NAMES.values():
        if not numbers.get(name, "0").isdigit():
            raise VariantError(
                f"the {name} of the grid must be a number, not {numbers[name][:40]!r}"
            )
    return options


def _read_fen(fen: str) -> tuple[str, dict[str, str]]:
    """The position text and its size. A FEN has ranks from the top, with P for the first player."""
    found = _FEN.fullmatch(fen.strip()[:1000])
    if not found:
        raise PositionError(
            f"bad position: the FEN {fen[:60]!r} is not ranks of P, p and numbers, then w or b"
        )
    grid = re.sub(r"1\d|\d", lambda run: "." * int(run[0]), found[1])
    rows = grid.split("/")
    size = {"columns": str(len(rows[0])), "rows": str(len(rows))}
    return f"{grid} {found[2] or ''}".translate(_FEN_LETTERS).strip(), size


def _check_rules(given: dict[str, str]) -> None:
    for role, allowed in (
        ("placementrule", ("columnstack", "gravity", "drop")),
        ("gravity", ("1", "true", "yes", "on", "down")),
    ):
        if plain_name(given.get(role, allowed[0])) not in allowed:
            raise VariantError(f"the {role} {given[role][:40]!r} is not that of discs that drop")


def _is_idle(name: str, text: str) -> bool:
    """Whether a field such as `Game` surely holds something else than the name of a game."""
    if text.isdigit() or text.startswith("{"):  # an object's members are looked at by themselves
        return True
    return not (
        plain_name(text) in _OTHER_GAMES
        or plain_name(name) in _RULES_NAMES
        or may_name_a_variant(text)
    )


def _named_games(stated: _Stated, settings: Settings) -> str | None:
    """The variant that fields such as `GameType` and `Rules` name together, unless it is classic.

    Those fields also hold ids, titles and levels, so a value that names no variant is no error.
    """
    names = []
    for name, role, text in stated:
        if role == "switch" and plain_name(text) in ("1", "true", "t", "yes", "y", "on"):
            names.append(variant_name(name))
        elif role == "game":
            if plain_name(text) in _OTHER_GAMES:
                raise VariantError(f"the record is of another game, {text[:40]!r}")
            if named := named_variant(text):
                names.append(named)
            elif mentions_a_variant(text) or plain_name(name) in _RULES_NAMES:
                settings.note(
                    f"{name.rstrip('.')} {text[:40]!r} is not a variant's name, so is ignored"
                )
    if not (names := [name for name in names if name != "classic"]):
        return None
    games = set[str]().union(*map(games_of, names))
    options = ",".join({name.partition(":")[2] for name in names} - {""})
    return str(as_variant("+".join(games - {"classic"} or games) + (options and f":{options}")))


def _variant_from(named: str, default: Variant) -> str:
    """The named variant. The default's options hold too if it is that game, or plain classic."""
    games, _, options = str(default).partition(":")
    if ":" not in named and games_of(named) <= games_of(games):
        return str(default)
    return f"{named}:{options}" if ":" not in named and games == "classic" and options else named


def _other_variant(
    stated: _Stated, written: str, variant: Variant, settings: Settings
) -> str | None:
    """The variant that other fields name, unless `written`, the Variant tag, overrules them."""
    if named := _named_games(stated, settings):
        if not written or (str(variant) == "classic" and written != "classic"):
            return _variant_from(named, variant)
        if not games_of(named) <= games_of(str(variant)):
            settings.note(f"the Variant is followed, and not {named!r}, which another tag names")
    return None


def _stated_size(stated: _Stated, variant: Variant, settings: Settings) -> dict[str, str]:
    """Any of "columns", "rows" and "connect". A number by itself counts before one of a pair."""
    pair: dict[str, str] = {}
    size: dict[str, str] = {}
    for name, role, text in stated:
        if role in ("columns", "rows", "connect"):
            if size.setdefault(role, number := text.removesuffix(".0")) != number:
                raise VariantError(f"the grid's {role} is both {size[role][:9]} and {number[:9]}")
        elif role == "size" and (found := _SIZE.fullmatch(text.strip())):
            columns, rows = found.groups()
            if rows != columns and (int(rows), int(columns)) == (variant.columns, variant.rows):
                columns, rows = rows, columns
                settings.note(f"the size {found[0]} is taken as rows by columns")
            elif rows != columns and "," in text:
                settings.note(f"the size {found[0]} is taken as columns by rows")
            pair = {"columns": columns, "rows": rows}
        elif (
            plain_name(name) in ("grid", "gridsize", "boardsize")
            and len(text) < 12
            and text != str(variant.columns * variant.rows)
        ):
            raise VariantError(f"the grid {text!r} is not columns x rows, such as 7x6")
    return pair | size


def _grid_options(
    stated: _Stated, variant: Variant, fixed: str, settings: Settings
) -> dict[str, str]:
    """The options that the size tags give, but for those that the text `fixed` has settled."""
    options = size_options(_stated_size(stated, variant, settings), variant)
    own = {"size": f"{variant.columns}x{variant.rows}", "connect": str(variant.connect)}
    for name in [name for name in options if f"{name}=" in fixed]:
        if (other := options.pop(name)) != own[name]:
            settings.note(f"the Variant is followed, and not the {name} {other[:9]!r} beside it")
    return options


def _start(
    text: str, is_fen: bool, variant: Variant, settings: Settings
) -> tuple[str | None, dict[str, str]]:
    """The position text of a start, unless it is the usual one, and the options for its size."""
    if is_fen or ("/" in text and _FEN.fullmatch(text[:1000]) and not set(text) <= set("012/")):
        drawn, size = _read_fen(text)
        return drawn, size_options(size, variant)
    position, sized = read_start(text, variant, settings)
    return position, {} if sized == variant else {"size": f"{sized.columns}x{sized.rows}"}


@lru_cache(maxsize=16)
def _setup(
    stated: _Stated, settings: Settings, is_notation: bool, has_moves: bool
) -> tuple[dict[str, str], dict[str, str]]:
    """The tags to set and the variant's options. Most of a file's records state the same."""
    given = {role: text for _, role, text in stated}
    tag_of = {"variant": "Variant", "position": "Position"}
    tag_of |= {role: name for name, role, _ in stated}
    written = given.get("variant", "")
    tags = {tag_of["variant"]: variant_name(written)} if written else {}
    if given.keys() <= {"variant", "position"}:
        return tags, {}
    _check_rules(given)
    variant = as_variant(variant_name(written)) if written else settings.variant
    # The notation's own Variant tag says everything, so that what is written reads back the same.
    is_complete = is_notation and written == str(variant)
    if other := _other_variant(stated, written, variant, settings):
        tags[tag_of["variant"]], variant = other, as_variant(other)
    if is_notation and written:
        stated = tuple(each for each in stated if plain_name(each[0]) not in SIZE_NAMES)
    options = _grid_options(stated, variant, "size=,connect=" if is_complete else written, settings)
    if options:
        variant = variant.with_options(",".join(map("=".join, options.items())))
    follows_start = has_moves and not (is_complete and "position" in given)
    for role in ("fen", "start") if follows_start else ("fen",):
        if (text := given.get(role, "startpos").strip()) != "startpos":
            position, size = _start(text, role == "fen", variant, settings)
            options = size | options
            if position is None:
                continue
            tagged = tags.setdefault(tag_of["position"], given.get("position", position))
            if not (tagged.startswith(position) or position.startswith(tagged)):
                raise NotationError(
                    f"{tag_of[role]} and the Position tag are not the same position"
                )
    return tags, options


def apply(
    raw: RawRecord,
    settings: Settings,
    untagged: Mapping[str, str] | None = None,
    *,
    is_notation: bool = False,
    has_moves: bool = True,
) -> None:
    """Give the raw record the variant, the options and the position that its tags call for.

    `untagged` holds further fields, which are not kept as tags.
    """
    tags = raw.own_tags()
    fields = {**untagged, **tags} if untagged else tags
    stated = [
        (name, role, text)
        for name, role in _roles(tuple(fields))
        if (text := fields[name]) and not (role == "game" and _is_idle(name, text))
    ]
    if stated:
        changed, options = _setup(tuple(stated), settings, is_notation, has_moves)
        tags.update(changed)
        if options:
            raw.claim().options = options
