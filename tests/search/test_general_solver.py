"""The general search, against plain retrograde analysis and minimax."""

import functools
import random

import pytest

import fourfall as ff
import plain
from helpers import open_game

CYCLIC = [
    "popout:size=3x3,connect=3",
    "popout:size=3x2,connect=3,full=choice",
    "popout:size=2x5,connect=3",
    "popout+five:size=3x3,connect=4,strips=xo",
    "popout+five:size=3x2,connect=4,strips=xx",
    "popout+powerup:size=2x2,connect=3",
    "popout+misere:size=3x3,connect=3",
    "popout+five+misere:size=3x2,connect=4,strips=xo,full=choice",
    "pop10:size=3x2,connect=3,target=1",
    "pop10:size=3x3,connect=3,target=2",
    "pop10+five:size=3x2,connect=3,target=2",
]
retrograde = functools.cache(plain.Retrograde)


def sample(variant, count):
    positions = sorted(retrograde(variant).children)
    return random.Random(variant).sample(positions, min(count, len(positions)))


def assert_solves(solver, game, moves):
    value = max(moves.values(), key=plain.merit)
    found = solver.solve(game)
    assert (found.exact, found.result, found.distance, found.score) == (True, *value, None), game
    assert found.best_move == plain.preferred(
        game.variant, [move for move in moves if moves[move] == value]
    ), game
    assert {
        move: (each.result, each.distance) for move, each in solver.score_moves(game).items()
    } == moves, game
    weak = solver.solve(game, weak=True)
    assert (weak.exact, weak.result, weak.distance) == (True, value[0], None)
    assert moves[weak.best_move][0] == value[0]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("variant", CYCLIC)
def test_values_that_depend_on_cycles_with_one_solver_in_shuffled_order(variant, threads):
    solver = ff.Solver(threads=threads)
    for position in sample(variant, 150):
        assert_solves(
            solver, ff.Game(variant, position=position), retrograde(variant).move_values(position)
        )


@pytest.mark.parametrize("variant", CYCLIC)
def test_each_position_with_an_empty_table(variant):
    for position in sample(variant, 25):
        assert_solves(
            ff.Solver(threads=1),
            ff.Game(variant, position=position),
            retrograde(variant).move_values(position),
        )


def test_the_samples_hold_draws_by_endless_play():
    variant = "popout+five:size=3x3,connect=4,strips=xo"
    results = {retrograde(variant).values[position][0] for position in sample(variant, 150)}
    assert results == {"win", "draw", "loss"}


@pytest.mark.parametrize("variant", CYCLIC)
def test_running_out_of_nodes_or_memory_proves_nothing_false(variant):
    order = ["loss", "draw", "win"].index
    solvers = [ff.Solver(threads=1), ff.Solver(threads=1, memory_mb=0.002)]
    for position in sample(variant, 40):
        game, (result, distance) = (
            ff.Game(variant, position=position),
            retrograde(variant).values[position],
        )
        for solver in solvers:
            for nodes in (0, 20, 500, 6000):
                found = solver.solve(game, ff.Limit(nodes=nodes))
                assert order(found.lower) <= order(result) <= order(found.upper), game
                assert found.distance in (None, distance)
                assert found.best_move in game.legal_moves()


DRAWN = ff.Game("popout:size=4x4,full=choice")


@pytest.mark.parametrize(
    ("options", "limit"),
    [
        ({}, ff.Limit(time=0)),
        ({}, ff.Limit(nodes=20_000)),
        ({"memory_mb": 0.2}, ff.Limit(nodes=2_000_000)),
    ],
    ids=["time", "nodes", "memory"],
)
def test_a_draw_that_is_out_of_reach_is_not_reported(options, limit):
    found = ff.Solver(**options).solve(DRAWN, limit)
    assert (found.result, found.exact, found.distance) == (None, False, None)


@pytest.mark.parametrize("weak", [True, False])
@pytest.mark.parametrize("threads", [1, 4])
def test_a_defence_proves_a_draw_among_more_positions_than_could_be_listed(threads, weak):
    """TheTrustedComputer/Hub calls this one a draw too."""
    game, solver = ff.Game("popout", "44442333236"), ff.Solver(threads)
    found = solver.solve(game, weak=weak)
    assert (found.result, found.exact) == ("draw", True)
    game.play(found.best_move)
    assert solver.solve(game, weak=True).result == "draw"


def test_running_out_of_depth_is_not_a_draw():
    """With no room for the closed set, and no limit, the search ends at its greatest depth."""
    game = ff.Game("popout:size=2x2")
    assert ff.Solver(threads=1, memory_mb=0.015).solve(game).result == "draw"
    found = ff.Solver(threads=1, memory_mb=0.004).solve(game)
    assert (found.result, found.lower, found.upper, found.exact) == (None, "loss", "win", False)


@pytest.mark.parametrize(
    "variant", ["powerup:size=3x3,connect=3", "five+powerup:size=3x2,connect=4", "powerup:size=4x3"]
)
def test_power_up_agrees_with_minimax(variant):
    rng, memo = random.Random(variant), {}
    solvers = [ff.Solver(threads=2), ff.Solver(threads=1, memory_mb=0.05)]
    for _ in range(12):
        game = open_game(variant, rng, 14)
        if len(game.moves) >= 8:
            moves = plain.minimax_moves(game, memo)
            for solver in solvers:
                assert_solves(solver, game, moves)
    assert memo


@pytest.mark.parametrize(
    "variant",
    [
        "misere:size=4x3,connect=3",
        "five+misere:size=3x3,connect=4,strips=ox",
        "pie:size=4x3,connect=3",
        "pie:size=3x4",
        "pie:size=5x2,connect=3",
    ],
)
def test_misere_and_pie_agree_with_minimax(variant):
    rng, memo, solver = random.Random(variant), {}, ff.Solver(threads=2)
    for length in [0, 1, 1, 1, 2, 2, 2, 2, *range(3, 10)] * 2:
        game = open_game(variant, rng, length)
        assert_solves(solver, game, plain.minimax_moves(game, memo))


@pytest.mark.parametrize(
    "variant", ["powerup:size=4x3,connect=3", "five+powerup:size=3x4,connect=4,strips=xx"]
)
@pytest.mark.parametrize("powers", ["-,-", "d,-", "-,a", "b,w"])
def test_the_hand_over_to_the_drop_search_agrees_with_minimax(variant, powers):
    """Either player may be to move on any number of discs, as after an anvil or a double."""
    rng, memo, solver = random.Random(variant + powers), {}, ff.Solver(threads=1)
    plain_variant = ff.Variant(variant).native.drop_game_name
    for _ in range(8):
        grid = open_game(plain_variant, rng, rng.randint(4, 8)).position.split()[0]
        game = ff.Game(variant, position=f"{grid} {rng.choice('xo')} powers={powers}")
        assert_solves(solver, game, plain.minimax_moves(game, memo))


def test_pie_keeps_the_book_and_the_drop_search():
    found = ff.Solver(threads=1).solve(ff.Game("pie"))
    assert (found.result, found.exact, str(found.best_move)) == ("draw", True, "3")
    assert found.nodes < 1000
    moves = "4453443356"
    ours, classic = (
        ff.Solver(1, book=False).solve(ff.Game(name, moves)) for name in ("pie", "classic")
    )
    assert (ours.distance, ours.nodes, ours.score) == (classic.distance, classic.nodes, None)


def test_the_book_is_not_read_for_discs_that_were_not_dropped_in_turn():
    game = ff.Game("pie", position="......./......./...o.../...x.../..xo.../.oxxox. x")
    limit = ff.Limit(nodes=20_000)
    assert ff.Solver(1).solve(game, limit) == ff.Solver(1, book=False).solve(game, limit)


@pytest.mark.parametrize(
    "variant",
    [
        "popout",
        "popout:size=8x7",
        "popout:size=9x9",
        "popout+five+powerup",
        "popout+powerup:size=9x7,connect=5",
        "pop10:target=2",
        "pop10+five:size=8x6,connect=3,target=2",
    ],
)
def test_short_wins_on_large_grids_agree_with_plain_search(variant):
    rng, solver, depth = random.Random(variant), ff.Solver(threads=1), 3
    seen = set()
    for _ in range(25):
        game = open_game(variant, rng, 400)
        for _ in range(rng.randrange(3)):
            game.undo()
        game = ff.Game(variant, position=game.position)
        found = solver.solve(game, ff.Limit(nodes=20_000))
        for player, result in ((game.turn, "win"), (3 - game.turn, "loss")):
            distance = next(
                (moves for moves in range(1, depth + 1) if plain.wins_within(game, player, moves)),
                None,
            )
            assert distance == (
                found.distance
                if found.result == result and (found.distance or 99) <= depth
                else None
            ), game
            seen.add(distance)
    assert len(seen) >= 3


def test_a_guess_ends_by_itself_where_nothing_can_be_proven():
    found = ff.Solver(threads=1, memory_mb=1).solve(ff.Game("popout:size=4x3,connect=5"))
    assert (found.result, found.best_move is not None) == (None, True)


def test_a_result_is_reported_before_its_distance_is_known():
    game, solver = ff.Game("powerup"), ff.Solver(threads=1)
    found = solver.solve(game, ff.Limit(nodes=550_000))
    assert (found.result, found.distance, found.exact) == ("win", None, False)
    game.play(found.best_move)
    assert solver.solve(game, weak=True).result == ("win" if game.turn == 1 else "loss")


@pytest.mark.parametrize("variant", ["popout", "popout+powerup"])
def test_following_the_weak_best_move_wins_where_play_can_go_in_circles(variant):
    game, solver, rng = ff.Game(variant, "4 4 3 5"), ff.Solver(threads=1), random.Random(0)
    winner = 1 if solver.solve(game, weak=True).result == "win" else 2
    while not game.outcome:
        stubborn = game.safe_moves() or game.legal_moves()
        game.play(
            solver.solve(game, weak=True).best_move if game.turn == winner else rng.choice(stubborn)
        )
    assert game.outcome.winner == winner
