"""One analysed game."""

from __future__ import annotations

from fourfall.analysis.decision import Decision
from fourfall.analysis.row import ERRORS, Row
from fourfall.notation import Record
from fourfall.notation.tags import DRAW, win_for
from fourfall.state import MASKED_MOVES


def tag_value(record: Record, name: str) -> str | None:
    """The value of a record's tag, whose name may be in any letter case."""
    wanted = name.lower()
    return next((text for tag, text in record.tags.items() if tag.lower() == wanted), None)


class Review:
    """A record, which is game `number` of its batch, with a row for each of its decisions."""

    def __init__(self, record: Record, number: int, decisions: list[Decision]) -> None:
        self.record = record
        self.game = record.game()
        self.number = number
        self.decisions = decisions
        self._moves = record.variant.moves + MASKED_MOVES
        self._names = [record.player_name(each) for each in range(record.variant.players + 1)]
        self.rows = [self._row(decision) for decision in decisions]

    def _row(self, decision: Decision) -> Row:
        record, player, before = self.record, decision.player, decision.before
        where = record.source, record.line, self.number, decision.ply, player, self._names[player]
        move = self._moves[decision.action].token
        if before is None:
            return Row(*where, move, position=decision.position)
        after = decision.after
        return Row(
            *where,
            move,
            before.result,
            before.score,
            before.distance,
            before.estimate,
            after.result,
            after.score,
            after.distance,
            after.estimate,
            self._tokens(decision.best),
            decision.label,
            decision.exact,
            decision.position,
            decision.theme or "",
            self._tokens(decision.refutation),
        )

    def _tokens(self, actions: list[int]) -> str:
        return " ".join([self._moves[action].token for action in actions]) if actions else ""

    @property
    def winner(self) -> int | None:
        """The player who won, by the board or by the record; 0 for a draw; None if unfinished."""
        players, result = self.game.variant.players, self.record.result
        results = [DRAW, *(win_for(player, players) for player in range(1, players + 1))]
        return results.index(result) if result in results else None

    def deciding_move(self) -> Row | None:
        """The last mistake or blunder if all are proven, and else the one that cost most."""
        errors = [row for row in self.rows if row.label in ERRORS]
        if all(row.exact for row in errors):
            return errors[-1] if errors else None
        return max(
            reversed(errors), key=lambda row: (row.estimate_before or 0) - (row.estimate_after or 0)
        )
