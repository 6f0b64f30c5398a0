"""The solver for classic and five, against plain minimax."""

import functools
import os
import random
import subprocess
import sys

import pytest

import fourfall as ff
import plain
from helpers import open_game

# These reach every geometry and table, both parities of height, and each kind of strip.
VARIANTS = [
    "classic",
    "classic:size=4x4",
    "classic:size=5x4",
    "classic:size=4x5",
    "classic:size=5x5",
    "classic:size=5x3,connect=3",
    "classic:size=2x9,connect=3",
    "classic:size=9x2",
    "classic:size=2x16,connect=8",
    "classic:size=6x5,connect=5",
    "classic:size=8x7",
    "classic:size=9x7",
    "classic:size=16x4,connect=6",
    "five",
    "five:strips=xx",
    "five:size=4x4,connect=4,strips=ox",
    "five:size=4x5,connect=4,strips=oo",
    "five:size=8x7",
]
SETTINGS = [
    {"threads": 1},
    {"threads": 2},
    {"threads": 1, "memory_mb": 0.0005},
    {"threads": 3, "memory_mb": 0.002},
]


def late_game(variant, rng, free):
    """An open game with `free` empty cells, reached by avoiding wins, and threats where it can."""
    game = ff.Game(variant)
    length = game.variant.columns * game.variant.rows - free
    solver = ff.Solver(threads=1)
    for _ in range(40 * length):
        if len(game.moves) == length:
            break
        game.play_action(rng.choice(game.legal_actions()))
        if game.outcome or solver.solve_many([game], ff.Limit(nodes=0), advice=False)[
            0
        ].distance in (1, 2):
            for _ in range(min(len(game.moves), rng.choice((1, 1, 1, 1, 2, 3, 6)))):
                game.undo()
    return game if len(game.moves) == length else late_game(variant, rng, free)


@functools.cache
def cases(variant):
    """Positions with the plain value of each move."""
    rng, memo = random.Random(variant), {}
    most = 8 if ff.Variant(variant).columns > 7 else 12
    games = [late_game(variant, rng, rng.randint(most - 4, most)) for _ in range(14)]
    games += [late_game(variant, rng, free) for free in (1, 2, 3)]
    return [(game, plain.minimax_moves(game, memo)) for game in games]


def assert_solves(solver, game, moves):
    value = max(moves.values(), key=plain.merit)
    found = solver.solve(game)
    assert (found.exact, found.result, found.distance, found.score) == (
        True,
        *value,
        plain.score_of(game, value),
    ), game
    assert found.best_move == plain.preferred(
        game.variant, [move for move in moves if moves[move] == value]
    ), game


@pytest.mark.parametrize("options", SETTINGS, ids=str)
@pytest.mark.parametrize("variant", VARIANTS)
def test_agrees_with_minimax(variant, options):
    solver = ff.Solver(**options)
    for game, moves in cases(variant):
        result = max(moves.values(), key=plain.merit)[0]
        weak = solver.solve(game, weak=True)
        assert (weak.exact, weak.result, weak.distance, moves[weak.best_move][0]) == (
            True,
            result,
            None,
            result,
        )
        assert_solves(solver, game, moves)
        scored = solver.score_moves(game)
        assert {move: (found.result, found.distance) for move, found in scored.items()} == moves
        assert all(
            found.score == plain.score_of(game, moves[move]) for move, found in scored.items()
        )


@pytest.mark.parametrize(
    "variant", ["classic:size=4x3,connect=3", "five:size=3x3,connect=4,strips=ox"]
)
def test_every_position_of_a_tiny_grid(variant):
    memo = {}
    plain.minimax(ff.Game(variant), memo)
    found = ff.Solver(threads=1).solve_many(
        [ff.Game(variant, position=position) for position in memo]
    )
    assert [(each.result, each.distance) for each in found] == list(memo.values())


def test_one_solver_serves_every_grid_in_any_order():
    mixed = [case for variant in VARIANTS for case in cases(variant)[:5]]
    random.Random(0).shuffle(mixed)
    solver = ff.Solver(threads=2, memory_mb=1)
    for game, moves in mixed:
        assert_solves(solver, game, moves)


@pytest.mark.parametrize("variant", VARIANTS)
def test_bounds_under_a_limit_are_honest_and_leave_the_table_sound(variant):
    order = ["loss", "draw", "win"].index
    for game, moves in cases(variant):
        solver = ff.Solver(threads=1)
        value = max(moves.values(), key=plain.merit)
        for nodes in (0, 1, 3, 10, 30):
            found = solver.solve(game, ff.Limit(nodes=nodes))
            assert order(found.lower) <= order(value[0]) <= order(found.upper)
            assert found.distance in (None, value[1])
            assert found.nodes <= nodes
            assert found.best_move in moves
            for move, each in solver.score_moves(game, ff.Limit(nodes=nodes)).items():
                assert order(each.lower) <= order(moves[move][0]) <= order(each.upper)
        assert_solves(solver, game, moves)


@pytest.mark.parametrize(
    ("variant", "length"),
    [("classic", 13), ("classic:size=6x5", 2), ("five:size=5x5", 3), ("classic:size=9x7", 44)],
)
def test_deep_searches_do_not_depend_on_threads_or_memory(variant, length):
    """These are deep enough for threads to share nodes, and for the table to overflow."""
    rng = random.Random(length)
    cells = ff.Variant(variant).columns * ff.Variant(variant).rows
    games = [late_game(variant, rng, cells - length) for _ in range(6)]
    expected = ff.Solver(threads=1).solve_many(games)
    for options in (
        {"threads": 2},
        {"threads": 8, "memory_mb": 0.5},
        {"threads": 2, "memory_mb": 0.25},
        {"threads": 1, "memory_mb": 3.3},
    ):
        solver = ff.Solver(**options)
        assert [solver.solve(game) for game in games[:3]] + solver.solve_many(games[3:]) == expected


def test_the_best_line_takes_the_distance():
    rng = random.Random(5)
    solver = ff.Solver()
    for _ in range(10):
        game = open_game("classic", rng, 20)
        found, line, mover = solver.solve(game), solver.best_line(game), game.turn
        game.play(line)
        assert game.outcome.winner == {"win": mover, "loss": 3 - mover, "draw": None}[found.result]
        assert found.distance in (None, len(line))


def test_the_node_count_changes_only_on_purpose():
    """The signature of the search, the same in both modules. Update it with any change to it."""
    solver = ff.Solver(threads=1, book=False)
    nodes = [
        solver.solve(ff.Game("classic", moves)).nodes
        for moves in ("4453443", "1234567712", "444444")
    ]
    assert nodes == [220_702, 229_987, 154_209]


def test_the_search_is_the_same_without_avx512():
    cases = [("classic", "4453443"), ("five:size=5x5", "3"), ("classic:size=9x7", "5")]
    code = (
        "import fourfall as ff\n"
        f"for case in {cases}:\n"
        "    found = ff.Solver(1, book=False).solve(ff.Game(*case), ff.Limit(nodes=600_000))\n"
        "    print(found, found.nodes)"
    )
    on, off = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"FOURFALL_AVX512": setting}
        )
        for setting in "10"
    )
    assert (on, on.count(b"\n")) == (off, len(cases))
