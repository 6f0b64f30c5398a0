"""pytest-benchmark cases for the primitives: `pytest bench`."""

import pickle

import numpy as np
import pytest

import fourfall as ff

MOVES = "4453443356332255"
VARIANTS = ["classic", "classic:size=9x9", "popout+five+powerup"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_replay_a_game(benchmark, variant):
    assert len(benchmark(ff.Game, variant, MOVES[:10]).moves) == 10


@pytest.mark.parametrize("variant", VARIANTS)
def test_play_detect_a_win_and_undo(benchmark, variant):
    game = ff.Game(variant, "121212")

    def step():
        game.play_action(0)
        return game.undo()

    assert benchmark(step).action == 0


@pytest.mark.parametrize("variant", [*VARIANTS, "quatro"])
def test_legal_actions(benchmark, variant):
    assert benchmark(ff.Game(variant, seed=1).legal_actions)


def test_position_text(benchmark):
    position = ff.Game("classic", MOVES[:10]).position
    assert benchmark(lambda: ff.Game(position=position).position) == position


def test_pickle(benchmark):
    game = ff.Game("classic", MOVES[:10])
    assert benchmark(lambda: pickle.loads(pickle.dumps(game))) == game


def test_perft(benchmark):
    assert benchmark(ff.perft, ff.Game(), 7) == 823_536


def test_solve_with_an_empty_table(benchmark):
    game = ff.Game("classic", MOVES[:10])
    assert benchmark(lambda: ff.Solver(threads=1, book=False).solve(game)).exact


def test_score_boards(benchmark):
    boards = np.stack([ff.Game("classic", MOVES[:10]).to_numpy()] * 100)
    assert benchmark(ff.Solver(threads=1).score_boards, boards).shape == (100, 7)
