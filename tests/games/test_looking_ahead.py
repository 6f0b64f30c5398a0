"""What a bot asks of a Game, checked against plain versions that only play moves."""

import pickle
import random

import numpy as np
import pytest

import fourfall as ff
from helpers import EVERY_VARIANT, after, random_game

DISC_VARIANTS = [name for name in EVERY_VARIANT if "quatro" not in name]


def games_of(variant, count=6):
    """Each game at its end and a little before, where the threats are."""
    rng = random.Random(0)
    for _ in range(count):
        game = random_game(variant, rng, 150)
        for back in (0, 1, 1, 2, game.ply // 2):
            game.rewind(max(0, game.ply - back))
            yield game.copy()


def winner(game):
    return game.outcome and game.outcome.winner


def ends_of_turn(game, move):
    """Every way in which the mover's turn can end after this move."""
    child = after(game, move)
    if child.outcome or child.turn != game.turn:
        return [child]
    return [end for later in child.legal_moves() for end in ends_of_turn(child, later)]


def plain_winning_moves(game):
    return [
        move
        for move in game.legal_moves()
        if any(winner(end) == game.turn for end in ends_of_turn(game, move))
    ]


def plain_safe_moves(game):
    def is_safe(end):
        return winner(end) in (None, game.turn) and not plain_winning_moves(end)

    return [move for move in game.legal_moves() if any(map(is_safe, ends_of_turn(game, move)))]


@pytest.mark.parametrize("variant", DISC_VARIANTS)
def test_winning_and_safe_moves(variant):
    for game in games_of(variant, 2 if "powerup" in variant else 5):
        assert game.winning_moves() == plain_winning_moves(game)
        assert game.safe_moves() == plain_safe_moves(game)


@pytest.mark.parametrize("variant", ["classic", "popout", "classic:size=9x5,connect=3"])
def test_threats_are_the_cells_that_complete_a_line(variant):
    found = 0
    for game in (each for each in games_of(variant) if each.outcome is None):
        grid, length = dict(np.ndenumerate(game.to_numpy())), game.variant.connect
        lines = [
            [(row + step * down, column + step * across) for step in range(length)]
            for row, column in grid
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        ]
        for player in (1, 2):
            gaps = ([cell for cell in line if grid.get(cell) != player] for line in lines)
            cells = {gap[0] for gap in gaps if len(gap) == 1 and grid.get(gap[0]) == 0}
            assert game.threats(player) == sorted(cells)
            found += len(cells)
    assert found > 10


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_keys_mirrors_and_actions(variant):
    games = list(games_of(variant, 3))
    mirror_actions = games[0].variant.mirror_actions
    assert [mirror_actions[action] for action in mirror_actions] == [*range(len(mirror_actions))]
    for game in games:
        actions, image = [move.action for move in game.moves], game.mirrored()
        assert ff.Game.from_actions(np.array(actions, int), variant) == game
        assert (game.ply, game.last_move) == (len(actions), [None, *game.moves][-1])
        assert (image.mirrored(), image.outcome) == (game, game.outcome)
        assert image.legal_actions() == sorted(mirror_actions[a] for a in game.legal_actions())
        if not game.variant.is_quatro:
            assert (image.to_numpy() == game.to_numpy()[:, ::-1]).all()
        if game.variant.is_symmetric:
            assert image.key(mirror=True) == game.key(mirror=True)
        assert game.key() == ff.Game(variant, position=game.position, chance="manual").key()
    assert len({game.key() for game in games}) == len({game.position for game in games})


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_is_legal_agrees_with_the_legal_moves(variant):
    for game in games_of(variant, 1):
        legal = [move for move in game.variant.moves if game.is_legal(move.token)]
        assert legal == game.legal_moves()


def test_is_legal_takes_one_written_move():
    game = ff.Game("classic", "444444")
    assert game.is_legal(game.variant.moves[0])
    assert not any(map(game.is_legal, ["4", "8", "0", "", "12", "what", "pop1"]))
    assert (game.view(1).is_legal("1"), game.view(2).is_legal("1")) == (True, False)
    with pytest.raises(TypeError, match="legal_actions"):
        game.is_legal(3)


def test_looking_ahead_from_a_view_keeps_repetitions():
    view = ff.Game("popout", "1 2 pop1 pop2 1 2 pop1").view(2)
    for each in (view, pickle.loads(pickle.dumps(view))):
        assert after(each.game(), "pop2").outcome == ff.Outcome(None, "repetition")
    view.game().play("4")
    assert view.ply == 7
    with pytest.raises(ff.VariantError, match="hides tiles"):
        ff.Game("quatro").view(1).game()


def test_a_copy_keeps_what_a_subclass_adds():
    class Labelled(ff.Game):
        label = None

    game = Labelled("classic", "4")
    game.label = "a"
    twin = game.copy()
    twin.play_action(0)
    assert (type(twin), twin.label, twin.move_text, game.move_text) == (Labelled, "a", "41", "4")


def test_a_game_that_was_not_initialised_raises():
    class Forgetful(ff.Game):
        def __init__(self):
            pass

    game = Forgetful()
    for call in (game.copy, game.legal_actions, lambda: game.outcome, lambda: game.play_action(0)):
        with pytest.raises(TypeError, match="never initialised"):
            call()
    with pytest.raises(TypeError, match=r"must be a core\.Game"):
        game.native = None
