"""Other people's files, as they save and type them."""

import gzip
import io
import json
import random

import pytest

import fourfall as ff
from fourfall.notation import parse, read
from helpers import random_game

pytestmark = pytest.mark.any_module

GAMES = ["4453", "1212121", "7"]
TABLE = "id,moves,player 1\n1,4453,Zoë\n2,1212121,B\n3,7,C\n"


def outcomes(file, **options):
    """Each record's moves, or its error."""
    found = []
    for record in read(
        io.StringIO(file) if isinstance(file, str) else file, on_error=found.append, **options
    ):
        found.append(record.game().move_text)
    return found


@pytest.mark.parametrize(
    "text",
    [
        "4453\n1212121\n7",
        "\n\n 4453  \n\n1212121\t\n7\n\n",
        "4,4,5,3\n1 2 1 2 1 2 1\n7\n",
        "4\t4\t5\t3\n1;2;1;2;1;2;1\n7\n",
        '[4, 4, 5, 3]\n"1212121"\n["7"]\n',
        "DDEC\na1 b1 a2 b2 a3 b3 a4\ng\n",
        "1. d 2. d 3. e 4. c\n1) A1 b1 2) A2 b2 3) A3 b3 4) A4 1-0\n1. 7 *\n",
        "4453.0\n1212121.0\n7.0\n",
        "4 4! 5 {good} 3 (2)\n1212121 1-0\n7\n",
        "4453\t-2\n1212121\t-18\n7\t0\n",
        "4453 -2\n1212121 -18\n7 2\n",
        TABLE,
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", " | "),
        TABLE.replace(",", ", ").upper(),
        "Club games, 2026\n\n,,\n" + TABLE + ",,\n,,\n\n",
        "Moves\n\n" + TABLE,
        "sep=;\n" + TABLE.replace(",", ";"),
        "id,moves,player 1\n1,4453,A\n" + TABLE.replace("1,4453,Zoë\n", ""),
        'id,Move List,note\n1,"[4, 4, 5, 3]","two\nlines"\n2,"1,2,1,2,1,2,1" ,"say ""hi"""\n'
        "3,'7',5\" disc\n",
        ',moves\n0,4453.0\n1,="1212121"\n2,7.0,,\n',
        "moves\n4,4,5,3\n1212121\n7\n",
        '{"moves": "4453"}\n\n{"moves": [1,2,1,2,1,2,1], "n": null}\n{"Moves": 7}\n',
        '[{"moves": ["4", "4", "5", "3"]}, {"moves": [1.0,2,1,2,1,2,1]}, {"moves": "g"}]',
        json.dumps([{"moves": list(map(int, moves))} for moves in GAMES], indent=2),
        json.dumps({"games": [{"moves": moves} for moves in GAMES], "count": 3}, indent=1),
        json.dumps({"count": 3, "games": GAMES}),
        json.dumps([list(map(int, moves)) for moves in GAMES]),
        json.dumps(GAMES),
        "".join(json.dumps({"moves": moves}, indent=1) + "\n" for moves in GAMES),
    ],
)
def test_every_form_gives_the_same_games(text):
    assert outcomes(text) == GAMES


def test_a_name_in_windows_1252_may_come_late_and_json_may_hold_nan():
    rows = [f"{'Ann' * 9999},44"] * 5 + ["\xc5sa,45"]
    file = io.BytesIO("\n".join(["player1,moves", *rows]).encode("cp1252"))
    assert list(read(file))[-1].player_name(1) == "\xc5sa"
    assert parse('[{"moves": "44", "time": NaN}]')[0].tags == {"time": "NaN"}


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "text", [TABLE, '[Player1 "Zoë"]\n4453 *\n1212121 1-0\n7 *'], ids=["csv", "pgn"]
)
def test_encodings_line_endings_and_gzip(file_of, text, pack, encoding, ending):
    records = list(read(file_of(pack(text.replace("\n", ending).encode(encoding)))))
    assert [record.game().move_text for record in records] == GAMES
    assert (records[0].player_name(1), records[2].line) == ("Zoë", 4)


def test_bytes_may_arrive_one_at_a_time():
    class Trickle(io.BytesIO):
        def read1(self, size):
            return self.read(1)

    assert outcomes(Trickle(gzip.compress(TABLE.replace("\n", "\r\n").encode("utf-16")))) == GAMES


def test_fields_become_tags_and_set_the_grid():
    (record,) = parse("Game ID,rows,cols,result,position,White,signature\n7,9.0,8,R,12,Ann,88\n")
    assert record.game() == ff.Game("classic:size=8x9", "88")
    assert record.tags == {
        "Game_ID": "7",
        "SourceResult": "R",
        "SourcePosition": "12",
        "Player1": "Ann",
    }


def test_a_bare_row_is_an_empty_game_only_between_the_header_and_the_last_filled_row():
    records = parse("\t\nmoves\tby\n\t\n\n44\ta\n\t\n\t\n\tb\n\t\n")
    assert [(record.line, len(record.moves)) for record in records] == [
        (3, 0),
        (5, 2),
        (6, 0),
        (7, 0),
        (8, 0),
    ]
    assert outcomes("4\n\n-\n  \n5") == ["4", "", "5"]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,4.45362E+15,B", "spreadsheet"),
        ("2,1.23456e+15,B", "spreadsheet"),
        ('2,"4,45362E+15",B', "spreadsheet"),
        ("2,4E+15,B", "spreadsheet"),
        ("2,44536211223377665.0,B", "loses digits"),
        ("2,1.234,B", "thousands separator"),
        ("2,4,4,5,3,B", "put a list of moves in quotes"),
        ("2", "has 1 cells"),
        ('2,"44,B', "quote"),
        ("2,4444444,B", "column 4 is full"),
        pytest.param("2,4," + "B" * (2**20 + 1), "1 MiB", id="long"),
    ],
)
def test_a_bad_row_costs_only_itself(row, cause):
    first, error, last = outcomes(TABLE.replace("2,1212121,B", row))
    assert (first, last, error.line, error.game) == ("4453", "7", 3, 2)
    assert cause in str(error)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"moves": [4, 4', "malformed"),
        ('{"moves": [4, null]}', "only column numbers"),
        ('{"moves": true}', "text or a list"),
        ('{"other": "4"}', "--column"),
        ('{"moves": "44", "annotated": "4 3 {c}"}', "not the same game"),
        ('{"steps": [[]], "configuration": {}}', "Kaggle episode"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_json_line_costs_only_itself(line, cause):
    first, error, last = outcomes(f'{{"moves": "4"}}\n{line}\n{{"moves": "7"}}\n')
    assert (first, last, error.line) == ("4", "7", 2)
    assert cause in str(error)


def test_a_stray_line_does_not_change_the_format():
    error, *games = outcomes('// exported\n{"moves": "4"}\n{"moves": "7"}\n')
    assert (error.line, games) == (1, ["4", "7"])
    first, error, last = outcomes("4453\nmoves\n7\n")
    assert (first, error.line, last) == ("4453", 2, "7")
    assert outcomes('[Event "a"]\n{"like": "JSON"} 44 *') == ["44"]
    assert outcomes('; moves\n[Event "a"]\n44 *') == ["44"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. 4 4 2. 5 3 ; bad\n4 4; fine\nd;d;e\n", ["4453", "44", "445"]),
        ("1. 4 4 2. 5 3\n3 3 1-0\n", ["445333"]),
        ("445 332\n112 233\n", ["445332", "112233"]),
        ('["4,4,5,3","3,3,2"]', ["4453", "332"]),
        ('["ddec","aabb"]', ["4453", "1122"]),
        ('["44","4453"]', ["44", "4453"]),
        ('{"actions":[4,4],"data":[]}\n{"Moves":"4453","data":[1,2]}\n', ["44", "4453"]),
        ('{"data":[1,2],"moves":"4453"}', ["4453"]),
        ('{"rows":9,"cols":9,"games":[{"moves":"99"},"88"]}', ["99", "88"]),
        ('id,moves\n1,"{4,4,5,3}"\n', ["4453"]),
        ("1. 4453\n2. 3322\n3. 1122\n", ["4453", "3322", "1122"]),
    ],
)
def test_forms_that_invite_a_misreading(text, games):
    assert outcomes(text) == games


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4453\nid,moves\n1,44\n", "above the table's header"),
        ("1,4453\n2,3322\n", "row of a table"),
        ('[Event "a"]\n4453. *\n', "out of sequence"),
        ('{"moves": ["4453", "33"]}', "not one move"),
        ('{"games": [{"moves": "44"}], "rows": 9}', "without 'rows'"),
    ],
)
def test_forms_that_are_refused_rather_than_guessed_at(text, cause):
    assert any(cause in str(each) for each in outcomes(text))


def test_a_long_json_list_is_streamed_with_its_line_numbers():
    text = (
        "[\n"
        + ",\n".join(['{"moves": "4453", "note": "%s"}' % ("n" * 900)] * 400)
        + ',\n{"moves": oops}]'
    )
    *games, error = outcomes(text)
    assert (games, error.line) == (["4453"] * 400, 402)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id,played,winner\n1,4453,x\n", "reads as games with --column played$"),
        (b"moves,history\n4,4453\n", "both 'moves' and 'history'"),
        (b"PK\x03\x04 rest of a workbook", "zip data is damaged"),
        (bytes(range(1, 9)) * 50, "not text"),
        (b"\x1f\x8b not really gzip", "gzip data is damaged"),
    ],
)
def test_a_file_that_is_bad_as_a_whole(file_of, content, cause):
    with pytest.raises(ff.NotationError, match=cause):
        outcomes(file_of(content))


def test_the_column_and_the_format_can_be_named():
    assert outcomes("moves,Played As\n4,4453\n", column="played_as") == ["4453"]
    assert outcomes("4453 1\n", format="pons") == ["4453"]
    assert outcomes("4453 1\n") == ["44531"]


def test_a_gzip_file_that_is_cut_short_gives_its_whole_games_and_an_error(file_of):
    rng = random.Random(0)
    games = [random_game("classic", rng, 20).move_text for _ in range(300)]
    records, errors = [], []
    with pytest.raises(ff.NotationError, match="cut short"):
        records.extend(
            read(file_of(gzip.compress("\n".join(games).encode())[:1000]), on_error=errors.append)
        )
    assert len(records) > 50
    assert [record.game().move_text for record in records] == games[: len(records)]


def random_lines(variant, count, shift=0):
    rng = random.Random(variant)
    games = [random_game(variant, rng, 25) for _ in range(count)]
    return games, "".join(
        " ".join(str(move.action + 1 - shift) for move in game.moves) + "\n" for game in games
    )


@pytest.mark.parametrize("count", [3, 1500])
def test_zero_based_games_are_refused_by_name_and_read_with_the_option(count):
    games, text = random_lines("classic", count, shift=1)
    with pytest.raises(ff.NotationError, match=r"count from 0.*with --zero-based"):
        next(read(io.StringIO("3342\n4477\n" + text), on_error=print))
    assert [record.game() for record in parse(text, zero_based=True)] == games
    with pytest.raises(ff.NotationError, match="without --zero-based"):
        parse(random_lines("classic", count)[1], zero_based=True)


@pytest.mark.parametrize("size", ["8x7", "9x9", "12x6"])
def test_games_from_a_larger_grid_are_refused_with_the_option_named(size):
    _, text = random_lines(f"classic:size={size}", 60)
    with pytest.raises(
        ff.NotationError, match=f"larger grid.*--variant classic:size={size.split('x')[0]}x"
    ):
        outcomes(text)


def test_a_lone_bad_record_is_only_that():
    assert [isinstance(each, str) for each in outcomes("4453\n3302\n334\n448\n1111111\n2\n")] == [
        True,
        False,
        True,
        False,
        False,
        True,
    ]


def episode(columns, rewards, last_status="DONE"):
    steps = [[{"status": "ACTIVE", "action": 0}, {"status": "INACTIVE", "action": 0}]]
    for ply, column in enumerate(columns):
        mover, idle = {"status": "INACTIVE", "action": column}, {"status": "ACTIVE", "action": 0}
        if ply == len(columns) - 1:
            mover["status"], idle["status"] = last_status, "DONE"
        steps.append([idle, mover] if ply % 2 else [mover, idle])
    info = {"TeamNames": ["one", "two"]}
    return json.dumps(
        {
            "configuration": {"columns": 7, "rows": 6, "inarow": 4},
            "info": info,
            "rewards": rewards,
            "steps": steps,
        },
        indent=1,
    )


@pytest.mark.parametrize(
    ("text", "moves", "result", "termination"),
    [
        (episode([0, 6, 0, 6, 0, 6, 0], [1, -1]), "1717171", "1-0", None),
        (episode([3, 3, 9], [None, 0], "INVALID"), "44", "0-1", "forfeit"),
        (episode([3, 3, 2], [None, 0]), "44", "0-1", "forfeit"),
        (episode([3, None], [0, None], "TIMEOUT"), "4", "1-0", "forfeit"),
    ],
    ids=["win", "invalid", "null-reward", "timeout"],
)
@pytest.mark.parametrize("zero_based", [False, True])
def test_kaggle_episodes(text, moves, result, termination, zero_based):
    (record,) = parse(text, zero_based=zero_based)
    assert (
        record.game().move_text,
        record.result,
        record.tags.get("Termination"),
        record.player_name(2),
    ) == (moves, result, termination, "two")


def test_tables_of_boards():
    game = ff.Game("classic", "44531127")
    upwards = game.to_numpy()[::-1].T.flatten().tolist()
    names = [f"{column}{row}" for column in "abcdefg" for row in range(1, 7)]
    original = ",".join("bxo"[cell] for cell in upwards) + ",loss\n"
    recoded = (
        "\t".join([*names, "target"]) + "\n" + "\t".join("021"[cell] for cell in upwards) + "\t1\n"
    )
    indexed = "".join(
        f"{index},{line}\n".replace("\t", ",")
        for index, line in zip(("", 0), recoded.splitlines(), strict=True)
    )
    cells = game.to_numpy().flatten().tolist()
    for text, expected in (
        (original, "loss"),
        (recoded, "loss"),
        (indexed, "loss"),
        (recoded.splitlines()[1], "loss"),
        (json.dumps({"board": cells, "score": -3}), "-3"),
        (str(cells), None),
    ):
        (record,) = parse(text)
        assert (record.game().position, record.tags.get("Expected")) == (game.position, expected)


def test_human_games(public):
    errors = []
    records = list(read(public / "human_games.tsv", on_error=errors.append))
    assert (len(records), sum(len(record.moves) for record in records)) == (997, 19_874)
    assert sum(not record.moves for record in records) == 6
    assert [error.line for error in errors] == [3, 5, 9, 11, 15]


def test_the_other_public_files(public):
    records = list(read(public / "games_9x9.csv"))
    assert (len(records), {str(record.variant) for record in records}) == (
        300,
        {"classic:size=9x9"},
    )
    (record,) = read(public / "kaggle_episode.json")
    assert (len(record.moves), record.game().outcome, record.result) == (
        41,
        ff.Outcome(1, "line"),
        "1-0",
    )
    assert [sum(1 for _ in read(path)) for path in (public / "pons").iterdir()] == [1000] * 6


def test_results_agree_with_the_public_boards(public):
    solver = ff.Solver()
    boards = [
        record
        for record in read(public / "kaggle_boards.jsonl")
        if record.game().position.count(".") < 32
    ]
    assert [found.score for found in solver.solve_many(record.game() for record in boards)] == [
        int(record.tags["Expected"]) for record in boards
    ]
    rows = list(read(public / "uci.tsv.gz"))
    sample = random.Random(0).sample(rows, 200)
    assert (len(boards) > 100, len(rows)) == (True, 67_557)
    assert [
        found.result for found in solver.solve_many((record.game() for record in sample), weak=True)
    ] == [record.tags["Expected"] for record in sample]
