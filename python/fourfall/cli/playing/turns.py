"""Takes a sitting from move to move, asking people and agents in turn."""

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
from fourfall.cli.playing.sitting import Sitting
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
    def __init__(self, sitting: Sitting, screen: Screen, saver: Saver, adviser: Search) -> None:
        self._sitting = sitting
        self._screen = screen
        self._saver = saver
        self._adviser = adviser

    def run(self) -> None:
        sitting = self._sitting
        while True:
            players = range(1, len(sitting.seats) + 1)
            number = f"Game {sitting.round}: " if sitting.first_to else ""
            print(f"{number}{sitting.game.variant}, {', '.join(map(self._screen.who, players))}")
            while not sitting.is_over:
                agent = sitting.seat_of(sitting.game.turn).agent
                if agent is None:
                    self._persons_turn()
                else:
                    self._agents_turn(agent)
            self._report_end()
            if sitting.is_finished:
                return
            sitting.next_game()

    def _report_end(self) -> None:
        sitting = self._sitting
        self._screen.show_position()
        if "Termination" in sitting.tags:
            print(printable(sitting.tags["Termination"]))
        print(f"Result: {sitting.record().result}")
        if not sitting.first_to:
            return
        score = list(zip(sitting.score(), sitting.seats, strict=True))
        listed = ", ".join(f"{printable(seat.name)} {wins}" for wins, seat in score)
        print(f"Match, first to {sitting.first_to}: {listed}")
        if sitting.is_finished:
            print(f"{printable(max(score, key=lambda each: each[0])[1].name)} wins the match")

    def _give_up(self, how: str) -> None:
        game = self._sitting.game
        name = self._sitting.seat_of(game.turn).name
        self._sitting.tags |= giving_up(game.variant, game.turn, f"{name} {how}")

    def _agents_turn(self, agent: Agent) -> None:
        game = self._sitting.game
        player, ply = game.turn, len(game.moves)
        self._screen.wipe()
        if (cause := agent_moves(game, agent)) is not None:
            self._give_up(f"forfeits: {cause}")
            return
        self._screen.tell_move(player, game.moves[ply].token)
        if not self._sitting.people and not game.outcome:
            self._screen.show_position()

    def _persons_turn(self) -> None:
        self._screen.show_turn()
        while not self._obey(ask(f"{self._screen.who(self._sitting.game.turn)}> ")):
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
        game = self._sitting.game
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
        undone = self._sitting.undo()
        self._screen.tell("The move is taken back." if undone else "There is no move to take back.")
        return undone

    def _hint(self) -> None:
        view = self._sitting.game.view(self._sitting.game.turn)
        limit = self._adviser.limit_for(view.variant, DEFAULT_SECONDS)
        found = self._adviser.solver.solve(view, limit)
        moves = ", then ".join(map(str, found.turn_moves))
        print(f"Hint: {moves}. {wording.verdict(view, found)}.")
