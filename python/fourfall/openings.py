"""Random starts of games, for matches and for sampling a book."""

from __future__ import annotations

import random

from fourfall.game import Game
from fourfall.variant import Variant


def random_opening(variant: Variant, length: int, rng: random.Random) -> Game:
    """It stops short of a move that would end the game."""
    game = Game(variant, seed=rng.getrandbits(64))
    for _ in range(length):
        game.play_action(rng.choice(game.legal_actions()))
        if game.outcome:
            game.undo()
            break
    return game
