"""What a batched search needs from VectorEnv, checked against Game on every variant."""

import copy
import pickle
import random

import numpy as np
import pytest

import fourfall as ff
from fourfall.training import observation
from helpers import EVERY_VARIANT, after, open_game, random_game


def sample(variant, count=12, seed=0):
    """Games of all lengths, some finished, and some that start from a position."""
    rng = random.Random(seed)
    seeded = {"chance": "seeded"}
    games = [
        random_game(variant, rng, rng.choice([0, 3, 9, 20, 35, 70, 150]), seed=number, **seeded)
        for number in range(count)
    ]
    for game in games[:3]:
        games.append(random_game(variant, rng, 6, position=game.position, seed=1, **seeded))
    return games


def returns_of(game):
    winner = game.outcome and game.outcome.winner
    players = range(1, game.variant.players + 1)
    return [0 if winner is None else 1 if player == winner else -1 for player in players]


def assert_holds(env, games):
    assert list(env) == games
    assert [each.seed for each in env] == [each.seed for each in games]
    observations, masks = env.observe()
    assert observations.tolist() == [observation(game).tolist() for game in games]
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [g.legal_actions() for g in games]
    assert env.turns.tolist() == [game.turn for game in games]
    assert env.done.tolist() == [game.outcome is not None for game in games]
    assert env.returns.tolist() == [returns_of(game) for game in games]


def classes(keys):
    """Which of them are equal."""
    first = {}
    return [first.setdefault(key, index) for index, key in enumerate(keys)]


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_expand_take_and_put_agree_with_game(variant):
    games, rng = sample(variant), random.Random(1)
    env = ff.VectorEnv.from_games(games)
    for _ in range(3):
        children, parents, actions = env.expand()
        assert_holds(env, games)
        moves = [(row, move) for row, game in enumerate(games) for move in game.legal_moves()]
        assert parents.tolist() == [row for row, _ in moves]
        assert actions.tolist() == [move.action for _, move in moves]
        expected = [after(games[row], move) for row, move in moves]
        assert_holds(children, expected)
        chosen = rng.choices(range(len(expected)), k=8) if expected else []
        places = rng.sample(range(len(games)), len(chosen))
        env.put(places, children.take(chosen))
        for place, child in zip(places, chosen, strict=True):
            games[place] = expected[child]
    assert_holds(pickle.loads(pickle.dumps(env)), games)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_without_auto_reset_finished_games_stay(variant):
    games, rng = sample(variant, 5), random.Random(2)
    env = ff.VectorEnv.from_games(games)
    for _ in range(120):
        playing = [game.outcome is None for game in games]
        actions = [rng.choice(game.legal_actions() or [-1, 0, 999]) for game in games]
        _, _, rewards, done = env.step(actions)
        for game, action, plays, reward in zip(games, actions, playing, rewards, strict=True):
            if plays:
                game.play_action(action)
            assert reward.tolist() == [plays * each for each in returns_of(game)]
        assert done.tolist() == [game.outcome is not None for game in games]
    assert_holds(env, games)
    env.reset()
    assert all(game.start_position is None and not any(game.turns) for game in env)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
@pytest.mark.parametrize("mirror", [False, True])
def test_keys_are_equal_just_where_those_of_games_are(variant, mirror):
    first = ff.VectorEnv.from_games(open_game(variant, random.Random(n), n) for n in (0, 9, 50))
    children = first.expand()[0]
    games = [*children, *children.take(np.arange(len(children))[:7]).expand()[0]]
    if ff.Variant(variant).is_symmetric:
        games += [game.mirrored() for game in games[::3]]
    keys = ff.VectorEnv.from_games(games).keys(mirror)
    assert keys.dtype == np.uint64
    assert classes(keys.tolist()) == classes(game.key(mirror=mirror) for game in games)


def every_position(variant):
    level = ff.VectorEnv(variant, auto_reset=False)
    seen = {}
    while len(level):
        keys = level.keys().tolist()
        new = {key: row for row, key in enumerate(keys) if key not in seen}
        level = level.take(list(new.values()))
        seen.update(zip(new, level, strict=True))
        level = level.expand()[0]
    return list(seen.values())


@pytest.mark.parametrize("strips", ["xo", "ox", "xx"])
def test_no_key_is_shared_by_positions_of_different_value(strips):
    games = every_position(f"five:size=3x3,connect=3,strips={strips}")
    values = [(each.result, each.distance) for each in ff.Solver(1).solve_many(games)]
    for keys in (
        ff.VectorEnv.from_games(games).keys(mirror=True).tolist(),
        [game.key(mirror=True) for game in games],
    ):
        assert len(set(zip(keys, values, strict=True))) == len(set(keys))
        assert (len(set(keys)) < len(games)) == (strips == "xx")
    # With uneven strips, a key that was shared with the flipped grid would be wrong.
    by_grid = {game.to_numpy().tobytes(): value for game, value in zip(games, values, strict=True)}
    flipped = (by_grid.get(game.to_numpy()[:, ::-1].tobytes()) for game in games)
    differ = any(other not in (None, own) for own, other in zip(values, flipped, strict=True))
    assert differ == (strips != "xx")


def test_keys_tell_all_positions_of_a_small_game_apart():
    counts = ff.core.count_positions(ff.Game("classic:size=4x3").native, 12)
    assert len(every_position("classic:size=4x3")) == sum(counts)
    positions = [f"..../..../{row} {turn}" for row in ("....", "x...", "o...") for turn in "xo"]
    games = [ff.Game("popout:size=4x3", position=position) for position in positions]
    assert len(set(ff.VectorEnv.from_games(games).keys().tolist())) == 6


def test_children_keep_the_repetitions_of_their_parents():
    env = ff.VectorEnv.from_games([ff.Game("popout", "1 2 pop1 pop2 1 2 pop1")])
    children, _, actions = env.expand()
    (row,) = np.flatnonzero(children.done)
    assert env.variant.moves[actions[row]].token == "pop2"
    assert children.game(row).outcome == ff.Outcome(None, "repetition")


@pytest.mark.parametrize("variant", ["classic", "popout:size=3x3,full=choice", "quatro:players=3"])
def test_final_observations_show_how_games_ended(variant):
    env, rng, ends = ff.VectorEnv(variant, 8, seed=0), random.Random(0), 0
    assert not env.final_observations.any()
    for _ in range(60):
        games = [after(game, rng.choice(game.legal_moves())) for game in env]
        before = [game.ply for game in env]
        done = env.step([game.moves[ply].action for game, ply in zip(games, before, strict=True)])[
            3
        ]
        expected = [(observation(game) * bool(game.outcome)).tolist() for game in games]
        assert env.final_observations.tolist() == expected
        if done.any():
            assert copy.copy(env).final_observations.tolist() == expected
        ends += done.sum()
    assert ends > 3
    env.reset()
    assert not env.final_observations.any()


def test_rows_are_copies_and_may_be_none():
    env = ff.VectorEnv.from_games([ff.Game("classic", moves) for moves in ("1", "2", "1212121")])
    taken = env.take([1, 1, 0])
    taken.step([3, 4, 5])
    assert [game.move_text for game in (*taken, *env)] == ["24", "25", "16", "1", "2", "1212121"]
    env.put([2, 0, 1], env)
    assert [game.move_text for game in env] == ["2", "1212121", "1"]
    empty, parents, _ = env.take(env.done).expand()
    empty = pickle.loads(pickle.dumps(empty))
    assert (len(empty), len(parents), len(empty.expand()[0]), len(env.take([]))) == (0, 0, 0, 0)
    assert empty.step([])[0].shape == (0, 86)


def test_manual_chance_goes_on_from_the_seed():
    games = [ff.Game("quatro", "+R0", chance="manual")] * 2
    first, again = (list(ff.VectorEnv.from_games(games, seed=5)) for _ in range(2))
    assert first == again
    assert first[0] != first[1]
    assert [(game.moves[0].token, game.ply) for game in first] == [("+R0", 6)] * 2


def test_a_long_game_keeps_its_whole_past():
    env, rng = (
        ff.VectorEnv("popout:size=12x8,connect=8", auto_reset=False),
        np.random.default_rng(0),
    )
    masks = env.reset()[1]
    for _ in range(600):
        masks = env.step((masks * (1 + rng.random(masks.shape))).argmax(axis=1))[1]
    assert env.game(0).ply > 200
    assert_holds(env, [ff.Game(env.variant, env.game(0).moves)])


def test_bad_rows_and_games_are_refused_and_change_nothing():
    env, ended = ff.VectorEnv("classic", 2), ff.Game("classic", "1212121")
    pair = ff.VectorEnv.from_games([ff.Game("classic", "4"), ended])
    for call, error, cause in (
        (lambda: env.take([2]), IndexError, "no row 2 among 2"),
        (lambda: env.take([-1]), IndexError, "no row -1"),
        (lambda: env.take([0.5]), TypeError, "rows are integers"),
        (lambda: env.take([True]), ValueError, "a mask of 2"),
        (lambda: env.take(0), ValueError, "a list of indices"),
        (lambda: env.put([0], pair), ValueError, "1 rows cannot take 2 games"),
        (lambda: env.put([0, 5], pair), IndexError, "no row 5"),
        (lambda: env.put([0, 1], pair), ff.IllegalMoveError, "row 1 cannot take a finished game"),
        (lambda: env.put([0], ff.VectorEnv("popout")), ff.VariantError, "classic, not popout"),
        (lambda: env.put([0], [ended]), TypeError, "from a VectorEnv"),
        (lambda: env.from_games([]), ValueError, "at least one"),
        (lambda: env.from_games(["44"]), TypeError, "not str"),
        (lambda: env.from_games([ended, ff.Game("five")]), ff.VariantError, "row 1 is for classic"),
        (lambda: env.from_games([ff.Game("quatro").view(1)]), ff.VariantError, "hidden tiles"),
    ):
        with pytest.raises(error, match=cause):
            call()
    assert list(env) == [ff.Game()] * 2
