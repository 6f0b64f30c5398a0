import random
import xml.etree.ElementTree as ET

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
