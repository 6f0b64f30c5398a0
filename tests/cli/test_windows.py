"""What the commands must do for themselves on Windows."""

import errno
import os
import stat
import subprocess
import sys

import pytest

import fourfall as ff
from helpers import WINDOWS

pytestmark = [pytest.mark.any_module, pytest.mark.skipif(not WINDOWS, reason="this needs Windows")]


@pytest.fixture
def games(file_of, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for name, moves in (("b.txt", "22"), ("a.txt", "11"), ("[a]c.log", "33"), ("ac.log", "44")):
        file_of(moves, name)


@pytest.mark.usefixtures("games")
@pytest.mark.parametrize(
    ("words", "moves"),
    [
        (["*.txt"], ["11", "22"]),
        (["ac.log", "?.txt"], ["44", "11", "22"]),
        (["[a]c.log"], ["33"]),
        (["[a]*"], ["33"]),
        (["~/b.txt"], ["22"]),
    ],
)
def test_wildcards_in_the_names_of_files(cli, words, moves):
    records = ff.notation.parse(cli("convert", *words, "-o", "-").out)
    assert [record.game().move_text for record in records] == moves


@pytest.mark.usefixtures("games")
def test_wildcards_that_match_too_few_or_too_many(cli):
    assert "'*.pgn' does not exist" in cli("analyze", "*.pgn").err
    assert "2 files match" in cli("replay", "*.txt").err
    assert cli("replay", "a*.txt").status == 0


@pytest.mark.usefixtures("games")
def test_a_star_among_moves_is_no_wildcard(cli):
    assert "move 3, '*', is malformed" in cli("solve", "4", "4", "*").err


def test_a_console_is_told_to_obey_colour_codes():
    script = """
import ctypes, msvcrt, sys
from fourfall.cli.app import run
console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(1)), ctypes.c_ulong()
ctypes.windll.kernel32.SetConsoleMode(console, 3)
run(["solve", "44"])
ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""
    environment = {**os.environ, "TERM": ""}
    hidden = subprocess.CREATE_NO_WINDOW  # a console of its own
    assert (
        subprocess.call([sys.executable, "-c", script], creationflags=hidden, env=environment) == 7
    )


def test_a_terminal_that_refuses_gets_no_colour_codes(cli, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = cli("solve", "44").out
    assert (". . . x . . ." in shown, "\x1b" in shown) == (True, False)


def test_a_read_only_output_does_not_spoil_later_runs(file_of, monkeypatch):
    def refuse(*_):  # as Windows does, but not Wine
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(os, "replace", refuse)
    path = file_of("old", "out.pgn")
    path.chmod(stat.S_IREAD)
    with pytest.raises(PermissionError, match=r"out\.pgn"):
        ff.notation.write(ff.Game(), path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])
