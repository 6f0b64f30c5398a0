import itertools
import random

import pytest

import fourfall as ff
import plain
from fourfall.evaluation import margin_of_difference
from helpers import SMALL_TILE_SET, after, open_game

LIMIT = ff.Limit(nodes=600)
# Few traits make crowded grids that are close to a line in many ways.
CROWDED = "quatro:tiles=" + ".".join(
    f"{colour}{number}{action}"
    for colour in "RGYB"
    for number in "0189"
    for action in ("", "s", "p", "m")
)


def advice(game, limit=LIMIT):
    return ff.Solver(threads=1, seed=5).solve(game, limit)


def at(position, variant="quatro"):
    return ff.Game(variant, position=position, chance="manual")


@pytest.mark.parametrize("variant", ["quatro", pytest.param(CROWDED, id="crowded")])
def test_winning_tiles_agree_with_trying_every_turn(variant):
    rng = random.Random(1)
    tiles = [move.token[1:] for move in ff.Game(variant, chance="manual").legal_moves()]
    actions = set()
    for _ in range(25):
        game = open_game(variant, rng, rng.randrange(20, 120))
        trays, _ = plain.quatro_parts(game.position)
        if not plain.quatro_has_line(trays):
            expected = [tile for tile in tiles if plain.quatro_wins_with(trays, tile)]
            assert ff.core.winning_tiles(game.native) == expected, game.position
            actions |= {tile[2:] for tile in expected}
    assert actions == {"", "s", "p", "m"}


def turn_wins(game, move):
    child = after(game, move)
    if child.outcome is None and "pending=swap" in child.position:
        return any(turn_wins(child, swap) for swap in child.legal_moves())
    return child.outcome is not None and child.outcome.winner is not None


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_win_is_reported_exactly_when_it_is_certain_within_the_turn(players):
    rng, wins = random.Random(players), 0
    for _ in range(60):
        game = open_game(f"quatro:players={players}", rng, rng.randrange(20, 70))
        winning = [move for move in game.legal_moves() if turn_wins(game, move)]
        found = advice(game, ff.Limit(nodes=0))
        assert (found.result, found.exact) == (("win", True) if winning else (None, False))
        scored = ff.Solver().score_moves(game, ff.Limit(nodes=50))
        assert [move for move, each in scored.items() if each.result == "win"] == winning
        if winning:
            assert (found.estimate, found.distance) == (1, len(found.turn_moves))
            assert after(game, found.turn_moves).outcome.winner == game.turn
            wins += 1
    assert wins > 5


@pytest.mark.parametrize(
    ("position", "turn"),
    [
        ("R0/R2/R4/-/-/-/- 1 hands=B0,R1s,R5/?,?,?", "R5@4"),
        ("R0/R2/G1/R4/-/-/R5 1 hands=B0,Y0s/?,?,?", "Y0s@2 swap3-7"),
        ("R0/R2/G1,R5/R4/-/-/- 1 hands=B0,G5p/?,?,?", "G5p@3"),
    ],
)
def test_wins_by_placing_swapping_and_pushing(position, turn):
    found = advice(at(position))
    assert (found.result, " ".join(map(str, found.turn_moves))) == ("win", turn)


def test_a_draw_is_reported_only_when_every_move_draws():
    variant = "quatro:tiles=R1.R2.R3.R4.G1.G2.G3.Y7.Y8.Y9.B7.B8"
    game = at("R1/R2/-/G1/G2/G3/R4 1 hands=R3/?", variant)
    scored = ff.Solver().score_moves(game, LIMIT)
    assert {found.result for found in scored.values()} == {advice(game).result} == {"draw"}
    # Only tray 6 or 7 leaves no place for a tile that touches nothing.
    game = at("R1/R2,R3/G1,G2/G3/-/-/- 1 hands=R4/?", variant)
    assert (advice(game).result, advice(game).lower) == (None, "draw")
    assert advice(at("R1/R2/-/G1/G2/G3/R4 1 hands=-/? idle=39", variant)).result == "draw"


def test_it_does_not_hand_over_a_win():
    game = at("-/-/R0/R2/-/-/- 1 hands=R4,B0,G2/?,?,?")
    scored = ff.Solver(threads=1).score_moves(game, ff.Limit(nodes=20_000))
    by_token = {move.token: found.estimate for move, found in scored.items()}
    assert by_token["R4@5"] < max(by_token.values()) - 0.15
    grid = at(after(at(game.position.replace("?,?,?", "-")), advice(game).best_move).position)
    assert ff.core.winning_tiles(grid.native) == []


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_peeking(players):
    """Exchanges a tile that another player drew and still holds for one that never left the bag."""
    rng, variant, compared = random.Random(players), f"quatro:players={players}", 0
    every_tile = {move.token for move in ff.Game(variant, chance="manual").legal_moves()}
    for _ in range(25):
        game = open_game(variant, rng, rng.randrange(10, 40))
        played = game.move_text.split()
        held = plain.quatro_parts(game.position)[1][game.turn % players][0]
        last_draw = len(played) - 1 - played[::-1].index(f"+{held}")
        played[last_draw] = rng.choice(sorted(every_tile - set(played)))
        try:
            other = ff.Game(variant, played, chance="manual")
        except ff.IllegalMoveError:  # the new tile would have fitted when its holder passed
            continue
        assert other.position != game.position
        assert other.view(game.turn) == game.view(game.turn)
        assert advice(other) == advice(game) == advice(game.view(game.turn))
        assert ff.Solver(threads=1).score_moves(other, LIMIT) == ff.Solver(threads=1).score_moves(
            game, LIMIT
        )
        compared += 1
    assert compared > 15


@pytest.mark.parametrize(
    "variant", ["quatro", "quatro:players=4", f"quatro:players=3,tiles={SMALL_TILE_SET}"]
)
def test_what_is_remembered_never_rules_out_the_truth(variant):
    def can_match(hand, slots):
        return not hand or any(
            hand[0] in slot and can_match(hand[1:], slots[:i] + slots[i + 1 :])
            for i, slot in enumerate(slots)
        )

    rng = random.Random(0)
    for _ in range(300):
        game = open_game(variant, rng, rng.randrange(150))
        for owner, hand in enumerate(plain.quatro_parts(game.position)[1][1:], 2):
            slots = ff.core.possible_tiles(game.view(1).native, owner)
            assert len(slots) == len(hand)
            assert can_match(hand, slots), game


def test_it_remembers_a_pass_and_a_pushed_tile():
    variant = "quatro:tiles=R1.R2.R3.R4.G1.G2.G3.Y7.Y8.Y9.B7.B8.G9.R9p"
    game = ff.Game(
        variant, "pass", position="R1/R2/R3/G1/G2/G3/R4 2 hands=R9p/Y7,Y8,B7", chance="manual"
    )
    assert ff.core.possible_tiles(game.view(1).native, 2) == [["Y7", "Y8", "Y9", "B7", "B8"]] * 3
    game = ff.Game("quatro", "R1p@1", position="G1/-/-/-/-/-/- 1 hands=R1p/B0", chance="manual")
    (could_be,) = ff.core.possible_tiles(game.view(1).native, 2)
    assert ("G1" in could_be, len(could_be)) == (False, 42)


def test_what_it_remembers_changes_its_estimate():
    """Only G9 wins, and the pass shows that the other player does not hold it."""
    variant = "quatro:tiles=R1.R2.R3.G1.G2.G3.Y7.Y8.Y9.B7.B8.G9"
    game = ff.Game(
        variant, "pass", position="R1/-/G1/G2/G3/R2/R3 2 hands=Y9/Y7,Y8,B7", chance="manual"
    )
    forgetful = at(game.view(1).position, variant)
    assert advice(game).estimate > advice(forgetful).estimate + 0.2


def test_it_takes_a_threat_for_a_sign_that_the_tile_is_held():
    """Player 2 has left three reds in a row, and player 1 may block them or not."""
    game = ff.Game(
        "quatro", "R4@3 +G1", position="R0/R2/-/-/-/-/- 2 hands=B0,G4,Y2/R4,B1,Y1", chance="manual"
    )

    def after_not_blocking(seen):
        scored = ff.Solver(1).score_moves(seen, LIMIT)
        return next(each.estimate for move, each in scored.items() if move.token == "B0@7")

    assert after_not_blocking(game) < after_not_blocking(at(game.view(1).position)) - 0.05


def test_estimates_are_the_same_in_every_module():
    """The figures change with the network or the search, and must then be the same for both."""
    found = [advice(open_game(f"quatro:players={n}", random.Random(n), 16)) for n in (2, 3, 4)]
    assert [(" ".join(map(str, each.turn_moves)), each.estimate) for each in found] == [
        ("B1@7", 0.5243864398758209),
        ("G5s@7 swap4-7", 0.25858162068308677),
        ("R3s@7 swap1-7", 0.26889525773328754),
    ]


def test_margins_narrow_with_playouts_and_cover_other_seeds():
    game = at("-/-/R0/R2/-/-/- 1 hands=R4,B0,G2/?,?,?")
    short = [ff.Solver(1, seed=seed).score_moves(game, LIMIT) for seed in range(3)]
    long = ff.Solver(1, seed=3).score_moves(game, ff.Limit(nodes=6000))
    pairs = [(scored[move], long[move]) for scored in short for move in long]
    assert all(rough.margin > close.margin > 0 for rough, close in pairs)
    assert any(rough.estimate != close.estimate for rough, close in pairs)
    covered = [abs(rough.estimate - close.estimate) < rough.margin for rough, close in pairs]
    assert sum(covered) >= 0.9 * len(pairs)


def test_the_best_moves_of_different_seeds_are_within_the_margin():
    game = ff.Game("quatro", seed=1)
    advised = {ff.Solver(1, seed=seed).solve(game, LIMIT).best_move for seed in range(4)}
    scored = ff.Solver(1).score_moves(game, LIMIT)
    assert len(advised) > 1
    for one, other in itertools.combinations([scored[move] for move in advised], 2):
        assert abs(one.estimate - other.estimate) < margin_of_difference(one.margin, other.margin)


def test_the_network_predicts_its_own_points():
    solver, errors = ff.Solver(1), []
    for seed in range(150):
        game, estimates = ff.Game("quatro", seed=seed), []
        while game.outcome is None:
            found = solver.solve(game, ff.Limit(nodes=0))
            if not found.exact:
                estimates.append((game.turn, found.estimate))
            game.play(found.turn_moves)
        points = {game.outcome.winner: 1} if game.outcome.winner else {1: 0.5, 2: 0.5}
        errors += [(estimate - points.get(player, 0)) ** 2 for player, estimate in estimates[-4:]]
    assert sum(errors) / len(errors) < 0.2  # a constant guess gets 0.25


def test_the_default_limit_and_threads():
    game = ff.Game("quatro", seed=1)
    assert ff.Solver(threads=1).solve(game).nodes == 20_000
    assert ff.Solver(threads=3).solve(game, ff.Limit(nodes=3000)).best_move in game.legal_moves()


def test_positions_that_cannot_be_advised_on():
    with pytest.raises(ff.PositionError, match="chance event is due"):
        advice(ff.Game("quatro", chance="manual"))
    with pytest.raises(ff.PositionError, match="hand of player 1"):
        advice(ff.Game("quatro", seed=1).view(2))


def test_random_playouts_count_every_game():
    counts = ff.core.random_playouts(ff.Game("quatro:players=3", seed=1).view(1).native, 500)
    assert (len(counts), sum(counts), min(counts[1:]) > 100) == (4, 500, True)
