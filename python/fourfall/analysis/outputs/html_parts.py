"""What the report and the puzzle page share: their templates, and lines to step through."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2

from fourfall.game import Game
from fourfall.render.board import STATIC, frame_of


@functools.cache
def templates() -> jinja2.Environment:
    """The pages' templates, which can include the board's files. They escape all text."""
    folders = [Path(__file__).with_name("templates"), STATIC]
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders), autoescape=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment


def line_steps(game: Game, actions: Iterable[int]) -> list[dict[str, Any]]:
    """Each move of a line from `game`, with the board after it. The game is left as it was."""
    ply, first_mover, steps = game.ply, game.turn, []
    for action in actions:
        mover = game.turn
        game.native.play_action(action)
        seen = game.view(first_mover) if game.variant.is_quatro else game
        token = game.variant.moves[action].token
        steps.append({"move": token, "player": mover, "frame": frame_of(seen)})
    game.rewind(ply)
    return steps
