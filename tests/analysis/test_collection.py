"""Standings, each player's errors, and the opening tree."""

import collections
import json
import random
import statistics

import pytest

import fourfall as ff
from fourfall.notation import Record
from helpers import DATA, random_game

pytestmark = pytest.mark.any_module


def record(moves, first="Ann", second="Bob", variant="classic", **tags):
    return Record.from_game(ff.Game(variant, moves), {"Player1": first, "Player2": second, **tags})


def test_standings_count_results_on_the_board_and_by_tag():
    records = [
        record("1212121"),
        record("12", "Bob", "Cy", Result="0-1"),
        record("12", "Cy", "Ann", Result="1/2-1/2"),
        record("12", "Cy", "Bob"),
    ]
    summary = ff.summarize(records, skip=99)
    counts = ("games", "wins", "draws", "losses", "points", "score")
    assert summary["standings"] == ["Ann", "Cy", "Bob"]
    assert [[each[count] for count in counts] for each in summary["players"].values()] == [
        [2, 1, 1, 0, 1.5, 0.75],
        [3, 1, 1, 0, 1.5, 0.75],
        [3, 0, 0, 2, 0, 0],
    ]


def test_spellings_of_a_name_are_one_player():
    spellings = ["Zoë Weiß", " zoe\u0308  WEISS", "Zoë\u00a0Weiß\t", "\uff3aoëWeiß"]
    records = [record("1", name, "Zoe Weiss") for name in spellings] + [record("1", "?", " ? ")]
    players = ff.summarize(records, skip=1)["players"]
    assert {name: each["games"] for name, each in players.items()} == {
        "Zoë Weiß": 4,
        "Zoe Weiss": 4,
        "player 1": 1,
        "player 2": 1,
    }


def test_errors_agree_with_the_rows(cli, tmp_path):
    rng, path = random.Random(0), tmp_path / "games.pgn"
    games = [random_game("classic:size=5x4", rng, 20) for _ in range(30)]
    ff.notation.write([record(each.move_text, variant=each.variant) for each in games], path)
    summary = ff.summarize(path)
    assert json.loads(cli("analyze", path, "--json").out) == summary
    rows = [row for row in ff.analyze(path) if row.player_name == "Bob"]
    errors = [row for row in rows if row.label in ("mistake", "blunder")]
    first = {row.game: row.ply for row in reversed(errors)}
    bob = summary["players"]["Bob"]
    assert +collections.Counter(bob["themes"]) == collections.Counter(
        r.theme for r in rows if r.theme
    )
    assert bob["first_error"] == {
        "games": len(first),
        "median_ply": statistics.median_low(first.values()),
    }
    for phase, plies in (("opening", range(8)), ("middle", range(8, 15)), ("end", range(15, 21))):
        assert bob["phases"][phase] == {
            "moves": sum(row.ply in plies and row.result_before != "loss" for row in rows),
            "errors": sum(row.ply in plies for row in errors),
        }


def test_a_set_position_is_in_the_phase_of_its_discs():
    late = ff.Game("classic:size=4x3", "4", position="..../xox./oxox o")
    phases = ff.summarize(late)["players"]["player 2"]["phases"]
    assert [each["moves"] for each in phases.values()] == [0, 1, 0]


def outline(nodes):
    return {f"{node['move']} x{node['games']}": outline(node["replies"]) for node in nodes}


def test_mirror_images_are_one_opening():
    records = [record(moves) for moves in ("4343434", "4545454", "455", "44", "1472", "7412")]
    tree = ff.summarize(records)["openings"]["classic"]
    assert outline(tree)["1 x2"] == {"4 x2": {"7 x2": {"2 x2": {}}}}
    assert list(outline(tree)["4 x4"]) == ["3 x3", "4 x1"]
    reply = tree[0]["replies"][0]
    assert (reply["player"], reply["wins"], reply["draws"], reply["losses"]) == (2, 0, 0, 2)
    assert list(outline(reply["replies"])) == ["4 x2", "3 x1"]


def test_every_node_has_the_true_value_and_best_moves():
    variant, rng, solver = "classic:size=5x4", random.Random(2), ff.Solver()

    def check(nodes, line):
        values = {str(m): each for m, each in solver.score_moves(ff.Game(variant, line)).items()}
        top = max(each.score for each in values.values())
        for node in nodes:
            true = values[node["move"]]
            assert (node["result"], node["distance"]) == (true.result, true.distance)
            assert node["best_moves"] == [move for move in values if values[move].score == top]
        return sum(1 + check(node["replies"], [*line, node["move"]]) for node in nodes)

    games = [random_game(variant, rng, 6) for _ in range(150)]
    assert check(ff.summarize(games)["openings"][variant], []) > 150


def test_unequal_mirror_images_stay_apart():
    variant = "five:size=4x3,connect=4"
    games = [ff.Game(variant, moves) for moves in ("1", "4")]
    (tree,) = ff.summarize(games)["openings"].values()
    assert outline(tree) == {"1 x1": {}, "4 x1": {}}


def test_the_terminal_answers_a_clubs_questions(cli, tmp_path):
    records = [record("4455667", "Bob", "Ann"), record("4433221", "bob", "Cy")]
    ff.notation.write(records, tmp_path / "games.pgn")
    lines = [
        " ".join(line.split()) for line in cli("analyze", tmp_path / "games.pgn").out.splitlines()
    ]
    assert "Bob 2 2 2 0 0 75.0% 0 2" in lines
    assert "Ann 0 0 0 1 0 0 4" in lines
    assert "4 4 3?? 2 loss 4" in lines


def test_opening_plies_are_not_judged(cli, file_of):
    rows = ff.analyze([record("4455", OpeningPlies="3"), record("44", openingplies="0")], skip=1)
    assert [row.label == "skipped" for row in rows] == [True, True, True, False, True, False]
    ran = cli("analyze", file_of('[OpeningPlies "-1"] 4 *\n\n[Event "good"] 4 *'))
    assert (ran.status, "1 game analysed, 1 rejected" in ran.out) == (1, True)
    assert "game 1: the tag OpeningPlies must be a count of moves, not '-1'" in ran.err


@pytest.mark.parametrize("name", ["club.csv", "final_boards.csv"])
def test_python_gets_the_notes_that_the_command_prints(cli, name):
    path = DATA / "forms" / name
    printed = cli("analyze", path).err
    for call in (ff.analyze, ff.summarize):
        notes = []
        list(call(path, on_note=notes.append))
        assert notes
        assert "".join(f"fourfall: note: {note}\n" for note in notes) == printed


def test_boards_are_not_counted_as_analysed_games(cli, file_of):
    boards = DATA / "forms" / "grid_plain.txt"
    ran = cli("analyze", boards)
    assert ran.out.startswith("0 games analysed, 3 boards without moves, 0 rejected\n")
    assert ("Standings" in ran.out, "solve --batch" in ran.err) == (False, True)
    assert "1 game analysed, 3 boards without moves" in cli("analyze", boards, file_of("44\n")).out
    assert ff.summarize(boards)["boards"] == 3
