"""Outside programs as seats: CodinGame's protocol and UCI."""

import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import fourfall as ff

pytestmark = pytest.mark.any_module

PROGRAMS = Path(__file__).parent / "programs"


def seat(protocol, *arguments):
    program = PROGRAMS / ("uci_engine.py" if protocol == "uci" else "codingame_bot.py")
    words = [Path(sys.executable).as_posix(), "-S", program.as_posix(), *map(str, arguments)]
    return f"{protocol}:{shlex.join(words)}"


@pytest.fixture
def played(cli, tmp_path):
    def run(*arguments):
        ran = cli("match", *arguments, "--threads", 1, "-o", tmp_path / "games.pgn")
        assert ran.status == 0, ran.err
        return list(ff.notation.read(tmp_path / "games.pgn"))

    return run


def test_codingame_is_told_each_turn_and_may_steal(played, tmp_path):
    logs = [tmp_path / "first", tmp_path / "second"]
    (record,) = played(*(seat("codingame", 7, "none", log) for log in logs), "--games", 1)
    assert str(record.variant) == "pie:size=9x7"
    assert [move.token for move in record.moves[:4]] == ["9", "steal", "9", "9"]
    assert record.game().outcome is not None
    first, second = (log.read_text().splitlines() for log in logs)
    empty, columns = ["." * 9] * 6, [*"012345678"]
    assert first[:39] == [
        *["0 1", "0", *empty, ".........", "9", *columns, "-1"],
        *["2", *empty, "........1", "9", *columns, "-2"],
    ]
    assert second[:21] == ["1 0", "1", *empty, "........0", "10", *columns, "-2", "8"]


def test_uci_is_told_the_game_and_its_moves(played, file_of, tmp_path):
    options = ("--openings", file_of("44"), "--games", 2, "--nodes", 50, "--time", 0.25)
    records = played(seat("uci", "none", tmp_path / "log"), "random", *options)
    assert all(record.game().outcome for record in records)
    told = (tmp_path / "log").read_text().splitlines()
    assert told[3:9] == [
        "setoption name UCI_Variant value cfour",
        "isready",
        "ucinewgame",
        "isready",
        "position startpos moves P@d1 P@d2",
        "go movetime 250 nodes 50",
    ]
    assert (told.count("uci"), told.count("ucinewgame")) == (2, 2)


def test_uci_is_told_a_start_position(played, file_of, tmp_path):
    opening = file_of('[Position "......./......./......./......./...o.../...xx.. o"]\n\n*\n')
    played("random", seat("uci", "none", tmp_path / "log"), "--openings", opening, "--games", 1)
    hands = "P" * 20 + "p" * 20
    assert f"position fen 7/7/7/7/3p3/3PP2[{hands}] b - - 0 1\n" in (tmp_path / "log").read_text()


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (("codingame", 6, "late"), "no answer within 2.5 s"),
        (("codingame", 6, "missing"), "exited with status 0"),
        (("codingame", 6, "flood"), "flooded its output"),
        (("codingame", 6, "7"), "answered '7', and the actions are 0 1 2 3 4 5 6"),
        (("codingame", 6, "STEAL"), "answered 'STEAL'"),
        (("codingame", 6, ""), "answered ''"),
        (("uci", "late"), "no answer within 1.5 s, when 'bestmove' was due"),
        (("uci", "missing"), "exited with status 0"),
        (("uci", "P@d2"), "answered 'P@d2', and the moves are P@a1"),
        (("uci", "(none)"), "answered '(none)'"),
        (("uci", ""), "answered ''"),
    ],
)
def test_a_bad_reply_forfeits_only_that_game(played, program, cause):
    clock = ("--move-time", 1.5) if "late" in program else ()
    options = ("--games", 2, "--opening", 0, "--variant", "classic", *clock)
    lost, finished = played(seat(*program), seat("codingame", 6, "none"), *options)
    assert (lost.result, lost.moves, cause in lost.tags["Termination"]) == ("0-1", [], True)
    assert finished.game().outcome is not None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["uci:"], "a command must follow"),
        (["uci:'open"], "cannot split"),
        (["codingame:./absent", "--variant", "classic"], "cannot run ./absent"),
        ([seat("uci", "chess")], "does not play classic"),
        ([seat("uci", "none"), "--variant", "popout"], "plays only classic or misere"),
        ([seat("codingame", 6, "none"), "--variant", "five"], "plays only pie or classic"),
    ],
)
def test_a_program_that_cannot_play_is_refused(cli, arguments, cause):
    ran = cli("match", *arguments, seat("uci", "none"))
    assert (ran.status, cause in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="this needs a shell script")
def test_a_program_that_can_no_longer_be_started_ends_the_match(cli, file_of):
    script = file_of('#!/bin/sh\nread ids && rm "$0"\n', "bot")
    script.chmod(0o755)
    ran = cli("match", f"codingame:{script}", "random", "--variant", "classic", "--threads", 1)
    assert (ran.status, ran.out[:6], "cannot run" in ran.err) == (1, "1 game", True)


def test_a_command_never_meets_a_shell(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    played(seat("uci", "none") + " $HOME ; touch made", seat("uci", "none"), "--games", 1)
    # The engine takes each of those words for the name of a log.
    assert all(Path(word).read_text().startswith("uci") for word in ("$HOME", ";", "touch", "made"))


@pytest.mark.skipif(not shutil.which("fairy-stockfish"), reason="fairy-stockfish is not installed")
@pytest.mark.parametrize("variant", ["classic", "classic:size=5x5,connect=3", "misere"])
def test_fairy_stockfish(cli, variant):
    options = ("--games", 4, "--nodes", 3000, "--variant", variant, "--json")
    players = json.loads(cli("match", "uci:fairy-stockfish", "random", *options).out)["players"]
    assert players["uci:fairy-stockfish"]["forfeits"] == 0
    assert players["uci:fairy-stockfish"]["wins"] >= 3
