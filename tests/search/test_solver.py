"""The solver's interface: limits, stopping, threads and arrays."""

import copy
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fourfall as ff
import plain
from helpers import EVERY_VARIANT, after, open_game, random_game

ENDLESS = ff.Game("classic:size=9x9")
MIDDLE = ff.Game("classic", "4453443356")


def test_no_runs_of_digits_have_no_scores():
    scores = []
    ff.Solver().score_digit_runs(ff.Variant(), [], False, False, scores.extend)
    assert scores == []


def test_a_finished_game_is_a_result():
    solver, game = ff.Solver(), ff.Game("classic", "1212121")
    assert solver.solve(game) == ff.Evaluation("loss", 0, -18, True, "loss", "loss", 0.0, None)
    assert (solver.score_moves(game), solver.best_line(game)) == ({}, [])


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_a_limit_gives_a_legal_move_and_an_estimate_that_repeat(variant):
    game, limit = open_game(variant, random.Random(2), 3), ff.Limit(nodes=2000)
    found = ff.Solver(threads=1).solve(game, limit)
    assert found.best_move in game.legal_moves()
    assert found.nodes <= 2000
    assert found.exact or found.result or 0 < found.estimate < 1
    assert found == ff.Solver(threads=1).solve(game, limit)
    assert list(ff.Solver(threads=2).score_moves(game, ff.Limit(time=0.02))) == game.legal_moves()


@pytest.mark.parametrize("variant", ["classic:size=9x9", "popout:size=9x9", "powerup:size=9x9"])
def test_the_estimated_move_blocks_a_threat(variant):
    game = ff.Game(variant, "19151")  # o is too far from a line to win first, even with a double
    assert plain.wins_within(after(game, "7"), 1, 1)
    while game.turn == 2:  # in Power Up, the block may come with the follow-up
        found = ff.Solver().solve(game, ff.Limit(nodes=0))
        assert not found.exact
        game.play(found.best_move)
    assert not plain.wins_within(game, 1, 1)


@pytest.mark.parametrize("variant", ["classic:size=8x7", "popout", "powerup", "five+powerup"])
def test_no_advice_is_proven_to_lose_while_another_move_is_not(variant):
    rng = random.Random(variant)
    for _ in range(300):
        game, solver = open_game(variant, rng, rng.randrange(2, 12)), ff.Solver(threads=1)
        moves = solver.score_moves(game, ff.Limit(nodes=100_000))
        losing = {move for move, found in moves.items() if found.result == "loss"}
        if len(losing) < len(moves):
            limit = ff.Limit(nodes=10)
            assert solver.solve(game, limit).best_move not in losing, repr(game)
            if ff.Solver(threads=1).solve(game, limit).best_move in losing:
                return
    pytest.fail("the estimate alone never favoured a move that loses, so this shows nothing")


@pytest.mark.parametrize(
    ("variant", "moves", "limit", "expected"),
    [
        ("five:size=5x5", "3", None, (6629, "3", 0.5)),
        ("five:size=6x5", "34", None, (33009, "3", 0.5)),
        ("popout", "4 4 3 5", None, (257854, "3", 1.0)),
        ("popout:size=4x3,full=choice", "", None, (226369, "2", 0.5)),
        ("powerup", "wall4 4 4 double4 3", 400000, (320014, "anvil4", 1.0)),
        ("popout+five+powerup:size=3x2", "1 1", 400000, (16193, "2", 0.5)),
        ("pop10:size=4x3,connect=3,target=4", "", None, (100595, "2", 1.0)),
        ("classic:size=9x7", "5", 50000, (50000, "5", 0.4225)),
        ("popout", "1", 50000, (50000, "4", 0.88)),
        ("five+powerup", "4", 50000, (50000, "wall3", 0.2846)),
        ("pop10", "123456712345671234567123456712345671234567", 50000, (50000, "pop3", 0.7691)),
    ],
)
def test_each_search_changes_only_on_purpose(variant, moves, limit, expected):
    """Signatures, the same in both modules: the nodes, the best move and the estimate."""
    found = ff.Solver(threads=1, book=False).solve(ff.Game(variant, moves), ff.Limit(nodes=limit))
    assert (found.nodes, str(found.best_move), round(found.estimate, 4)) == expected


def test_a_proven_win_comes_with_a_winning_move_even_when_time_is_short():
    truth = ff.Solver().score_moves(MIDDLE)
    partial = 0
    for nodes in range(20_000, 400_000, 20_000):
        found = ff.Solver(threads=1, book=False).solve(MIDDLE, ff.Limit(nodes=nodes))
        if found.result:
            assert truth[found.best_move].result == found.result
            partial += not found.exact
    assert partial


def stopped(solver, call):
    """The result of `call` on another thread. This one can only stop it if the GIL is released."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(call)
        while not future.done():
            time.sleep(0.03)
            solver.stop()
        return future.result()


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(
    "game",
    [ENDLESS, ff.Game("pop10"), ff.Game("quatro", seed=1)],
    ids=["classic", "pop10", "quatro"],
)
def test_stop_returns_what_there_is(game, threads):
    solver, limit = ff.Solver(threads=threads), ff.Limit(time=1e9)
    found = stopped(solver, lambda: solver.solve(game, limit))
    assert (found.exact, found.result) == (False, None)
    assert found.best_move in game.legal_moves()
    assert list(stopped(solver, lambda: solver.score_moves(game, limit))) == game.legal_moves()
    assert stopped(solver, lambda: solver.best_line(game, limit))[0] in game.legal_moves()
    assert [
        each.result for each in stopped(solver, lambda: solver.solve_many([game] * 9, limit))
    ] == [None] * 9


@pytest.mark.parametrize("threads", [1, 2])
def test_a_solver_is_sound_after_a_stop(threads):
    game, solver = ff.Game("classic", "44"), ff.Solver(threads=threads, book=False)
    assert not stopped(solver, lambda: solver.solve(game)).exact
    solver.stop()  # with nothing running, this must not reach the next call
    for moves in ("4444443", "44443333", "444435531", "44345345"):
        later = ff.Game("classic", moves)
        assert solver.solve(later) == ff.Solver(threads=1).solve(later)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ff.Solver(threads=1).solve(ENDLESS),
        lambda: ff.Solver(threads=3).score_moves(ENDLESS),
        lambda: ff.Solver(threads=2).solve(ff.Game("pop10")),
        lambda: ff.Solver(threads=2).score_boards(np.zeros((5, 9, 9), int)),
        lambda: ff.perft(ENDLESS, 40),
    ],
)
def test_ctrl_c_interrupts(call):
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()


def test_threads_may_share_a_solver():
    rng, solver = random.Random(4), ff.Solver(threads=2, memory_mb=8)
    games = [
        open_game(rng.choice(["classic", "classic:size=5x5", "popout:size=3x3,connect=3"]), rng, 18)
        for _ in range(40)
    ]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.solve, games)) == ff.Solver(threads=1).solve_many(games)


@pytest.mark.parametrize("threads", [1, 4])
def test_results_arrive_in_order_and_an_error_in_the_receiver_is_passed_on(threads):
    games = [ff.Game("classic", "4453443356"[:length]) for length in (10, 9, 8)] + [
        ff.Game("classic", "1212121")
    ]
    seen = []
    solver = ff.Solver(threads=threads, book=False)
    assert solver.solve_many(games, on_result=lambda *each: seen.append(each)) == [
        found for _, found in seen
    ]
    assert [index for index, _ in seen] == [0, 1, 2, 3]
    with pytest.raises(ZeroDivisionError):
        solver.solve_many([games[3], ff.Game(), ff.Game()], on_result=lambda *_: 1 / 0)


@pytest.mark.parametrize(("batch_size", "stops", "count"), [(1, 1, 1), (3, 1, 3), (3, 0, 7)])
def test_answers_come_in_whole_batches_and_then_the_rest(batch_size, stops, count):
    def receive(index, answers):
        seen.append((index, answers[0].score))
        if stops:
            solver.stop()

    solver, seen = ff.Solver(1, 4), []
    solver.native.evaluate([MIDDLE.native] * 7, ff.core.Request(), receive, batch_size=batch_size)
    assert seen == [(index, solver.solve(MIDDLE).score) for index in range(count)]


def test_a_caller_who_watches_gets_each_answer_before_the_next_search():
    solver = ff.Solver(1, 4)
    found = solver.solve_many([MIDDLE] * 3, on_result=lambda *_: solver.stop())
    assert [each.exact for each in found] == [True, False, False]
    labels = solver.label([MIDDLE] * 3, moves=False, on_progress=lambda *_: solver.stop())
    assert labels.exact.tolist() == [True, False, False]


def test_results_limits_and_solvers_pickle_and_copy():
    solver = ff.Solver(threads=1, memory_mb=8, book=False)
    for value in (
        solver.solve(MIDDLE),
        solver.score_moves(MIDDLE),
        ff.Limit(1.5, 7),
        MIDDLE.variant,
        ff.Game("classic", "1212121").outcome,
    ):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert repr(pickle.loads(pickle.dumps(solver))) == repr(solver)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: ff.Solver(threads=0), ValueError, "threads"),
        (lambda: ff.Solver(threads=2**80), ValueError, "threads"),
        (lambda: ff.Solver(memory_mb=float("nan")), ValueError, "memory_mb"),
        (lambda: ff.Solver(book="openings.book"), ff.BookError, "openings.book"),
        (lambda: ff.Limit(time=-1), ValueError, "time"),
        (lambda: ff.Limit(nodes=-1), ValueError, "nodes"),
        (lambda: ff.Limit(nodes=1e5), TypeError, "nodes must be an integer, not the float"),
        (lambda: ff.Limit(time="1s"), TypeError, "time must be a number of seconds"),
        (lambda: ff.Solver(threads=2.0), TypeError, "threads must be an integer"),
        (lambda: ff.Solver(memory_mb="4G"), ValueError, "memory_mb must be a number of megabytes"),
        (lambda: ff.Solver().solve("4453"), TypeError, "needs a Game"),
        (lambda: ff.Solver().solve(MIDDLE, 2.0), TypeError, "Limit"),
        (lambda: ff.perft(MIDDLE, -1), ValueError, "depth"),
    ],
)
def test_bad_arguments(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("variant", ["classic", "classic:size=5x4", "five:size=4x4,connect=4"])
def test_score_boards_agrees_with_score_moves(variant):
    rng, solver = random.Random(3), ff.Solver()
    games = [random_game(variant, rng, rng.randint(16, 30)) for _ in range(30)]
    expected = np.full((len(games), games[0].variant.columns), ff.ILLEGAL, dtype=np.int8)
    for row, game in zip(expected, games, strict=True):
        for move, found in solver.score_moves(game).items():
            row[move.action] = found.score
    boards = np.stack([game.to_numpy() for game in games])
    named = variant if "five" in variant else None
    for array in (boards, np.asfortranarray(boards.astype(">u4")), boards.tolist()):
        scores = solver.score_boards(array, named)
        assert scores.dtype == np.int8
        assert np.array_equal(scores, expected)
    assert np.array_equal(
        solver.score_boards(boards, named, weak=True),
        np.where(expected == ff.ILLEGAL, expected, np.sign(expected)),
    )


def test_score_boards_past_the_limit_and_with_no_boards():
    solver = ff.Solver(book=False)
    assert solver.score_boards(np.zeros((1, 6, 7), int), limit=ff.Limit(nodes=50)).tolist() == [
        [ff.UNKNOWN] * 7
    ]
    assert solver.score_boards(np.zeros((0, 6, 7), int)).shape == (0, 7)


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [
        ((0, 0), 1, "floats"),
        ((5, 0), 2, "alternate"),
        ((5, 0), 257, "0, 1 or 2"),
        ((5, 0), -2, "0, 1 or 2"),
    ],
)
def test_score_boards_names_the_first_impossible_board(cell, value, cause):
    boards = np.zeros((4, 6, 7), dtype=np.int64)
    boards[(slice(2, None), *cell)] = value
    with pytest.raises(ff.PositionError, match=rf"boards\[2\].*{cause}"):
        ff.Solver().score_boards(boards)


def test_score_boards_refuses_other_shapes_and_games():
    solver = ff.Solver()
    with pytest.raises(ff.PositionError, match="shape"):
        solver.score_boards(np.zeros((6, 7), int))
    with pytest.raises(ff.PositionError, match=r"\(N, 6, 7\)"):
        solver.score_boards(np.zeros((1, 7, 6), int), "classic")
    with pytest.raises(ff.VariantError, match="only classic and five"):
        solver.score_boards(np.zeros((1, 6, 7), int), "popout")
    with pytest.raises(TypeError, match="integers"):
        solver.score_boards(np.zeros((1, 6, 7)))


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )


def test_the_module_is_chosen_at_import_and_nothing_heavy_is_loaded():
    code = "import sys, fourfall.core; print(fourfall.core.INSTRUCTION_SET, 'numpy' in sys.modules)"
    assert python(code, FOURFALL_CORE="baseline").stdout == "baseline False\n"
    assert "FOURFALL_CORE is 'fast'" in python(code, FOURFALL_CORE="fast").stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs an address-space limit")
def test_memory_that_the_system_cannot_give():
    code = (
        "import resource, fourfall as ff; resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)); "
        "print(resource.getrlimit(resource.RLIMIT_AS)[0]); "
        "ff.Solver(memory_mb=2000).solve(ff.Game())"
    )
    ran = python(code)
    if int(ran.stdout) != 2**30:
        pytest.skip("this system ignores the address-space limit, as qemu-user does")
    assert "MemoryError: the system cannot give 1968 MB" in ran.stderr  # the proof table


def test_a_stop_while_a_call_is_being_prepared_is_not_missed():
    solver = ff.Solver()

    class Boards:
        def __array__(self, dtype=None, copy=None):
            solver.stop()
            return np.zeros((3, 9, 9), int)

    def games():
        solver.stop()
        yield ENDLESS

    assert (solver.score_boards(Boards()) == ff.UNKNOWN).all()
    assert not solver.solve_many(games())[0].exact


@pytest.mark.parametrize(
    "call",
    ["solve(ff.Game('classic:size=9x9'))", "solve_many([ff.Game('classic', '1212121')] * 10**5)"],
)
def test_the_interpreter_exits_cleanly_while_a_daemon_thread_searches(call):
    ran = python(f"""
import threading, time, fourfall as ff
threading.Thread(target=lambda: ff.Solver().{call}, daemon=True).start()
time.sleep(0.2)
""")
    assert (ran.returncode, ran.stderr) == (0, "")
