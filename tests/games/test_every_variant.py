"""The properties that every game has."""

import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourfall as ff
from helpers import EVERY_VARIANT, after, random_game


def snapshot(game):
    return game.position, game.turn, game.outcome, game.legal_actions(), game.moves


def accepted_actions(game):
    accepted = []
    for move in game.variant.moves:
        try:
            game.play(move.token)
        except ff.IllegalMoveError:
            continue
        accepted.append(move.action)
        assert game.undo() == move
    return accepted


def assert_position_round_trips(game):
    read = ff.Game(game.variant, position=game.position, chance="manual")
    assert read.position == game.position
    # The text records neither a repetition nor a claimed draw.
    if game.outcome is None or (
        game.outcome.reason != "repetition" and str(game.moves[-1]) != "draw"
    ):
        assert snapshot(read)[:4] == snapshot(game)[:4]


@pytest.mark.parametrize("variant", EVERY_VARIANT)
@settings(max_examples=6)
@given(seed=st.integers(0, 2**32))
def test_generic_properties(variant, seed):
    rng = random.Random(seed)
    game = ff.Game(variant, chance="manual")
    history = []
    while True:
        history.append(snapshot(game))
        assert_position_round_trips(game)
        assert [move.action for move in game.legal_moves()] == game.legal_actions()
        assert (game.outcome is None) == bool(game.legal_actions())
        if game.outcome or rng.random() < 0.2:
            assert accepted_actions(game) == game.legal_actions()
            assert snapshot(game) == history[-1]
            for twin in (
                pickle.loads(pickle.dumps(game)),
                copy.deepcopy(game),
                eval(repr(game), vars(ff)),
            ):
                assert twin == game
                assert snapshot(twin) == history[-1]
            view = game.view(1)
            assert pickle.loads(pickle.dumps(view)).position == view.position
        if game.outcome or len(history) > 120:
            break
        move = rng.choice(game.legal_moves())
        by_token = after(game, move.token)
        game.play_action(move.action)
        assert game == by_token
    while len(history) > 1:
        history.pop()
        game.undo()
        assert snapshot(game) == history[-1]


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_perft_agrees_with_playing_each_move(variant):
    def count(game, depth):
        return (
            sum(count(after(game, move), depth - 1) for move in game.legal_moves()) if depth else 1
        )

    rng = random.Random(1)
    for length in (9, 25, 50):
        # From the position alone, since perft ignores repetition.
        position = random_game(variant, rng, length).position
        game = ff.Game(variant, position=position, chance="manual")
        depth = 2 if "quatro" in variant or "powerup" in variant else 3
        assert ff.perft(game, depth) == count(game, depth)
