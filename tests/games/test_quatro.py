"""Quatro's rules, chance and views."""

import pickle
import random
from collections import Counter

import pytest

import fourfall as ff
import plain
from helpers import SMALL_TILE_SET, open_game

EMPTY = "-/-/-/-/-/-/-"
# With these on the grid nothing else in TWELVE fits anywhere.
WALLED = "R1/R2/R3/G1/G2/G3/R4"
TWELVE = "quatro:tiles=R1.R2.R3.R4.G1.G2.G3.Y7.Y8.Y9.B7.B8"


def at(position, variant="quatro", moves=""):
    return ff.Game(variant, moves, position=position, chance="manual")


def tokens(game):
    return [move.token for move in game.legal_moves()]


def test_a_line_comes_before_blocked_and_blocked_before_stalled():
    hands = " 1 hands=Y7/Y8"
    assert at("R1/R2/R3/R4/G1/G2/G3" + hands + " idle=40", TWELVE).outcome == ff.Outcome(2, "line")
    assert at(WALLED + hands + " idle=40", TWELVE).outcome == ff.Outcome(None, "blocked")
    assert at("R1/R2/R3/G1/G2/-/-" + hands + " idle=40", TWELVE).outcome == ff.Outcome(
        None, "stalled"
    )
    assert at("R1/R2/R3/-/G1/G2/G3 1 hands=R4/Y8", TWELVE, "R4@4").outcome == ff.Outcome(1, "line")
    assert at("R1/R2/-/G1/G2/G3/R4 1 hands=R3/Y8", TWELVE, "R3@3").outcome == ff.Outcome(
        None, "blocked"
    )


def test_the_fortieth_idle_turn_stalls_unless_it_makes_a_line():
    assert at("G1/-/-/-/-/-/- 1 hands=R1p/B0 idle=39", moves="R1p@1").outcome == ff.Outcome(
        None, "stalled"
    )
    assert at("G1/R2/R4/R5/-/-/- 1 hands=R1p/B0 idle=39", moves="R1p@1").outcome == ff.Outcome(
        1, "line"
    )
    assert (
        at("G1/-/-/-/-/-/- 1 hands=R1p/B0 idle=39", moves="R1p@4").position
        == "G1/-/-/R1p/-/-/- 1 hands=-/B0 pending=refill"
    )
    assert at("G1/-/-/-/-/-/- 1 hands=-/B0 idle=39", moves="pass").outcome.reason == "stalled"


def test_a_line_counts_only_after_the_swap():
    game = at("R0/R2/R4/-/-/-/- 1 hands=R1s/B0", moves="R1s@4")
    assert (game.outcome, len(game.legal_moves())) == (None, 21)
    game.play("swap1-7")
    assert game.outcome is None
    game.undo()
    game.play("swap6-5")
    assert (game.outcome, game.winning_cells()) == (
        ff.Outcome(1, "line"),
        [(5, 0), (5, 1), (5, 2), (5, 3)],
    )


def test_discard_and_redraw():
    game = at(WALLED + " 1 hands=Y7,B8/Y8", TWELVE + ".G9")
    assert tokens(game) == ["discard:Y7", "discard:B8", "pass"]
    game.play("discard:Y7")
    assert (game.turn, tokens(game)) == (0, ["+Y7", "+Y9", "+B7", "+G9"])
    game.play("+Y7")
    assert tokens(game) == ["pass"]
    with pytest.raises(ff.IllegalMoveError, match="only once"):
        game.play("discard:B8")
    game.undo()
    game.play("+G9")
    assert tokens(game) == ["G9@3", "G9@4", "G9@5", "G9@6", "G9@7", "pass"]
    assert game.view(2).position == WALLED + " 1 hands=?,?/Y8 pending=drawn:?"
    assert game.view(2).move_text == "discard:? +?"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("B5@1", "does not hold B5"),
        ("R0@2", "R0 would touch no tile of its colour or number"),
        ("pass", "must place one"),
        ("discard:R0", "must place one"),
        ("swap1-2", "only after placing a swap tile"),
        ("+B5", "no chance event is due"),
        ("R1s@1 R0@7", "must first be swapped"),
        ("R1s@1 swap3-3", "two different trays"),
        ("R0@7 +G1", "G1 is not in the bag"),
        ("R0@7 B0@1", "must first be drawn"),
        ("R2m@7 -B5", "does not hold B5"),
        ("R0@8", "trays are 1 to 7"),
        ("R9@1", "not in the list"),
    ],
)
def test_illegal_moves_give_their_cause(moves, cause):
    with pytest.raises(ff.IllegalMoveError, match=cause):
        at("G1/-/-/-/-/-/- 1 hands=R0,R1s,R2m/B0,B1", moves=moves)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("R0/-/-/-/-/-/- 1 hands=R0/-", "more copies of R0"),
        (EMPTY + " 1 hands=R0,R2,R4,R5/-", "more than three"),
        (EMPTY + " 1 hands=?,?,?,?/-", "more than three"),
        ("R0,R2,G1,R4,G2,R5,G3/-/-/-/-/-/- 1 hands=-/-", "more than six"),
        (EMPTY + " 1 hands=R0,R2,R4/- pending=redraw", "full hand"),
        (EMPTY + " 1 hands=R0,R2,R4/- pending=refill", "full hand"),
        (EMPTY + " 1 hands=R0/G1 pending=minus", "under two"),
        (EMPTY + " 1 hands=R0/G1 pending=drawn:G1", "not in the player's hand"),
        (EMPTY + " 1 hands=R0/? pending=drawn:?", "not in the player's hand"),
        ("R0/-/-/-/-/-/- 1 hands=-/- pending=deal", "once tiles are placed"),
        (EMPTY + " 1 hands=R0,R2,R4/G1,G2,G3 pending=deal", "all hands are full"),
        (EMPTY + " 2 hands=-/- pending=deal", "player 1's turn"),
        (EMPTY + " 1 hands=-/- pending=push", "pending must be"),
        ("R0/R2/R4/R5/-/-/- 1 hands=G1,G2/B0,B1,B3 pending=refill", "hold a line"),
        ("R0/R2/R4/R5/-/-/- 1 hands=G1,G2/B0,B1,B3 pending=minus", "hold a line"),
        ("R0/R2/R4/R5/-/-/- 1 hands=G1,G2/B0,B1,B3 pending=redraw", "hold a line"),
        (EMPTY + " 3 hands=-/-", "from 1 to 2"),
        (EMPTY + " 1 hands=-/-/-", "players=N"),
        (EMPTY + " 1 idle=1", "hands= is missing"),
        (EMPTY + " 1 hands=-/- idle=41", "0 to 40"),
        (EMPTY + " 1 hands=-/- kept=0,0", "no field 'kept'"),
        ("-/- 1 hands=-/-", "7 trays"),
        ("?/-/-/-/-/-/- 1 hands=-/-", "not a tile"),
        (EMPTY + " 1 hands=R9/-", "tiles= replaces"),
        (EMPTY, "expected the trays"),
    ],
)
def test_refused_positions(position, cause):
    with pytest.raises(ff.PositionError, match=cause):
        at(position)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("Y7,Y8/Y9,B7,B8 pending=refill", "empty bag"),
        ("Y7,Y8/?,?,? pending=redraw", "empty bag"),
        ("Y7,Y8,Y9/?,?,?", "more tiles are hidden"),
    ],
)
def test_refused_positions_with_no_tiles_left(rest, cause):
    with pytest.raises(ff.PositionError, match=cause):
        at(f"{WALLED} 1 hands={rest}", TWELVE)


@pytest.mark.parametrize(
    "variant",
    ["quatro", "quatro:players=3", "quatro:players=4", f"quatro:players=4,tiles={SMALL_TILE_SET}"],
)
def test_every_tile_is_in_one_place_and_every_game_ends(variant):
    assert plain.check_quatro_games(variant, games=150, seed=0) > 150


def test_a_seed_gives_the_same_game_everywhere():
    """Pinned, so that it holds with every compiler and in every release."""
    game = ff.Game("quatro:players=3", seed=7)
    for _ in range(6):
        game.play(game.legal_moves()[-1])
    assert game.move_text == (
        "+B4p +Y0s +R1p +R0 +R2 +R1s +B3s +B5 +Y1 "
        "B4p@7 +B2s R2@5 +Y2 B5@7 +Y4s B2s@7 swap6-7 +Y5s Y2@6 +Y5"
    )


def test_seeded_games_undo_pickle_and_replay_without_the_seed():
    rng = random.Random(0)
    for seed in range(20):
        game = ff.Game("quatro", seed=seed)
        while game.outcome is None:
            assert game.turn != 0
            before, move = game.copy(), rng.choice(game.legal_moves())
            twin = pickle.loads(pickle.dumps(game))
            game.play(move)
            assert game.undo() == move
            assert game == before
            game.play(move)
            twin.play_action(move.action)
            assert twin == game
        assert (
            ff.Game("quatro", game.moves, chance="manual")
            == ff.Game("quatro", game.moves, seed=99)
            == game
        )
        assert (
            ff.Game("quatro", [move for move in game.moves if move.token[0] not in "+-"], seed=seed)
            == game
        )


def test_the_deal_cannot_be_undone_and_games_without_a_seed_differ():
    with pytest.raises(ff.IllegalMoveError, match="no move to undo"):
        ff.Game("quatro", seed=1).undo()
    assert len({ff.Game("quatro").position for _ in range(5)}) > 1


def chi_squared(counts, expected):
    return sum((counts[key] - mean) ** 2 / mean for key, mean in expected.items())


@pytest.mark.parametrize("draw", [0, 5])
def test_draws_are_uniform(draw):
    counts = Counter(ff.Game("quatro", seed=seed).moves[draw].token for seed in range(8800))
    assert len(counts) == 44
    assert 19.9 < chi_squared(counts, dict.fromkeys(counts, 200)) < 77.4  # 0.1% in each tail


def test_copies_and_losses_are_uniform_over_physical_tiles():
    variant = "quatro:tiles=" + "R1." * 9 + "G2.G2.B3m"
    draws = Counter(ff.Game(variant, seed=seed).moves[0].token for seed in range(2400))
    assert chi_squared(draws, {"+R1": 1800, "+G2": 400, "+B3m": 200}) < 13.8
    position = EMPTY + " 1 hands=B3m/R1,R1,G2"
    losses = Counter(
        ff.Game(variant, "B3m@1", position=position, seed=seed).moves[1].token
        for seed in range(1500)
    )
    assert chi_squared(losses, {"-R1": 1000, "-G2": 500}) < 10.8


def test_a_view_masks_what_its_player_cannot_see():
    game = ff.Game("quatro", "+R0 +R2m +R4 +G1 +G2 +G3 R2m@4 -G1 -G3 +B0", chance="manual")
    first, second = game.view(1), game.view(2)
    assert first.position == "-/-/-/R2m/-/-/- 2 hands=R0,R4,B0/?"
    assert first.move_text == "+R0 +R2m +R4 +? +? +? R2m@4 -? -? +B0"
    assert second.position == "-/-/-/R2m/-/-/- 2 hands=?,?,?/G2"
    assert [move.token for move in second.moves] == [
        "+?",
        "+?",
        "+?",
        "+G1",
        "+G2",
        "+G3",
        "R2m@4",
        "-G1",
        "-G3",
        "+?",
    ]
    assert (first.legal_moves(), second.legal_moves()) == ([], game.legal_moves())
    with pytest.raises(ValueError, match="players are 1 to 2"):
        game.view(3)


def test_a_view_never_changes_and_cannot_be_played_on():
    game = ff.Game("quatro", seed=3)
    view = game.view(1)
    twin = pickle.loads(pickle.dumps(view))
    game.play(game.legal_moves()[0])
    assert (view, hash(view), view.position) == (twin, hash(twin), twin.position)
    assert view != game.view(1)
    assert not hasattr(view, "play")
    assert view.native.seed is None
    with pytest.raises(AttributeError):
        view.position = ""


@pytest.mark.parametrize("variant", ["quatro:players=3", f"quatro:tiles={SMALL_TILE_SET}"])
def test_a_view_is_the_position_with_other_hands_face_down(variant):
    rng = random.Random(1)
    for _ in range(60):
        game = open_game(variant, rng, rng.randrange(80))
        trays, hands = plain.quatro_parts(game.position)
        for player in range(1, len(hands) + 1):
            masked = [
                hand if owner == player else ["?"] * len(hand)
                for owner, hand in enumerate(hands, 1)
            ]
            assert plain.quatro_parts(game.view(player).position) == [trays, masked]
