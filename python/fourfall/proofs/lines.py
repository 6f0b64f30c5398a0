"""The file of a proof, as JSON Lines: the claim, and then a move for each position."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from fourfall.errors import ProofError
from fourfall.game import Game
from fourfall.variant import Variant

FORMAT = 1

# The limits bound the memory and the time that any file can cost, compressed or not.
MOST_POSITIONS = 10_000_000
LONGEST_LINE = 1000  # in characters; the largest grid needs about 200

_CLAIM = '{"format": 1, "variant": ..., "position": ..., "winner": 1 or 2}'


@dataclass(frozen=True)
class Proof:
    """What a proof that has been checked shows: that `winner`, 1 or 2, wins from `position`.

    `positions` counts those that the strategy can reach with the winner to move. No game lasts
    more than `longest` moves by both players, though another strategy may be quicker.
    """

    variant: Variant
    position: str
    winner: int
    positions: int
    longest: int

    def to_json(self) -> dict[str, Any]:
        """The fields as JSON values."""
        return {**vars(self), "variant": str(self.variant)}


def claim_line(game: Game, winner: int) -> str:
    """The first line of a proof."""
    claim = {"variant": str(game.variant), "position": game.position, "winner": winner}
    return json.dumps({"format": FORMAT, **claim}) + "\n"


def move_line(position: str, move: str) -> str:
    """Any other line. Position text and move tokens hold nothing that JSON would escape."""
    return f'{{"position": "{position}", "move": "{move}"}}\n'


def read_claim(value: object) -> tuple[Game, int]:
    """The start and the winner, from the JSON value of the first line."""
    match value:
        case {"format": int(version)} if version != FORMAT:
            raise ProofError(f"this proof has format {version}, and only {FORMAT} can be read")
        case {"format": 1, "variant": str(name), "position": str(text), "winner": 1 | 2 as winner}:
            if not isinstance(winner, bool):
                # This takes position text alone, where `Game` might exchange a grid's colours.
                return Game.for_replay(disc_variant(Variant(name)), text), int(winner)
    raise ProofError(f"the first line of a proof is {_CLAIM}")


def read_move(value: object) -> tuple[str, str]:
    """The position and the move, from the JSON value of a later line."""
    if isinstance(value, dict):
        position, move = value.get("position"), value.get("move")
        if isinstance(position, str) and isinstance(move, str):
            return position, move
    raise ProofError('each line after the first is {"position": ..., "move": ...}, both as text')


def disc_variant(variant: Variant) -> Variant:
    """The variant, if it can have proofs."""
    if variant.is_quatro:
        raise ProofError("proofs are for the disc games: Quatro has chance and hidden tiles")
    return variant
