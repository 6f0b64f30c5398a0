import math
import random
import xml.etree.ElementTree as ET

import numpy as np
import pytest

import fourfall as ff
from helpers import EVERY_VARIANT, random_game

pytestmark = pytest.mark.any_module

QUATRO = ff.Game(
    "quatro", "R1s@4 swap6-7", position="R0/R2m/R3p/-/G1/Y1/B5 1 hands=R1s,G2/B0", chance="manual"
)


def test_strips_powers_and_a_follow_up():
    assert str(ff.Game("five+powerup:size=3x2", "anvil1 double2")).splitlines() == [
        "o | . . . | x",
        "x | x o . | o",
        "    1 2 3",
        "o to move",
        "after the double: a second drop, or pass",
        "x's power discs: wall, double, bomb",
        "o's power discs: anvil, wall, bomb",
    ]


def test_kept_and_held_discs():
    game = ff.Game("pop10:size=3x2,connect=3,target=3", "pop1 pop1", position="xoo/xxx x kept=0,1")
    game.undo()
    game.play("pop2 pop1")
    assert str(game).splitlines()[-2:] == [
        "discs kept: x 2, o 1 (target 3)",
        "holding a disc from column 1",
    ]


def test_a_winning_line_is_in_capitals_and_wide_grids_line_up():
    assert str(ff.Game("classic:size=10x2,connect=3", "8 8 9 9 10")).splitlines() == [
        " .  .  .  .  .  .  .  o  o  .",
        " .  .  .  .  .  .  .  X  X  X",
        " 1  2  3  4  5  6  7  8  9 10",
        "x has won with a line",
    ]


def test_quatro_in_ascii_shapes_and_colour():
    assert "[R0 ][R2m][R3p][R1s] G1   B5   Y1" in str(QUATRO)
    assert str(QUATRO).isascii()
    assert "[▲0 ][▲2⊖][▲3↓][▲1⇄] ■1   ◆5   ●1" in ff.render.text(QUATRO, unicode=True)
    assert "\x1b[1;32mG1 \x1b[0m" in ff.render.text(QUATRO, color=True)
    assert "player 2 holds ?" in str(QUATRO.view(1))
    assert "B0" not in str(QUATRO.view(1)) + QUATRO.view(1)._repr_svg_()


def marks(game, kind):
    root = ET.fromstring(game._repr_svg_())
    return [
        group.get("transform")
        for group in root.iter()
        if group.tag.endswith("}g") and group.find(f"*[@class='{kind}']") is not None
    ]


def test_svg_marks_the_last_move_and_the_line():
    game = ff.Game("classic", "1212121")
    assert marks(game, "last") == ["translate(34.0 130.0)"]
    assert len(marks(game, "winning")) == 4
    assert marks(game, "last")[0] in marks(game, "winning")
    assert (marks(ff.Game(), "last"), len(marks(QUATRO, "winning"))) == ([], 4)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_every_position_can_be_drawn(variant):
    game = random_game(variant, random.Random(0), 90)
    while game.moves:
        assert len(marks(game, "winning")) == len(game.winning_cells())
        assert len(str(game.view(1)).splitlines()) >= game.variant.rows + 2
        game.undo()


def test_svg_takes_a_size_and_a_value_for_each_column():
    game = ff.Game("five", "44")
    values = [np.int8(-3), ff.ILLEGAL, ff.UNKNOWN, np.float32(0.256), math.nan, None, "<b>"]
    image = ET.fromstring(ff.render.svg(game, size=226, values=values))
    _, _, width, height = map(int, image.get("viewBox").split())
    assert (width, image.get("width"), float(image.get("height"))) == (452, "226", height / 2)
    written = [each for each in image if each.get("class") == "value"]
    assert [each.text for each in written] == ["-3", None, "?", "0.26", None, None, "<b>"]
    assert [each.get("x") for each in written] == [
        e.get("x") for e in image if e.text in [*"1234567"]
    ]
    for options, cause in (({"values": [1]}, "each of 7 columns"), ({"size": 0}, "above 0")):
        with pytest.raises(ValueError, match=cause):
            ff.render.svg(game, **options)
