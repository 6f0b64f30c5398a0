"""Plays one game between players, and records how it went."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fourfall.agents.protocol import Agent, cause_of, single_move
from fourfall.agents.schedule import Pairing
from fourfall.game import Game, View
from fourfall.notation import Note, Record
from fourfall.notation.tags import DRAW, win_for
from fourfall.variant import Move, Variant


class Reply(NamedTuple):
    """A player's answer, not yet checked, and the seconds that it took if it was timed."""

    answer: Move | str
    seconds: float | None = None


class Player(Protocol):
    """An agent in this process, or a seat in another. If it raises, it forfeits."""

    def reply(self, view: View) -> Reply: ...


class LocalPlayer:
    """An agent that is called in this process, with no clock."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent

    def reply(self, view: View) -> Reply:
        return Reply(self._agent(view))


def giving_up(variant: Variant, player: int, termination: str) -> dict[str, str]:
    """The tags of a game that `player` resigns or forfeits. Among several others, none has won."""
    result = win_for(3 - player, 2) if variant.players == 2 else DRAW
    return {"Result": result, "Termination": termination, "Loser": str(player)}


def take_turn(game: Game, player: Player) -> Reply | str:
    """Plays the player's move and returns its reply, or returns why it forfeits."""
    try:
        reply = player.reply(game.view(game.turn))
        game.play(single_move(game, reply.answer))
    except (Exception, SystemExit) as error:
        return cause_of(error)
    return reply


def _time_comment(seconds: float) -> str:
    """PGN's command for the elapsed move time."""
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"[%emt {minutes // 60}:{minutes % 60:02}:{milliseconds / 1000:06.3f}]"


def play_game(pairing: Pairing, players: Sequence[Player]) -> Record:
    """`players` are in the order of the pairing's names."""
    game = pairing.start.copy()
    tags = {"Round": str(pairing.number)}
    tags |= {f"Player{number}": name for number, name in enumerate(pairing.names, 1)}
    tags["OpeningPlies"] = str(game.ply)
    notes: dict[int, Note] = {}
    while game.outcome is None:
        mover, ply = game.turn, game.ply
        reply = take_turn(game, players[mover - 1])
        if isinstance(reply, str):
            tags |= giving_up(game.variant, mover, f"{pairing.names[mover - 1]} forfeits: {reply}")
            break
        if reply.seconds is not None:
            notes[ply + 1] = Note(comments=[_time_comment(reply.seconds)])
    return Record.from_game(game, tags, notes)
