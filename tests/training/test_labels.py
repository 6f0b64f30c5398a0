"""`Solver.label`, and boards in the forms that other programs use."""

import random

import numpy as np
import pytest

import fourfall as ff
from helpers import EVERY_VARIANT, open_game, random_game

pytestmark = pytest.mark.any_module

DISC_VARIANTS = [name for name in EVERY_VARIANT if "quatro" not in name]


def as_label(found):
    result = {"win": 1, "draw": 0, "loss": -1, None: ff.UNKNOWN}[found.result]
    distance = -1 if found.distance is None else found.distance
    return result, distance, np.float32(found.estimate), found.exact


def label_at(labels, *place):
    return tuple(array[place] for array in vars(labels).values())


@pytest.mark.parametrize("variant", DISC_VARIANTS)
def test_labels_are_the_solvers_answers(variant):
    rng, limit = random.Random(0), ff.Limit(nodes=300)
    games = [random_game(variant, rng, length) for length in (2, 14, 30, 60, 400)]
    env = ff.VectorEnv.from_games(games)
    labels = ff.Solver(1, 4).label(env, limit)
    assert ((labels.results != ff.ILLEGAL) == env.observe()[1]).all()
    assert (np.isnan(labels.estimates) == (labels.results == ff.ILLEGAL)).all()
    for row, values in enumerate(ff.Solver(1, 4).score_moves_many(games, limit)):
        for move, found in values.items():
            assert label_at(labels, row, move.action) == as_label(found)
    labels = ff.Solver(1, 4).label(games, limit, moves=False)
    for row, found in enumerate(ff.Solver(1, 4).solve_many(games, limit)):
        assert label_at(labels, row) == as_label(found)


def test_labels_of_the_empty_grid_with_progress():
    reports = []
    labels = ff.Solver().label(
        ff.VectorEnv("classic", 3), on_progress=lambda *at: reports.append(at)
    )
    assert labels.results.tolist() == [[-1, -1, 0, 1, 0, -1, -1]] * 3
    assert labels.distances[0].tolist() == [40, 42, -1, 41, -1, 42, 40]
    assert labels.estimates[0].tolist() == [0, 0, 0.5, 1, 0.5, 0, 0]
    assert (labels.exact.all(), reports) == (True, [(1, 3), (2, 3), (3, 3)])
    assert ff.Solver().label(ff.VectorEnv().take([])).results.shape == (0, 7)
    with pytest.raises(ff.VariantError, match="disc games"):
        ff.Solver().label([ff.Game("quatro")])
    with pytest.raises(ff.VariantError, match="one variant"):
        ff.Solver().label([ff.Game(), ff.Game("five")])


def forms(game):
    """The board in each form in which x and o keep their places."""
    grid = game.to_numpy()
    signed, planes = (grid == 1) * 1 - (grid == 2), np.stack([grid == 1, grid == 2])
    flat = [grid.ravel().tolist(), signed.ravel()]
    return [grid, signed, *flat, planes, np.moveaxis(planes, 0, -1).astype(np.float32)]


@pytest.mark.parametrize("variant", ["classic", "five", "classic:size=5x4"])
def test_boards_in_every_form(variant):
    games = [open_game(variant, random.Random(seed), 25 + seed) for seed in range(6)]
    games.append(open_game(variant, random.Random(0), 15))
    solver, limit = ff.Solver(1), ff.Limit(nodes=0)
    expected = solver.score_boards([game.to_numpy() for game in games], variant, limit)
    for boards in zip(*map(forms, games), strict=True):
        assert (solver.score_boards(boards, variant, limit) == expected).all()
        positions = [ff.Game.from_numpy(board, variant).position for board in boards]
        assert positions == [game.position for game in games]


def test_boards_from_the_movers_side():
    """Where turns alternate, the counts tell which side began."""
    for game in (ff.Game("classic", "4453"), ff.Game("classic", "445")):
        planes = ff.training.observation_layout("classic")["discs"].of(
            ff.training.observation(game)
        )
        for board in (planes, planes[0] - planes[1]):
            assert ff.Game.from_numpy(board).position == game.position
            assert ff.Solver().score_boards([board]).max() == ff.Solver().solve(game).score


def test_a_board_with_a_turn():
    game = ff.Game("popout", "4 5 pop4")
    for board in forms(game):
        assert ff.Game.from_numpy(board, "popout", turn=2).position == game.position
    with pytest.raises(ff.PositionError, match="turn="):
        ff.Game.from_numpy(game.to_numpy(), "popout")


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        (np.zeros((7, 6)), r"not \(7, 6\)"),
        (np.zeros(43), r"not \(43,\)"),
        ([0] * 40 + [2, -1], "both -1 and 2"),
        ([0] * 41 + [257], "0, 1 or 2"),
        ([1] + [0] * 41, "floats"),
        ([0] * 41 + [2], "alternate"),
        (np.ones((2, 6, 7)), "both planes"),
        (np.full((2, 6, 7), -1), "planes hold"),
    ],
)
def test_bad_boards_are_refused(board, cause):
    with pytest.raises(ff.PositionError, match=cause):
        ff.Game.from_numpy(board)
