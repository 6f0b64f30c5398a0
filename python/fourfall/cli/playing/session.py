"""The games that some seats play in one session, and their score."""

from __future__ import annotations

import random
from collections.abc import Sequence

from fourfall.agents.rating import ranks
from fourfall.cli.playing.seating import TABLE
from fourfall.cli.seats import HUMAN, Seat
from fourfall.game import Game
from fourfall.notation import Note, Record
from fourfall.notation.tags import UNFINISHED
from fourfall.starts import random_fill, table_deal
from fourfall.state import MASKED_MOVES
from fourfall.variant import Variant


def _numbers(record: Record, tag: str) -> list[int]:
    """The numbers in a tag such as Wins, which joins them with hyphens."""
    words = record.tags.get(tag, "").split("-")
    return [int(word) for word in words if word.isdecimal() and len(word) < 10]


class Session:
    """The seats, the present game and those before it.

    In a match, the first move passes to the next seat with each game. Each game starts from
    `position`, or with `fills` from a random full grid of Pop 10, or else in the usual way.
    """

    def __init__(
        self,
        variant: Variant,
        seats: Sequence[Seat],
        first_to: int | None,
        seed: int | None,
        position: str | None = None,
        fills: bool = False,
    ) -> None:
        self.seats = list(seats)
        self.first_to = first_to
        self.wins = [0] * len(seats)  # before the present game
        self.round = 1
        self._random = random.Random(seed)
        self._position = position
        self._fills = fills
        self._earlier: list[Record] = []
        self._begin(self._new_game(variant))

    def _new_game(self, variant: Variant) -> Game:
        position = random_fill(variant, self._random) if self._fills else self._position
        # A position's hidden hands suit the seats only until these move round.
        if self.at_table and (position is None or self.round > 1):
            position = table_deal(variant, self.at_table)
        return Game(variant, position=position, seed=self._random.getrandbits(64))

    def _begin(self, game: Game, record: Record | None = None) -> None:
        self.game = game
        self.tags = dict(record.tags) if record else {}
        self._notes: dict[int, Note] = dict(record.notes) if record else {}

    def go_on_from(self, record: Record, earlier: list[Record]) -> None:
        """Takes up a record's game. `earlier` ones in its file are saved again with a match."""
        seed = self._random.getrandbits(64)
        self._begin(
            Game(record.variant, record.moves, position=record.game().start_position, seed=seed),
            record,
        )
        wins, goal, played = (_numbers(record, tag) for tag in ("Wins", "FirstTo", "Round"))
        if len(wins) == len(self.seats) and len(goal) == len(played) == 1:
            self.wins, self.round, self._earlier = wins, played[0], earlier
            self.first_to = self.first_to or goal[0]

    def _place_of(self, player: int) -> int:
        """The index of a player's seat in the present game."""
        return (player - 1 + self.round - 1) % len(self.seats)

    def seat_of(self, player: int) -> Seat:
        return self.seats[self._place_of(player)]

    def _players_of(self, kind: str) -> list[int]:
        players = range(1, len(self.seats) + 1)
        return [player for player in players if self.seat_of(player).kind == kind]

    @property
    def people(self) -> list[int]:
        """The players who play at this terminal."""
        return self._players_of(HUMAN)

    @property
    def at_table(self) -> list[int]:
        """The players at a real table, whose tiles are hidden."""
        return self._players_of(TABLE)

    @property
    def is_over(self) -> bool:
        return self.game.outcome is not None or self.tags.get("Result", UNFINISHED) != UNFINISHED

    def undo(self) -> bool:
        """Goes back to before the last move or tile that was typed in, if there is one."""
        typists, real_tiles = self.people + self.at_table, bool(self.at_table)
        history = enumerate(zip(self.game.turns, self.game.moves, strict=True))
        plies = [
            ply
            for ply, (player, move) in history
            if player in typists or (real_tiles and player == 0 and move not in MASKED_MOVES)
        ]
        if plies:
            self.game.rewind(plies[-1])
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
        self._begin(self._new_game(self.game.variant))
