"""The tags and fields by which other programs say which game is meant and where it starts.

Each is honoured or refused. Ignoring one would replay the moves as some other game.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from fourfall.errors import NotationError, PositionError, VariantError
from fourfall.notation.raw_record import RawRecord, Settings
from fourfall.notation.tags import plain_name
from fourfall.patterns import lazy_pattern
from fourfall.variant import Variant

# All by `plain_name`.
SIZE_NAMES = {
    "rows": "rows", "height": "rows",
    "cols": "columns", "columns": "columns", "width": "columns",
    "connect": "connect", "inarow": "connect",
}  # fmt: skip
_ROLES = {
    **SIZE_NAMES,
    **dict.fromkeys(("numrows", "nrows", "boardheight", "boardrows"), "rows"),
    **dict.fromkeys(("numcols", "ncols", "numcolumns", "boardwidth", "boardcols"), "columns"),
    **dict.fromkeys(("wincount", "xinrow", "winlength", "connectn", "towin"), "connect"),
    **dict.fromkeys(("grid", "size", "gridsize", "boardsize", "board"), "size"),
    **dict.fromkeys(("gametype", "game", "gamename", "rules", "mode"), "game"),
    **{name: name for name in ("variant", "position", "fen", "placementrule", "gravity", "popout")},
}
_CLASSIC = {
    "connect4", "connectfour", "cfour", "c4", "connectx", "standard", "normal", "fromposition",
    "fourinarow", "4inarow", "puissance4", "viergewinnt",
}  # fmt: skip
_OTHER_GAMES = {"chess", "tictactoe", "gomoku", "othello", "reversi", "checkers", "go", "hex"}
_SIZE = lazy_pattern(r"(\d\d?) ?[x\u00d7*] ?(\d\d?)", re.IGNORECASE)
_FEN = lazy_pattern(
    r"((?:(?:[Pp]|1\d|[1-9])+/)+(?:[Pp]|1\d|[1-9])+)(?:\[[Pp-]*\])?(?: ([wb])(?: .*)?)?"
)
_FEN_LETTERS = str.maketrans("Ppwb", "xoxo")


def has_a_role(name: str) -> bool:
    """Whether `apply` would look at a tag of this name."""
    return plain_name(name) in _ROLES


def sets_the_game(name: str) -> bool:
    """Whether a field of this name beside a list of games is meant for each of them."""
    return _ROLES.get(plain_name(name), "game") != "game"


def is_a_rule(name: str) -> bool:
    """Whether a field of this name is about the whole game, even in the row of one move."""
    of_a_move = ("board", "grid", "position", "fen", "height", "popout")
    return sets_the_game(name) and plain_name(name) not in of_a_move


@lru_cache(maxsize=64)
def _roles(names: tuple[str, ...]) -> dict[str, str]:
    """The name that has each role. Beside a `Variant` tag, `Rows` and the like are plain tags."""
    plain = {name: plain_name(name) for name in names}
    skipped = SIZE_NAMES if "Variant" in names else ()
    return {
        _ROLES[key]: name for name, key in plain.items() if key in _ROLES and key not in skipped
    }


@lru_cache(maxsize=64)
def variant_name(text: str) -> str:
    """Our name for a game that another program names in its own way, or else the text."""
    name = plain_name(text)
    if name in _CLASSIC:
        return "classic"
    return (
        "popout" if name.removeprefix("connect4").removeprefix("connectfour") == "popout" else text
    )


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
    if plain_name(given.get("game", "")) in _OTHER_GAMES:
        raise VariantError(f"the record is of another game, {given['game'][:40]!r}")


def _stated_size(given: dict[str, str], grid_name: str, settings: Settings) -> dict[str, str]:
    size: dict[str, str] = {
        role: given[role] for role in ("columns", "rows", "connect") if role in given
    }
    if found := _SIZE.fullmatch(given.get("size", "").strip()):
        columns, rows = found.groups()
        if (int(rows), int(columns)) == (settings.variant.columns, settings.variant.rows):
            columns, rows = rows, columns
            if rows != columns:
                settings.note(f"the size {found[0]} is taken as rows by columns")
        return {"columns": columns, "rows": rows, **size}
    if grid_name in ("grid", "gridsize", "boardsize") and len(given.get("size", "")) in range(
        1, 12
    ):
        raise VariantError(f"the grid {given['size']!r} is not columns x rows, such as 7x6")
    return size


def apply(raw: RawRecord, tags: dict[str, str], settings: Settings) -> None:
    """Give the raw record the variant, the options and the position that its tags call for."""
    roles = _roles(tuple(tags))
    if "variant" in roles:
        tags[roles["variant"]] = variant_name(tags[roles["variant"]])
    if roles.keys() <= {"variant", "position"}:
        return
    given = {role: tags[name] for role, name in roles.items() if tags[name]}
    _check_rules(given)
    pops = plain_name(given.get("popout", "")) in ("1", "true", "yes", "on")
    if "variant" not in given and (pops or variant_name(given.get("game", "")) == "popout"):
        tags["Variant"] = "popout"
    size = _stated_size(given, plain_name(roles.get("size", "")), settings)
    if "fen" in given and given["fen"] != "startpos":
        position, drawn_size = _read_fen(given["fen"])
        if not tags.setdefault(roles.get("position", "Position"), position).startswith(position):
            raise NotationError("the FEN and the Position tag are not the same position")
        size = drawn_size | size
    if size:
        claims = raw.claim()
        claims.options = size_options(size, settings.variant) | (claims.options or {})
