"""What every command owes its output: no loss, errors that name the file, and a safe terminal."""

import contextlib
import errno
import os
import subprocess
import sys

import pytest

import fourfall as ff
from fourfall.output import atomic_write
from helpers import FOURFALL

pytestmark = pytest.mark.any_module

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and rlimits")
SMALL = "classic:size=5x4"
ESCAPES = "\x1b]0;title\x07\x9b2J\u202e"


@pytest.mark.parametrize("content", ["", "\n\n", "\ufeff", "player1,moves\n", "[]"])
@pytest.mark.parametrize(
    ("command", "name"), [("convert", "out.pgn"), ("analyze", "out.csv"), ("analyze", "out.html")]
)
def test_an_input_without_games_leaves_the_output_alone(cli, file_of, content, command, name):
    source, output = file_of(content), file_of("old", name)
    ran = cli(command, source, "-o", output)
    assert (ran.status, output.read_text(), str(source) in ran.err) == (1, "old", True)
    assert sorted(output.parent.iterdir()) == [source, output]


def test_an_empty_input_beside_a_good_one_is_no_error(cli, file_of):
    ran = cli("convert", file_of("", "empty"), file_of("44"), "-o", "-")
    assert (ran.status, "1. 4 4 *" in ran.out) == (0, True)


@contextlib.contextmanager
def files_limited_to(size):
    """Writes past this size fail, as on a disk that fills up."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@linux_only
@pytest.mark.parametrize(
    "command",
    [
        "convert input -o out.pgn",
        "convert input -o out.txt.gz",
        "replay input --svg out.svg",
        "match random random --games 2 -o out.jsonl",
        *(f"analyze input -o out.{kind}" for kind in ("csv", "jsonl.gz", "pgn", "html", "parquet")),
        f"book build --variant {SMALL} --depth 2 -o out.book",
    ],
)
def test_a_full_disk_is_reported_with_the_output(cli, file_of, monkeypatch, command):
    if "parquet" in command:
        pytest.importorskip("pyarrow")
    monkeypatch.chdir(file_of("1212121\n").parent)
    name = command.split()[-1]
    os.symlink("/dev/full", name)
    ran = cli(*command.split())
    assert ran.status == 1
    assert ran.err.splitlines()[-1] == f"fourfall: {name}: {os.strerror(errno.ENOSPC)}"


@linux_only
@pytest.mark.parametrize("name", ["out.pgn", "out.pgn.gz"])
@pytest.mark.parametrize("games", [1, 2000], ids=["on closing", "on writing"])
def test_a_disk_that_fills_up_leaves_the_old_file(file_of, name, games):
    path = file_of("old", name)
    with pytest.raises(OSError, match=name) as raised, files_limited_to(10):
        ff.notation.write([ff.Game("classic", "4453")] * games, path)
    assert (raised.value.filename, raised.value.errno) == (str(path), errno.EFBIG)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


@linux_only
@pytest.mark.parametrize("size", [10, 100], ids=["on saving", "on appending"])
def test_a_shard_on_a_disk_that_fills_up(tmp_path, size):
    path, whole = tmp_path / "1.shard", tmp_path / "whole.shard"
    with pytest.raises(OSError, match=r"1\.shard"), files_limited_to(size):
        ff.book.build_shard(path, 4, SMALL, number=1, count=1)
    assert path.exists() == (size == 100)
    for each in (path, whole):
        ff.book.build_shard(each, 4, SMALL, number=1, count=1)
    assert path.read_bytes() == whole.read_bytes()


@pytest.mark.parametrize("call", ["fsync", "close", "replace"])
def test_a_late_failure_names_the_file(file_of, monkeypatch, call):
    path, close = file_of("old", "out.pgn"), os.close

    def fail(*arguments):
        if call == "close":
            close(*arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        with pytest.raises(OSError, match="No space") as raised:
            ff.notation.write(ff.Game(), path)
    assert (raised.value.filename, path.read_text()) == (str(path), "old")


def test_an_error_of_another_file_is_not_blamed_on_the_output(tmp_path):
    with pytest.raises(OSError, match="input") as raised, atomic_write(tmp_path / "out"):
        raise OSError(errno.EIO, "the input failed")
    assert raised.value.filename is None


@linux_only
@pytest.mark.parametrize("games", [1, 2000])
@pytest.mark.parametrize("command", ["convert - -o -", "solve --batch -"])
def test_a_full_standard_output_is_named_once(command, games):
    with open("/dev/full", "w") as full:
        ran = subprocess.run(
            [*FOURFALL, *command.split()],
            input="171717\n" * games,
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert ran.returncode == 1
    assert ran.stderr == f"fourfall: standard output: {os.strerror(errno.ENOSPC)}\n"


@pytest.fixture
def game_with_escapes(file_of):
    text = f'[Player1 "{ESCAPES}"]\n[Event "{ESCAPES}"]\n1. 1 {{{ESCAPES}}} 2 1 2 1 2 1 1-0\n'
    return file_of(f'{text}\n[Variant "{ESCAPES}"]\n*\n\n1. {ESCAPES} *\n')


@pytest.mark.parametrize(
    "command",
    [
        "convert FILE -o -",
        "replay FILE",
        "analyze FILE",
        "solve --batch FILE",
        "solve --batch FILE --json",
        "convert FILE -o - --column ESCAPES --format csv",
        "solve ESCAPES",
        "solve --variant ESCAPES",
        "match random ESCAPES:agent",
        "variants ESCAPES",
        "variants --ESCAPES",
    ],
)
def test_no_escape_code_reaches_a_terminal(cli, game_with_escapes, monkeypatch, command):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    words = command.replace("ESCAPES", ESCAPES).split(" ")
    ran = cli(*(game_with_escapes if word == "FILE" else word for word in words))
    shown = ran.out + ran.err
    assert "x1b" in shown or "u001b" in shown
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


def test_a_pipe_gets_the_text_as_it_is(cli, game_with_escapes):
    (record,) = ff.notation.parse(cli("convert", game_with_escapes, "-o", "-").out)
    assert record.tags["Event"] == ESCAPES


def test_a_pipe_gets_the_same_bytes_as_a_file(cli, file_of, tmp_path):
    games = file_of('[Player1 "Zo\u00eb \u6771"]\n1. 1 2 1 2 1 2 1 1-0\n')
    for command, name in (("analyze", "out.csv"), ("convert", "out.pgn")):
        cli(command, games, "-o", tmp_path / name)
        piped = subprocess.run([*FOURFALL, command, games, "-o", "-"], capture_output=True).stdout
        assert piped == (tmp_path / name).read_bytes()


def test_one_of_two_runs_with_the_same_output_is_refused(tmp_path):
    def write_within_a_write():
        with atomic_write(tmp_path / "out"), atomic_write(tmp_path / "out"):
            pass

    with pytest.raises(OSError, match="another run is writing this file"):
        write_within_a_write()
