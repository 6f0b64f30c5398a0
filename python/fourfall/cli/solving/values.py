"""The values of a batch: how they are printed, and how they are checked against expected ones."""

from __future__ import annotations

from fourfall.errors import NotationError
from fourfall.evaluation import RESULTS, Evaluation
from fourfall.notation.values import FULL_COLUMN, UNKNOWN, VALUE
from fourfall.variant import Move, Variant


def value_text(found: Evaluation, weak: bool) -> str:
    """One value as a batch prints it: a score, `win:N`, `loss:N`, `draw`, or `?` if unproven."""
    if found.result is None:
        return UNKNOWN
    if weak:
        return str(RESULTS.index(found.result) - 1)
    if found.score is not None:
        return str(found.score)
    if found.result == "draw":
        return "draw"
    return UNKNOWN if found.distance is None else f"{found.result}:{found.distance}"


def moves_text(variant: Variant, moves: dict[Move, Evaluation], weak: bool) -> str:
    """The values of all moves: a score for each column, or else `token=value` for each move."""
    if variant.has_score:
        return " ".join(
            value_text(moves[move], weak) if move in moves else FULL_COLUMN
            for move in variant.moves
        )
    return " ".join(f"{move}={value_text(found, weak)}" for move, found in moves.items())


def agrees(expected: str, found: Evaluation, weak: bool) -> bool:
    """Whether an evaluation has the expected value.

    Under `weak`, and in games with no score, a number stands for its sign.
    """
    value = VALUE.fullmatch(expected.lower())
    if value is None:
        raise NotationError(
            f"the expected value {expected[:40]!r} is not a score, win:N, loss:N or draw"
        )
    if value["result"]:
        return found.result == value["result"] and (
            weak or not value["distance"] or found.distance == int(value["distance"])
        )
    number = int(value["number"])
    if weak or found.score is None:
        return found.result == RESULTS[(number > 0) - (number < 0) + 1]
    return found.score == number


def is_for_each_move(expected: str) -> bool:
    """Whether the text is as `moves_text` gives it, as opposed to one value for the position."""
    return "=" in expected or len(expected.split()) > 1


def moves_agree(expected: str, moves: dict[Move, Evaluation], weak: bool) -> bool:
    """Whether the moves have the expected values, given as by `moves_text`."""
    values = expected.split()
    if "=" in expected:
        by_token = {token: value for token, _, value in (each.partition("=") for each in values)}
    else:
        by_token = {
            str(column): value for column, value in enumerate(values, 1) if value != FULL_COLUMN
        }
    return by_token.keys() == {move.token for move in moves} and all(
        agrees(by_token[move.token], found, weak) for move, found in moves.items()
    )
