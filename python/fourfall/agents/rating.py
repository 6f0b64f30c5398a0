"""Scores and Elo differences from the records of a match."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fourfall.errors import VariantError
from fourfall.notation import Record
from fourfall.notation.tags import DRAW, UNFINISHED

Z_95 = 1.96  # standard errors on each side of a 95% interval


def wilson_interval(share: float, games: float) -> tuple[float, float]:
    """At 95%. Draws narrow the true interval, so this one errs on the wide side."""
    centre = share + Z_95**2 / (2 * games)
    spread = Z_95 * math.sqrt(share * (1 - share) / games + Z_95**2 / (4 * games**2))
    scale = 1 + Z_95**2 / games
    return (
        0.0 if share == 0 else (centre - spread) / scale,
        1.0 if share == 1 else (centre + spread) / scale,
    )


def _elo(share: float) -> float:
    if share in (0, 1):
        return math.copysign(math.inf, share - 0.5)
    return 400 * math.log10(share / (1 - share))


@dataclass
class Standing:
    """One agent's results. Forfeits are among the losses.

    `points` is 1 for a win and 0.5 for a draw. With more than two players it is the mean of that
    against each opponent, and two players who both lost have drawn with each other.

    `independent_games` is how many games the interval rests on. Agents that repeat a game move for
    move have shown nothing new, so it can be less than `games`. None stands for all of them.
    """

    wins: int = 0
    draws: int = 0
    losses: int = 0
    forfeits: int = 0
    points: float = 0.0
    independent_games: float | None = field(default=None, compare=False)

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def share(self) -> float:
        return self.points / self.games

    @property
    def elo(self) -> float:
        """Above the opponents. It is infinite after only wins or only losses."""
        return _elo(self.share)

    @property
    def elo_interval(self) -> tuple[float, float]:
        low, high = wilson_interval(self.share, self.independent_games or self.games)
        return _elo(low), _elo(high)


def ranks(record: Record) -> list[int]:
    """For each player of a finished game: 1 for a win, 0 for a draw and -1 for a loss."""
    if record.result != DRAW:
        return [1 if point == "1" else -1 for point in record.result.split("-")]
    loser = record.tags.get("Loser")
    return [-1 if str(seat + 1) == loser else 0 for seat in range(record.variant.players)]


class _Result(NamedTuple):
    """One player's part in a finished game."""

    name: str
    opponents: list[str]
    rank: int
    points: float
    forfeited: bool
    game: Hashable  # equal for games that are the same, move for move


def _name(record: Record, player: int) -> str:
    name = record.player_name(player)
    return name if name and name != "?" else f"player {player}"  # "?" is PGN's unknown name


def _results(records: Iterable[Record]) -> Iterator[_Result]:
    for index, record in enumerate(records):
        if not isinstance(record, Record):
            raise TypeError(f"players are rated from Records, not from {type(record).__name__}")
        if record.result == UNFINISHED:
            continue
        placed, game = ranks(record), record.main_line
        names = [_name(record, player) for player in range(1, len(placed) + 1)]
        identity: Hashable = (*names, game.variant, game.start_position, game.move_text, *placed)
        if not game.move_text and "Termination" not in record.tags:
            identity = index  # a bare result does not say how its game went
        forfeit = " forfeits" in record.tags.get("Termination", "")
        for seat, rank in enumerate(placed):
            beaten = sum(other < rank for other in placed)
            yield _Result(
                names[seat],
                names[:seat] + names[seat + 1 :],
                rank,
                (beaten + (placed.count(rank) - 1) / 2) / (len(placed) - 1),
                forfeit and record.tags.get("Loser") == str(seat + 1),
                identity,
            )


def _standing(results: list[_Result]) -> Standing:
    by_rank = Counter(result.rank for result in results)
    copies = Counter(result.game for result in results).values()
    return Standing(
        wins=by_rank[1],
        draws=by_rank[0],
        losses=by_rank[-1],
        forfeits=sum(result.forfeited for result in results),
        points=sum(result.points for result in results),
        # Kish's effective sample size, with each distinct game weighted by its copies.
        independent_games=len(results) ** 2 / sum(count**2 for count in copies),
    )


def standings(records: Iterable[Record]) -> dict[str, Standing]:
    """By the players' names. Unfinished games are left out."""
    by_name: dict[str, list[_Result]] = defaultdict(list)
    for result in _results(records):
        by_name[result.name].append(result)
    return {name: _standing(results) for name, results in by_name.items()}


def crosstable(records: Iterable[Record]) -> dict[str, dict[str, Standing]]:
    """`table[name][opponent]` is how `name` did against `opponent`, in games of two players."""
    by_pair: dict[str, dict[str, list[_Result]]] = defaultdict(lambda: defaultdict(list))
    for result in _results(records):
        if len(result.opponents) != 1:
            raise VariantError("a crosstable and its ratings are for games of two players")
        by_pair[result.name][result.opponents[0]].append(result)
    return {
        name: {opponent: _standing(results) for opponent, results in row.items()}
        for name, row in by_pair.items()
    }
