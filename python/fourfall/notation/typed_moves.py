"""The moves in a cell or on a line, as spreadsheets, databases and web sites leave them."""

from __future__ import annotations

import re

from fourfall import core
from fourfall.errors import NotationError, ambiguous
from fourfall.patterns import lazy_pattern

# A pattern for the words that are moves by themselves, such as "pass", and one for all their words.
_LONE_WORDS = "|".join(
    {word for game in core.variants() for word, column in game.moves.items() if not column}
)
MOVE_WORDS = "|".join(
    {"swap", "discard", "resigns?"}.union(*(game.moves for game in core.variants()))
)
ONE_MOVE = lazy_pattern(
    rf"(?:[a-z]+ ?|p@[a-p])?(?:1[0-6]|\d)(?:\.0)?|[a-p]|{_LONE_WORDS}|resigns?"
    r"|[-+][\w?]+|\w+@\d|swap\d-\d|discard:[\w?]+",
    re.IGNORECASE,
)
_LINK = lazy_pattern(r"(?:https?://|[\w.-]+\.[a-z]+/)\S*[?&#]pos=([^&#\s]*)\S*", re.IGNORECASE)
_SCIENTIFIC = lazy_pattern(r"\d(?:[.,]\d+[eE][-+]?|[eE][-+])\d\d+")
_DOTTED_THOUSANDS = lazy_pattern(r"\d{1,3}(?:\.\d{3})+")
_SQL_ARRAY = lazy_pattern(r"\{[\d, ]{1,9999}\}")
_WHOLE_FLOAT = lazy_pattern(r"(\d+(?=\.)|\d\d\d+)[.,]0+")
_LONGEST_EXACT_FLOAT = 15  # digits
# A question mark after +, - or : is a hidden tile of Quatro, and brackets round all are a tuple.
_ANNOTATION = lazy_pattern(r"[{$!;\u00bd]|\?(?<![-+:]\?)|\((?<!^\()")
_MOVE_NUMBER = lazy_pattern(r"\b\d+[.)]+")
_COULD_BE_MOVES = lazy_pattern(rf"\w?|\D*\d.*|{MOVE_WORDS}|[-+]\?|discard:\?", re.IGNORECASE)
_LETTER_OF_COLUMN = dict(enumerate("abcdefghijklmnop"))
_LETTER_OF_DIGIT = str.maketrans("123456789", "abcdefghi")


def column_letters(columns: list[int]) -> str:
    """Moves in 0-based columns, as letters, which mean the same in a file of either base."""
    try:
        return " ".join(map(_LETTER_OF_COLUMN.__getitem__, columns))
    except KeyError as error:
        number = columns.index(*error.args) + 1
        raise NotationError(f"move {number} is the action {error}, which is not a column") from None


def _without_parting_semicolons(moves: str) -> str:
    """Semicolons part moves in "4;4;5" and rounds in "4 4; 5 3", but "4 4; bad" has a comment."""
    pieces = [_MOVE_NUMBER.sub(" ", piece).replace(",", " ").split() for piece in moves.split(";")]
    words = [word for piece in pieces[1:] for word in piece]
    if "{" in moves or not all(map(_COULD_BE_MOVES.fullmatch, set(words))):
        return moves
    lengths = [len(piece) for piece in pieces if piece]
    if len(set(lengths[:-1])) > 1 or (len(lengths) > 1 and not lengths[-1] <= lengths[0] <= 2):
        raise ambiguous("what follows the ';' could be moves or a comment; put a comment in braces")
    return moves.replace(";", " ")


def repaired(moves: str) -> str:
    """Undoes what other programs do to a list of moves, or refuses it if moves have been lost."""
    moves = moves.strip().removeprefix("=").replace("\u00a0", " ")
    bare = moves.strip("\"'")
    if "pos=" in bare and len(bare) < 2000 and (link := _LINK.fullmatch(bare)):
        if link[1].strip("123456789"):
            raise NotationError(f"the link's pos, {link[1][:40]!r}, is not columns from 1")
        return " ".join(link[1].translate(_LETTER_OF_DIGIT))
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
        raise ambiguous(
            f"{bare[:40]!r} could be moves with a thousands separator, or a move number and moves; "
            "store the moves as text"
        )
    return _without_parting_semicolons(moves) if ";" in moves[:100_000] else moves


def is_annotated(moves: str) -> bool:
    """Whether repaired moves have glyphs, comments or variations, and so need the scanner."""
    return _ANNOTATION.search(moves) is not None
