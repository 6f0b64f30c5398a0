import csv
import json
import random

import pytest

import fourfall as ff
import plain
from fourfall.notation import Record
from helpers import random_game

COLUMNS = (
    "source line game ply player player_name move result_before score_before distance_before "
    "estimate_before "
    "result_after score_after distance_after estimate_after best_moves label exact "
    "position theme refutation"
)


def plain_label(before, after):
    if before == after:
        return "best"
    if before[0] == after[0]:
        return "inaccuracy"
    return "blunder" if after[0] == "loss" else "mistake"


def test_rows_agree_with_minimax():
    variant, rng, memo, labels = "classic:size=4x3,connect=3", random.Random(0), {}, set()
    games = [random_game(variant, rng, 12) for _ in range(40)]
    rows = ff.analyze(games)
    for number, played in enumerate(games, 1):
        game = ff.Game(variant)
        for ply, move in enumerate(played.moves, 1):
            row, values = next(rows), plain.minimax_moves(game, memo)
            best = max(values.values(), key=plain.merit)
            assert (row.game, row.ply, row.player, row.move, row.exact) == (
                number,
                ply,
                game.turn,
                move.token,
                True,
            )
            assert (row.result_before, row.distance_before, row.score_before) == (
                *best,
                plain.score_of(game, best),
            )
            assert (row.result_after, row.distance_after) == values[move]
            assert row.best_moves.split() == [each.token for each in values if values[each] == best]
            assert row.label == plain_label(best, values[move])
            labels.add(row.label)
            game.play(move)
    assert next(rows, None) is None
    assert labels == {"best", "inaccuracy", "mistake", "blunder"}


def test_a_label_is_exact_only_if_it_is_proven():
    rng = random.Random(1)
    games = [random_game("classic:size=5x4", rng, 20) for _ in range(12)]
    truth = list(ff.analyze(games))
    limited = list(ff.analyze(games, ff.Solver(threads=1), ff.Limit(nodes=300)))
    assert {row.exact for row in limited} == {True, False}
    for row, true in zip(limited, truth, strict=True):
        assert not row.exact or row.label == true.label
        for name in (
            "result_before",
            "score_before",
            "distance_before",
            "result_after",
            "score_after",
        ):
            assert getattr(row, name) in (None, getattr(true, name))


@pytest.mark.parametrize("variant", ["classic", "popout+five+powerup", "quatro:players=3"])
def test_a_games_rows_do_not_depend_on_earlier_games(variant):
    rng, limit = random.Random(2), ff.Limit(nodes=400)
    games = [random_game(variant, rng, 22) for _ in range(2)]
    solver = ff.Solver(threads=1)
    together = [
        vars(row) | {"game": 1} for row in ff.analyze(games, solver, limit) if row.game == 2
    ]
    assert together == [vars(row) for row in ff.analyze(games[1], ff.Solver(threads=1), limit)]
    assert [row["move"] for row in together] == [
        move.token for move in games[1].moves if move.token[0] not in "+-"
    ]


def test_bad_records_raise_or_are_passed_on_and_still_counted(file_of):
    path, errors = file_of("1212121\n9\n\n1212131\n"), []
    rows = list(ff.analyze(path, skip=6, on_error=errors.append))
    assert [(row.line, row.game, row.label) for row in rows[5:8]] == [
        (1, 1, "skipped"),
        (1, 1, "best"),
        (4, 3, "skipped"),
    ]
    assert [error.line for error in errors] == [2]
    with pytest.raises(ff.IllegalMoveError):
        list(ff.analyze(path, skip=6))


@pytest.mark.any_module
def test_the_command_writes_rows_and_a_summary(cli, file_of, tmp_path):
    game = Record.from_game(
        ff.Game("classic", "12121332"), {"Player1": "=1+1", "Player2": "\x1b[31m"}
    )
    path = file_of(f'{game}\n[Event "bad"]\n8 *')
    ran = cli("analyze", path, "--skip", 6, "-o", tmp_path / "rows.csv")
    assert (ran.status, "1 game analysed, 1 rejected" in ran.out, "\x1b" in ran.out) == (
        1,
        True,
        False,
    )
    assert "game 2: move 1, '8'" in ran.err
    with open(tmp_path / "rows.csv", newline="") as table:
        rows = list(csv.DictReader(table))
    assert list(rows[0]) == COLUMNS.split()
    assert (rows[0]["label"], rows[0]["score_before"], rows[0]["player_name"]) == (
        "skipped",
        "",
        "'=1+1",
    )
    assert (rows[6]["score_before"], rows[6]["best_moves"], rows[6]["exact"]) == ("18", "1", "true")

    summary = json.loads(
        cli("analyze", path, "--skip", 6, "--json", "-o", tmp_path / "rows.jsonl").out
    )
    assert (summary["judged"], summary["players"]["=1+1"]["moves"]) == (2, 1)
    assert json.loads((tmp_path / "rows.jsonl").read_text().splitlines()[6])["score_before"] == 18


def test_weak_labels_are_exact_only_where_the_distance_cannot_matter():
    rng = random.Random(3)
    games = [random_game("classic:size=4x4,connect=3", rng, 16) for _ in range(10)]
    pairs = list(zip(ff.analyze(games, weak=True), ff.analyze(games), strict=True))
    assert all(weak.label == full.label for weak, full in pairs if weak.exact)
    assert all(weak.exact for weak, full in pairs if full.label in ("mistake", "blunder"))
    assert any(full.label == "inaccuracy" for _, full in pairs)


def test_a_stop_ends_the_rows_with_the_last_whole_game():
    solver = ff.Solver(1)
    games = [ff.Game("classic", "1212121")] * 3 + [ff.Game("classic:size=9x9", "55")]
    rows = ff.analyze(games, solver, ff.Limit(time=60), skip=1)
    first = next(rows)
    solver.stop()
    assert [row.game for row in (first, *rows)] == [1] * 7 + [2] * 7


def test_a_game_that_the_book_is_not_for_costs_only_that_game(cli, tmp_path):
    small = "classic:size=4x4"
    ff.book.build(tmp_path / "book", 1, small)
    games = [ff.Game(small, "12"), ff.Game("popout", "1"), ff.Game(small, "3")]
    ff.notation.write(games, tmp_path / "games.pgn")
    errors = []
    rows = ff.analyze(games, ff.Solver(book=tmp_path / "book"), on_error=errors.append)
    assert ([row.game for row in rows], len(errors)) == ([1, 1, 3], 1)
    ran = cli("analyze", tmp_path / "games.pgn", "--book", tmp_path / "book")
    assert (ran.status, "2 games analysed, 1 rejected" in ran.out) == (1, True)
    assert "game 2: the book is for" in ran.err
    for command in ("match", "play"):
        ran = cli(command, "best", "random", "--book", tmp_path / "book")
        assert (ran.status, ran.out, "the book is for" in ran.err) == (1, "", True)


def test_no_page_of_a_report_replaces_an_input(cli, file_of, tmp_path):
    ran = cli("analyze", file_of("4453\n", "report.2.html"), "-o", tmp_path / "report.html")
    assert (ran.status, "is also an input" in ran.err) == (2, True)


@pytest.mark.any_module
def test_games_in_a_data_frame():
    frame = pytest.importorskip("pandas").DataFrame({"moves": ["4457"], "Player1": ["Ann"]})
    assert [row.player_name for row in ff.analyze(frame)] == ["Ann", None, "Ann", None]
    assert ff.summarize(frame)["judged"] == 4


@pytest.mark.any_module
def test_games_as_move_strings_and_open_files(file_of):
    expected = [
        (row.game, row.move, row.label)
        for row in ff.analyze(file_of("4455\n9\n121\n"), on_error=id)
    ]
    with open(file_of("4455\n9\n121\n")) as file:
        for games in (["4455", "9", "1 2 1"], file):
            rows = ff.analyze(games, on_error=id)
            assert [(row.game, row.move, row.label) for row in rows] == expected


def classic_games(count):
    rng = random.Random(count)
    return [random_game("classic", rng, 6) for _ in range(count)]


@pytest.mark.any_module
def test_a_long_run_of_classic_games_gives_the_same_rows_on_separate_solvers(monkeypatch):
    def fields(threads):
        return [vars(row) for row in ff.analyze(games, ff.Solver(threads), skip=1)]

    def spy(solver, variant, *rest):
        callers.add((str(variant), solver.threads))
        return compare(solver, variant, *rest)

    other = ff.Game("classic:size=4x4", "1122")
    games = [*classic_games(150), other, *classic_games(20)]
    expected, callers, compare = fields(1), set(), ff.Solver.compare_moves
    monkeypatch.setattr(ff.Solver, "compare_moves", spy)
    assert fields(2) == expected
    assert callers == {("classic", 2), ("classic", 1), ("classic:size=4x4", 2)}


@pytest.mark.any_module
def test_a_stop_reaches_the_separate_solvers():
    solver = ff.Solver(2)
    rows = ff.analyze(classic_games(50) * 100, solver)
    assert next(row for row in rows if row.game == 100)
    solver.stop()
    assert all(row.game < 1000 for row in rows)
