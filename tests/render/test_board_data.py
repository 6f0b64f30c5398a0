"""The layouts, frames and values that the browser's board is given."""

import pytest

import fourfall as ff
from fourfall.render.board import frame_of, layout_of, value_of

pytestmark = pytest.mark.any_module


def test_a_frame_numbers_cells_from_the_top_with_the_strips():
    frame = frame_of(ff.Game("five:size=3x2", "13"))
    assert (frame["cells"], frame["last"], frame["turn"]) == ("o...x" + "xx.oo", [8], 1)


def test_a_finished_game_has_its_line_and_no_turn():
    frame = frame_of(ff.Game("classic", "1212121"))
    assert (frame["winning"], "turn" in frame) == ([14, 21, 28, 35], False)


def test_a_frame_marks_each_players_threats():
    assert frame_of(ff.Game("classic", "121212"), threats=True)["threats"] == [[14], [15]]
    assert "threats" not in frame_of(ff.Game("classic", "121212"))


def test_a_layout_places_each_move():
    moves = layout_of(ff.Variant("quatro"))["moves"]
    assert (moves["R3s@4"][1:], moves["swap2-6"][1:]) == ([3, None, "R3s"], [1, 5, None])
    assert moves["discard:G1"] == ["discard", None, None, "G1"]
    moves = layout_of(ff.Variant("popout"))["moves"]
    assert (moves["4"], moves["pop1"]) == (["drop", 3, None, None], ["pop", 0, None, None])


def test_a_value_keeps_a_bound_apart_from_a_result():
    move = ff.Move("4", 3)
    assert value_of(move, ff.Evaluation(lower="draw", estimate=0.75))[:3] == ["4", 0.75, "no loss"]
    assert value_of(move, ff.Evaluation("win", 3, 9, True, "win", "win", 1))[2:] == ["win", 3, 9]
