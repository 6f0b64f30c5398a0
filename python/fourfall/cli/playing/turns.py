"""Takes a session from move to move, asking people and agents in turn."""

from __future__ import annotations

from fourfall.agents import Agent
from fourfall.agents.matches import agent_moves, giving_up
from fourfall.agents.protocol import single_move
from fourfall.cli.console import printable
from fourfall.cli.playing.advice import Adviser
from fourfall.cli.playing.saving import Saver
from fourfall.cli.playing.screen import Screen, ask
from fourfall.cli.playing.session import Session
from fourfall.errors import FourfallError
from fourfall.state import MASKED_DISCARD

HELP = """\
Type a move as it is listed; pop1,2 stands for pop1 and pop2. Or type:
  hint         the engine's choice
  values       the value of every move
  undo         take back the last move that was typed
  save [FILE]  save the game, to go on later with --from
  resign       give up this game
  quit         leave, with an offer to save"""

TABLE_HELP = """\
A tile is its colour (R, G, Y or B), its number, and any action (s swap, p push, m minus 2): R3s.
Type your own tiles as you draw or lose them. For the other players, type what you see:
R3s@4 for a tile in tray 4, swap2-6, discard or pass."""


class QuitError(Exception):
    """A person wants to leave."""


class Turns:
    """The loop of a session. With `reviews`, each game that people played ends in a review."""

    def __init__(
        self, session: Session, screen: Screen, saver: Saver, adviser: Adviser, reviews: bool
    ) -> None:
        self._reviews = reviews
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
                self._take_turn()
            self._report_end()
            if session.is_finished:
                return
            session.next_game()

    def _take_turn(self) -> None:
        session, screen = self._session, self._screen
        player = session.game.turn
        if player == 0:  # only at a real table, since a seed supplies the tiles elsewhere
            self._read(f"Which tile was {'lost' if self._loses_tile() else 'drawn'}? ")
        elif (agent := session.seat_of(player).agent) is not None:
            self._agents_turn(agent)
        else:
            if player in session.at_table:
                screen.show_table()
            else:
                screen.show_turn()
                if session.at_table:
                    self._adviser.hint(session.game.view(player))
            self._read(f"{screen.who(player)}> ")

    def _report_end(self) -> None:
        session = self._session
        self._screen.show_position()
        if "Termination" in session.tags:
            print(printable(session.tags["Termination"]))
        print(f"Result: {session.record().result}")
        if self._reviews and any(player in session.people for player in session.game.turns):
            self._adviser.review(session)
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
        player, ply = game.turn, game.ply
        self._screen.wipe()
        if (cause := agent_moves(game, agent)) is not None:
            self._give_up(f"forfeits: {cause}")
            return
        self._screen.tell_move(player, game.moves[ply])
        if not self._session.people and not self._session.at_table and not game.outcome:
            self._screen.show_position()

    def _read(self, prompt: str) -> None:
        """Asks until what is typed changes the game."""
        while not self._obey(ask(prompt)):
            pass

    def _obey(self, typed: str) -> bool:
        """Carries out a line that was typed, and returns whether the game has changed."""
        game = self._session.game
        word, _, rest = typed.partition(" ")
        match word.lower(), rest.strip():
            case ("help" | "?", _):
                print(f"{TABLE_HELP}\n{HELP}" if self._session.at_table else HELP)
            case ("hint" | "values", "") if game.turn not in self._session.people:
                print("There is advice only for your own move.")
            case ("hint", ""):
                self._adviser.hint(game.view(game.turn))
            case ("values", ""):
                self._adviser.values(game.view(game.turn))
            case ("save", name):
                self._saver.save(name)
            case ("undo", ""):
                return self._undo()
            case ("resign", "") if game.turn:
                self._give_up("resigns")
                return True
            case ("quit" | "exit" | "q", ""):
                raise QuitError
            case (first, _) if first:
                return self._enter(typed)
        return False

    def _enter(self, typed: str) -> bool:
        """Plays what was typed in the game, or says why it cannot be."""
        game, player = self._session.game, self._session.game.turn
        try:
            if player == 0:
                self._enter_tiles(typed)
            elif player in self._session.at_table:
                game.play(MASKED_DISCARD if typed.lower() == "discard" else typed)
            else:
                move = single_move(game, typed)
                game.play(move)
                self._screen.tell_move(player, move)
        except FourfallError as error:
            print(f"{printable(typed[:40])}: {printable(error.reason)}. Try again, or type help.")
            return False
        return True

    def _loses_tile(self) -> bool:
        """Whether the chance event that is due is a loss, and not a draw."""
        game = self._session.game
        return game.variant.describe(game.legal_moves()[0]).kind == "lose"

    def _enter_tiles(self, typed: str) -> None:
        """Plays the tiles that were drawn or lost. Their signs may be left off."""
        sign = "-" if self._loses_tile() else "+"
        tiles = typed.replace(",", " ").split()
        self._session.game.play([sign + tile.removeprefix(sign) for tile in tiles])

    def _undo(self) -> bool:
        undone = self._session.undo()
        self._screen.tell("The move is taken back." if undone else "There is no move to take back.")
        return undone
