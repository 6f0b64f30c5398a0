"""Quatro as it is recorded from one seat, with the other hands hidden."""

import json
import pickle
import random

import pytest

import fourfall as ff
from fourfall.notation import Record
from helpers import SMALL_TILE_SET, random_game

VARIANTS = ["quatro", "quatro:players=3", "quatro:players=4", f"quatro:tiles={SMALL_TILE_SET}"]
OPENING = "+R0 +R2m +R4 +? +? +? R2m@4 -? -? +B0"


def tokens(game, unseen=True):
    return [move.token for move in game.moves if unseen or move.action >= 0]


def decisions(variant, seed):
    """The view of the player to move, before each decision of a random game."""
    whole = random_game(variant, random.Random(seed), 150)
    game = ff.Game(variant, chance="manual")
    for move in whole.moves:
        if game.turn:
            yield game.view(game.turn)
        game.play(move)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seats_record_gets_the_advice_of_its_view(variant):
    solver, limit = ff.Solver(1, 1), ff.Limit(nodes=16)
    for seed in range(3):
        for view in decisions(variant, seed):
            (record,) = ff.notation.parse(f'[Variant "{variant}"] {view.move_text} *')
            game = record.game()
            assert (game.position, game.moves) == (view.position, view.moves)
            assert solver.score_moves(game, limit) == solver.score_moves(view, limit)


@pytest.mark.parametrize("variant", VARIANTS[:3])
@pytest.mark.parametrize("chance", ["manual", "seeded"])
def test_unseen_events_may_be_left_out(variant, chance):
    checked = set()
    for seed in range(8):
        for view in decisions(variant, seed):
            if set(view.native.turns()) - {
                0,
                view.player,
            }:  # else nothing shows that it is a seat's
                game = ff.Game(variant, tokens(view, unseen=False), chance=chance)
                assert (game.position, game.turn, game.seed) == (view.position, view.player, None)
                assert game.legal_moves() == view.legal_moves()
                checked.add(view.player)
    assert len(checked) == ff.Variant(variant).players


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seats_game_takes_its_moves_one_by_one(variant):
    masked = set()
    for seed in range(30):
        whole = random_game(variant, random.Random(seed), 150)
        view = whole.view(1 + seed % whole.variant.players)
        game = ff.Game(variant, chance="manual")
        for move in view.moves:
            assert move.action < 0 or move in game.legal_moves()
            game.play(move)
            masked.add(move.token if move.action < 0 else None)
        assert game.moves[: len(view.moves)] == view.moves
        assert game.outcome == whole.outcome
        assert pickle.loads(pickle.dumps(game)) == game
    assert masked >= {"+?", "-?", "discard:?"}


def test_a_game_that_is_being_dealt_in_full_does_not_turn_into_a_seats():
    game = ff.Game("quatro", "+R0 +R2m +R4", chance="manual")
    for move in ("R2m@4", "G1@4"):
        with pytest.raises(ff.IllegalMoveError, match=r"or \+\? if it was not seen"):
            game.play(move)
    assert (game.ply, game.hidden_players) == (3, [])


def test_a_position_with_hidden_hands_is_played_on():
    game = ff.Game("quatro", position="-/-/G1/R1s,R4/-/-/- 2 hands=?,?,?/G2,Y3m,B0")
    game.play("Y3m@7")
    assert (tokens(game), game.turn, game.hidden_players) == (["Y3m@7", "-?", "-?"], 0, [1])
    game.play("+B5 G4@2")
    assert game.position == "-/G4/G1/R1s,R4/-/-/Y3m 2 hands=?,?,?/G2,B0,B5"
    assert [game.undo().token for _ in range(3)] == ["G4@2", "+B5", "Y3m@7"]
    assert game.moves == []


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("+R0 +?", "player 1's hand is known"),
        ("+R0 +R2m R2m@4", "must first be drawn"),
        ("+R0 +R2m +R4 +G1 R2m@4", "must first be drawn"),
        ("+R0 +R2m +R4 +? +? +? G1@4", "does not hold G1"),
        ("+R0 +R2m +R4 R2m@4 -G1", "hidden, so write -"),
        ("+R0 +R2m +R4 R2m@4 G1@1", "must first be drawn"),
        ("+R0 +R2m +R4 R2m@4 +R0", "R0 is not in the bag"),
        ("+G2 +Y3m +B0 R1s@4 swap1-2 G2@7 +G1 G1@5", "'G1@5'.*on the grid or in another hand"),
        (OPENING + " R0@1", "on the grid or in another hand"),
        (OPENING + " G1@4", "would touch no tile"),
        (OPENING + " pass", "must place one"),
        (OPENING + " discard:?", "must place one"),
        (OPENING + " discard:G1", "write discard:"),
        (OPENING + " G1@1 +G2", "hidden, so write \\+"),
        (OPENING + " G1@1 +? +? +? +?", "no chance event is due"),
        (OPENING + " G1@1 discard:?", "the tile must be named"),
    ],
)
def test_what_no_deal_allows_is_refused(moves, cause):
    game = ff.Game("quatro", chance="manual")
    with pytest.raises(ff.IllegalMoveError, match=cause):
        game.play(moves)
    assert game.moves == []


def test_a_faulty_list_names_its_own_fault_whatever_the_random_tiles():
    for _ in range(20):
        with pytest.raises(ff.IllegalMoveError) as raised:
            ff.Game("quatro", "+R0 +R2m +R4 R2m@4 +B0 G1@1 Y5@7")
        assert raised.value.token == "Y5@7"


@pytest.mark.parametrize("kind", ["pgn", "jsonl"])
def test_notes_and_variations_survive_a_file(tmp_path, kind):
    (record,) = ff.notation.parse(
        '[Variant "quatro"] +R0 +R2m +R4 R2m@4? {early} (R0@1 +B1 G1@7 +?) -?? +B0 G1@1!'
    )
    assert " ".join(tokens(record)) == OPENING + " G1@1"
    assert [(ply, note.glyphs) for ply, note in record.notes.items()] == [
        (7, [2]),
        (8, [2]),
        (11, [1]),
    ]
    assert tokens(record.notes[7].variations[0]) == ["R0@1", "+B1", "G1@7", "+?"]
    ff.notation.write([record, Record.from_game(record.game())], tmp_path / f"games.{kind}")
    first, second = ff.notation.read(tmp_path / f"games.{kind}")
    assert (first.moves, second.game()) == (record.moves, record.game())
    assert first == record


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("games.txt", OPENING + "\n"),
        ("games.txt", OPENING + " {a comment}\n"),
        ("games.csv", f"moves\n{OPENING}\n"),
        ("games.json", json.dumps(OPENING.split())),
    ],
)
def test_other_files_may_hold_masked_moves(file_of, name, text):
    (record,) = ff.notation.read(file_of(text, name), variant="quatro")
    assert tokens(record) == OPENING.split()


def test_solve_advises_a_seat(cli):
    options = ["--variant", "quatro", "--nodes", 200, "--threads", 1, "--json"]
    short = cli("solve", *options, "+G2 +Y3m +B0 R4@4")
    assert short == cli("solve", *options, "+? +? +? +G2 +Y3m +B0 R4@4 +?")
    assert json.loads(short.out)["best_move"].split("@")[0] in ("G2", "Y3m", "B0")
    assert "player 2 drew" in cli("solve", *options, "+G2 +Y3m +B0 R4@4 G2@1").err
