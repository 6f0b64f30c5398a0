"""One analysed game."""

from __future__ import annotations

from fourfall.analysis.decision import Decision
from fourfall.analysis.judge import judge
from fourfall.analysis.row import ERRORS, Row
from fourfall.notation import Record


class Review:
    """A record, which is game `number` of its batch, with a row for each of its decisions."""

    def __init__(self, record: Record, number: int, decisions: list[Decision]) -> None:
        self.record = record
        self.number = number
        self.decisions = decisions
        self._moves = record.variant.moves
        self._names = [record.player_name(each) for each in range(record.variant.players + 1)]
        self.rows = [self._row(decision) for decision in decisions]

    def _row(self, decision: Decision) -> Row:
        record, player, before = self.record, decision.player, decision.before
        where = record.source, record.line, self.number, decision.ply, player, self._names[player]
        move = self._moves[decision.action].token
        if before is None:
            return Row(*where, move)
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
            " ".join([self._moves[action].token for action in decision.best]),
            *judge(decision),
        )

    def deciding_move(self) -> Row | None:
        """The last mistake or blunder if all are proven, and else the one that cost most."""
        errors = [row for row in self.rows if row.label in ERRORS]
        if all(row.exact for row in errors):
            return errors[-1] if errors else None
        return max(
            reversed(errors), key=lambda row: (row.estimate_before or 0) - (row.estimate_after or 0)
        )
