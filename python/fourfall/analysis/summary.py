"""What a collection of games shows: standings, each player's errors, and the openings."""

from __future__ import annotations

from typing import Any

from fourfall.analysis.openings import OpeningTree
from fourfall.analysis.players import Player, identity_of, name_of
from fourfall.analysis.review import Review
from fourfall.game import Game
from fourfall.render.scene import scene_of
from fourfall.render.words import counted
from fourfall.variant import Variant


def _pieces_at_start(game: Game) -> int:
    """How many pieces a game that began from a set position began with."""
    if game.start_position is None:
        return 0
    pieces = scene_of(Game.for_replay(game.variant, game.start_position)).pieces
    return sum(0 <= column < game.variant.columns for _, column in pieces)


def is_board(game: Game) -> bool:
    """Whether it is only a set position, with no move to judge."""
    return not game.ply and game.start_position is not None


def note_on_boards(count: int) -> str:
    """What a user who gave boards in place of games needs to know."""
    return (
        f"{counted(count, 'board')} had no moves to judge; for values, use `fourfall solve --batch`"
    )


class Summary:
    """Totals over the games of a batch. `proven` counts the judged moves whose label is proven."""

    def __init__(self) -> None:
        self.games = 0
        self.boards = 0
        self.rejected = 0
        self.judged = 0
        self.proven = 0
        self._players: dict[str, Player] = {}
        self._openings: dict[Variant, OpeningTree] = {}

    def player(self, name: str | None, seat: int) -> Player:
        """The player of that name, however it is spelt."""
        name = name_of(name, seat)
        if (identity := identity_of(name)) not in self._players:
            self._players[identity] = Player(name)
        return self._players[identity]

    def add(self, review: Review) -> None:
        """Count one more game."""
        game, winner = review.game, review.winner
        variant, start = game.variant, _pieces_at_start(game)
        judged = [each for each in enumerate(review.rows, start) if each[1].label != "skipped"]
        self.games += 1
        self.boards += is_board(game)
        self.judged += len(judged)
        self.proven += sum(row.exact for _, row in judged)
        for seat in range(1, variant.players + 1):
            player = self.player(review.record.player_name(seat), seat)
            player.games += 1
            if winner is not None:
                player.results["draw" if not winner else "win" if winner == seat else "loss"] += 1
            own = [each for each in judged if each[1].player == seat]
            player.add_moves(own, variant.columns * variant.rows)
        if game.start_position is None and not variant.is_quatro:
            if variant not in self._openings:
                self._openings[variant] = OpeningTree(variant)
            self._openings[variant].add(review.decisions, winner)

    def to_json(self) -> dict[str, Any]:
        """All of it as JSON values, as docs/analysis.md describes. The players come best first."""
        standings = sorted(
            self._players.values(),
            key=lambda each: (-each.points, each.results.total(), -(each.accuracy or 0), each.name),
        )
        return {
            "games": self.games,
            "boards": self.boards,
            "rejected": self.rejected,
            "judged": self.judged,
            "proven": self.proven,
            "standings": [player.name for player in standings],
            "players": {player.name: player.to_json() for player in standings},
            "openings": {str(variant): tree.to_json() for variant, tree in self._openings.items()},
        }
