"""Positions within a record, and adding and promoting variations."""

import pickle
import random

import pytest

import fourfall as ff
from fourfall.notation import Note, Record, Variation, parse
from helpers import EVERY_VARIANT, random_game

pytestmark = pytest.mark.any_module


def movetext(record):
    return " ".join(str(record).split("\n\n")[1].split())


def test_the_position_at_any_move_of_any_line():
    (record,) = parse("1. 4 4 2. 5 (2. 3 3 (2... 1) (2... 2 2) 3. 7) 6 *")
    assert [record.game(ply).move_text for ply in range(5)] == ["", "4", "44", "445", "4456"]
    assert record.game(within=[(3, 0)]).move_text == "44337"
    assert record.game(0, within=[(3, 0)]).move_text == "44"
    assert record.game(1, within=[(3, 0), (2, 1)]).move_text == "4432"
    for ply, within in ((5, ()), (-1, ()), (0, [(2, 0)]), (0, [(3, -1)]), (4, [(3, 0)])):
        with pytest.raises(IndexError):
            record.game(ply, within=within)


def test_adding_a_variation_checks_its_moves():
    (record,) = parse("4453")
    record.add_variation(3, "3 3").notes[2] = Note(comments="forced")
    record.add_variation(2, [ff.Move("1", 0)], within=[(3, 0)])
    with pytest.raises(ff.IllegalMoveError, match="column 4 is full"):
        record.add_variation(4, "44444")
    with pytest.raises(IndexError):
        record.add_variation(0, "4")
    assert movetext(record) == "1. 4 4 2. 5 (2. 3 3 {forced} (2... 1)) 2... 3 *"


def test_promoting_keeps_each_note_with_its_move():
    (record,) = parse(
        '[Termination "resignation"] 4 4 {a} 5! {b} (1) ({c} 3? {d} (2) 3 {e}) 6 {f} 1-0'
    )
    record.promote_variation(3, 1)
    assert movetext(record) == (
        "1. 4 4 {a} {c} 2. 3? {d} (2. 1) (2. 5! {b} 2... 6 {f} {1-0, resignation}) (2. 2) "
        "2... 3 {e} *"
    )
    assert (record.game().move_text, record.other_tags()) == ("4433", {})


def test_promoting_within_a_variation_leaves_the_main_line():
    (record,) = parse("4 4 (3 3 (2 2)) 1-0")
    record.promote_variation(2, within=[(2, 0)])
    assert movetext(record) == "1. 4 4 (1... 3 2. 2 (2. 3) 2... 2) 1-0"


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_promoting_twice_restores_the_record(variant):
    rng = random.Random(variant)
    record = Record.from_game(random_game(variant, rng, 14))
    ply = rng.randint(1, len(record.moves))
    branch = record.game(ply - 1)
    for _ in range(4):
        if branch.outcome is None:
            branch.play(rng.choice(branch.legal_moves()))
    record.add_variation(ply, branch.moves[ply - 1 :])
    before = pickle.loads(pickle.dumps(record))
    record.promote_variation(ply)
    assert (record.game(), record.game(within=[(ply, 0)])) == (branch, before.game())
    record.promote_variation(ply)
    assert record == before


def test_a_record_does_not_share_the_notes_that_it_was_given():
    notes = {1: Note(comments=["first"])}
    Record.from_game(ff.Game("classic", "4"), notes=notes).add_variation(1, "3")
    assert notes == {1: Note(comments=["first"])}


def test_a_lone_item_is_a_list_of_one():
    note = Note(glyphs=1, comments="hello", variations=Variation([ff.Move("3", 2)]))
    record = Record.from_game(ff.Game("classic", "4"), notes={1: note})
    assert movetext(record) == "1. 4! {hello} (1. 3) *"
    record.notes[1].comments = "again"
    assert record.notes[1].comments == ["again"]
    with pytest.raises(TypeError, match="add_variation"):
        Variation("445")
    with pytest.raises(TypeError, match="is a Note"):
        Record.from_game(ff.Game("classic", "4"), notes={1: "hello"})


def test_a_released_pickle_of_a_note_still_loads():
    stored = pickle.dumps(Note([1], ["a"], [Variation()]), 0).replace(b".notes\n", b".record\n")
    assert b"fourfall.notation.record" in stored
    assert pickle.loads(stored) == Note([1], ["a"], [Variation()])
