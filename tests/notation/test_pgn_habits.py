"""What chess programs and people add to moves and records, and what an error in a move tells."""

import pickle
import random

import pytest

import fourfall as ff
from fourfall.notation import Note, Record, parse
from helpers import random_game

pytestmark = pytest.mark.any_module


@pytest.mark.parametrize(
    ("variant", "typed", "moves"),
    [
        ("classic", "1. P@d1 p@d2+ 2. 5# e", "4 4 5 5"),
        ("powerup", "4 anvil 4, Wall  3 2 2. double 1+ pass", "4 anvil4 wall3 2 double1 pass"),
        ("popout", "4 5 pop 4", "4 5 pop4"),
        ("classic", "4 d 5 3", "4 4 5 3"),
    ],
)
def test_typed_moves(variant, typed, moves):
    assert ff.Game(variant, typed) == ff.Game(variant, moves)


@pytest.mark.parametrize("typed", ["1 d1 d2 2 e1 c1", "1 d 2 d 3 e", "1 d1 d2"])
def test_move_numbers_without_full_stops_are_not_played(typed):
    with pytest.raises(ff.NotationError, match="put a full stop"):
        ff.Game("classic", typed)


def test_escaped_lines_and_bare_quotes():
    text = '% a "tool" {\n[Event "The "Winter" Cup"] [Site "x"]\n%4\n4 {a\n% b} *'
    (record,) = parse(text, format="pgn")
    assert record.other_tags() == {"Event": 'The "Winter" Cup', "Site": "x"}
    assert (record.game().move_text, record.notes[1].comments) == ("4", ["a\n% b"])


@pytest.mark.parametrize("variant", ["classic:size=9x9,connect=8", "pop10", "quatro"])
def test_written_lines_are_short_where_tokens_allow(variant):
    long_comment = " ".join(["word."] * 20)
    notes = {ply: Note([1, 14], ["two words."]) for ply in range(3, 12, 2)}
    game = random_game(variant, random.Random(0), 60)
    record = Record.from_game(game, notes={**notes, 4: Note(comments=long_comment)})
    lines = str(record).splitlines()
    assert [line for line in lines if len(line) > 80] == ["{" + long_comment + "}"]
    assert not any(line.endswith(".") for line in lines)
    assert parse(str(record)) == [record]


@pytest.mark.parametrize(
    ("moves", "facts"),
    [
        ("4444444", ("illegal_move", 7, "4", "column 4 is full")),
        ("1212121 3", ("game_over", 8, "3", "the game is over (player 1 has won)")),
        ("4 9", ("no_such_move", 2, "9", "the columns are 1 to 7")),
        ("4 anvil 4", ("no_such_move", 2, "anvil 4", "classic has no 'anvil' move")),
        ("4 pop", ("notation", 2, "pop", "a column number must follow")),
    ],
)
def test_an_error_in_a_move_gives_its_facts(moves, facts):
    with pytest.raises(ff.FourfallError) as raised:
        ff.Game("classic", moves)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.kind, error.ply, error.token, error.reason) == facts


def test_other_errors_give_theirs():
    with pytest.raises(ff.IllegalMoveError) as raised:
        ff.Game("classic", "444444").play_action(3)
    error = raised.value
    assert (error.ply, error.token, error.reason) == (7, "4", "column 4 is full")
    with pytest.raises(ff.VariantError) as raised:
        ff.Game("chess")
    assert (raised.value.kind, raised.value.ply) == ("variant", None)
    assert raised.value.reason == str(raised.value)


@pytest.mark.parametrize(
    ("position", "moves", "fix"),
    [
        ("-/-/-/-/-/-/- 1 hands=R3s,G1,B0/G2,Y1,B1", "R3@4", "did you mean R3s or R3p"),
        ("-/-/-/-/-/-/- 1 hands=R2m,G1,B0/G2,Y1,B1", "R2@4", "did you mean R2m"),
        ("-/-/-/-/-/-/- 1 hands=R3,G1,B0/?,?,?", "", "did you mean R3s or R3p"),
        ("-/-/-/-/-/-/- 1 hands=R3s,G1,B0", "", r"add /\?,\?,\?"),
    ],
)
def test_slips_in_quatro_get_their_fix(position, moves, fix):
    with pytest.raises(ff.FourfallError, match=fix):
        ff.Game("quatro", moves, position=position)
