"""Each output of `analyze`, and the work that a batch shares."""

import csv
import json
import os
import pickle
import random
import sys

import pytest

import fourfall as ff
from fourfall.analysis.evaluator import Evaluator
from fourfall.analysis.review import Review
from fourfall.analysis.task import Job, Task
from fourfall.notation import Note, Record, Variation
from helpers import DATA, needs_pexpect, random_game

pytestmark = pytest.mark.any_module

SMALL = "classic:size=5x4"


@pytest.fixture
def games_file(tmp_path):
    rng = random.Random(0)
    names = {"Player1": "=1+1", "Player2": "Zoë \0"}
    records = [Record.from_game(random_game(SMALL, rng, 20), names) for _ in range(5)]
    ff.notation.write([*records, ff.Game()], tmp_path / "games.pgn")
    return tmp_path / "games.pgn"


@pytest.mark.parametrize("variant", ["classic", SMALL, "five:size=4x4,connect=4"])
def test_sparing_the_worse_moves_changes_no_row(variant):
    rng = random.Random(3)
    records = [Record.from_game(random_game(variant, rng, 42)) for _ in range(12)]
    rows, sizes = [], []
    for every_move in (False, True):
        evaluator = Evaluator(ff.Solver(), Task(ff.Limit(), every_move=every_move))
        values = evaluator.evaluate([Job(record.game(), 0) for record in records])
        rows.append(
            [
                Review(*each, found).rows
                for *each, found in zip(records, range(12), values, strict=True)
            ]
        )
        sizes.append(sum(len(decision.moves) for game in values for decision in game))
    assert [vars(row) for game in rows[0] for row in game] == [
        vars(row) for game in rows[1] for row in game
    ]
    assert sizes[0] < sizes[1]


def test_a_position_is_solved_once_and_the_latest_first():
    asked = []

    class Spy(ff.Solver):
        def compare_moves(self, variant, positions, *rest):
            asked.extend(position.length for position in positions)
            return super().compare_moves(variant, positions, *rest)

    variant = "popout:size=3x3,connect=3"
    games = [ff.Game(variant, moves) for moves in ("1 2 3 1", "3 2 1 2")] * 40
    assert len(list(ff.analyze(games, Spy()))) == 320
    assert asked == [3, 2, 2, 1, 1, 0]


def test_rows_before_a_bad_record_come_before_its_error(file_of):
    rows = ff.analyze(file_of("1212121\n121212\n9\n44\n"), skip=6)
    assert len([next(rows) for _ in range(13)]) == 13
    with pytest.raises(ff.IllegalMoveError):
        next(rows)


def test_json_lines_and_parquet_hold_the_rows(cli, games_file, tmp_path):
    expected = [vars(row) for row in ff.analyze(games_file, skip=1)]
    assert cli("analyze", games_file, "--skip", 1, "-o", tmp_path / "rows.jsonl").status == 0
    assert list(map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines())) == expected
    parquet = pytest.importorskip("pyarrow.parquet")
    assert cli("analyze", games_file, "--skip", 1, "-o", tmp_path / "rows.parquet").status == 0
    assert parquet.read_table(tmp_path / "rows.parquet").to_pylist() == expected
    assert cli("analyze", games_file, "--skip", 99, "-o", tmp_path / "none.parquet").status == 0
    assert parquet.read_schema(tmp_path / "none.parquet") == parquet.read_schema(
        tmp_path / "rows.parquet"
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "games.pgn",
        "none.parquet",
        "rows.jsonl",
        "rows.parquet",
    ]


FORMULA_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *((f"{sign}1", f"'{sign}1") for sign in FORMULA_SIGNS),
        *((name, f"'{name}") for name in ("\t=1", "\r=1", " =1", "\tAnn", "\rAnn", "\nAnn")),
        ("x;=1+1;", "x;'=1+1;"),
        ('x; "@A1', "x;' \"@A1"),
        ("x\t=1\n-2", "x\t'=1\n'-2"),
        ("\n=1+1;", "'\n'=1+1;"),
        ("Ann-Marie; Jo = 1", "Ann-Marie; Jo = 1"),
    ],
)
def test_a_spreadsheet_runs_no_name(cli, file_of, tmp_path, name, written):
    path = file_of(str(Record.from_game(ff.Game(SMALL, "1"), {"Player1": name})))
    cli("analyze", path, "--skip", 1, "-o", tmp_path / "rows.csv")
    with open(tmp_path / "rows.csv", newline="", encoding="utf-8") as table:
        assert next(csv.DictReader(table))["player_name"] == written


def test_annotated_records_keep_what_was_there(cli, file_of, tmp_path):
    game = ff.Game("classic", "1212131")
    notes = {6: Note([14], ["mine"], [Variation([game.variant.moves[0]])])}
    path = file_of(str(Record.from_game(game, {"Event": "A"}, notes)))
    assert cli("analyze", path, "--skip", 5, "-o", tmp_path / "once.pgn").status == 0
    (record,) = ff.notation.read(tmp_path / "once.pgn")
    assert (record.game(), record.tags["Event"], sorted(record.notes)) == (game, "A", [6, 7])
    mine, best, refutation = record.notes[6].variations
    assert (record.notes[6].glyphs, [mine]) == ([4, 14], notes[6].variations)
    assert (str(best.moves[0]), list(map(str, refutation.moves))) == ("1", ["3", "1"])
    assert record.notes[6].comments[2].startswith("Move 6: The opponent threatened to win")
    assert record.notes[6].comments[0] == "mine"
    assert record.notes[6].comments[1].startswith("blunder: loss in 2 moves (score -18); best is 1")
    assert record.notes[7] == Note([], ["best: win in 1 move (score 18)"])
    cli("analyze", tmp_path / "once.pgn", "--skip", 5, "-o", tmp_path / "twice.pgn")
    assert (tmp_path / "twice.pgn").read_text() == (tmp_path / "once.pgn").read_text()


@pytest.mark.parametrize(
    ("module", "extra", "options"),
    [
        ("pyarrow", "parquet", ["-o", "rows.parquet"]),
        ("distributed", "dask", ["-o", "rows.csv", "--scheduler", "inproc://none"]),
    ],
)
def test_a_missing_extra_is_named_before_any_work(
    cli, games_file, monkeypatch, tmp_path, module, extra, options
):
    monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr(Evaluator, "evaluate", None)
    monkeypatch.chdir(tmp_path)
    ran = cli("analyze", games_file, *options)
    assert (ran.status, f'-m pip install "fourfall[{extra}]"' in ran.err) == (2, True)
    assert list(tmp_path.iterdir()) == [games_file]


@needs_pexpect
def test_a_terminal_gets_a_progress_bar_and_names_as_text(file_of):
    pexpect = pytest.importorskip("pexpect")
    names = {"Player1": "[red]A[/red]", "Player2": "\x1b]0;B\x07"}
    path = file_of(f'{Record.from_game(ff.Game(SMALL, "123"), names)}\n[Variant "[bold]"] *')
    arguments = ["-m", "fourfall", "analyze", str(path), "-o", "-"]
    environment = {**os.environ, "TERM": "xterm"}
    shown = pexpect.spawn(sys.executable, arguments, env=environment, encoding="utf-8").read()
    for text in ("left", "[red]A[/red]", "\\x1b]0;B\\x07", "[bold]", "1 game analysed, 1 rejected"):
        assert text in shown
    assert "\x1b]" not in shown


def test_several_outputs_and_standard_output(cli, games_file, tmp_path):
    names = ("rows.csv", "games.pgn.gz", "rows.jsonl")
    for name in names:
        cli("analyze", games_file, "-o", tmp_path / f"alone-{name}")
    ran = cli("analyze", games_file, "-o", "-", *(f"-o{tmp_path / name}" for name in names))
    for name in names:
        assert (tmp_path / name).read_bytes() == (tmp_path / f"alone-{name}").read_bytes()
    assert (ran.status, ran.out.encode()) == (0, (tmp_path / "rows.csv").read_bytes())
    assert "6 games analysed" in ran.err
    for bad in (["-o", "-", "--json"], ["-o", "-", "-o", "-"], ["--keep", "Date"]):
        assert cli("analyze", games_file, *bad).status == 2


def test_kept_tags_are_the_last_columns(cli, file_of, tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    path = file_of('[Date "=1"] [Game "g7"] 4 *\n\n[Event "none"] 3 *')
    keep = ["--keep", "date", "--keep", "Game", "--keep", "Id", "--keep", "date"]
    outputs = ["-o", "-", "-o", tmp_path / "rows.jsonl", "-o", tmp_path / "rows.parquet"]
    ran = cli("analyze", path, *keep, *outputs)
    assert [row[-4:] for row in csv.reader(ran.out.splitlines())][:2] == [
        ["refutation", "date", "tag_Game", "Id"],
        ["", "'=1", "g7", ""],
    ]
    rows = list(map(json.loads, (tmp_path / "rows.jsonl").read_text().splitlines()))
    assert [(row["game"], row["tag_Game"]) for row in rows] == [(1, "g7"), (2, None)]
    assert parquet.read_table(tmp_path / "rows.parquet").to_pylist() == rows
    assert (ran.status, ran.err.count("no game has the tag 'Id'")) == (0, 1)


def test_no_quatro_position_is_a_formula(cli, file_of):
    ran = cli(
        "analyze",
        file_of(str(Record.from_game(random_game("quatro", random.Random(0), 7)))),
        "--nodes",
        0,
        "-o",
        "-",
    )
    assert next(csv.DictReader(ran.out.splitlines()))["position"].startswith("'-/-/")


def test_a_released_row_still_loads():
    row = pickle.loads((DATA / "stored" / "format-1" / "objects.pickle").read_bytes())["rows"][-1]
    assert list(vars(row).items())[-3:] == [("position", ""), ("theme", ""), ("refutation", "")]


def test_human_games(public, cli):
    ran = cli("analyze", public / "human_games.tsv", "--skip", 99, "-o", "-")
    assert (ran.status, "997 games analysed, 5 rejected" in ran.err) == (1, True)
    assert len(ran.out.splitlines()) == 1 + 19_874
