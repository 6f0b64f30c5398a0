"""Games in which positions have stood twice, against plain solvers that know the history."""

import collections
import functools
import random

import pytest

import fourfall as ff
import plain

VARIANTS = [
    "popout:size=3x3,connect=3",
    "popout:size=3x2,connect=3,full=choice",
    "popout+five:size=3x2,connect=4,strips=xx",
    "popout+five:size=3x3,connect=4,strips=xo",
    "pop10+five:size=3x2,connect=3,target=2",
]


def circling_game(variant, rng):
    """An open game whose players like to go back, and the positions that have stood twice."""
    game = ff.Game(variant)
    seen = collections.Counter([game.position])
    for _ in range(rng.randrange(8, 40)):
        reached = {}
        for action in game.legal_actions():
            game.play_action(action)
            if not game.outcome:
                reached[action] = game.position
            game.undo()
        if not reached:
            break
        weights = [30 if seen[position] else 1 for position in reached.values()]
        game.play_action(rng.choices(list(reached), weights)[0])
        seen[game.position] += 1
    return game, frozenset(position for position, count in seen.items() if count == 2)


@functools.cache
def cases(variant):
    """Games with the value of each move, and the same positions without their history."""
    rng, whole = random.Random(variant), plain.Retrograde(variant)
    with_draws = functools.cache(whole.with_draws)
    found, changed = [], 0
    for _ in range(400):
        game, twice = circling_game(variant, rng)
        if not twice:
            continue
        moves = with_draws(twice).move_values(game.position)
        bare = whole.move_values(game.position)
        changed += moves != bare
        found += [(game, moves), (ff.Game(variant, position=game.position), bare)]
        if changed >= 4 and len(found) >= 16:
            return found
    raise AssertionError("the history changes too few values for this to be a test")


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("variant", VARIANTS)
def test_one_solver_in_shuffled_order(variant, threads):
    solver = ff.Solver(threads=threads)
    for game, moves in random.Random(threads).sample(cases(variant), len(cases(variant))):
        value = max(moves.values(), key=plain.merit)
        found = solver.solve(game)
        assert (found.exact, found.result, found.distance) == (True, *value), repr(game)
        assert moves[found.best_move] == value
        scored = solver.score_moves(game)
        assert {move: (each.result, each.distance) for move, each in scored.items()} == moves
        assert solver.solve(game, weak=True).result == value[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_short_wins_agree_with_playing_every_line_of_the_game_itself(variant):
    solver, depth = ff.Solver(threads=1), 5
    for game, _ in cases(variant)[:40:2]:
        found = solver.solve(game)
        for player, result in ((game.turn, "win"), (3 - game.turn, "loss")):
            soon = found.result == result and found.distance <= depth
            assert plain.wins_within(game, player, depth) == soon, repr(game)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_best_line_can_be_played_and_gives_the_value(variant):
    solver = ff.Solver(threads=1)
    for original, _ in cases(variant)[:30]:
        game, found, line = original.copy(), solver.solve(original), solver.best_line(original)
        game.play(line)
        winner = {"win": original.turn, "loss": 3 - original.turn, "draw": None}[found.result]
        assert game.outcome.winner == winner
        assert found.distance in (None, len(line))


@pytest.mark.parametrize(
    ("moves", "repeating", "without_history"),
    [
        ("2 6 4 6 3 1 pop2 pop1 2 1 pop2 pop1", "2", "win"),
        ("3 3 5 7 1 7 6 7 pop6 pop7 6 7 pop6", "pop7", None),
        ("6 2 4 6 5 4 5 2 pop5 pop2 5 2 pop5", "pop2", "loss"),
    ],
)
def test_a_move_that_repeats_for_the_third_time_is_a_draw(moves, repeating, without_history):
    game, solver, limit = ff.Game("popout", moves), ff.Solver(threads=1), ff.Limit(nodes=100_000)
    (move,) = (move for move in game.legal_moves() if move.token == repeating)
    bare = ff.Game("popout", position=game.position)
    before = solver.score_moves(bare, limit)[move]
    assert without_history in (None, before.result)
    assert solver.score_moves(game, limit)[move].result == "draw" != before.result
    assert solver.score_moves(bare, limit)[move].result == before.result
    found = solver.solve(game, limit)
    assert (found.result, found.best_move) != ("win", move)


def test_an_estimate_knows_that_a_repetition_draws():
    game = ff.Game("popout", "6 2 4 6 5 4 5 2 pop5 pop2 5 2 pop5")
    assert str(ff.Solver(threads=1).solve(game, ff.Limit(nodes=0)).best_move) == "pop2"


def test_positions_are_equal_just_when_their_histories_mean_the_same():
    def position(moves):
        return ff.Game("popout", moves).native.search_position()

    assert len({position("1 2"), position("3 4 pop3 2 1 pop4 3 4 pop3 pop4")}) == 2
    assert position("1 2 3 4") == position("3 4 1 2") != position("1 2 3 4 5 6 pop5 pop6")
    assert position("1 2 pop1 pop2").has_history
