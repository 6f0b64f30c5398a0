"""The rules of misere and pie, against the games that they change."""

import random

import pytest

import fourfall as ff
from helpers import random_game


@pytest.mark.parametrize("others", ["", "popout+", "five+", "popout+five+"])
def test_misere_is_the_same_game_with_the_other_winner(others):
    options, rng, winners = ":size=5x4,connect=4", random.Random(others), set()
    for _ in range(40):
        usual = random_game((others[:-1] or "classic") + options, rng, 60)
        game = ff.Game(f"{others}misere{options}", usual.moves)
        assert (game.position, game.winning_cells()) == (usual.position, usual.winning_cells())
        if usual.outcome and usual.outcome.winner:
            assert game.outcome == ff.Outcome(3 - usual.outcome.winner, "line")
            assert ff.Game(game.variant, position=game.position).outcome == game.outcome
            winners.add(game.outcome.winner)
        else:
            assert game.outcome == usual.outcome
    assert winners == {1, 2}


def test_in_misere_a_mover_who_makes_both_lines_loses():
    game = ff.Game("popout+misere:size=3x3,connect=3", position="x../oxx/xoo x")
    game.play("pop1")
    assert game.outcome == ff.Outcome(2, "line")
    assert str(game).endswith("o has won because x has a line")


def test_a_steal():
    game = ff.Game("pie:size=3x2", "2 steal")
    assert (game.position, game.last_move) == (".../.o. x", ff.Move("steal", 3))
    assert game.variant.num_actions == 4
    assert ff.notation.parse(str(ff.notation.Record.from_game(game)))[0].game() == game


@pytest.mark.parametrize(
    ("position", "legal"),
    [
        (".../.x. o", True),
        (".../... o", False),
        (".../.o. x", False),
        (".../.o. o", False),
        (".../.x. x", False),
        (".../xx. o", False),
        (".../xo. o", False),
    ],
)
def test_only_o_can_steal_and_only_a_single_disc(position, legal):
    game = ff.Game("pie:size=3x2", position=position)
    assert ("steal" in map(str, game.legal_moves())) == legal
    if not legal:
        with pytest.raises(ff.IllegalMoveError, match="only o can steal"):
            game.play("steal")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ff.Game("pie:size=3x2", position=".../.x."), "player to move"),
        (lambda: ff.Game("classic", "4 steal"), "classic has no 'steal' move"),
        (lambda: ff.Variant("pie+popout"), "pie combines with nothing; did you mean 'popout'"),
        (lambda: ff.Variant("misere+powerup"), "combines only with popout and five"),
        (lambda: ff.Variant("misere+pop10"), "combines only with five"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ff.FourfallError, match=cause):
        call()
