import copy
import pickle
import random

import numpy as np
import pytest

import fourfall as ff
import plain
from helpers import random_game

ALL_SIZES = [
    (columns, rows)
    for columns in range(2, 17)
    for rows in range(2, 17)
    if columns * (rows + 1) <= 128
]


def test_a_drop_that_makes_five_wins():
    game = ff.Game("classic", "112244553")
    assert game.outcome == ff.Outcome(1, "line")
    assert game.winning_cells() == [(5, column) for column in range(5)]


def test_a_win_with_the_last_free_cell_is_a_win():
    game = ff.Game("classic:size=3x3,connect=3", position="x.x/oxo/oxo")
    assert ff.Solver().solve(game).score == 1
    game.play("2")
    assert game.outcome == ff.Outcome(1, "line")


@pytest.mark.parametrize(("columns", "rows"), ALL_SIZES)
def test_lines_agree_with_a_plain_check_on_every_grid(columns, rows):
    """In particular, none wraps round an edge."""
    rng = random.Random(columns * 100 + rows)
    for connect in range(3, 9):
        game = random_game(f"classic:size={columns}x{rows},connect={connect}", rng, 128)
        for _ in range(2):  # the last position and the one before it
            grid = game.to_numpy()
            lines = [
                plain.cells_in_lines(
                    {tuple(cell) for cell in np.argwhere(grid == player).tolist()}, connect
                )
                for player in (1, 2)
            ]
            winner = game.outcome and game.outcome.winner
            assert [bool(cells) for cells in lines] == [winner == 1, winner == 2]
            assert set(game.winning_cells()) == lines[0] | lines[1]
            game.undo()


@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (8, 7), (9, 9), (16, 7), (4, 13)])
def test_the_top_of_one_column_does_not_join_the_bottom_of_the_next(columns, rows):
    for column in range(columns - 1):
        grid = [["."] * columns for _ in range(rows)]
        for row in range(rows):
            grid[row][column] = "x" if row < 2 else "oxo"[(row - 2) % 3]
        grid[-1][column + 1] = grid[-2][column + 1] = "x"
        position = "/".join(map("".join, grid)) + " o"
        assert ff.Game(f"popout:size={columns}x{rows}", position=position).outcome is None


def test_no_move_is_accepted_after_the_end():
    game = ff.Game("classic", "1212121")
    assert game.legal_moves() == []
    with pytest.raises(ff.IllegalMoveError, match="game is over"):
        game.play("3")
    with pytest.raises(ff.IllegalMoveError, match="game is over"):
        game.play_action(2)


@pytest.mark.parametrize("action", [-1, -7, 7, 2**32, 2**70, -(2**70), np.int64(-1)])
def test_an_action_out_of_range_is_refused(action):
    with pytest.raises(ff.IllegalMoveError, match="actions run from 0 to 6"):
        ff.Game().play_action(action)


def test_numpy_integers_are_actions():
    game = ff.Game()
    game.play_action(np.uint8(3))
    assert game.moves == [ff.Move("4", 3)]


@pytest.mark.parametrize(
    "moves", [3, [3, 3], (3,), np.int64(3), np.array([3]), ["4", 3], b"44", None]
)
def test_integers_are_not_text(moves):
    with pytest.raises(TypeError, match="play_action"):
        ff.Game().play(moves)
    with pytest.raises(TypeError, match="play_action"):
        ff.Game("classic", moves)


@pytest.mark.parametrize("action", ["3", 3.0, True, ff.Move("4", 3)])
def test_text_is_not_an_action(action):
    with pytest.raises(TypeError, match="use play"):
        ff.Game().play_action(action)


@pytest.mark.parametrize(
    "duplicate",
    [ff.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
)
def test_a_copy_shares_nothing(duplicate):
    game = ff.Game("popout", "1 2 pop1 pop2")
    twin = duplicate(game)
    twin.play("1 2 pop1 pop2")
    assert twin.outcome == ff.Outcome(None, "repetition")
    game.play("1")
    assert (game.outcome, len(game.moves), len(twin.moves)) == (None, 5, 8)


def test_lists_and_arrays_that_were_returned_are_the_callers_own():
    game = ff.Game("classic", "44")
    game.moves.clear()
    grid = game.to_numpy()
    grid[:] = 0
    assert game.to_numpy()[-2:, 3].tolist() == [2, 1]
    assert (len(game.moves), grid.dtype, grid.shape) == (2, np.int8, (6, 7))


def test_a_repetition_can_be_taken_back_and_made_again():
    game = ff.Game("popout", "1 2 pop1 pop2 1 2 pop1 pop2")
    for _ in range(3):
        assert game.outcome.reason == "repetition"
        game.undo()
        assert game.outcome is None
        game.play("pop2")


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(ff.IllegalMoveError, match="no move to undo"):
        ff.Game().undo()


def test_the_start_position_is_kept_only_if_it_is_unusual():
    assert ff.Game(position=ff.Game().position) == ff.Game()
    position = ff.Game("classic", "44").position
    game = ff.Game("classic", "3", position=position)
    assert (game.start_position, game.move_text) == (position, "3")
    assert game != ff.Game("classic", "443")


def test_errors_are_value_errors_and_pickle_whole():
    with pytest.raises(ff.IllegalMoveError) as caught:
        ff.Game("classic", "48")
    twin = pickle.loads(pickle.dumps(caught.value.at("games.txt", 3, 2)))
    assert isinstance(twin, ValueError)
    assert (str(twin), twin.token) == (
        "games.txt:3: game 2: move 2, '8', is illegal: the columns are 1 to 7",
        "8",
    )


def test_a_pickle_from_a_newer_version_is_refused():
    with pytest.raises(ff.NotationError, match="newer"):
        ff.Game().__setstate__({"format": 2})


def test_the_outcome_follows_moves_that_are_made_in_the_compiled_game():
    won = ff.Outcome(1, "line")
    for game in (ff.Game.from_actions([0, 1] * 3), ff.Game.from_actions([0, 1] * 3).copy()):
        assert game.outcome is None
        game.native.play_action(0)
        assert game.outcome == game.copy().outcome == won

    game = ff.Game.from_actions([0, 1, 0, 1, 0])
    held = game.native
    game.play_action(1)
    held.play_action(0)
    assert game.outcome == won

    other = ff.Game.from_actions([3])
    other.native = held
    assert other.outcome == won


@pytest.mark.parametrize("moves", ["4453", "4 4 5"])
def test_moves_in_place_of_the_variant_get_one_piece_of_advice(moves):
    with pytest.raises(ff.VariantError, match=rf"as in Game\('classic', '{moves}'\)") as raised:
        ff.Game(moves)
    assert "did you mean" not in str(raised.value)
