"""VectorEnv and the PettingZoo environment, against Game."""

import collections
import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fourfall as ff
from fourfall.render.scene import scene_of
from helpers import EVERY_VARIANT


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


def plain_disc_fields(game, player, repeats):
    """Read from the position text."""
    variant, sides = game.variant, "xo" if player == 1 else "ox"
    text = dict(each.split("=") for each in game.position.split()[2:])
    pieces, strip = scene_of(game).pieces, 1 if variant.strips else 0
    columns = range(-strip, variant.columns + strip)
    fields = {
        "discs": [
            [
                [pieces.get((row, column)) == side for column in columns]
                for row in range(variant.rows)
            ]
            for side in sides
        ],
        "seat": [player - 1],
        "waiting": [player != game.turn],
    }
    order = slice(None, None, 1 if player == 1 else -1)
    if "powers" in text:
        fields["powers"] = [
            [p in each for p in "awdb"] for each in text["powers"].split(",")[order]
        ]
        fields["pending"] = [text.get("pending") == name for name in ("wall", "double", "bomb")]
    if variant.target:
        fields["kept"] = list(map(int, text.get("kept", "0,0").split(",")))[order]
        fields["filling"] = ["phase" in text]
        fields["holding"] = [text.get("holding") == str(c + 1) for c in range(variant.columns)]
    if "pop" in str(variant):
        fields["repeats"] = [repeats]
    return fields


def plain_tile_fields(game, player):
    """Read from the player's view, so it can hold nothing else."""
    variant, view = game.variant, game.view(player)
    scene = scene_of(view)
    text = dict(each.split("=") for each in view.position.split()[2:])
    kinds = [move.token[1:] for move in variant.moves if move.token[0] == "+"]
    listed = str(variant).partition("tiles=")[2].split(".") if "tiles=" in str(variant) else kinds
    hand = scene.hands[player - 1]
    unseen = collections.Counter(listed) - collections.Counter([*hand, *scene.pieces.values()])
    sizes = [len(scene.hands[(player - 1 + n) % variant.players]) for n in range(variant.players)]
    step, _, drawn = text.get("pending", "").partition(":")
    return {
        "tiles": [
            [[trait in scene.pieces.get((row, tray), "") for tray in range(7)] for row in range(6)]
            for trait in "RGYB0123456789spm"
        ],
        "seat": [player - 1],
        "waiting": [(game.turn - player) % variant.players],
        "hand": [hand.count(kind) for kind in kinds],
        "unseen": [unseen[kind] for kind in kinds],
        "hand_sizes": sizes,
        "bag_size": [unseen.total() - sum(sizes[1:])],
        "pending": [step == "swap", step == "drawn"],
        "drawn": [kind == drawn for kind in kinds],
        "idle": [int(text.get("idle", 0))],
    }


def assert_observes(observed, game, player, positions):
    if game.variant.is_quatro:
        expected = plain_tile_fields(game, player)
    else:
        expected = plain_disc_fields(game, player, positions.count(game.position) - 1)
    layout = ff.training.observation_layout(game.variant)
    assert {name: field.of(observed).tolist() for name, field in layout.items()} == expected, game
    assert all(field.of(observed).max() <= field.most for field in layout.values())


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_a_vector_of_games_agrees_with_game_at_every_step(variant):
    env, rng = ff.VectorEnv(variant, 6, seed=1), np.random.default_rng(0)
    observations, masks = env.reset()
    games = [ff.Game(variant, seed=env.game(row).seed) for row in range(6)]
    positions, steps, endings = [[] for _ in games], 0, 0
    while steps < 60 or endings < 6:
        assert env.turns.tolist() == [game.turn for game in games]
        for row, game in enumerate(games):
            positions[row].append(game.position)
            assert np.flatnonzero(masks[row]).tolist() == game.legal_actions()
            assert (observations[row] == ff.training.observation(game)).all()
        row = steps % 6
        game, other = games[row], games[row].turn % games[row].variant.players + 1
        assert env.game(row) == game
        assert_observes(observations[row], game, game.turn, positions[row])
        assert_observes(ff.training.observation(game, other), game, other, positions[row])

        actions = random_actions(masks, rng)
        observations, masks, rewards, done = env.step(actions)
        for row, game in enumerate(games):
            game.play_action(actions[row])
            winner = game.outcome and game.outcome.winner
            players = range(1, game.variant.players + 1)
            assert rewards[row].tolist() == [
                (winner or 0) and (p == winner) * 2 - 1 for p in players
            ]
            assert done[row] == (game.outcome is not None)
            if done[row]:
                games[row], positions[row] = ff.Game(variant, seed=env.game(row).seed), []
                endings += 1
        steps += 1


def test_a_third_repetition_ends_a_game():
    env, game = ff.VectorEnv("popout"), ff.Game("popout", "1 2 pop1 pop2 1 2 pop1 pop2")
    steps = [env.step([move.action]) for move in game.moves]
    assert [bool(done[0]) for *_, done in steps] == [False] * 7 + [True]
    assert [env.layout["repeats"].of(each[0]).item() for each in steps] == [0, 0, 0, 1, 1, 1, 1, 0]
    assert not steps[-1][2].any()


def test_an_illegal_action_names_its_row_and_changes_no_game():
    env = ff.VectorEnv("classic", 3)
    for step in range(6):
        env.step([step, step, 3])
    before = pickle.dumps(env)
    for actions, cause in (
        ([0, 0, 3], r"row 2: action 3 \('4'\) is illegal: column 4 is full"),
        ([0, 7, 0], "row 1: action 7 is illegal: actions run from 0 to 6"),
        ([0, -1, 0], "row 1"),
        (np.array([0, 2**32, 0]), "row 1"),
        (np.array([0, 2**64 - 1, 0], np.uint64), "row 1"),
    ):
        with pytest.raises(ff.IllegalMoveError, match=cause):
            env.step(actions)
    for actions, error in (([0, 0], ValueError), ([0.0] * 3, TypeError), (["1"] * 3, TypeError)):
        with pytest.raises(error):
            env.step(actions)
    assert pickle.dumps(env) == before


def test_returned_arrays_never_change():
    env, rng = ff.VectorEnv("quatro", 4, seed=0), np.random.default_rng(0)
    results = [env.reset()]
    copies = [copy.deepcopy(results[0])]
    for _ in range(30):
        results.append(env.step(random_actions(results[-1][1], rng).astype(">u2")))
        copies.append(copy.deepcopy(results[-1]))
    env.reset()
    np.testing.assert_equal(results, copies)


@pytest.mark.parametrize("variant", ["popout", "quatro:players=3"])
def test_a_copied_vector_continues_alike(variant):
    env, rng = ff.VectorEnv(variant, 5, seed=2), np.random.default_rng(0)
    twins = []
    for step in range(150):
        if step == 70:
            twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
        actions = random_actions(env.observe()[1], rng)
        result = env.step(actions)
        for twin in twins:
            np.testing.assert_equal(twin.step(actions), result)


def test_seeds_decide_the_deals():
    first, same, other = (ff.VectorEnv("quatro", 8, seed=seed).reset()[0] for seed in (1, 1, 2))
    assert (first == same).all()
    assert len(np.unique(np.concatenate([first, other]), axis=0)) == 16


def test_threads_may_share_a_vector():
    env = ff.VectorEnv("classic:size=9x9", 256)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda column: env.step(np.full(256, column)), range(6)))
    assert {len(env.game(row).moves) for row in range(256)} == {6}


@pytest.fixture
def zoo():
    pytest.importorskip("pettingzoo")
    from fourfall.training import pettingzoo

    return pettingzoo


# PettingZoo's tests advise against any observation that is a dictionary or all zeros.
@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_pettingzoos_own_tests(zoo, variant, capsys):
    from pettingzoo.test import api_test, seed_test

    api_test(zoo.env(variant), num_cycles=100)
    seed_test(lambda: zoo.env(variant), num_cycles=50)
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize("truncated", [[0, 1, 2], [0], [1], [2]])
def test_truncated_pettingzoo_agents_step_with_none_and_leave(zoo, truncated):
    env, left = zoo.env("quatro:players=3"), []
    env.reset(seed=0)
    env.truncations.update({env.agents[index]: True for index in truncated})
    for agent in env.agent_iter(30):
        seen, reward, terminated, is_truncated, _ = env.last()
        assert (reward, terminated) == (0, False)
        env.step(None if is_truncated else seen["action_mask"].argmax())
        left += [agent] * is_truncated
    assert (env.agents, sorted(left)) == ([], env.possible_agents)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_a_copied_pettingzoo_environment_continues_alike(zoo, variant):
    def play(env, rng, steps):
        seen = []
        for agent in env.agent_iter(steps):
            sight, reward, ended, *_ = env.last()
            seen.append((agent, sight["observation"].tolist(), reward, ended))
            env.step(None if ended else rng.choice(np.flatnonzero(sight["action_mask"]).tolist()))
        return seen

    env = zoo.env(variant)
    env.reset(seed=3)
    play(env, random.Random(0), 4)
    runs = []
    for each in (copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env):
        runs.append(play(each, random.Random(1), 10**6))
        winner = each.game.outcome.winner
        each.reset()
        runs[-1].append(each.game.position)
    assert runs[0] == runs[1] == runs[2]
    paid = [agent for agent, _, reward, _ in runs[0][:-1] if reward == 1]
    assert paid == ([f"player_{winner - 1}"] if winner else [])
