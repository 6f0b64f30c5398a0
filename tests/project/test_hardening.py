"""No call may crash the interpreter, whatever its arguments, its thread or its process."""

import contextlib
import functools
import inspect
import io
import itertools
import os
import pickle
import random
import subprocess
import sys
import traceback
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourfall as ff
from fourfall import core
from fourfall.network_file import path_of
from helpers import SMALL_TILE_SET, open_game, signal_after

pytestmark = pytest.mark.any_module

POPOUT = "popout_7x6_4"
SMALL = "classic:size=4x3,connect=3"
QUATRO = f"quatro:tiles={SMALL_TILE_SET}"
VARIANTS = [
    SMALL,
    "five:size=3x3,connect=4",
    "popout+powerup:size=3x2",
    "pop10:size=3x3,target=2",
    QUATRO,
]


def is_named_tuple(value):
    return isinstance(value, type) and issubclass(value, tuple)


CORE_CLASSES = [
    each for each in vars(core).values() if isinstance(each, type) and not is_named_tuple(each)
]
# The errors that refuse an argument. An AttributeError or a LookupError means that none checked it.
REFUSALS = (ValueError, TypeError, OverflowError, MemoryError, OSError)
ODD_VALUES = [
    *(None, True, -(2**70), -(2**31) - 1, -1, 0, 1, 2, 3, 40, 500, 2**31, 2**63, 2**70),
    *(0.5, float("nan"), float("inf"), "", "-", "1", "+?", "\0", "\udc80", "é" * 99, *VARIANTS),
    *(b"", b"\1" * 12, b"\xff" * 36, [], [None], [-1], [2**40], ["1"], [(0, [9999])], {}, print),
    *(np.zeros((2, 3, 4), np.int8), np.array([7, -1]), np.zeros((0, 2)), np.arange(4)[::2]),
]


def ignore(*_):
    pass


def by_index(method):
    """A method that takes an index, and so may refuse one with an IndexError that says why."""

    @functools.wraps(method)
    def call(index):
        try:
            method(index)
        except IndexError as error:
            if "row" not in str(error):
                raise

    return call


def core_calls(game):
    """Good arguments for each function, class and method of the compiled module."""
    variant, state = game.variant.native, game.native
    small = core.Variant(SMALL)
    frontier, solver, request = core.Frontier(small, 2), core.Solver(2, 1), core.Request(nodes=50)
    # The book must be true, or the solver will find that it contradicts a search.
    packed = frontier.complete(solver.score_frontier(frontier, 0, len(frontier)))
    book, env = core.Book(small, 2, packed), core.VectorEnv(variant, 2, 0)
    return [
        (core.Variant, SMALL),
        (variant.tokens,),
        (core.Game, variant, game.position),
        *((method,) for method in (state.copy, state.legal_actions, state.cells)),
        *((method, 1) for method in (state.view, state.play_seen, state.play_action, state.rewind)),
        (state.play_unseen_events,),
        *((method, 1) for method in (state.actions, state.turns, state.numbered_moves)),
        (state.play, "1", False, False),
        (state.joined_moves, " "),
        (state.winning_cells,),
        *((method,) for method in (state.search_position, state.snapshot, state.mirrored_position)),
        *((method,) for method in (state.winning_actions, state.safe_actions)),
        *((method, 1) for method in (state.key, state.threatens, state.threat_cells)),
        (core.variants,),
        (variant.move_details,),
        (variant.name_with_options, "size=3x3"),
        (core.Position, state),
        (solver.evaluate, [state.search_position()], request, ignore),
        (core.Book, small, 2, packed),
        (book.counts,),
        (book.check_consistency,),
        (core.Frontier, small, 2),
        (frontier.most_bytes, small, 2),
        (frontier.complete, bytes(len(frontier))),
        (core.CostNetwork, small, zlib.decompress(Path(path_of("cost", POPOUT)).read_bytes())),
        (
            core.LineNetwork,
            core.Variant("classic"),
            zlib.decompress(Path(path_of("line", "classic_7x6_4")).read_bytes()),
        ),
        (core.ValueNetwork, small, zlib.decompress(Path(path_of("value", POPOUT)).read_bytes())),
        (core.Position(core.Game(small, None)).score_fact, 1, 1, 1000),
        (core.Request,),
        (core.Solver, 1, 1),
        (solver.evaluate, [state], request, ignore),
        (solver.evaluate, [state], core.Request(book=book, each_move=True, played=[1]), ignore),
        (solver.score_boards, small, bytes(12), request),
        (solver.score_digit_runs, small, ["12", "9"], False, request, ignore),
        (solver.score_frontier, frontier, 0, 2),
        (solver.restore, small, bytes(36) + bytes([2, 1, 0, 12])),
        (core.Watch, True),
        (core.Watch(True).so_far,),
        (core.Watch(True).take_facts,),
        (solver.check, state),
        (solver.stop,),
        (solver.clear,),
        (core.Scanner,),
        (core.Scanner().feed, "1. 4 {"),
        (core.Scanner().finish,),
        (core.GameBase,),
        (core.VectorEnv, variant, 2, 0),
        *((method,) for method in (env.reset, env.observe, env.turns, env.episodes)),
        (env.step, np.zeros(2, np.int64)),
        (by_index(env.game), 1),
        *((method,) for method in (env.expand, env.final_observations, env.results)),
        (env.keys, True),
        (by_index(env.take), np.zeros(1, np.int64)),
        (by_index(env.put), np.zeros(2, np.int64), env),
        (by_index(env.load), 0, core.Game(variant)),
        (env.restore, [(0, [1]), (3, [])]),
        (core.rewrite_moves, variant, ["11"], False, " "),
        (core.observation_layout, variant),
        (core.observation, state, 1),
        (core.describe_tile, "R3s"),
        (core.winning_tiles, state),
        (core.possible_tiles, state.view(1), 2),
        (core.deal_hidden_tiles, state.view(1), 0),
        (core.random_playouts, state, 2, 0),
        (core.count_positions, state, 2),
        (core.perft, state, 2),
        (core.build_proof, state, 1, 50, lambda *_: 0, ignore),
        (core.check_proof, state, 1, 50, lambda: [(2, game.position, "1")]),
    ]


def api_calls(game):
    solver, limit = ff.Solver(2, 1, book=False), ff.Limit(nodes=50)
    env, record = ff.VectorEnv(game.variant, 2, 0), ff.notation.Record.from_game(game)
    players = dict.fromkeys("ab", ff.agents.level("casual", 0))
    return [
        (ff.Variant, SMALL),
        (ff.Game, game.variant, game.move_text),
        (lambda *given: ff.Game(given[0], position=given[1], seed=given[2]), SMALL, None, 1),
        *((method, 1) for method in (game.play_action, game.view, by_index(env.game))),
        *((method,) for method in (game.undo, game.to_numpy, game.copy, env.reset)),
        (game.play, "1"),
        (ff.perft, game, 2),
        (ff.Limit, 1, 1),
        (ff.Solver, 1, 1, False),
        *((method, game, limit, False) for method in (solver.solve, solver.score_moves)),
        *((method, [game], limit) for method in (solver.solve_many, solver.score_moves_many)),
        (solver.best_line, game, limit),
        (solver.score_boards, np.zeros((1, 3, 4), int), SMALL, limit, False),
        (ff.VectorEnv, game.variant, 2, 0),
        (env.step, [0, 0]),
        (by_index(env.take), [0]),
        (by_index(env.put), [0, 1], env),
        (env.from_games, [game], 0),
        (solver.label, [game], limit),
        (game.is_legal, "1"),
        (ff.Game.from_actions, [1], SMALL),
        (ff.Game.from_numpy, np.zeros(12, int), SMALL, 1),
        (ff.render.svg, game, 100, [0] * game.variant.columns),
        (ff.training.observation, game, 1),
        (ff.training.observation_layout, game.variant),
        (ff.render.text, game),
        (ff.render.svg, game),
        (ff.notation.parse, str(record)),
        (ff.notation.Record.from_game, game, {}, {}),
        (lambda *given: list(ff.analyze([given[0]], *given[1:])), game, solver, limit, 0),
        (lambda *given: ff.summarize([given[0]], *given[1:]), game, solver, limit, 0),
        (lambda *given: list(ff.agents.match(*given)), players, 1, game.variant),
        (ff.agents.level, "club", 0),
        *((table, [record]) for table in (ff.agents.standings, ff.agents.ratings)),
        (ff.agents.crosstable, [record]),
        (lambda *given: list(ff.agents.tournament(*given)), players, 1, game.variant),
        (lambda *given: ff.agents.Engine(*given)(game.view(1)), solver, limit),
        (ff.agents.RandomAgent(0), game.view(1)),
        (lambda given: ff.notation.write(given, io.StringIO()), [record]),
    ]


def test_every_function_of_the_compiled_module_is_tried():
    tried = {call.__name__ for call, *_ in core_calls(ff.Game(SMALL))}
    members = [member for owner in (core, *CORE_CLASSES) for member in inspect.getmembers(owner)]
    assert tried == {
        name
        for name, each in members
        if callable(each) and name[0] != "_" and not is_named_tuple(each)
    }


class TooLong(BaseException):
    """Not an Exception, which a match would take for an agent's own."""


def interrupted_if_long(first=ignore):
    """Some arguments ask for endless work, which a signal must be able to end."""

    def interrupt(*_):
        first()
        raise TooLong

    return signal_after(0.05, interrupt)


def test_an_interrupt_that_python_discards_is_sent_again():
    sent = []

    def work_until_sent(times):
        for _ in range(10**8):
            if len(sent) == times:
                return

    class Finalized:
        def __del__(self):
            work_until_sent(1)

    def work():
        Finalized()
        work_until_sent(2)

    with pytest.raises(TooLong), interrupted_if_long(lambda: sent.append(True)):
        work()
    assert len(sent) == 2


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("calls_for", [core_calls, api_calls])
@settings(max_examples=int(os.environ.get("FOURFALL_HARDENING_EXAMPLES", "60")))
@given(variant=st.sampled_from(VARIANTS), seed=st.integers(), text=st.text(max_size=20))
def test_odd_arguments_are_answered_or_refused(calls_for, variant, seed, text):
    rng = random.Random(seed)
    game = open_game(variant, rng, rng.randrange(12))
    calls = calls_for(game)
    pool = [*ODD_VALUES, text, *(each for _, *arguments in calls for each in arguments)]
    for call, *arguments in rng.sample(calls, len(calls)):
        odd = [rng.choice(pool) if rng.random() < 0.4 else each for each in arguments]
        with contextlib.suppress(TooLong, *REFUSALS), interrupted_if_long():
            call(*odd)
    assert game.position == ff.Game(variant, game.moves, chance="manual").position


@pytest.mark.filterwarnings("ignore")
def test_each_argument_of_the_typed_api_is_checked():
    """Every argument in turn takes a value of each type, which a random choice could miss."""
    game = open_game(SMALL, random.Random(0), 4)
    calls = api_calls(game)
    values = [*ODD_VALUES, *(each for _, *arguments in calls for each in arguments)]
    of_each_type = {type(each): each for each in values}.values()
    unchecked = set()
    for call, *arguments in calls:
        for place, value in itertools.product(range(len(arguments)), of_each_type):
            for odd in (value, [value], {"a": value, "b": value}):
                try:
                    with contextlib.suppress(TooLong, *REFUSALS), interrupted_if_long():
                        call(*arguments[:place], odd, *arguments[place + 1 :])
                except (AttributeError, LookupError):
                    unchecked.add(traceback.format_exc(limit=-1))
    assert not unchecked, "\n".join(sorted(unchecked))


@pytest.mark.parametrize("kind", CORE_CLASSES)
def test_a_method_or_property_refuses_none_as_its_object(kind):
    for name, member in vars(kind).items():
        if name[0] != "_":
            with pytest.raises(TypeError):
                getattr(member, "fget", getattr(kind, name))(None)


def test_a_compiled_object_refuses_to_be_pickled():
    with pytest.raises(TypeError, match=r"cannot pickle core\.Game"):
        pickle.dumps(ff.Game().native, 0)


@pytest.mark.parametrize("calls_for", [core_calls, api_calls])
@pytest.mark.parametrize("variant", [SMALL, QUATRO])
def test_one_object_on_several_threads(calls_for, variant):
    game = open_game(variant, random.Random(0), 8)
    calls = calls_for(game)

    def work(seed):
        for call, *arguments in random.Random(seed).choices(calls, k=150):
            with contextlib.suppress(*REFUSALS):
                call(*arguments)

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert game.position == ff.Game(variant, game.moves, chance="manual").position


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no fork")
def test_a_fork_after_a_solve():
    script = """
import os, fourfall as ff
solver = ff.Solver(4, book=False)
game = ff.Game("classic", "444444333333")
before = solver.solve(game)
if os.fork() == 0:
    os._exit(solver.solve(ff.Game("classic", "4444443333335")).exact and 7)
print(os.waitstatus_to_exitcode(os.wait()[1]), solver.solve(game) == before)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "7 True\n"


@functools.cache
def picklable(variant):
    game = open_game(variant, random.Random(0), 9)
    env = ff.VectorEnv(variant, 2, 0)
    env.step(env.reset()[1].argmax(axis=1))
    return [game, game.view(1), env, ff.Solver(1, 1), ff.notation.Record.from_game(game)]


@settings(max_examples=150)
@given(variant=st.sampled_from(VARIANTS), data=st.data())
def test_a_damaged_pickle_is_refused_or_gives_an_object_that_works(variant, data):
    original = data.draw(st.sampled_from(picklable(variant)))
    content = bytearray(pickle.dumps(original, 4))
    # The start names the class, which is for pickle itself to check.
    place = data.draw(st.integers(content.index(b"\x93"), len(content) - 1))
    content[place] = data.draw(st.sampled_from(b"\0\1\2\x7f\xff 19?xo"))
    try:
        loaded = pickle.loads(content)
    # Pickle itself raises the others, for a name that is damaged.
    except (*REFUSALS, LookupError, AttributeError, ImportError, pickle.UnpicklingError, EOFError):
        return
    if type(loaded) is type(original):
        assert type(pickle.loads(pickle.dumps(loaded))) is type(original)


@pytest.mark.parametrize(
    ("whole", "damaged", "cause"), [(b"Result", b"R,sult", "tag name"), (b'"*"', b'"?"', "result")]
)
def test_a_pickled_record_with_a_damaged_tag_is_refused(whole, damaged, cause):
    content = pickle.dumps(ff.notation.Record.from_game(ff.Game("classic", "44")))
    with pytest.raises(ff.NotationError, match=cause):
        pickle.loads(content.replace(whole, damaged))


def test_games_from_a_generator_outlive_it():
    variant, indices = core.Variant(SMALL), []
    games = (core.Game(variant) for _ in range(3))
    core.Solver(1, 1).evaluate(games, core.Request(), lambda index, _: indices.append(index))
    assert indices == [0, 1, 2]


def test_a_signal_handler_cannot_search_within_a_search():
    solver = ff.Solver(1, book=False)
    search = functools.partial(solver.solve, ff.Game())
    with pytest.raises(RuntimeError, match="signal handler"), interrupted_if_long(search):
        search()
    assert solver.solve(ff.Game("classic", "4455")).score == 18
