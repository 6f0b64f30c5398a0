import json
import os
import random
import shlex
import signal
import subprocess
import sys

import pytest

import fourfall as ff
from helpers import FOURFALL, Command, random_game

pytestmark = pytest.mark.any_module

WON = "1212121"


def test_solve_prints_the_grid_the_result_and_the_move(cli):
    ran = cli("solve", "44", "55", "--all", "--line", "--nodes", 20_000)
    assert ". . . x x . ." in ran.out
    assert "x wins in 3 moves (score 18)\nBest move: 3\nBest line: 3 " in ran.out
    assert "6  win in 3 moves (score 18)" in ran.out
    assert (ran.status, ran.err, "\x1b" in ran.out) == (0, "", False)


def test_json_has_the_fields_of_the_result(cli):
    found = json.loads(cli("solve", "--json", "--zero-based", "3344", "--line").out)
    assert found.pop("nodes") >= 0
    assert found == {
        "result": "win",
        "distance": 3,
        "score": 18,
        "exact": True,
        "lower": "win",
        "upper": "win",
        "estimate": 1.0,
        "best_move": "3",
        "follow_up": None,
        "margin": 0.0,
        "line": ["3", "4", "2"],
    }


def test_an_unproven_answer_says_so(cli):
    ran = cli("solve", "--variant", "classic:size=9x9", "--time", 0.05)
    assert ("Not proven" in ran.out, "Best move (estimated)" in ran.out, ran.status) == (
        True,
        True,
        0,
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_quatro_advice_is_in_words_with_its_swap(cli, players):
    position = "R0/R2/G1/R4/-/-/R5 1 hands=B0,Y0s" + "/?,?,?" * (players - 1)
    ran = cli("solve", "--variant", f"quatro:players={players}", "--position", position)
    assert "player 1 wins in 2 moves" in ran.out
    assert "Place Y0s in tray 2, then swap trays 3 and 7." in ran.out
    ran = cli(
        "solve",
        "--variant",
        f"quatro:players={players}",
        "--position",
        position.replace("Y0s", "G4"),
        "--nodes",
        500,
    )
    assert ("Not proven: player 1 can expect" in ran.out, "Place " in ran.out) == (True, True)


def test_a_toss_up_in_quatro_is_said_to_be_one(cli):
    def solve(position, *options):
        arguments = ("--variant", "quatro", "--position", position, "--nodes", 1000, "--threads", 1)
        return cli("solve", *arguments, *options).out

    quiet = "-/-/R0/R2/-/-/- 1 hands=R4,B0,G2/?,?,?"
    found = json.loads(solve(quiet, "--json"))
    assert f"give or take {found['margin']:.0%}" in solve(quiet)
    assert f"It is a toss-up with {found['toss_up'][0]}, " in solve(quiet)
    assert {found["best_move"], "R4@5"}.isdisjoint(found["toss_up"])  # that leaves three reds
    only_one_block = "R0/R2/R4/-/-/-/- 1 hands=G4/?,?,?"
    assert "Best move (estimated): G4@4" in solve(only_one_block)
    assert "toss-up" not in solve(only_one_block)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("solve 448", 1, "move 3, '8', is illegal"),
        ("solve --position x", 1, "bad position"),
        ("solve --variant quatro", 1, "give a seed"),
        ("solve --variant popuot", 2, "did you mean 'popout'"),
        ("solve --threads 0", 2, "--threads"),
        ("solve --time nan", 2, "not a number"),
        ("solve --check", 2, "needs --batch"),
        ("solve 44 --batch -", 2, "give no moves"),
        ("solve --batch absent.txt", 2, "does not exist"),
        ("slove", 2, "No such command"),
        ("analyse games.pgn", 2, "Did you mean 'analyze'?"),
        ("solve --time 1s", 2, "'1s' is not a number; give seconds without a unit"),
        ("match club club --move-time 1s", 2, "give seconds without a unit"),
        ("solve --memory 4G", 2, "give megabytes without a unit, such as 4096"),
        ("solve --nodes 1e5", 2, "'1e5' is not a whole number in plain digits"),
    ],
)
def test_errors_and_their_exit_status(cli, arguments, status, message):
    ran = cli(*arguments.split())
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_perft_variants_and_help(cli):
    assert cli("perft", 3, "--variant", "popout").out == "392\n"
    assert json.loads(cli("perft", 1, "444444", "--json").out) == {"depth": 1, "count": 6}
    assert [each["name"] for each in json.loads(cli("variants", "--json").out)] == [
        entry.name for entry in ff.core.variants()
    ]
    assert "combines with five, powerup" in cli("variants").out
    assert "full=pop" in cli("variants").out
    for command in ("solve", "analyze", "replay", "convert", "perft", "variants"):
        assert f"fourfall {command}" in cli(command, "--help").out.partition("Example")[2]


def test_a_bad_line_costs_only_that_line(cli, file_of):
    ran = cli("solve", "--batch", file_of(f"4455\n\n44 3\n4x\x1b\n{WON}\n1111111\n4 4 5 5\n"))
    assert ran.out == f"4455\t18\n44 3\t?\n4x\\x1b\t?\n{WON}\t-18\n1111111\t?\n4 4 5 5\t18\n"
    assert ran.status == 1
    assert [line.split(":")[2 + (os.name == "nt")] for line in ran.err.splitlines()] == [
        "3",
        "4",
        "6",
    ]
    assert "ambiguous" in ran.err


@pytest.mark.parametrize(
    ("options", "line", "value"),
    [
        ("--variant classic:size=4x4", "-", "0"),
        ("--weak", "4455", "1"),
        ("--all --variant classic:size=3x3,connect=3", "111", "-1000 -1 0"),
        ("--variant popout", "33445", "loss:2"),
        ("--variant popout:size=2x2", "1", "draw"),
        ("--variant popout --weak", "33445", "-1"),
        ("--all --variant popout:size=2x2", "1 1", "2=draw pop1=draw"),
        ("--variant classic:size=3x3,connect=3", ".../oo./xx.", "3"),
    ],
)
def test_batch_values_can_be_checked_against_themselves(cli, file_of, options, line, value):
    ran = cli("solve", "--batch", file_of(line), *options.split())
    assert (ran.out, ran.status) == (f"{line}\t{value}\n", 0)
    checked = cli("solve", "--batch", file_of(ran.out), "--check", *options.split())
    assert (checked.err, checked.status) == ("1 of 1 value agree\n", 0)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("4455\t17\n", "", "expected 17, but got 18"),
        ("4455\tloss\n", "--weak", "expected loss, but got 1"),
        ("4455\twin:5\n", "--variant popout", "expected win:5"),
        ("4455\tsoon\n", "", "not a score"),
        (f"{WON}\t5\n", "--all", "expected 5, but got -18"),
        (f"{WON}\twin\n", "--all --weak --variant popout", "expected win, but got -1"),
        (f"{WON}\tsoon\n", "--all", "not a score"),
        (f'[Expected ""]\n\n{" ".join(WON)}\n', "--all", "not a score"),
        ("moves,expected\n4455,17\n", "", "expected 17"),
        ("4455\n", "", "no expected values"),
        ("44\t1\n", "--nodes 10 --no-book", "not proven"),
    ],
)
def test_a_failed_check(cli, file_of, text, options, message):
    ran = cli("solve", "--batch", file_of(text), "--check", *options.split())
    assert (ran.status, message in ran.err) == (1, True)


def test_all_checks_the_value_of_the_position_or_of_each_move(cli, file_of):
    text = f"4455\t18\n{WON}\t-18\n{WON}\t{' '.join(['-1000'] * 7)}\n"
    ran = cli("solve", "--batch", file_of(text), "--check", "--all")
    assert (ran.status, ran.err) == (0, "3 of 3 values agree\n")


@pytest.mark.parametrize("text", ["1\t2\t1\t2\n", "4455 18\n1212121 -18\n1 2 1 2\n", "4455\t332\n"])
def test_moves_are_never_taken_for_an_expected_value(cli, file_of, text):
    ran = cli("solve", "--batch", file_of(text))
    assert (ran.status, ran.out[-2:], "follows the moves" in ran.err) == (1, "?\n", True)


def test_pons_files_are_recognised_as_a_whole(cli, file_of):
    ran = cli("solve", "--batch", file_of(f"4455 18\n{WON} -18\n"), "--check")
    assert (ran.out, ran.status) == (f"4455\t18\n{WON}\t-18\n", 0)
    ran = cli(
        "solve", "--pons", "--variant", "classic:size=4x4", "--batch", file_of("\n121212 5\n")
    )
    assert ran.out == " 0\n121212 5\n"


@pytest.mark.parametrize(
    ("flags", "values"),
    [("", "8"), ("-w", "1"), ("-a", "2 3 7 7 8 7 2"), ("-a -w", "1 1 1 1 1 1 1")],
)
def test_pons_flags(cli, file_of, flags, values):
    """The values are those that Pascal Pons's solver prints."""
    moves = "52753311433677442422121"
    ran = cli("solve", "--pons", *flags.split(), "--batch", file_of(moves + "\n"))
    assert (ran.status, ran.out) == (0, f"{moves} {values}\n")


def test_a_batch_advises_on_a_quatro_record_from_one_seat(cli, file_of):
    record = '[Variant "quatro"]\n+G2 +Y3m +B0 R4@4 Y3m@7 +B5 G4@3 *\n'
    ran = cli("solve", "--batch", file_of(record), "--json", "--nodes", 200)
    legal = [move.token for move in ff.notation.parse(record)[0].game().legal_moves()]
    assert (ran.status, json.loads(ran.out)["best_move"] in legal) == (0, True)


def test_the_advice_is_no_move_that_the_table_of_moves_refutes(cli, monkeypatch):
    blunder = ff.Evaluation(best_move=ff.Move("7", 6))  # as a search cut short might advise
    monkeypatch.setattr(ff.Solver, "solve", lambda *_, **__: blunder)
    answer = json.loads(cli("solve", "12121", "--all", "--json", "--nodes", 50, "--no-book").out)
    assert (answer["moves"]["7"]["result"], answer["best_move"]) == ("loss", "1")


def test_boards_are_labelled_by_row_and_json_has_errors_too(cli, file_of):
    board = [0] * 31 + [2, 2] + [0] * 5 + [1, 1, 0, 0]
    text = json.dumps({"board": board, "score": 18}) + "\n" + json.dumps({"board": [0]}) + "\n"
    assert cli("solve", "--batch", file_of(text), "--check").out == "1\t18\n2\t?\n"
    first, second = map(
        json.loads, cli("solve", "--batch", file_of(text), "--json").out.splitlines()
    )
    assert (first["input"], first["best_move"], "42 cells" in second["error"]) == ("1", "3", True)


def test_a_zero_based_batch_is_refused_before_any_answer(cli, file_of):
    ran = cli("solve", "--batch", file_of("3344\n0101010\n33440\n"))
    assert (ran.status, ran.out, "--zero-based" in ran.err) == (1, "", True)


def start(*arguments):
    return Command(
        *arguments,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize("threads", ["1", "2"])
def test_a_program_can_drive_a_batch_through_a_pipe(threads):
    with start("solve", "--batch", "-", "--threads", threads) as solver:
        for question, answer in (
            ("9", "9\t?"),
            ("4455\n", "4455\t18"),
            ("4455 18", "4455 18\t?"),
            (WON, f"{WON}\t-18"),
        ):
            print(question, file=solver.stdin, flush=True)
            assert solver.stdout.readline() == answer + "\n"
        assert "--pons" in solver.communicate()[1]
    assert solver.returncode == 1


@pytest.mark.parametrize("threads", ["1", "2"])
def test_each_answer_is_flushed_before_the_next_and_ctrl_c_ends_quietly(file_of, threads):
    with start(
        "solve",
        "--batch",
        file_of(f"{WON}\n-\n-\n"),
        "--variant",
        "classic:size=9x9",
        "--time",
        "inf",
        "--threads",
        threads,
    ) as solver:
        assert solver.stdout.readline() == f"{WON}\t-38\n"
        solver.send_signal(signal.SIGINT)
        assert solver.communicate() == ("", "")
    assert solver.returncode == 130


def test_a_closed_pipe_gives_no_traceback(file_of):
    with start("solve", "--batch", file_of(f"{WON}\n" * 50_000)) as solver:
        solver.stdout.readline()
        solver.stdout.close()
        assert solver.stderr.read() == ""


@pytest.mark.parametrize("variant", ["classic:size=5x4", "five:size=4x3,connect=4"])
@pytest.mark.parametrize("options", [[], ["--weak", "--threads", "3"], ["--zero-based"]])
def test_digits_in_bulk_get_the_answers_of_whole_records(cli, file_of, variant, options):
    rng, first = random.Random(0), 0 if "--zero-based" in options else 1
    lines = []
    for _ in range(300):
        game = random_game(variant, rng, rng.randrange(1, 21))
        line = "".join(str(move.action + first) for move in game.moves)
        lines.append(line + rng.choice([""] * 20 + ["1", "9", "\u00b2", " 2 2", "\t0"]))
    command = ["solve", "--batch", file_of("\n".join(lines)), "--variant", variant, *options]
    # A node limit, however high, takes each line the slow way.
    bulk, plain = cli(*command, "--time", "inf"), cli(*command, "--nodes", 10**12)
    assert bulk == plain
    assert (bulk.out.count("\n"), 20 < bulk.out.count("?") < 60) == (300, True)


@pytest.mark.skipif(sys.platform != "linux", reason="this needs /dev/full and a shell")
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("variants >/dev/full", "No space left"),
        ("variants >&-", "standard output is closed"),
        ("solve --batch - <&-", "standard input is closed"),
    ],
)
def test_a_stream_that_cannot_be_used(command, cause):
    line = f"PYTHONUNBUFFERED= {shlex.join(FOURFALL)} {command}"
    ran = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (ran.returncode, cause in ran.stderr, "Traceback" in ran.stderr) == (1, True, False)


def test_shell_completion(cli, monkeypatch):
    monkeypatch.setenv("_FOURFALL_COMPLETE", "bash_complete")
    for typed, offered in (
        ("an", "analyze"),
        ("book ver", "verify"),
        ("solve --we", "--weak"),
        ("solve --variant fi", "five"),
        ("play hu", "human"),
        ("match ex", "expert"),
    ):
        monkeypatch.setenv("COMP_WORDS", f"fourfall {typed}")
        monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
        assert cli().out == f"plain,{offered}\n"


def test_a_bad_record_is_not_labelled_as_other_moves(cli, file_of):
    table = file_of("id,moves\n1,4\n2,448\n3,4,4\n")
    assert cli("solve", "--batch", table).out == "4\t-1\n448\t?\n#3\t?\n"


def test_other_things_in_place_of_moves_get_a_hint(cli, file_of):
    for given, hint in (
        (["popout", "44"], "give --variant popout"),
        ([file_of("44\n")], "follows --batch"),
        ([ff.Game("classic", "44").position], "follows --position"),
    ):
        ran = cli("solve", *given)
        assert (ran.status, hint in ran.err) == (1, True)


@pytest.mark.parametrize(("text", "hinted"), [("4453\n", True), ("", False)])
def test_input_that_is_not_read_gets_a_hint(file_of, text, hinted):
    with file_of(text).open() as piped:
        ran = subprocess.run([*FOURFALL, "solve"], stdin=piped, capture_output=True, text=True)
    assert (ran.returncode, "--batch -" in ran.stderr) == (0, hinted)


@pytest.mark.parametrize(("text", "hinted"), [(b"4453\n", True), (b"", False)])
def test_a_pipe_that_is_not_read_gets_a_hint(text, hinted):
    reading, writing = os.pipe()
    with open(reading, "rb") as piped, open(writing, "wb", buffering=0) as source:
        source.write(text)
        ran = subprocess.run([*FOURFALL, "solve"], stdin=piped, capture_output=True, text=True)
    assert (ran.returncode, "--batch -" in ran.stderr) == (0, hinted)
