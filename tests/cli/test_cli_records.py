import gzip
import os
import random
import subprocess

import pytest

import fourfall as ff
from fourfall.notation import read
from helpers import FOURFALL, needs_pexpect, random_game

pytestmark = pytest.mark.any_module

GAMES = (
    '[Event "one"]\n4 4 *\n[Event "bad"]\n9 *\n[Event "\x1b[2J"]\n1. 1 2! {nice} (2. 3) 2. 1 1-0\n'
)


def test_convert_reports_bad_records_and_writes_the_rest(cli, file_of, tmp_path):
    inputs = [
        file_of(GAMES, "a"),
        file_of("id,played\n1,4\n", "b"),
        file_of("moves,by\n7,me\n", "c"),
    ]
    ran = cli("convert", *inputs, "-o", tmp_path / "all.jsonl.gz")
    assert [record.game().move_text for record in read(tmp_path / "all.jsonl.gz")] == [
        "44",
        "121",
        "7",
    ]
    assert ran.status == 1
    assert (
        ran.err.splitlines()[0]
        == f"fourfall: {inputs[0]}:4: game 2: move 1, '9', is illegal: the columns are 1 to 7"
    )
    assert "--column" in ran.err.splitlines()[1]


def test_convert_to_lines_refuses_only_the_games_that_it_would_spoil(cli, file_of, tmp_path):
    ran = cli(
        "convert", file_of('[Variant "five"]\n4 *\n[Event "a"]\n5 *'), "-o", tmp_path / "out.txt"
    )
    assert (ran.status, (tmp_path / "out.txt").read_text()) == (1, "5\n")
    assert "game 1: one game a line would lose the variant five" in ran.err


@pytest.mark.parametrize("command", ["convert", "analyze"])
def test_an_output_never_replaces_an_input(cli, file_of, tmp_path, command):
    path = file_of('{"moves": "44"}\n', "games.jsonl")
    os.link(path, tmp_path / "linked.jsonl")
    for output in (path, tmp_path / "linked.jsonl"):
        ran = cli(command, path, "-o", output)
        assert (ran.status, "also an input" in ran.err, path.read_text()) == (
            2,
            True,
            '{"moves": "44"}\n',
        )


def test_an_output_is_kept_when_nothing_can_be_read(cli, file_of, tmp_path):
    output = file_of("old", "out.pgn")
    ran = cli("convert", file_of("3302\n0011\n"), "-o", output)
    assert (ran.status, "--zero-based" in ran.err, output.read_text()) == (1, True, "old")
    assert cli("convert", tmp_path / "input", "--zero-based", "-o", output).status == 0
    assert "1. 4 4 2. 1 3 *" in output.read_text()


def test_outputs_that_cannot_be_written(cli, file_of, tmp_path):
    assert cli("convert", file_of("4"), "-o", tmp_path / "out.doc").status == 2
    ran = cli("convert", file_of("4"), "-o", tmp_path / "absent" / "out.pgn")
    assert (ran.status, "there is no such folder" in ran.err) == (1, True)


def test_gzip_on_standard_input():
    ran = subprocess.run(
        [*FOURFALL, "convert", "-", "-o", "-"],
        input=gzip.compress("44\r\n".encode("utf-16")),
        capture_output=True,
        check=True,
    )
    assert b"1. 4 4 *" in ran.stdout


def test_replay_prints_every_position_when_piped(cli, file_of):
    ran = cli("replay", file_of(GAMES), "--game", 3)
    assert (ran.status, ran.out.count("1 2 3 4 5 6 7"), "\x1b" in ran.out) == (0, 4, False)
    assert "Move 2 of 3: 2! {nice} (3)" in ran.out
    assert ran.out.endswith("Result: 1-0\n")
    assert cli("replay", file_of(GAMES), "--ply", 1).out.count("1 2 3 4 5 6 7") == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [("--game 2", "move 1, '9'"), ("--game 4", "has 3 games"), ("--ply 3", "only 2 moves")],
)
def test_replay_errors(cli, file_of, options, message):
    ran = cli("replay", file_of(GAMES), *options.split())
    assert (ran.status, ran.out, message in ran.err) == (1, "", True)


def test_replay_draws_svg(cli, file_of, tmp_path):
    assert cli("replay", file_of("1212121"), "--svg", tmp_path / "end.svg").status == 0
    assert (tmp_path / "end.svg").read_text().count('class="winning"') == 4


@needs_pexpect
@pytest.mark.parametrize("no_color", ["", "1"])
def test_replay_steps_both_ways_on_a_terminal(file_of, no_color):
    import pexpect

    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    with pexpect.spawn(
        FOURFALL[0],
        [*FOURFALL[1:], "replay", str(file_of("4453"))],
        env=environment,
        encoding="utf-8",
    ) as screen:
        screen.expect_exact("Start")
        for key, caption in (
            ("\x1b[C", "Move 1 of 4"),
            (" ", "Move 2 of 4"),
            ("\x1b[D", "Move 1 of 4"),
            ("G", "Move 4 of 4"),
            ("n", "Move 4 of 4"),
            ("gnn", "Move 2 of 4"),
        ):
            screen.expect_exact("q: quit")
            screen.send(key)
            screen.expect_exact(caption)
        screen.expect_exact("q: quit")
        assert ("\x1b[1;31mx" in screen.before) == (not no_color)
        screen.send("q")
        screen.expect(pexpect.EOF)
    assert screen.exitstatus == 0


@needs_pexpect
def test_replay_keeps_the_keys_typed_while_it_draws(file_of):
    import pexpect

    # A heading larger than the terminal's buffer holds the drawing up until it is read.
    tags = "".join(f'[Tag{number} "{"a" * 200}"]\n' for number in range(500))
    command = [*FOURFALL[1:], "replay", str(file_of(tags + "1. 4 4 2. 5 3 *"))]
    with pexpect.spawn(FOURFALL[0], command, encoding="utf-8") as screen:
        # F5, which means nothing here, must not hide the keys after it.
        for keys, caption in (("n", "Start"), ("\x1b[15~\x1b[Cn", "Move 1 of 4")):
            screen.expect_exact("Game 1")
            screen.send(keys)
            screen.expect_exact(caption)
        screen.expect_exact("Move 3 of 4")
        screen.send("q")
        screen.expect(pexpect.EOF)
        assert screen.getecho()
    assert screen.exitstatus == 0


@pytest.mark.parametrize("kind", ["pgn", "jsonl", "txt"])
@pytest.mark.parametrize("variant", ["classic", "popout", "classic:size=4x2"])
def test_converting_in_bulk_is_as_reading_and_writing(cli, file_of, tmp_path, kind, variant):
    rng = random.Random(0)
    games = [random_game(variant, rng, rng.randint(0, 50)) for _ in range(1300)]
    lines = ["".join(map(str, game.moves)).replace("pop", " p") or "-" for game in games]
    lines[5], lines[1100], lines[1200] = "1212121212121", "\u0664", "1 {a} 2"
    path, errors = file_of("\n".join(lines)), []
    records = ff.notation.read(path, variant=variant, on_error=errors.append)
    ff.notation.write(records, tmp_path / f"plain.{kind}", variant=variant)
    ran = cli("convert", path, "--variant", variant, "-o", tmp_path / f"bulk.{kind}")
    assert (tmp_path / f"bulk.{kind}").read_text() == (tmp_path / f"plain.{kind}").read_text()
    assert ran.err.splitlines()[:-1] == [f"fourfall: {error}" for error in errors]
    assert len(errors) >= 2
