"""Matches and tournaments between agents in this process."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Mapping, Sequence

from fourfall.agents.kaggle import KaggleAgent
from fourfall.agents.openings import Opening, starts
from fourfall.agents.protocol import Agent, check_agent
from fourfall.agents.referee import LocalPlayer, giving_up, play_game, take_turn
from fourfall.agents.schedule import match_groups, pairings, round_robin_groups
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.variant import Variant, as_variant

__all__ = ["agent_moves", "giving_up", "match", "tournament"]


def agent_moves(game: Game, agent: Agent) -> str | None:
    """Plays the agent's move, or returns why it forfeits."""
    reply = take_turn(game, LocalPlayer(agent))
    return reply if isinstance(reply, str) else None


def _play(
    agents: Mapping[str, Agent],
    groups_of: Callable[[Sequence[str], Variant], list[Sequence[str]]],
    games: int,
    variant: Variant,
    seed: int | None,
    opening: Opening | None,
) -> Iterator[Record]:
    """Checks the arguments at once, and plays each game when it is asked for."""
    if not isinstance(agents, Mapping):
        raise TypeError(f"agents is a dict from names to agents, not {type(agents).__name__}")
    for name, agent in agents.items():
        check_agent(agent, f"the agent {name!r}")
    groups = groups_of(list(agents), variant)
    if opening is None and any(isinstance(agent, KaggleAgent) for agent in agents.values()):
        opening = 0
    players = {name: LocalPlayer(agent) for name, agent in agents.items()}
    return (
        play_game(pairing, [players[name] for name in pairing.names])
        for pairing in pairings(groups, games, starts(opening, variant, random.Random(seed)))
    )


def match(
    agents: Mapping[str, Agent],
    games: int,
    variant: Variant | str = "classic",
    *,
    seed: int | None = 0,
    opening: Opening | None = None,
) -> Iterator[Record]:
    """Play `games` games between the named agents, one for each player, and yield their records.

    `opening` is a number of random moves, "balanced", or a list of games to start from. The default
    is 4 moves, but none in Quatro or with a Kaggle agent. Each opening is played once with each
    rotation of the seats. An agent that raises or plays an illegal move forfeits that game;
    `Termination` gives the cause.
    """
    return _play(agents, match_groups, games, as_variant(variant), seed, opening)


def tournament(
    agents: Mapping[str, Agent],
    games: int,
    variant: Variant | str = "classic",
    *,
    seed: int | None = 0,
    opening: Opening | None = None,
) -> Iterator[Record]:
    """Play a round robin of `games` games a pair, each as in `match`, and yield their records.

    Every pair gets the same openings. `ratings` and `crosstable` sum the records up.
    """
    return _play(agents, round_robin_groups, games, as_variant(variant), seed, opening)
