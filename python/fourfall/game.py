"""A game in progress, and a player's view of it."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex

from fourfall import core
from fourfall.errors import FourfallError, IllegalMoveError, PositionError, VariantError
from fourfall.state import MASKED_MOVES, PICKLE_FORMAT, GameState, check_pickle
from fourfall.variant import Move, Variant, as_variant

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Moves = str | Move | Iterable[str | Move]


def _move_text(moves: Moves) -> str:
    if isinstance(moves, str | Move):
        return str(moves)
    items = list(moves) if isinstance(moves, Iterable) and not isinstance(moves, bytes) else [moves]
    for item in items:
        if not isinstance(item, str | Move):
            raise TypeError(
                f"moves are text, with columns from 1, or Move objects, not {type(item).__name__}; "
                "use play_action for 0-based action indices"
            )
    return " ".join(map(str, items))


def _given_seed(seed: SupportsIndex | None, chance: str) -> int | None:
    if chance not in ("seeded", "manual"):
        raise ValueError(f"chance must be 'seeded' or 'manual', not {chance!r}")
    if seed is None:
        return None
    if chance == "manual":
        raise ValueError("a seed has no use with chance='manual'")
    return operator.index(seed) % 2**64


class Game(GameState):
    """A variant, a start position and the moves played from it.

    Text counts columns from 1; integers are 0-based action indices. A call that raises leaves the
    game as it was. `position` is position text or a drawn grid.

    Quatro's chance events come from `seed`, a random one by default, unless the moves that are
    given hold them. With `chance="manual"` they are the legal moves whenever `turn` is 0.

    A game of Quatro may be given as one player saw it, with `+?`, `-?` and `discard:?` for what
    they did not see, or without those. Chance is then manual, and only for the known hand.
    """

    def __init__(
        self,
        variant: Variant | str = "classic",
        moves: Moves = "",
        *,
        position: str | None = None,
        seed: SupportsIndex | None = None,
        chance: Literal["seeded", "manual"] = "seeded",
        zero_based: bool = False,
    ) -> None:
        if position is not None and not isinstance(position, str):
            raise TypeError(f"a position is text, not {type(position).__name__}")
        try:
            self._variant = as_variant(variant)
            self.native = core.Game(self._variant.native, position)
        except (VariantError, PositionError) as error:
            from fourfall import slips  # only here, as its tables take a while to load

            if isinstance(error, VariantError):
                raise slips.misplaced_variant(error, str(variant)) from None
            self.native = slips.start_of(self._variant, position or "", error)
        given = _given_seed(seed, chance)
        if self._variant.is_quatro and chance == "seeded":
            moves = list(moves) if isinstance(moves, Iterator) else moves  # they may be read twice
            if given is None:
                self._play_with_any_deal(moves, zero_based)
                return
            self.native.seed = given
        self.play(moves, zero_based=zero_based)

    def _play_with_any_deal(self, moves: Moves, zero_based: bool) -> None:
        """Plays Quatro from one seat if a hidden hand makes a move, and else with random tiles.

        If neither will do, it raises the error of the reading that gets further.
        """
        trial, failures = self.native.copy(), []
        try:
            trial.play(_move_text(moves), zero_based)
        except FourfallError as error:
            failures.append(error)
        if not failures and not set(trial.hidden_players).isdisjoint(trial.turns()):
            self.native = trial
            self._go_on_unseen()
            return
        self.native.seed = int.from_bytes(os.urandom(8), "big")
        try:
            self.play(moves, zero_based=zero_based)
        except FourfallError as error:
            raise max([*failures, error], key=lambda each: each.offset or 0) from None

    def _go_on_unseen(self) -> None:
        """With hidden hands, plays their draws and losses. The other tiles are real, not seeded."""
        if self.native.hidden_players:
            self.native.seed = None
            self.native.play_unseen_events()

    @classmethod
    def from_actions(
        cls,
        actions: Iterable[SupportsIndex],
        variant: Variant | str = "classic",
        *,
        seed: SupportsIndex | None = None,
    ) -> Game:
        """The game after these 0-based actions. Without a seed, they include chance events."""
        game = cls(variant, seed=seed, chance="manual" if seed is None else "seeded")
        for action in actions:
            game.play_action(action)
        return game

    @classmethod
    def from_numpy(
        cls, board: ArrayLike, variant: Variant | str = "classic", turn: SupportsIndex | None = None
    ) -> Game:
        """A disc game that starts from this board: as from `to_numpy`, flat, as two planes, or as
        1 and -1. `turn` is 1 or 2, and may be left out in `classic` and `five`."""
        from fourfall.boards import position_of_board

        return cls(variant, position=position_of_board(board, as_variant(variant), turn))

    @classmethod
    def for_replay(
        cls, variant: Variant, position: str | None, *, native: core.Game | None = None
    ) -> Game:
        """A game that takes every chance event from the moves that it is given.

        It starts from `position`, or wraps `native`, a compiled game of that variant.
        """
        game = object.__new__(cls)
        game._variant = variant
        game.native = core.Game(variant.native, position) if native is None else native
        return game

    @property
    def seed(self) -> int | None:
        """The seed of the chance events; None if they are manual or the game has none."""
        return self.native.seed

    def play(self, moves: Moves, *, zero_based: bool = False) -> None:
        """Play one move or several: all of them, or none if one is bad.

        With `zero_based`, the column numbers in text count from 0.
        """
        text = _move_text(moves)
        if zero_based and not isinstance(moves, str):
            raise TypeError("zero_based applies only to a string of moves")
        self.native.play(text, zero_based)
        if self._variant.is_quatro:
            self._go_on_unseen()

    def play_action(self, action: SupportsIndex) -> None:
        """Play the move with this 0-based index."""
        if self._try_action(action):
            return
        if isinstance(action, bool) or not hasattr(action, "__index__"):
            raise TypeError(
                f"an action is an integer, not {type(action).__name__}; "
                "use play for text and Move objects"
            )
        self.native.play_action(operator.index(action))
        if self._variant.is_quatro:
            self._go_on_unseen()

    def undo(self) -> Move:
        """Take back the last move and return it. Seeded and unseen chance events go with it."""
        last = self.native.length - 1
        while last >= 0 and not self.native.turns(last)[0]:
            if self.seed is None and self.native.actions(last)[0] < self._variant.num_actions:
                break
            last -= 1
        if last < 0:
            raise IllegalMoveError("there is no move to undo")
        action = self.native.actions(last)[0]
        self.native.rewind(last)
        return (self._variant.moves + MASKED_MOVES)[action]

    def rewind(self, ply: SupportsIndex) -> None:
        """Take moves back until `ply` remain."""
        if not 0 <= operator.index(ply) <= self.ply:
            raise IllegalMoveError(f"a game of {self.ply} moves cannot go back to move {ply}")
        self.native.rewind(operator.index(ply))

    def view(self, player: SupportsIndex) -> View:
        """The game as that player, from 1, may know it."""
        number = operator.index(player)
        return View(self._variant, self.native.view(number), number)

    def mirrored(self) -> Game:
        """The same game from right to left, with the same value. Uneven strips change sides too, so
        its variant is `variant.mirrored()`."""
        start = core.Game(self._variant.native, self.start_position).mirrored_position()
        twin = Game.for_replay(
            self._variant.mirrored(), None if self.start_position is None else start
        )
        actions = self._variant.mirror_actions
        for action in self.native.actions():
            twin.native.play_seen(actions[action] if action < len(actions) else action)
        twin.native.seed = self.seed
        return twin

    def as_recorded(self) -> Game:
        """A copy with manual chance: a record holds the events, not the seed."""
        twin = self.copy()
        twin.native.seed = None
        return twin

    def __copy__(self) -> Game:
        return self.copy()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Game) else NotImplemented

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "variant": str(self._variant),
            "position": self.start_position,
            "moves": self.move_text,
            "seed": self.seed,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        Game.__init__(
            self, state["variant"], state["moves"], position=state["position"], chance="manual"
        )
        self.native.seed = state["seed"]

    def __repr__(self) -> str:
        arguments = [repr(str(self._variant)), repr(self.move_text)]
        if self.start_position is not None:
            arguments.append(f"position={self.start_position!r}")
        if self._variant.is_quatro:
            arguments.append("chance='manual'" if self.seed is None else f"seed={self.seed}")
        return f"Game({', '.join(arguments)})"


class View(GameState):
    """Player `player`'s position, legal moves and masked history. It never changes.

    Get one from `Game.view`. It can be given to a solver. To play on, call `game`.
    """

    def __init__(self, variant: Variant, seen: core.Game, player: int) -> None:
        self._variant = variant
        self.native = seen
        self._player = player

    @property
    def player(self) -> int:
        return self._player

    def legal_actions(self) -> list[int]:
        """Empty unless it is this player's move."""
        return self.native.legal_actions() if self.turn == self._player else []

    def game(self) -> Game:
        """A copy of the game to try moves in, with its history, so that repetitions count."""
        if self._variant.is_quatro:
            raise VariantError("a view of quatro hides tiles, so no game can be made from it")
        return Game.for_replay(self._variant, None, native=self.native.copy())

    def _identity(self) -> tuple[object, ...]:
        return self._player, *super()._identity()

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, View) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": PICKLE_FORMAT,
            "variant": str(self._variant),
            "position": self.start_position,
            "actions": self.native.actions(),
            "player": self._player,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle(state)
        variant = as_variant(state["variant"])
        seen = core.Game(variant.native, state["position"])
        for action in state["actions"]:
            seen.play_seen(action)
        View.__init__(self, variant, seen, state["player"])

    def __repr__(self) -> str:
        return f"<View of {self._variant} for player {self._player}: {self.position}>"


def perft(game: GameState, depth: SupportsIndex) -> int:
    """Count the sequences of exactly `depth` legal moves, ignoring repetition."""
    if not isinstance(game, GameState):
        raise TypeError(f"perft needs a Game, not {type(game).__name__}")
    return core.perft(game.native, operator.index(depth))
