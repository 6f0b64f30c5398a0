"""Start positions other than the empty grid, which `play` and the live board both offer."""

from __future__ import annotations

import random
from collections.abc import Collection

from fourfall import core
from fourfall.errors import VariantError
from fourfall.game import Game
from fourfall.variant import Variant


def random_fill(variant: Variant, rng: random.Random) -> str:
    """A full Pop 10 grid, filled by random moves, which the rulebook offers as a quick start."""
    if variant.target is None:
        raise VariantError(f"only pop10 starts by filling the grid, not {variant}")
    game = Game(variant)
    for _ in range(variant.columns * variant.rows):
        game.play_action(rng.choice(game.legal_actions()))
    return game.position


def table_deal(variant: Variant, hidden: Collection[int]) -> str:
    """Quatro at a real table: the `hidden` players hold their tiles, and the rest are to draw."""
    if not variant.is_quatro:
        raise VariantError(f"only quatro has hidden hands, not {variant}")
    hands = ("?,?,?" if player in hidden else "-" for player in range(1, variant.players + 1))
    return f"{'/'.join('-' * variant.columns)} 1 hands={'/'.join(hands)} pending=deal"


def with_tiles_dealt(game: Game, rng: random.Random) -> Game:
    """A new game from a Quatro game's position, with random tiles that could be the hidden ones."""
    position = core.deal_hidden_tiles(game.native, rng.getrandbits(64))
    return Game(game.variant, position=position, chance="manual")
