"""Games as other programs and people store them, and files that only look like games."""

import json
import random
import re

import pytest

import fourfall as ff
from fourfall.notation import parse, read
from helpers import DATA, random_game

pytestmark = pytest.mark.any_module

CASES = json.loads((DATA / "forms" / "cases.json").read_text())


def moves_of(text, **options):
    return [record.game().move_text for record in parse(text, **options)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_forms(case):
    if case["file"].endswith(".parquet"):
        pytest.importorskip("pyarrow")
    path, want = DATA / "forms" / case["file"], case["want"]
    refusals = {"move_counts.csv": "counts of moves", "move_numbers.pgn": "put a full stop"}
    options = {"variant": case.get("variant")}
    if case["file"] in (*refusals, "move_pairs.json"):
        assert case["must"] != "read"
        with pytest.raises(ff.NotationError, match=refusals.get(case["file"], "--zero-based")):
            list(read(path, **options))
        if case["file"] in refusals:
            return
        options["zero_based"] = True
    records = list(read(path, **options))
    games = [record.game() for record in records]
    assert [game.position if "/" in want[0] else game.move_text for game in games] == want
    if "results" in case:
        assert [record.result for record in records] == case["results"]
    if "first_players" in case:
        assert [record.player_name(1) for record in records] == case["first_players"]


def cell(columns, ply):
    return "abcdefg"[columns[ply] - 1] + str(columns[: ply + 1].count(columns[ply]))


def each_move(games):
    return [(at, ply, column) for at, game in enumerate(games) for ply, column in enumerate(game)]


def lines(texts):
    return "".join(f"{text}\n" for text in texts)


# Each writes games, which are lists of columns.
SPELLINGS = {
    "digits": lambda games: lines("".join(map(str, game)) for game in games),
    "numbered lines": lambda games: lines(
        f"Game {at}: " + " ".join(map(str, game)) for at, game in enumerate(games, 1)
    ),
    "rounds": lambda games: lines(
        ["id,moves"]
        + [
            "1," + "; ".join(" ".join(map(str, game[at : at + 2])) for at in range(0, len(game), 2))
            for game in games
        ]
    ),
    "row for each move": lambda games: lines(
        ["match;ply;colour;column"]
        + [f"m{at};{ply};{('red', 'yellow')[ply % 2]};{col}" for at, ply, col in each_move(games)]
    ),
    "interleaved rows": lambda games: lines(
        json.dumps({"game_id": at, "turn": ply + 1, "move": column})
        for at, ply, column in sorted(each_move(games), key=lambda move: move[1])
    ),
    "rows without an id": lambda games: lines(
        ["step,col"] + [f"{ply + 1},{column}" for _, ply, column in each_move(games)]
    ),
    "objects": lambda games: json.dumps(
        {"games": [{"moves": [{"column": column} for column in game]} for game in games]}
    ),
    "a list of objects a line": lambda games: lines(
        json.dumps([{"player": "RY"[ply % 2], "col": column} for ply, column in enumerate(game)])
        for game in games
    ),
    "player and column": lambda games: lines(
        json.dumps({"history": [[ply % 2 + 1, column] for ply, column in enumerate(game)]})
        for game in games
    ),
    "column and colour in a cell": lambda games: lines(
        ["id,moves"]
        + [f'1,"{[(col, "xo"[ply % 2]) for ply, col in enumerate(game)]}"' for game in games]
    ),
    "row and column": lambda games: json.dumps(
        [
            {"moves": [[7 - int(cell(game, ply)[1]), col] for ply, col in enumerate(game)]}
            for game in games
        ]
    ),
}
# These say for themselves where the columns start.
FIXED_BASE = {
    "links": lambda games: lines(
        "https://example.org/en/?x=1&pos=" + "".join(map(str, game)) for game in games
    ),
    "cells": lambda games: lines(
        " ".join(cell(game, ply) for ply in range(len(game))) for game in games
    ),
    "drops": lambda games: lines(
        '[Variant "Connect 4"]\n' + " ".join("P@" + cell(game, ply) for ply in range(len(game)))
        for game in games
    ),
    "OpenSpiel": lambda games: lines(
        "[Meta]\nVersion: 1\n\n[Game]\nconnect_four()\n[State]\n" + lines(col - 1 for col in game)
        for game in games
    ),
    "Game Arena": lambda games: lines(
        json.dumps(
            {
                "configuration": {"openSpielGameString": "connect_four(rows=6)"},
                "info": {"actionHistory": [column - 1 for column in game]},
                "rewards": [None, None],
            }
        )
        for game in games
    ),
}


@pytest.mark.parametrize("spelling", [*SPELLINGS, *FIXED_BASE])
def test_random_games_read_back_in_every_spelling(spelling):
    rng = random.Random(spelling)
    for _ in range(15):
        games = [random_game("classic", rng, rng.randint(8, 42)) for _ in range(5)]
        columns = [[move.action + 1 for move in game.moves] for game in games]
        text = (SPELLINGS | FIXED_BASE)[spelling](columns)
        assert [record.game() for record in parse(text)] == games, text
        if spelling in SPELLINGS and spelling != "row and column":
            text = SPELLINGS[spelling]([[column - 1 for column in game] for game in columns])
            with pytest.raises(ff.NotationError, match="with --zero-based"):
                parse(text)
        if spelling != "row and column":
            assert [record.game() for record in parse(text, zero_based=True)] == games, text


@pytest.mark.parametrize(
    ("said", "result"),
    [
        ("Yellow", "0-1"),
        ("red wins", "1-0"),
        ("Y", "0-1"),
        ("Bo won on time", "0-1"),
        ("ann", "1-0"),
        ("Ann resigned", "0-1"),
        ("second player", "0-1"),
        ("1:0", "1-0"),
        ("Tie", "1/2-1/2"),
        ("postponed", "*"),
    ],
)
def test_results_in_words(said, result):
    (record,) = parse(f"Red player,Yellow player,Winner,Moves\nAnn,Bo,{said},4457\n")
    assert (record.result, record.player_name(1), record.tags["Winner"]) == (result, "Ann", said)


@pytest.mark.parametrize("said", ["Yellow", "Bo", "draw"])
def test_a_result_in_words_is_checked_against_the_game(said):
    with pytest.raises(ff.NotationError, match="contradicts the final position"):
        parse(f"Red,Yellow,Result,Moves\nAnn,Bo,{said},1212121\n")
    with pytest.raises(ff.NotationError, match="contradicts the final position"):
        parse(f'[Red "Ann"] [Yellow "Bo"] [Result "{said}"] 1212121')


def test_who_moved_first_can_be_stated(cli, file_of):
    sheet = "Red,Yellow,First,Result,Moves\nAnn,Bo,Yellow,Yellow,1212121\nAnn,Bo,Ann,Bo,44\n"
    assert [(each.player_name(1), each.result) for each in parse(sheet)] == [
        ("Bo", "1-0"),
        ("Ann", "0-1"),
    ]
    path = file_of("home,away,winner,moves\nAnn,Bo,Bo,4457\n")
    ran = cli("convert", path, "--players", "away,home", "-o", "-")
    assert '[Player1 "Bo"]' in ran.out
    assert '[Result "1-0"]' in ran.out
    assert "no field 'guest'" in cli("convert", path, "--players", "home,guest", "-o", "-").err


@pytest.mark.parametrize(
    ("finished", "result"),
    [("1212121,Y", "1-0"), ("12121232,Y", "0-1"), ("1212121,Y\n12121232,Y", "*")],
)
def test_finished_games_show_which_seat_a_winner_has(finished, result):
    assert parse(f"moves,winner\n{finished}\n4457,Y\n")[-1].result == result


def test_values_are_not_results():
    assert [each.result for each in parse("moves,result\n4457,draw\n4455,win\n")] == ["*", "*"]


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("4 4 5 resign", "1-0"),
        ('[Event "a"]\n1. 4 4 2. Resigns {alas} *', "0-1"),
        ('{"moves": [4, "resign"]}', "1-0"),
        ("4 4 5 resigns 0-1", "0-1"),
    ],
)
def test_resigning(text, result):
    (record,) = parse(text)
    assert (record.result, record.tags["Termination"]) == (result, "resignation")


@pytest.mark.parametrize(
    ("tags", "variant"),
    [
        ('[Variant "Standard"]', "classic"),
        ('[Variant "Connect Four"] [Grid "9x7"]', "classic:size=9x7"),
        ('[Variant "Pop Out"] [WinCount "5"]', "popout:connect=5"),
        ('[BoardSize "6x7"]', "classic"),
        ('[Rows "7"] [Columns "8"]', "classic:size=8x7"),
        ('[FEN "5/5/5/2P2 b - - 0 1"]', "classic:size=5x4"),
    ],
)
def test_tags_that_change_the_game_are_honoured(tags, variant):
    (record,) = parse(tags + " 4 *")
    assert (record.variant, parse(str(record))) == (ff.Variant(variant), [record])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[FEN "rnbqkbnr/8 w"] 4 *', "FEN"),
        ('[Grid "hex"] 4 *', "columns x rows"),
        ('[WinCount "many"] 4 *', "must be a number"),
        ('[PlacementRule "Anywhere"] 4 *', "discs that drop"),
        ("GameType,moves\ntic-tac-toe,123\n", "another game"),
        ("game,ply,col\n1,1,4\n1,2,4\n1,4,5\n", "move number 3 is missing"),
        ('game,ply,col\n1,1,4\n1,2,4\n1,3,"5\n', "stray quote"),
        ("game,col,valid\n1,4,yes\n1,4,\n1,5,yes\n", "does not say whether"),
        ("game,col,rows\n1,4,6\n1,4,7\n", "rows is both '6' and '7'"),
        ("who,won,moves\nAnn,x,4411\nBob,o,1112\nTotal,,5523\n", "holds totals"),
        ('{"moves": [{"player": 1, "col": 4}, {"player": 1, "col": 7}]}', "whose turn it is not"),
        ('{"moves": [{"col": 4}, {"col": 7, "type": "pop"}]}', "no 'pop' move"),
        ('{"moves": [[1, 2], [2, 1]]}', "first or the second of each pair"),
        ("round,red,yellow\n1,4,4\n2,5,3\n", "no games here"),
        ("[[1, 3], [2, 3], [1, 4]]", "no move shows"),
        ('[{"col": 3}, {"col": 0}, {"col": 3}, {"col": 3}]', "with --zero-based"),
        ("id,moves\n1,4 4 5 3; 4 4\n", "moves or a comment"),
        ("1 4453\n2 4455\n", "--format numbered and with --format lines"),
        ("4\n4\n3\n5\n2\n6\n6\n1\n", "--format plies and with --format lines"),
    ],
)
def test_what_cannot_be_honoured_or_has_two_readings_is_refused(text, cause):
    with pytest.raises(ff.FourfallError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "id,time,moves\n-,[s],-\n1,9,45\n",
        "game,ply,col\n,-,-\na,1,4\na,2,5\n",
        "id|moves\n--:|---\n1|45",
    ],
)
def test_a_row_of_units_or_dashes_is_no_game(text):
    notes = []
    assert moves_of(text, on_note=notes.append) == ["45"]
    assert "line 2 has only dashes and units" in notes[0]
    assert moves_of("id,moves\n1,-\n2,45\n") == ["", "45"]


def test_a_name_in_a_log_is_kept_in_its_commonest_spelling_or_its_loss_is_noted():
    notes = []
    rows = ["a,zoe\u0308.,4", "a,Zo\xeb,4", "a,Zo\xeb,7", "b,Ann,4", "b,Bob,7"]
    records = parse(lines(["game,player1,col", *rows]), on_note=notes.append)
    assert [each.player_name(1) for each in records] == ["Zo\xeb", None]
    assert ["player1 is left out" in note for note in notes] == [True]


def test_the_format_settles_two_readings():
    assert moves_of("1 4453\n2 4455\n", format="numbered") == ["4453", "4455"]
    assert moves_of("4\n4\n3\n5\n2\n6\n6\n1\n", format="plies") == ["44352661"]
    assert moves_of('{"moves": [[1, 4], [2, 4]]}', format="json") == ["44"]


def numbers(low, high):
    rng = random.Random(0)
    return [rng.randint(low, high) for _ in range(200)]


@pytest.mark.parametrize(
    "text",
    [
        lines(["moves,seconds", *(f"{count},1.5" for count in numbers(7, 42))]),
        lines(json.dumps({"winner": "x", "moves": count}) for count in (11, 23, 35)),
        lines(["id,nodes,plies", *(f"{at},{at * 37},{at % 30}" for at in numbers(1, 9999))]),
    ],
    ids=["counts", "legal counts", "statistics"],
)
@pytest.mark.parametrize("options", [{}, {"zero_based": True}, {"variant": "classic:size=9x9"}])
def test_numbers_that_are_no_games_are_refused_without_advice(text, options):
    with pytest.raises(ff.NotationError) as raised:
        parse(text, on_error=print, **options)
    assert "--" not in str(raised.value)


def test_no_option_is_advised_that_would_make_games_of_some_numbers():
    with pytest.raises(ff.NotationError, match="no option makes games of the whole file"):
        parse(lines(["moves", *numbers(1000, 99999)]), on_error=print)


def test_a_count_beside_the_moves_is_a_tag():
    records = parse("moves,history\n8,44531177\n10,1234567123\n9,445311771\n")
    assert [(len(each.moves), each.tags["moves"]) for each in records[:2]] == [(8, "8"), (10, "10")]


def test_a_count_beside_a_board_is_a_tag():
    (record,) = parse('{"board": ["...o...", "..oxx.."], "moves": 4}')
    assert (record.game().position, record.tags["moves"]) == (ff.Game(moves="4453").position, "4")


def test_an_unshown_base_is_noted_once(cli, file_of):
    assert cli("convert", file_of("4453\n3344\n"), "-o", "-").err.count("note:") == 1
    assert "note:" not in cli("convert", file_of("4453\n3347\n"), "-o", "-").err


def test_public_tables(public):
    counts = {}
    for path in (public / "tables").glob("*.csv"):
        variant = "popout" if path.name.startswith("popout") else None
        if path.name == "results.csv":
            with pytest.raises(ff.NotationError, match="counts of moves") as raised:
                list(read(path))
            assert not re.search("--", str(raised.value).replace(str(path), ""))
        else:
            counts[path.stem] = len(list(read(path, variant=variant)))
    popouts = {f"popout_{number}": 99 for number in range(1, 6)}
    assert counts == {"board_lists": 199, "cells": 199, "final_boards": 5, "move_log": 4} | popouts
