"""Why a move lost: themes against a plain implementation, and refutations replayed."""

import collections
import random

import pytest

import fourfall as ff
import plain
from fourfall.analysis.explanation import explain
from fourfall.notation import Record
from helpers import EVERY_VARIANT, after, random_game

pytestmark = pytest.mark.any_module


def keeps_win(game, action):
    """Whether the mover of a compiled game wins within this turn by going on with `action`."""
    mover = game.turn
    game.play_action(action)
    wins = game.outcome[0] == mover if game.outcome else game.turn == mover and can_win(game)
    game.rewind(game.length - 1)
    return wins


def can_win(game):
    return any(keeps_win(game, action) for action in game.legal_actions())


def is_safe(game, action):
    """Whether the turn can end after `action` with no loss, and with no win for the opponent."""
    mover = game.turn
    game.play_action(action)
    if game.outcome:
        safe = game.outcome[0] in (None, mover)
    else:
        safe = can_be_safe(game) if game.turn == mover else not can_win(game)
    game.rewind(game.length - 1)
    return safe


def can_be_safe(game):
    return any(is_safe(game, action) for action in game.legal_actions())


def is_threatened(game):
    """Whether the opponent could win within a turn, if the turn were theirs."""
    opponent = 3 - game.turn
    if not str(game.variant).startswith("classic"):
        grid, _, *fields = game.position.split()
        kept = [each for each in fields if not each.startswith(("pending", "holding"))]
        other = ff.Game(game.variant, position=" ".join([grid, "xo"[opponent - 1], *kept]))
        return can_win(other.native)
    board = game.to_numpy()
    discs = set(zip(*(board == opponent).nonzero(), strict=True))
    landings = [(free - 1, column) for column, free in enumerate((board == 0).sum(axis=0)) if free]
    return any(plain.cells_in_lines({*discs, cell}, game.variant.connect) for cell in landings)


def plain_theme(game, action, row):
    if can_win(game.native) and not keeps_win(game.native, action):
        return "missed_win"
    if not is_safe(game.native, action) and can_be_safe(game.native):
        return "missed_block" if is_threatened(game) else "gave_win"
    if row.label not in ("mistake", "blunder"):
        return ""
    if row.result_after == "loss" and (row.distance_after or 99) <= 8:
        return "allowed_trap"
    if row.result_before == "win" and (row.distance_before or 99) <= 7:
        return "missed_trap"
    lacks_loss = row.result_after == "loss" and row.distance_after is None
    lacks_win = row.result_before == "win" and row.distance_before is None
    return "" if lacks_loss or lacks_win else "long_term"


def check_advice(game, row):
    """What a theme shows is in the row's values and its best moves too, under any limit."""
    best = [move.action for move in game.legal_moves() if move.token in row.best_moves.split()]
    if row.theme == "missed_win":
        assert row.result_before == "win"
        assert all(keeps_win(game.native, action) for action in best)
    else:
        assert row.result_after == "loss"
        assert all(is_safe(game.native, action) for action in best)


def check_refutation(game, row):
    """`game` stands after the row's move. Returns whether the refutation had to reach the end."""
    if row.label not in ("mistake", "blunder"):
        assert row.refutation == ""
        return False
    end = after(game, row.refutation)
    assert row.refutation or game.outcome
    if row.distance_after is not None and row.distance_after <= 13:
        assert (end.ply - game.ply, end.outcome.winner) == (row.distance_after - 1, 3 - row.player)
        return True
    if row.result_after == "draw" and game.variant.has_score and (game.to_numpy() == 0).sum() <= 12:
        assert (end.outcome.winner, end.outcome.reason) == (None, "full")
        return True
    assert end.outcome or end.ply - game.ply <= 3
    return False


def checked_themes(games, rows):
    """Checks every row of some disc games. Counts their themes, and the lines that end."""
    counts = collections.Counter()
    for played in games:
        game = ff.Game(played.variant)
        for move in played.moves:
            row = next(rows)
            assert (row.position, row.theme) == (game.position, plain_theme(game, move.action, row))
            assert explain(row, game.variant).endswith(".")
            assert row.exact or game.variant != ff.Variant()
            if row.theme in ("missed_win", "missed_block", "gave_win"):
                check_advice(game, row)
            game.play(move)
            counts[row.theme] += 1
            counts["ended"] += check_refutation(game, row)
    return counts


def test_every_theme_in_classic():
    rng = random.Random(0)
    games = [random_game("classic", rng, 42) for _ in range(25)]
    assert len(+checked_themes(games, ff.analyze(games))) == 8


@pytest.mark.parametrize(
    "variant",
    [
        "classic:size=5x4",
        "popout:size=4x4,connect=3",
        "powerup:size=4x4",
        "popout+five+powerup:size=4x3,connect=4",
        "pop10:size=4x3,connect=3,target=2",
        "misere:size=4x4,connect=3",
    ],
)
@pytest.mark.parametrize(("nodes", "weak"), [(0, False), (200, False), (3000, True)])
def test_other_variants_under_a_limit(variant, nodes, weak):
    rng = random.Random(variant)
    games = [random_game(variant, rng, 30) for _ in range(5)]
    rows = ff.analyze(games, ff.Solver(1, 4), ff.Limit(nodes=nodes), weak=weak)
    counts = checked_themes(games, rows)
    assert counts["missed_win"] + counts["missed_block"] + counts["gave_win"] > 0


@pytest.mark.parametrize("variant", ["classic", "popout:size=4x4,connect=3"])
def test_weak_analysis_calls_no_trap_long_term(variant):
    rng = random.Random(1)
    games = [ff.Game(variant, "22"), *(random_game(variant, rng, 24) for _ in range(8))]
    pairs = zip(ff.analyze(games, weak=True), ff.analyze(games), strict=True)
    traps = [weak.theme for weak, full in pairs if full.theme.endswith("_trap")]
    assert traps
    assert "long_term" not in traps


def test_an_error_without_a_theme_is_still_explained(cli, file_of, tmp_path):
    assert [(row.label, row.theme) for row in ff.analyze(["1"], weak=True)] == [("blunder", "")]
    cli("analyze", file_of("1\n"), "--weak", "-o", tmp_path / "out.pgn")
    (record,) = ff.notation.read(tmp_path / "out.pgn")
    assert "Best was column 4" in record.notes[1].comments[1]
    assert len(record.notes[1].variations) == 2


def test_each_move_of_a_refutation_is_best():
    variant, rng, memo = "classic:size=4x4,connect=3", random.Random(1), {}
    games = [random_game(variant, rng, rng.randrange(3, 16)) for _ in range(20)]
    errors = [row for row in ff.analyze(games) if row.refutation and row.ply > 3]
    assert len(errors) > 20
    for row in errors:
        game = ff.Game(variant, row.move, position=row.position)
        for token in row.refutation.split():
            values = {str(move): each for move, each in plain.minimax_moves(game, memo).items()}
            assert values[token] == max(values.values(), key=plain.merit)
            game.play(token)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_every_refutation_can_be_played(variant):
    played = random_game(variant, random.Random(7), 50)
    for row in ff.analyze(played, ff.Solver(1, 1, book=False), ff.Limit(nodes=100)):
        game = played.copy()
        game.rewind(row.ply)
        if played.variant.is_quatro:
            game.play(row.refutation)
            game.rewind(row.ply - 1)
            assert row.position == game.view(row.player).position
        else:
            check_refutation(game, row)


def test_the_sentences():
    def last_sentence(moves):
        record = Record.from_game(ff.Game("classic", moves), {"Player1": "Ann"})
        *_, row = ff.analyze(record, skip=len(moves) - 1)
        return explain(row, record.variant)

    assert [last_sentence(moves) for moves in ("1212123", "1212121", "121213", "4455", "1")] == [
        "With column 3, Ann misses a win in this very turn. "
        "Best was column 1, for a win in 1 move.",
        "With column 1, Ann wins.",
        "The opponent threatened to win, and column 3 does not stop it. "
        "Best was column 1, for a win in 37 moves.",
        "With column 5, player 2 walks into a trap: a loss in 4 moves, starting with column 3. "
        "Best was column 3 or 6, for a win in 37 moves.",
        "With column 1, Ann is left with a loss in 40 moves. "
        "Best was column 4, for a win in 41 moves.",
    ]


def test_a_missed_win_in_quatro():
    position = "R0/R2/R5/-/-/-/- 1 hands=R4,B0,B1/G1,G2,G3"
    games = [
        ff.Game("quatro", each, position=position, chance="manual") for each in ("B0@7", "R4@4")
    ]
    missed, won = ff.analyze(games, limit=ff.Limit(nodes=50))
    assert (missed.theme, missed.best_moves, won.theme) == ("missed_win", "R4@4", "")
    assert missed.position == "R0/R2/R5/-/-/-/- 1 hands=R4,B0,B1/?,?,?"


def test_a_game_from_one_seat_is_analysed_for_that_player():
    full, limit = random_game("quatro", random.Random(4), 70), ff.Limit(nodes=40)
    seat = ff.Game("quatro", [move.token for move in full.view(2).moves], chance="manual")
    rows, all_rows = (list(ff.analyze(each, ff.Solver(1), limit)) for each in (seat, full))
    assert [vars(row) for row in rows if row.player == 2] == [
        vars(row) for row in all_rows if row.player == 2
    ]
    assert {row.label for row in rows if row.player == 1} == {"skipped"}


def test_human_games_have_189_missed_wins(public):
    records = list(ff.notation.read(public / "human_games.tsv", on_error=lambda _: None))
    counts = checked_themes([record.game() for record in records], ff.analyze(records))
    assert (counts["missed_win"], counts.total() - counts["ended"]) == (189, 19_874)
