"""Takes a session from move to move, asking people and agents in turn."""

from __future__ import annotations

import re

from fourfall.agents import Agent
from fourfall.agents.levels import DEFAULT_SECONDS
from fourfall.agents.matches import agent_moves, giving_up
from fourfall.agents.protocol import single_move
from fourfall.cli import wording
from fourfall.cli.console import printable
from fourfall.cli.options import Search
from fourfall.cli.playing.saving import Saver
from fourfall.cli.playing.screen import Screen, ask
from fourfall.cli.playing.session import Session
from fourfall.errors import FourfallError

HELP = """\
Type a move as it is listed; pop1,2 stands for pop1 and pop2. Or type:
  hint         the engine's choice
  undo         take back the last move by a person
  save [FILE]  save the game, to go on later with --from
  resign       give up this game
  quit         leave, with an offer to save"""


_PLACE_IN_A_LIST = re.compile(r"^move \d+, .*? is (?:illegal|malformed): ")


class QuitError(Exception):
    """A person wants to leave."""


class Turns:
    def __init__(self, session: Session, screen: Screen, saver: Saver, adviser: Search) -> None:
        self._session = session
        self._screen = screen
        self._saver = saver
        self._adviser = adviser

    def run(self) -> None:
        session = self._session
        while True:
            players = range(1, len(session.seats) + 1)
            number = f"Game {session.round}: " if session.first_to else ""
            print(f"{number}{session.game.variant}, {', '.join(map(self._screen.who, players))}")
            while not session.is_over:
                agent = session.seat_of(session.game.turn).agent
                if agent is None:
                    self._persons_turn()
                else:
                    self._agents_turn(agent)
            self._report_end()
            if session.is_finished:
                return
            session.next_game()

    def _report_end(self) -> None:
        session = self._session
        self._screen.show_position()
        if "Termination" in session.tags:
            print(printable(session.tags["Termination"]))
        print(f"Result: {session.record().result}")
        if not session.first_to:
            return
        score = list(zip(session.score(), session.seats, strict=True))
        listed = ", ".join(f"{printable(seat.name)} {wins}" for wins, seat in score)
        print(f"Match, first to {session.first_to}: {listed}")
        if session.is_finished:
            print(f"{printable(max(score, key=lambda each: each[0])[1].name)} wins the match")

    def _give_up(self, how: str) -> None:
        game = self._session.game
        name = self._session.seat_of(game.turn).name
        self._session.tags |= giving_up(game.variant, game.turn, f"{name} {how}")

    def _agents_turn(self, agent: Agent) -> None:
        game = self._session.game
        player, ply = game.turn, len(game.moves)
        self._screen.wipe()
        if (cause := agent_moves(game, agent)) is not None:
            self._give_up(f"forfeits: {cause}")
            return
        self._screen.tell_move(player, game.moves[ply].token)
        if not self._session.people and not game.outcome:
            self._screen.show_position()

    def _persons_turn(self) -> None:
        self._screen.show_turn()
        while not self._obey(ask(f"{self._screen.who(self._session.game.turn)}> ")):
            pass

    def _obey(self, typed: str) -> bool:
        """Returns whether the game has changed."""
        word, _, rest = typed.partition(" ")
        match word.lower(), rest.strip():
            case ("help" | "?", _):
                print(HELP)
            case ("hint", ""):
                self._hint()
            case ("save", name):
                self._saver.save(name)
            case ("undo", ""):
                return self._undo()
            case ("resign", ""):
                self._give_up("resigns")
                return True
            case ("quit" | "exit" | "q", ""):
                raise QuitError
            case (first, _) if first:
                return self._move(typed)
        return False

    def _move(self, typed: str) -> bool:
        game = self._session.game
        try:
            move = single_move(game, typed)
        except FourfallError as error:
            cause = _PLACE_IN_A_LIST.sub("", str(error))
            print(f"{printable(typed[:40])}: {printable(cause)}. Try again, or type help.")
            return False
        player = game.turn
        game.play(move)
        self._screen.tell_move(player, move.token)
        return True

    def _undo(self) -> bool:
        undone = self._session.undo()
        self._screen.tell("The move is taken back." if undone else "There is no move to take back.")
        return undone

    def _hint(self) -> None:
        view = self._session.game.view(self._session.game.turn)
        limit = self._adviser.limit_for(view.variant, DEFAULT_SECONDS)
        found = self._adviser.solver.solve(view, limit)
        moves = ", then ".join(map(str, found.turn_moves))
        print(f"Hint: {moves}. {wording.verdict(view, found)}.")
