"""The solver for every variant."""

from __future__ import annotations

import functools
import itertools
import operator
import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from fourfall import core
from fourfall.book_file import BUILT_IN_DEPTH, Book, built_in
from fourfall.errors import BookError
from fourfall.evaluation import (
    Evaluation,
    Limit,
    as_integer,
    default_limit,
    from_core,
    moves_from_core,
)
from fourfall.game import Game
from fourfall.labels import Labeller, Labels
from fourfall.machine import usable_cores
from fourfall.network_file import cost_network_for, line_network_for, value_network_for
from fourfall.state import GameState
from fourfall.variant import Move, Variant

if TYPE_CHECKING:
    import numpy as np
    from distributed import Client
    from numpy.typing import ArrayLike, NDArray

_Answer = TypeVar("_Answer")
_RequestWith = Callable[[Variant, int], core.Request]  # given the fewest moves of any game
_NO_LIMIT = Limit()

# How many answers the core hands over at once, unless a caller watches for each. Every handover
# takes the GIL, and a search that waits for it leaves its core idle.
_ANSWERS_A_BATCH = 256


@functools.lru_cache(maxsize=64)
def _drop_game_name(variant: Variant) -> str | None:
    """The game with scores that the variant is or can turn into, whose book it can use."""
    return variant.native.drop_game_name


def _checked(limit: Limit | None) -> Limit:
    if not isinstance(limit, Limit | None):
        raise TypeError(f"limit must be a Limit, such as Limit(time=2), not {limit!r}")
    return _NO_LIMIT if limit is None else limit


def _position_answer(variant: Variant, found: list[core.Answer]) -> Evaluation:
    return from_core(variant, found[0])


def _unsearched(game: GameState, each_move: bool) -> list[core.Answer]:
    """What is known of a game that a stop left out: nothing."""
    actions = game.legal_actions() if each_move else [None]
    return [core.Answer((-1, 1, None, None, False, 0.5, action, 0, None)) for action in actions]


class Solver:
    """Searches positions of any variant, and keeps what it proves for later calls.

    `threads` defaults to every core. `memory_mb` is for all threads together, and is taken only as
    it is needed. `book` is True for the built-in opening book of classic 7x6, False for none, or
    the path of a book, which confines the solver to that book's variant. `seed` is for searches
    that sample. With `networks=False`, a plain count of lines steers the searches of disc games
    and makes their estimates. Calls release the GIL, and several threads may share a solver.
    """

    def __init__(
        self,
        threads: int | None = None,
        memory_mb: float = 256,
        book: bool | str | os.PathLike[str] = True,
        *,
        seed: int = 0,
        networks: bool = True,
    ) -> None:
        if not isinstance(book, bool | str | os.PathLike):
            raise TypeError(f"book must be True, False or a path, not {book!r}")
        self._own_book = None if isinstance(book, bool) else Book(book)
        self._threads = usable_cores() if threads is None else as_integer("threads", threads)
        self._memory_mb = memory_mb
        self._book = book
        self._networks = networks
        self._seed = as_integer("seed", seed) % 2**64
        try:
            megabytes = float(memory_mb)
        except (TypeError, ValueError) as error:
            cause = f"memory_mb must be a number of megabytes, such as 4096, not {memory_mb!r}"
            raise type(error)(cause) from None
        # The clamp only keeps a huge number within the core's integer, which then refuses it.
        self.native = core.Solver(max(0, min(self._threads, 2**30)), megabytes)

    @property
    def threads(self) -> int:
        return self._threads

    @property
    def memory_mb(self) -> float:
        return self._memory_mb

    @property
    def stops(self) -> int:
        """How often `stop` has been called, by which a caller can tell that it was stopped."""
        return self.native.stops

    def solve(
        self,
        game: GameState,
        limit: Limit | None = None,
        weak: bool = False,
        *,
        on_progress: Callable[[Evaluation], object] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        client: Client | None = None,
    ) -> Evaluation:
        """Evaluate the position. With `weak`, prove only the result.

        `on_progress` is given the evaluation so far, a few times a second. `checkpoint` is a file
        that keeps what was costly to prove, and from which the search goes on if it exists. With a
        Dask `client`, its workers do the search, and prove no distance in a game without scores.
        """
        if client is not None:
            stops = self.stops  # before the import, which takes long enough to miss one
            from fourfall.cluster import Run
            from fourfall.splitting.solving import ClusterSolve

            self.check(game)
            replay = Game.for_replay(game.variant, None, native=game.native.copy())
            work = ClusterSolve(self, replay, _checked(limit), weak, stops)
            return work.run(client, Run.of(Solver, self), on_progress, checkpoint)
        if on_progress is None and checkpoint is None:
            return self.solve_many([game], limit, weak)[0]
        return self._attended(game, limit, _position_answer, on_progress, checkpoint, weak=weak)

    def score_moves(
        self,
        game: GameState,
        limit: Limit | None = None,
        weak: bool = False,
        *,
        on_progress: Callable[[Evaluation], object] | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
    ) -> dict[Move, Evaluation]:
        """Evaluate each legal move from the mover's side. The moves share the limit.

        The other arguments are those of `solve`, but progress has no proven bounds.
        """
        if on_progress is None and checkpoint is None:
            return self.score_moves_many([game], limit, weak)[0]
        return self._attended(
            game, limit, moves_from_core, on_progress, checkpoint, weak=weak, each_move=True
        )

    def _attended(
        self,
        game: GameState,
        limit: Limit | None,
        convert: Callable[[Variant, list[core.Answer]], _Answer],
        on_progress: Callable[[Evaluation], object] | None,
        checkpoint: str | os.PathLike[str] | None,
        **options: bool,
    ) -> _Answer:
        """One search, with progress or a checkpoint."""
        from fourfall.long_solve import LongSolve

        self.check(game)
        self.check_book(game.variant)
        guesser = Solver(1, 4, book=False, seed=self._seed, networks=self._networks)
        guess = functools.partial(guesser.solve, game)
        attendant = LongSolve(game.variant, guess, on_progress, checkpoint)
        request = self._request(limit, watch=attendant.watch, **options)
        with attendant.running(self.native) as check_in:
            return self._evaluate([game], request, convert, None, check_in=check_in)[0]

    def solve_many(
        self,
        games: Iterable[GameState],
        limit: Limit | None = None,
        weak: bool = False,
        *,
        advice: bool = True,
        on_result: Callable[[int, Evaluation], object] | None = None,
    ) -> list[Evaluation]:
        """Solve several positions at once, with the limit for each.

        `advice=False` saves the work of best moves and estimates. `on_result` is given each index
        and answer, in order, as soon as it is known.
        """
        request = self._request(limit, weak=weak, advice=advice)
        return self._evaluate(games, request, _position_answer, on_result)

    def score_moves_many(
        self,
        games: Iterable[GameState],
        limit: Limit | None = None,
        weak: bool = False,
        *,
        advice: bool = True,
        on_result: Callable[[int, dict[Move, Evaluation]], object] | None = None,
    ) -> list[dict[Move, Evaluation]]:
        """As `solve_many`, for `score_moves`."""
        request = self._request(limit, weak=weak, each_move=True, advice=advice)
        return self._evaluate(games, request, moves_from_core, on_result, each_move=True)

    def best_line(self, game: GameState, limit: Limit | None = None) -> list[Move]:
        """The best moves to the end of the game, with the limit for each.

        The line ends early, with an estimated move, where the limit leaves one unproven. In Quatro
        it ends with the turn. It can be played from the game as it stands, repetitions included.
        """
        request = self._request(limit)
        (found,) = self._evaluate([game], request, _position_answer, None)
        if game.variant.is_quatro:
            return found.turn_moves
        game = Game.for_replay(game.variant, None, native=game.native.copy())
        line = []
        while found.best_move is not None:
            line.append(found.best_move)
            if not found.exact:
                break
            game.play(found.best_move)
            (found,) = self._evaluate([game], request, _position_answer, None)
        return line

    def label(
        self,
        env_or_games: Iterable[GameState],
        limit: Limit | None = None,
        weak: bool = False,
        moves: bool = True,
        *,
        on_progress: Callable[[int, int], object] | None = None,
    ) -> Labels:
        """Value each move of a VectorEnv's games, or of some disc games of one variant, as arrays.

        With `moves=False`, value only the positions. `on_progress` is given how many are done, and
        their total.
        """
        request = self._request(limit, weak=weak, each_move=moves, advice=limit is not None)
        labeller = Labeller(env_or_games, moves, on_progress)
        self._evaluate(labeller.games, request, labeller.add, None, each_move=moves, promptly=True)
        return labeller.labels

    def score_boards(
        self,
        boards: ArrayLike,
        variant: Variant | str | None = None,
        limit: Limit | None = None,
        weak: bool = False,
    ) -> NDArray[np.int8]:
        """Score each column of each board, with the limit for each board.

        Each of the N boards is in a form that `Game.from_numpy` takes. The variant defaults to
        classic on that grid. The answer is (N, columns), with ILLEGAL for a full column or a
        finished game and UNKNOWN past the limit. With `weak`, scores are 1, 0 or -1.
        """
        request = self._request(limit, weak=weak, advice=False)

        import numpy as np

        from fourfall.boards import checked_boards

        variant, cells = checked_boards(boards, variant)
        scores = self.native.score_boards(variant.native, cells, request(variant, 0))
        return np.frombuffer(bytearray(scores), dtype=np.int8).reshape(-1, variant.columns)

    def check(self, game: GameState) -> None:
        """Raise if the position cannot be evaluated."""
        if not isinstance(game, GameState):
            raise TypeError(
                f"the solver needs a Game, such as Game('classic', '4453'), not {game!r}"
            )
        self.native.check(game.native)

    def stop(self) -> None:
        """Make the calls now running on other threads return what they have."""
        self.native.stop()

    def clear(self) -> None:
        """Forget all that was proven, and free the memory."""
        self.native.clear()

    def compare_moves(
        self,
        variant: Variant,
        positions: Sequence[core.Position],
        limit: Limit | None = None,
        weak: bool = False,
        played: Sequence[int] = (),
    ) -> list[list[core.Answer]]:
        """The core's answers for the moves of each position, which are cheap to store and send.

        Given the action that was `played` in each, it may leave out the moves that are neither that
        one nor among the best. After a stop, the list ends early.
        """
        request = self._request(limit, weak=weak, each_move=True, played=played)
        fewest_moves = min((each.length for each in positions), default=0)
        answers: list[list[core.Answer]] = []
        self.native.evaluate(
            positions,
            request(variant, fewest_moves),
            lambda _, found: answers.append(found),
            batch_size=_ANSWERS_A_BATCH,
        )
        return answers

    def test_target(
        self,
        game: GameState,
        target: int,
        limit: Limit,
        watch: core.Watch,
        check_in: Callable[[], object],
    ) -> core.Answer:
        """The core's answer to whether the score is at least `target`, which costs less than the
        score. A game without scores is solved weakly instead."""
        question = {"at_least": target, "advice": False} if game.variant.has_score else {}
        request = self._request(limit, weak=True, watch=watch, **question)
        (found,) = self._evaluate([game], request, lambda _, each: each[0], None, check_in=check_in)
        return found

    def score_digit_runs(
        self,
        variant: Variant,
        runs: list[str],
        zero_based: bool,
        weak: bool,
        on_scores: Callable[[list[int]], object],
    ) -> None:
        """Score runs of column digits, such as "4453", without a limit and without making games.

        `on_scores` gets them in order, a few at a time, with ILLEGAL for a run that is not legal.
        """
        request = self._request(None, weak=weak)(variant, min(map(len, runs), default=0))
        self.native.score_digit_runs(
            variant.native,
            runs,
            zero_based,
            request,
            lambda scores: on_scores(memoryview(scores).cast("b").tolist()),
        )

    def score_frontier(
        self, variant: Variant, frontier: core.Frontier, piece: range, book: core.Book | None
    ) -> bytes:
        """The scores of these positions of a new book's frontier. `book` is a shallower one."""
        stops = self.stops  # first, so that a stop while the networks load is not missed
        networks = self._networks_for(variant, _NO_LIMIT, advice=False)
        request = core.Request(stops=stops, book=book, **networks)
        return self.native.score_frontier(frontier, piece.start, piece.stop, request)

    def _request(self, limit: Limit | None, **options: Any) -> _RequestWith:
        """To be made first in a call, so that a stop during its preparations is not missed."""
        limit = _checked(limit)
        stops = self.native.stops
        return lambda variant, fewest_moves: core.Request(
            time=limit.time,
            nodes=limit.nodes,
            seed=self._seed,
            stops=stops,
            book=self._book_for(variant, fewest_moves),
            **self._networks_for(variant, limit, options.get("advice", True)),
            **options,
        )

    def _networks_for(self, variant: Variant, limit: Limit, advice: bool) -> dict[str, Any]:
        """Each is loaded only if it can be used. Without a limit, classic 7x6 needs no guess."""
        if not self._networks or variant.is_quatro:
            return {}
        guesses = advice and not (limit == _NO_LIMIT == default_limit(variant, 1))
        line_network = line_network_for(variant)
        orders_by_value = variant.has_score and line_network is None
        return {
            "cost_network": cost_network_for(variant),
            "line_network": line_network,
            "value_network": value_network_for(variant) if guesses or orders_by_value else None,
        }

    def check_book(self, variant: Variant) -> None:
        """Raise if the solver was given a book for another game."""
        if self._own_book is not None and str(self._own_book.variant) != _drop_game_name(variant):
            raise BookError(f"the book is for {self._own_book.variant}, not {variant}")

    def _book_for(self, variant: Variant, fewest_moves: int) -> core.Book | None:
        """The built-in book is loaded only once a position may be in it."""
        if self._own_book is not None:
            return self._own_book.native
        spare = 0 if variant.has_score else 1  # for a move that drops no disc, such as a steal
        if (
            self._book
            and fewest_moves <= BUILT_IN_DEPTH + spare
            and _drop_game_name(variant) == "classic"
        ):
            return built_in().native
        return None

    def _evaluate(
        self,
        games: Iterable[GameState],
        request: _RequestWith,
        convert: Callable[[Variant, list[core.Answer]], _Answer],
        on_result: Callable[[int, _Answer], object] | None,
        each_move: bool = False,
        check_in: Callable[[], object] | None = None,
        promptly: bool = False,
    ) -> list[_Answer]:
        games = list(games)
        for game in games:
            self.check(game)
        answers: list[_Answer] = []

        def receive(_: int, found: list[core.Answer]) -> None:
            index = len(answers)
            answers.append(convert(games[index].variant, found))
            if on_result is not None:
                on_result(index, answers[index])

        for variant, group in itertools.groupby(games, operator.attrgetter("variant")):
            batch = [game.native for game in group]
            end = len(answers) + len(batch)
            self.native.evaluate(
                batch,
                request(variant, min(game.length for game in batch)),
                receive,
                check_in,
                1 if promptly or on_result is not None else _ANSWERS_A_BATCH,
            )
            while len(answers) < end:  # after a stop
                receive(0, _unsearched(games[len(answers)], each_move))
        return answers

    def settings(self) -> dict[str, Any]:
        """The arguments that make a solver like this one, with an empty table."""
        return {
            "threads": self._threads,
            "memory_mb": self._memory_mb,
            "book": self._book,
            "seed": self._seed,
            "networks": self._networks,
        }

    def __getstate__(self) -> dict[str, Any]:
        return self.settings()

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Solver.__init__(self, **settings)

    def __repr__(self) -> str:
        return f"Solver(threads={self._threads}, memory_mb={self._memory_mb}, book={self._book!r})"
