"""What the script of a report page is given about each game. It knows no rules, and only draws."""

from __future__ import annotations

from typing import Any

from fourfall.analysis.decision import Decision
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.summary import Summary, name_of
from fourfall.analysis.value import Value
from fourfall.render.scene import Scene, player_name, scene_of
from fourfall.render.vector import piece_shape
from fourfall.variant import Variant


def _value(token: str, found: Value) -> list[object]:
    return [token, round(found.estimate, 3), found.result, found.distance, found.score]


def _verdict(variant: Variant, row: Row, decision: Decision) -> dict[str, Any]:
    return {
        "ply": row.ply,
        "player": row.player,
        "move": row.move,
        "label": row.label,
        "exact": row.exact,
        "best": row.best_moves.split(),
        "values": [
            _value(variant.moves[each].token, found) for each, found in decision.moves.items()
        ],
    }


class PageData:
    def __init__(self) -> None:
        self.summary = Summary()
        self.games: list[dict[str, Any]] = []
        self._pieces = {"x", "o"}

    def piece_shapes(self) -> dict[str, str]:
        return {piece: piece_shape(piece) for piece in sorted(self._pieces)}

    def add(self, review: Review) -> None:
        record, variant = review.record, review.record.variant
        players = range(1, variant.players + 1)
        deciding = review.deciding_move()
        self.summary.add_game(review.rows)
        self.games.append(
            {
                "number": review.number,
                "source": f"{record.source}:{record.line}" if record.source else "",
                "variant": str(variant),
                "size": [variant.columns, variant.rows, 1 if variant.strips else 0],
                "tiles": variant.is_quatro,
                "names": [name_of(record.player_name(player), player) for player in players],
                "sides": [player_name(variant, player) for player in players],
                "result": record.result,
                "deciding": None if deciding is None else review.rows.index(deciding),
                "decisions": [
                    _verdict(variant, *each)
                    for each in zip(review.rows, review.decisions, strict=True)
                ],
                "frames": self._frames(review),
            }
        )

    def _frames(self, review: Review) -> list[dict[str, Any]]:
        """The position before each decision, as the mover saw it, and then the last one."""
        game = review.record.game()
        frames = [self._frame(scene_of(game))]
        for decision in reversed(review.decisions):
            game.native.rewind(decision.ply - 1)
            seen = game.view(decision.player) if game.variant.is_quatro else game
            frames.append(self._frame(scene_of(seen)))
        return frames[::-1]

    def _frame(self, scene: Scene) -> dict[str, Any]:
        variant = scene.variant
        strip = 1 if variant.strips else 0
        columns = range(-strip, variant.columns + strip)
        cells = [(row, column) for row in range(variant.rows) for column in columns]
        self._pieces.update(scene.pieces.values(), *scene.hands)
        frame = {
            "cells": ",".join(scene.pieces.get(cell, "") for cell in cells),
            "status": scene.status,
            "last": [cells.index(scene.last_cell)] if scene.last_cell else [],
            "winning": [cells.index(cell) for cell in sorted(scene.winning)],
            "hands": scene.hands,
        }
        return {name: content for name, content in frame.items() if content}
