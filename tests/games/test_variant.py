import pytest

import fourfall as ff


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("CLASSIC:Connect=4, Size=7X6", "classic"),
        ("powerup+five+popout", "popout+five+powerup"),
        ("pop10+five:connect=5,target=10,strips=xo", "five+pop10"),
        (
            "five+popout:connect=4,size=5x4,strips=ox,full=choice",
            "popout+five:full=choice,strips=ox,size=5x4,connect=4",
        ),
        ("pop10:size=3x3,target=4,connect=8", "pop10:target=4,size=3x3,connect=8"),
        ("quatro:players=2", "quatro"),
        (
            "quatro:tiles=" + "r1S." * 11 + "b9,players=4",
            "quatro:players=4,tiles=" + "R1s." * 11 + "B9",
        ),
    ],
)
def test_names_are_canonical(text, name):
    assert str(ff.Variant(text)) == name
    assert ff.Variant(text) == ff.Variant(name)
    assert hash(ff.Variant(text)) == hash(ff.Variant(name))


@pytest.mark.parametrize(
    ("text", "why", "suggestion"),
    [
        ("popuot", "unknown variant 'popuot'", "'popout'"),
        ("popout+fiv", "unknown variant 'fiv'", "'five'"),
        ("quattro", "unknown variant", "'quatro'"),
        ("connect4", "unknown variant", "'classic'"),
        ("5-in-a-row", "unknown variant", "'five'"),
        ("4453", "looks like moves", "'classic'"),
        ("", "missing", "'classic'"),
        ("popout+", "missing", "'popout'"),
        ("popout+popout", "named twice", "'popout'"),
        ("classic+five", "combines with nothing", "'five'"),
        ("quatro+popout", "combines with nothing", "'popout'"),
        ("pop10+popout", "another goal", "'popout'"),
        ("pop10+five+powerup", "another goal", "'five+powerup'"),
        ("8x7", "options follow a name", "classic:size=8x7"),
        ("classic:szie=8x7", "unknown option", "'size'"),
        ("classic:full=pop", "option of popout", "popout:full="),
        ("quatro:size=7x6", "option of the disc games", "classic:size="),
        ("classic:size=7x6,size=7x6", "given twice", "size"),
        ("classic:size=12x12", "too large", "size=12x9"),
        ("five:size=16x7", "side strips included", "size=16x6"),
        ("classic:size=1x6", "columns", "2 to 16"),
        ("classic:size=7", "columns x rows", "7x6"),
        ("classic:connect=99999999999999999999", "connect", "3 to 8"),
        ("classic:", "name=value", "size=8x7"),
        ("popout:full=draw", "full must be", "pop or choice"),
        ("five:strips=x", "strips must be", "xo, ox"),
        ("pop10:size=4x4", "needs a target", "target=8"),
        ("pop10:target=22", "target", "1 to 21"),
        ("quatro:players=5", "players", "2 to 4"),
        ("quatro:tiles=R1.G2", "tiles", "12 to 64"),
        ("quatro:tiles=R1.X2", "not a tile", "R3s"),
        ("cla\x1bssic\ud800", r"cla\x1bssic?", "'classic'"),
    ],
)
def test_refusals_say_why_and_suggest(text, why, suggestion):
    with pytest.raises(ff.VariantError) as caught:
        ff.Variant(text)
    assert why in str(caught.value)
    assert suggestion in str(caught.value)


@pytest.mark.parametrize(
    ("variant", "tokens"),
    [
        ("five:size=2x2", "1 2"),
        ("popout:size=2x2", "1 2 pop1 pop2"),
        ("popout:size=2x2,full=choice", "1 2 pop1 pop2 draw"),
        ("pop10:size=2x2,target=1", "1 2 pop1 pop2 pass"),
        (
            "powerup:size=2x2",
            "1 2 pop1 pop2 anvil1 anvil2 wall1 wall2 double1 double2 bomb1 bomb2 pass",
        ),
    ],
)
def test_disc_actions_come_in_blocks(variant, tokens):
    assert [move.token for move in ff.Variant(variant).moves] == tokens.split()


def test_quatro_actions_come_in_blocks():
    tokens = [move.token for move in ff.Variant("quatro:tiles=" + "G2s.R1." * 5 + "R1.G2s").moves]
    assert tokens[:8] == [*(f"G2s@{tray}" for tray in range(1, 8)), "R1@1"]
    assert (tokens[14], tokens[15], tokens[34]) == ("swap1-2", "swap1-3", "swap6-7")
    assert tokens[35:] == ["discard:G2s", "discard:R1", "pass", "+G2s", "+R1", "-G2s", "-R1"]
    assert ff.Variant("quatro").num_actions == 44 * 7 + 21 + 44 + 1 + 2 * 44
