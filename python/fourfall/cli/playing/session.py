"""The games that some seats play in one session, and their score."""

from __future__ import annotations

import random
from collections.abc import Sequence

from fourfall.agents.rating import ranks
from fourfall.cli.seats import BUILT_IN, Seat
from fourfall.game import Game
from fourfall.notation import Note, Record
from fourfall.notation.tags import UNFINISHED
from fourfall.variant import Variant


def _numbers(record: Record, tag: str) -> list[int]:
    words = record.tags.get(tag, "").split("-")
    return [int(word) for word in words if word.isdecimal() and len(word) < 10]


def saved_seats(record: Record) -> list[str]:
    """Only built-in ones, since a file must never decide what code is run."""
    kinds = record.tags.get("Seats", "").split()
    usable = len(kinds) == record.variant.players and all(kind in BUILT_IN for kind in kinds)
    return kinds if usable else []


class Session:
    """In a match, the first move passes to the next seat with each game."""

    def __init__(
        self, variant: Variant, seats: Sequence[Seat], first_to: int | None, seed: int | None
    ) -> None:
        self.seats = list(seats)
        self.first_to = first_to
        self.wins = [0] * len(seats)  # before the present game
        self.round = 1
        self._seeds = random.Random(seed)
        self._earlier: list[Record] = []
        self._begin(Game(variant, seed=self._seeds.getrandbits(64)))

    def _begin(self, game: Game, record: Record | None = None) -> None:
        self.game = game
        self.tags = dict(record.tags) if record else {}
        self._notes: dict[int, Note] = dict(record.notes) if record else {}

    def go_on_from(self, record: Record, earlier: list[Record]) -> None:
        """`earlier` are the records before it in its file, which are saved again with a match."""
        seed = self._seeds.getrandbits(64)
        self._begin(
            Game(record.variant, record.moves, position=record.game().start_position, seed=seed),
            record,
        )
        wins, goal, played = (_numbers(record, tag) for tag in ("Wins", "FirstTo", "Round"))
        if len(wins) == len(self.seats) and len(goal) == len(played) == 1:
            self.wins, self.round, self._earlier = wins, played[0], earlier
            self.first_to = self.first_to or goal[0]

    def _place_of(self, player: int) -> int:
        return (player - 1 + self.round - 1) % len(self.seats)

    def seat_of(self, player: int) -> Seat:
        return self.seats[self._place_of(player)]

    @property
    def people(self) -> list[int]:
        players = range(1, len(self.seats) + 1)
        return [player for player in players if self.seat_of(player).agent is None]

    @property
    def is_over(self) -> bool:
        return self.game.outcome is not None or self.tags.get("Result", UNFINISHED) != UNFINISHED

    def undo(self) -> bool:
        """Goes back to the last decision of a person, if there is one."""
        turns = self.game.native.turns()
        plies = [ply for ply, player in enumerate(turns) if player in self.people]
        if plies:
            self.game.native.rewind(plies[-1])
            self._notes = {ply: note for ply, note in self._notes.items() if ply <= plies[-1]}
        return bool(plies)

    def record(self) -> Record:
        players = range(1, len(self.seats) + 1)
        tags = {f"Player{player}": self.seat_of(player).name for player in players} | self.tags
        tags["Seats"] = " ".join(seat.kind for seat in self.seats)
        if self.first_to:
            tags |= {
                "Round": str(self.round),
                "FirstTo": str(self.first_to),
                "Wins": "-".join(map(str, self.wins)),
            }
        return Record.from_game(self.game, tags, self._notes)

    def records(self) -> list[Record]:
        return [*self._earlier, self.record()]

    def score(self) -> list[int]:
        """The wins of each seat, the present game included. Draws score nothing."""
        wins = list(self.wins)
        for player, rank in enumerate(ranks(self.record()) if self.is_over else [], 1):
            wins[self._place_of(player)] += rank == 1
        return wins

    @property
    def is_finished(self) -> bool:
        return self.is_over and (not self.first_to or max(self.score()) >= self.first_to)

    def next_game(self) -> None:
        self._earlier, self.wins = self.records(), self.score()
        self.round += 1
        self._begin(Game(self.game.variant, seed=self._seeds.getrandbits(64)))
