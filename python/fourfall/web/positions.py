"""The game that a request names, and all that the page shows of it without a search."""

from __future__ import annotations

import random
from typing import Any

from fourfall.errors import IllegalMoveError, NotationError, VariantError
from fourfall.game import Game
from fourfall.render.board import frame_of
from fourfall.starts import random_fill, table_deal
from fourfall.state import MASKED_DISCARD, GameState
from fourfall.variant import Variant, as_variant
from fourfall.web.message import MOST_ITEMS, Message


def _replayed(variant: Variant, position: str | None, moves: str) -> Game:
    """The game, taken on to its next decision. With all hands known, tiles are drawn at random."""
    if len(moves) > 16 * MOST_ITEMS:
        raise NotationError("the moves are too long for the board")
    game = Game(variant, moves, position=position, chance="manual")
    if game.turn == 0 and not game.hidden_players:
        return Game(variant, game.moves, position=position, seed=random.getrandbits(64))
    return game


def game_in(request: Message) -> Game:
    """The game of a request's `variant`, `position` and `moves`."""
    variant = as_variant(request.required("variant", str))
    position = request.optional("position", str) or None
    return _replayed(variant, position, request.optional("moves", str) or "")


def new_game_in(request: Message) -> Game:
    """As `game_in`, but a request may ask for Pop 10's random `fill`, or a `seat` at a table."""
    variant = as_variant(request.required("variant", str))
    if request.optional("fill", bool):
        return _replayed(variant, random_fill(variant, random.Random(random.random())), "")
    seat = request.optional("seat", int)
    if seat is None:
        return game_in(request)
    players = set(range(1, variant.players + 1))
    if seat not in players:
        raise VariantError(f"the seats of {variant} are 1 to {variant.players}")
    return _replayed(variant, table_deal(variant, players - {seat}), "")


def steps_of(game: GameState, first: int) -> list[dict[str, Any]]:
    """The moves after the first so many. An `automatic` one is nobody's to choose or to enter."""
    real_tiles = bool(game.hidden_players)
    return [
        {
            "token": move.token,
            "player": player,
            "automatic": player == 0 and (move.action < 0 or not real_tiles),
        }
        for move, player in zip(game.moves[first:], game.turns[first:], strict=True)
    ]


def can_be_advised(game: Game) -> bool:
    """Whether a player whose hand is known has a move to choose."""
    return game.outcome is None and game.turn not in (0, *game.hidden_players)


def _legal_tokens(game: Game) -> list[str]:
    tokens = [move.token for move in game.legal_moves()]
    if game.turn in game.hidden_players:
        try:
            game.copy().play(MASKED_DISCARD)
        except IllegalMoveError:
            return tokens
        tokens.append(MASKED_DISCARD.token)
    return tokens


def position_of(game: Game, viewer: int | None) -> dict[str, Any]:
    """The position for the page. It shows the hand of `viewer`, or else of the player to move."""
    shows_all = game.outcome is not None or game.hidden_players or not game.variant.is_quatro
    seen: GameState = game if shows_all else game.view(viewer or game.turn)
    return {
        "frame": frame_of(seen, threats=True),
        "text": game.position,
        "turn": game.turn,
        "legal": _legal_tokens(game) if viewer in (None, game.turn) else [],
        "advisable": can_be_advised(game),
        "hidden": game.hidden_players,
        # What a link may tell a player whose opponent's tiles are secret.
        "seen": {"position": seen.start_position, "moves": seen.move_text}
        if viewer and not shows_all
        else None,
        "outcome": game.outcome and {"winner": game.outcome.winner},
    }
