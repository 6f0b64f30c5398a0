import pytest

import fourfall as ff


@pytest.mark.parametrize(
    "text",
    [
        "4453",
        "4 4 5 3",
        "4,4,5,3",
        "[4, 4, 5, 3]",
        "(4, 4, 5, 3)",
        "['4', '4', '5', '3']",
        "4;4;5;3",
        " 44\t53\n",
        "ddec",
        "D1 d2 E1 c1",
        "d1d2e1c1",
        "1. d 2. d 3. e 4. c",
        "1.4 4 2.5 3",
        "1) D1 d2 2) E1 c1",
        "1. 4 1... 4 2. 5 3",
        ["4", ff.Move("4", 3), "53"],
    ],
)
def test_moves_as_people_type_them(text):
    assert ff.Game("classic", text).move_text == "4453"


@pytest.mark.parametrize(
    ("variant", "text", "tokens"),
    [
        ("classic", "-", ""),
        ("popout", "44p4", "4 4 pop4"),
        ("popout", "4 3 POP4 P3", "4 3 pop4 pop3"),
        ("powerup", "Double4 pass bomb1 p4 anvil1", "double4 pass bomb1 pop4 anvil1"),
        ("powerup", "dab", "4 1 2"),
        ("classic:size=12x4", "12 1 2 l", "12 1 2 12"),
        ("popout:size=16x4", "p1 a1 pop16", "16 1 pop16"),
    ],
)
def test_tokens(variant, text, tokens):
    assert ff.Game(variant, text).move_text == tokens


def test_zero_based_text():
    assert ff.Game("popout", "3,3,0,6 pop3 d", zero_based=True).move_text == "4 4 1 7 pop4 4"
    with pytest.raises(ff.IllegalMoveError, match="columns are 0 to 6"):
        ff.Game("classic", "7", zero_based=True)


FULL_2X2 = "pop10:size=2x2,target=1"


@pytest.mark.parametrize(
    ("variant", "text", "place", "token", "cause"),
    [
        ("classic", "44444447", 7, "4", "column 4 is full"),
        ("classic", "448", 3, "8", "the columns are 1 to 7"),
        ("classic", "40", 2, "0", "the columns are 1 to 7"),
        ("classic", "dh", 2, "h", "the columns are a to g"),
        ("classic", "d1 d3", 2, "d3", "lands in row 2"),
        ("classic", "4 4 pop4", 3, "pop4", "classic has no 'pop' move"),
        ("classic", "12121213", 8, "3", "player 1 has won"),
        ("classic:size=12x4", "4453", 1, "4453", "need separators"),
        ("popout", "4 pop4", 2, "pop4", "is the opponent's"),
        ("popout", "pop4", 1, "pop4", "column 4 is empty"),
        ("popout:full=choice", "draw", 1, "draw", "only on a full grid"),
        ("powerup", "4 3 pop4", 3, "pop4", "only a bomb"),
        ("powerup", "pass", 1, "pass", "only a follow-up"),
        ("powerup", "anvil1 2 anvil3", 3, "anvil3", "the anvil has been used"),
        ("powerup", "121212 wall1", 7, "wall1", "a wall may not complete a line"),
        ("powerup", "1212 wall1 1", 6, "1", "the drop after a wall may not complete"),
        ("powerup", "double1 bomb2", 2, "bomb2", "the double's follow-up is due"),
        ("powerup", "bomb1 pop1", 2, "pop1", "is not the opponent's"),
        ("pop10", "11", 2, "1", "lowest row must be filled"),
        ("pop10", "12 pop1", 3, "pop1", "still being filled"),
        (FULL_2X2, "1212 1", 5, "1", "a pop is due"),
        (FULL_2X2, "1212 pass", 5, "pass", "may not pass"),
        (FULL_2X2, "1212 pop1 pop1", 6, "pop1", "held disc must be dropped"),
    ],
)
def test_an_illegal_move_is_named_with_its_place_and_cause(variant, text, place, token, cause):
    game = ff.Game(variant)
    with pytest.raises(ff.IllegalMoveError) as caught:
        game.play(text)
    assert str(caught.value).startswith(f"move {place}, '{token}', is illegal")
    assert cause in str(caught.value)
    assert game == ff.Game(variant)


def test_the_place_is_given_in_the_game_and_in_the_text():
    with pytest.raises(ff.IllegalMoveError, match="move 4, '9', number 2 of those given"):
        ff.Game("classic", "44").play("49")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4x", "not a column"),
        ("forty", "not a column"),
        ("4 4 ; bad", "starts a comment"),
        ("4 1-0", "is a result"),
        ("4453 d", "a column or a result"),
        ("4-4", "not a column"),
        ("pop", "column number must follow"),
        ("4.4.5.3", "out of sequence"),
        ("4453.", "out of sequence"),
        ("1. 4 4 1. 5", "out of sequence"),
        ("1. 4 4 2.", "no move follows"),
        ("4.45362E+15", "spreadsheet"),
        ("1.23456E+15", "spreadsheet"),
        ("\uff14", "not a column"),
        ("4\ud800", "not a column"),
        pytest.param("4" * (2**20 + 1), "1 MiB", id="long"),
    ],
)
def test_malformed_moves(text, cause):
    with pytest.raises(ff.NotationError, match=cause):
        ff.Game("popout", text)
