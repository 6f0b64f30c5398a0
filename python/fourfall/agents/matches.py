"""Games between agents, with each opening played from every seat."""

from __future__ import annotations

import operator
import os
import random
import traceback
from collections.abc import Iterator, Mapping, Sequence

from fourfall.agents.protocol import Agent, single_move
from fourfall.errors import VariantError
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.notation.tags import DRAW, win_for
from fourfall.openings import random_opening
from fourfall.variant import Variant, as_variant

OPENING_MOVES = 4  # in a disc game; in Quatro the deal is variety enough
_TRIES_FOR_A_NEW_OPENING = 50
_LONGEST_CAUSE = 500


def _openings(variant: Variant, length: int, rng: random.Random) -> Iterator[Game]:
    """None comes twice until new ones are hard to find."""
    used: set[str] = set()
    while True:
        for _ in range(_TRIES_FOR_A_NEW_OPENING):
            game = random_opening(variant, length, rng)
            if game.position not in used:
                break
        else:
            used.clear()
        used.add(game.position)
        yield game


def giving_up(variant: Variant, player: int, termination: str) -> dict[str, str]:
    """The tags of a game that `player` resigns or forfeits. Among several others, none has won."""
    result = win_for(3 - player, 2) if variant.players == 2 else DRAW
    return {"Result": result, "Termination": termination, "Loser": str(player)}


def _place_of(error: BaseException) -> str:
    """The last line outside Fourfall that the error went through, if there is one."""
    place = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").partition(".")[0] != "fourfall":
            place = f" ({os.path.basename(frame.f_code.co_filename)}:{line})"
    return place


def agent_moves(game: Game, agent: Agent) -> str | None:
    """Plays the agent's move, or returns why it forfeits."""
    try:
        game.play(single_move(game, agent(game.view(game.turn))))
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"[:_LONGEST_CAUSE] + _place_of(error)
    return None


def _play_out(game: Game, seats: Sequence[tuple[str, Agent]], number: int) -> Record:
    tags = {"Round": str(number)}
    tags |= {f"Player{player}": name for player, (name, _) in enumerate(seats, 1)}
    while game.outcome is None:
        name, agent = seats[game.turn - 1]
        if (cause := agent_moves(game, agent)) is not None:
            tags |= giving_up(game.variant, game.turn, f"{name} forfeits: {cause}")
            break
    return Record.from_game(game, tags)


def match(
    agents: Mapping[str, Agent],
    games: int,
    variant: Variant | str = "classic",
    *,
    seed: int | None = 0,
    opening: int | None = None,
) -> Iterator[Record]:
    """Play `games` games between the named agents, one for each player, and yield their records.

    Each opening is `opening` random moves, and is played once with each rotation of the seats. An
    agent that raises or plays an illegal move forfeits that game; `Termination` gives the cause.
    """
    if not isinstance(agents, Mapping):
        raise TypeError(f"agents is a dict from names to agents, not {type(agents).__name__}")
    variant, seats = as_variant(variant), list(agents.items())
    for name, agent in seats:
        if not callable(agent):
            raise TypeError(
                f"the agent {name!r} is {type(agent).__name__}, not a function; a built-in one is "
                "agents.level(name)"
            )
    if len(seats) != variant.players:
        raise VariantError(f"{variant} has {variant.players} players, not {len(seats)}")
    if opening is None:
        opening = 0 if variant.is_quatro else OPENING_MOVES
    if min(operator.index(games), operator.index(opening)) < 0:
        raise ValueError("games and opening must be 0 or more")
    return _games(seats, games, _openings(variant, opening, random.Random(seed)))


def _games(
    seats: list[tuple[str, Agent]], count: int, openings: Iterator[Game]
) -> Iterator[Record]:
    for index in range(count):
        shift = index % len(seats)
        if shift == 0:
            start = next(openings)
        yield _play_out(start.copy(), seats[shift:] + seats[:shift], index + 1)
