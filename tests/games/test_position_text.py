import pytest

import fourfall as ff

SMALL = ":size=3x3,connect=3"
POP10 = "pop10" + SMALL + ",target=2"


@pytest.mark.parametrize(
    ("variant", "text", "canonical"),
    [
        ("classic" + SMALL, " .../.../.X. ", ".../.../.x. o"),
        ("powerup" + SMALL, ".../.../... o", ".../.../... o powers=awdb,awdb"),
        (
            "powerup" + SMALL,
            ".../.../x.. x pending=wall powers=ba,-",
            ".../.../x.. x powers=ab,- pending=wall",
        ),
        (POP10, "xox/oxo/oxx x", "xox/oxo/oxx x kept=0,0"),
        (POP10, ".ox/oxo/oxx x holding=1 kept=1,0", ".ox/oxo/oxx x kept=1,0 holding=1"),
    ],
)
def test_reading_is_lenient_and_writing_canonical(variant, text, canonical):
    assert ff.Game(variant, position=text).position == canonical


@pytest.mark.parametrize(
    ("variant", "text", "outcome"),
    [
        ("classic" + SMALL, ".../oo./xxx o", (1, "line")),
        ("classic" + SMALL, "xox/xoo/oxx", (None, "full")),
        ("popout" + SMALL, ".../.../xxx x", (1, "line")),
        ("popout" + SMALL, ".../ooo/xxx x", (2, "line")),
        ("popout" + SMALL, ".../ooo/xxx o", (1, "line")),
        ("popout:size=2x2", "xx/oo x", (None, "full")),
        (POP10, ".../.../xxx o kept=1,2", (2, "target")),
        (POP10, ".../.../xxx o kept=1,1", None),
        ("five:size=2x2,connect=3,strips=xo", "o./x. x", None),
        ("five:size=2x2,connect=3,strips=xo", "o./xx o", (1, "line")),
    ],
)
def test_a_position_is_judged_at_once(variant, text, outcome):
    assert ff.Game(variant, position=text).outcome == (outcome and ff.Outcome(*outcome))


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        ("classic" + SMALL, "", "empty"),
        ("classic" + SMALL, ".../...", "3 rows"),
        ("classic" + SMALL, ".../..../...", "3 cells a row"),
        ("classic" + SMALL, ".../.../.r.", "other than"),
        ("classic" + SMALL, ".../.x./o..", "floats above an empty cell in column 2"),
        ("classic" + SMALL, ".../.../xx.", "alternate turns cannot give"),
        ("classic" + SMALL, ".../.../o..", "alternate turns cannot give"),
        ("five" + SMALL, ".../.../.x. x", "it is o's turn"),
        ("classic" + SMALL, "o../oo./xxx x", "already has a line"),
        ("classic" + SMALL, ".../.../... 1", "x or o"),
        ("classic" + SMALL, ".../.../... x kept=0,0", "no field 'kept'"),
        ("classic" + SMALL, ".../.../... x x", "name=value"),
        ("popout" + SMALL, ".../.../...", "must follow the grid"),
        ("popout" + SMALL, ".../.../... x powers=a,a", "no field 'powers'"),
        ("powerup" + SMALL, ".../.../... x powers=aa,-", "at most once"),
        ("powerup" + SMALL, ".../.../... x powers=a,", "write '-'"),
        ("powerup" + SMALL, ".../.../... x powers=a", "a comma"),
        ("powerup" + SMALL, ".../.../... x powers=a,a powers=a,a", "twice"),
        ("powerup" + SMALL, ".../.../x.. x pending=bomb", "lists it as unused"),
        ("powerup" + SMALL, ".../.../x.. x powers=-,- pending=anvil", "wall, double or bomb"),
        (POP10, ".../.../... x phase=fill kept=0,0", "cannot go with"),
        (POP10, ".../.../... x phase=fill holding=1", "cannot go with"),
        (POP10, "xox/oxo/oxx x phase=fill", "grid is full"),
        (POP10, ".../o../xx. o phase=fill", "differ by at most one"),
        (POP10, ".../.../... x phase=pop", "only be fill"),
        (POP10, "x../o../x.. x holding=1", "full column"),
        (POP10, ".../.../... x holding=4", "from 1 to 3"),
        (POP10, ".../.../... x kept=2,2", "both players"),
        (POP10, ".../.../... x kept=3,0", "0 to the target"),
    ],
)
def test_refusals(variant, text, cause):
    with pytest.raises(ff.PositionError, match=cause):
        ff.Game(variant, position=text)
