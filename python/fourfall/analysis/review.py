"""One analysed game."""

from __future__ import annotations

from dataclasses import dataclass

from fourfall.analysis.evaluator import GameValues
from fourfall.analysis.judge import judgement
from fourfall.analysis.row import Row
from fourfall.evaluation import Evaluation, moves_from_core
from fourfall.notation import Record
from fourfall.variant import Move


@dataclass(slots=True)
class Decision:
    row: Row
    move: Move
    values: dict[Move, Evaluation]  # none if it was skipped


class Review:
    """A record, which is game `number` of its batch, with each of its decisions judged."""

    def __init__(self, record: Record, number: int, values: GameValues) -> None:
        self.record = record
        self.number = number
        self.values = values
        turns = enumerate(zip(record.main_line.native.turns(), record.moves, strict=True), 1)
        played = [(ply, player, move) for ply, (player, move) in turns if player]
        skipped: GameValues = [[]] * (len(played) - len(values))
        self.decisions = [
            self._decision(*each, moves_from_core(record.variant, found))
            for each, found in zip(played, skipped + values, strict=True)
        ]

    @property
    def rows(self) -> list[Row]:
        return [decision.row for decision in self.decisions]

    def _decision(
        self, ply: int, player: int, move: Move, values: dict[Move, Evaluation]
    ) -> Decision:
        record = self.record
        row = Row(
            record.source,
            record.line,
            self.number,
            ply,
            player,
            record.player_name(player),
            move.token,
            **(judgement(move, values) if values else {}),
        )
        return Decision(row, move, values)

    def deciding_move(self) -> Decision | None:
        """The last mistake or blunder if all are proven, and else the one that cost most."""
        errors = [each for each in self.decisions if each.row.label in ("mistake", "blunder")]
        if all(each.row.exact for each in errors):
            return errors[-1] if errors else None
        return max(
            reversed(errors),
            key=lambda each: (each.row.estimate_before or 0) - (each.row.estimate_after or 0),
        )
