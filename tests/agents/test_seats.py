"""Python agents in processes of their own: what they share, their clock, and their end."""

import contextlib
import json
import os
import re
import signal
import subprocess

import pytest

import fourfall as ff
from helpers import END, FOURFALL, KILL, WINDOWS, Command, wait_until

pytestmark = pytest.mark.any_module
posix_only = pytest.mark.skipif(WINDOWS, reason="on Windows no process dies of a signal")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(path="games.pgn"):
    return list(ff.notation.read(path))


def is_running(process_id):
    """An orphan that nobody has waited for yet has ended too."""
    psutil = pytest.importorskip("psutil")
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(process_id).status() != psutil.STATUS_ZOMBIE
    return False


def test_each_seat_has_the_modules_beside_its_own_file(cli, tmp_path):
    for name, column in (("v1", 1), ("v2", 2)):
        (tmp_path / name).mkdir()
        (tmp_path / name / "model.py").write_text(f"COLUMN = '{column}'")
        (tmp_path / name / "main.py").write_text("import model\nagent = lambda view: model.COLUMN")
    seats = ("v1/main.py:agent", "v2/main.py:agent")
    assert cli("match", *seats, "--games", 1, "--opening", 0, "-o", "games.pgn").status == 0
    assert cli("play", *seats, "--first-to", 2, "-o", "played.pgn").status == 0
    assert saved()[0].game().move_text == "1212121"
    assert [each.game().move_text for each in saved("played.pgn")][:2] == ["1212121", "2121212"]


def test_nothing_that_an_agent_prints_gets_among_the_results(file_of):
    agent = """
import os, subprocess, sys
print("loading")
os.write(1, b"from compiled code\\n")
subprocess.run([sys.executable, "-S", "-c", "print('from a child')"])
def agent(view):
    print("\\x1b[2J", file=sys.__stdout__)
    return view.legal_moves()[0]
"""
    command = [*FOURFALL, "match", f"{file_of(agent, 'a.py')}:agent", "random", "--games", "1"]
    ran = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True)
    assert json.loads(ran.stdout)["games"] == 1
    assert ran.stderr.startswith("loading\nfrom compiled code\nfrom a child\n\\x1b[2J\n")


@pytest.mark.parametrize(
    ("fault", "cause", "loads"),
    [
        ("time.sleep(60)", "no answer within 1.5 s", 2),
        ("os._exit(7)", "exited with status 7", 2),
        ("sys.exit(3)", "exited with status 3", 2),
        pytest.param("os.kill(os.getpid(), 9)", "died of signal 9", 2, marks=posix_only),
        ("while True: print('x' * 100_000)", "flooded its output", 2),
        ("input()", "EOFError: EOF when reading a line (bot.py:6)", 1),
        ("return 3", "not int", 1),
        ("return '8'", "the columns are 1 to 7", 1),
    ],
)
def test_a_faulty_seat_forfeits_and_is_started_again(cli, file_of, tmp_path, fault, cause, loads):
    agent = f"""import os, sys, time
with open("loads", "a") as file: file.write("x")
def agent(view):
    if view.moves:
        return view.legal_moves()[0]
    {fault}
"""
    file_of(agent, "bot.py")
    clock = ("--move-time", 1.5) if "sleep" in fault else ()
    options = ("--games", 2, "--opening", 0, "--threads", 1, "-o", "games.pgn", *clock)
    ran = cli("match", "bot.py:agent", "random", *options)
    lost, finished = saved()
    assert (ran.status, lost.result, cause in lost.tags["Termination"]) == (0, "0-1", True)
    assert finished.game().outcome is not None
    assert len((tmp_path / "loads").read_text()) == loads


def test_games_run_side_by_side_and_are_timed(cli, file_of):
    """The first move of each game waits for the other game to have begun."""
    agent = """import os, time
def agent(view):
    if len(view.moves) < 2:
        open(f"began{view.player}", "w").close()
        time.sleep(0.05)
        while not os.path.exists(f"began{3 - view.player}"):
            time.sleep(0.01)
    return view.legal_moves()[0]
"""
    options = ("--games", 2, "--opening", 0, "--threads", 2, "-o", "games.jsonl.gz")
    cli("match", f"{file_of(agent, 'bot.py')}:agent", "random", *options)
    for number, record in enumerate(saved("games.jsonl.gz"), 1):
        assert (record.tags["Round"], record.tags.get("Termination")) == (str(number), None)
        times = [
            float(re.fullmatch(r"\[%emt 0:00:(\d\d\.\d{3})]", record.notes[ply].comments[0])[1])
            for ply in range(1, len(record.moves) + 1)
        ]
        assert times[number - 1] >= 0.05
    assert number == 2


def test_the_games_do_not_depend_on_how_many_run_at_once(cli):
    games = []
    for threads in (1, 2):
        cli("match", "casual", "random", "--games", 8, "--threads", threads, "-o", "games.pgn")
        games.append([record.game() for record in saved()])
    assert games[0] == games[1]


@pytest.mark.parametrize("ending", [KILL, END, None], ids=["killed", "asked", "finished"])
def test_a_match_keeps_its_games_and_leaves_no_process(file_of, tmp_path, ending):
    """In its fourth game the agent starts a child, and hangs where no Python code runs."""
    agent = f"""import os, subprocess, sys
def agent(view, starts=[]):
    starts += [None] * (len(view.moves) < 2)
    if len(starts) == 4 and not os.path.exists("ids"):
        child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(200)"])
        with open("new", "w") as file:
            print(os.getpid(), child.pid, file=file)
        os.rename("new", "ids")
        if {bool(ending)}:
            sum(range(10**11))
    return view.legal_moves()[0]
"""
    seat = f"{file_of(agent, 'agent.py')}:agent"
    options = ["--opening", "0", "--games", "4", "--threads", "1", "-o", "games.pgn"]
    file_of("an earlier file", "games.pgn")
    with Command("match", seat, "random", *options, stdout=-1) as match:
        wait_until((tmp_path / "ids").exists)
        if ending:
            match.send_signal(ending)
        out = match.communicate()[0]
    killed = 1 if WINDOWS else -KILL
    expected = {KILL: (killed, b"", 3), END: (130, b"3 games", 3), None: (0, b"4 games", 4)}
    assert (match.returncode, out[:7], len(saved())) == expected[ending]
    older = [path.read_text() for path in tmp_path.glob("games.pgn.*")]
    assert older == (["an earlier file"] if ending else [])
    ids = [int(word) for word in (tmp_path / "ids").read_text().split()]
    wait_until(lambda: not any(map(is_running, ids)))


def test_the_child_of_a_seat_that_has_died_is_ended(cli, file_of, tmp_path):
    agent = """import os, subprocess, sys
def agent(view):
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(200)"])
    with open("id", "w") as file:
        print(child.pid, file=file)
    os._exit(7)
"""
    assert cli("match", f"{file_of(agent, 'bot.py')}:agent", "random", "--games", 1).status == 0
    wait_until(lambda: not is_running(int((tmp_path / "id").read_text())))


def test_ctrl_c_does_not_wait_for_a_seat_to_load(file_of, tmp_path):
    agent = "import time\nopen('loading', 'w').close()\ntime.sleep(20)\nopen('loaded', 'w').close()"
    with Command("match", f"{file_of(agent, 'bot.py')}:agent", "random") as match:
        wait_until((tmp_path / "loading").exists)
        match.send_signal(signal.SIGINT)
    assert (match.returncode, (tmp_path / "loaded").exists()) == (130, False)


def test_a_match_without_a_game_leaves_the_output_alone(cli, file_of, tmp_path):
    earlier = file_of("an earlier file", "old.pgn")
    for output in ("old.pgn", "new.pgn"):
        assert cli("match", "uci:", "uci:", "-o", output).status == 2
    assert (earlier.read_text(), (tmp_path / "new.pgn").exists()) == ("an earlier file", False)


@pytest.mark.parametrize("command", ["match", "tournament"])
def test_a_run_of_forfeits_keeps_the_earlier_file(cli, file_of, tmp_path, command):
    file_of("def agent(view): raise ValueError", "bot.py")
    file_of("first", "games.pgn.old")
    file_of("second", "games.pgn")
    ran = cli(command, "bot.py:agent", "random", "--games", 2, "--threads", 1, "-o", "games.pgn")
    assert ("is kept as games.pgn.old2" in ran.err, len(saved())) == (True, 2)
    assert [path.read_text() for path in sorted(tmp_path.glob("*.old*"))] == ["first", "second"]


@pytest.mark.skipif(WINDOWS, reason="Windows has no limit on the size of a file")
def test_a_match_that_can_save_no_game_leaves_the_output_alone(file_of, tmp_path):
    import resource

    earlier = file_of("an earlier file", "games.pgn")
    ran = subprocess.run(
        [*FOURFALL, "match", "random", "random", "--threads", "1", "-o", earlier],
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (ran.returncode, b"games.pgn: File too large" in ran.stderr) == (1, True)
    assert (earlier.read_text(), [*tmp_path.iterdir()]) == ("an earlier file", [earlier])


@pytest.mark.skipif(WINDOWS or not os.path.exists("/dev/full"), reason="this needs /dev/full")
def test_a_full_disk_is_named_and_the_results_are_printed(cli):
    os.symlink("/dev/full", "full.pgn")
    ran = cli("match", "random", "random", "--threads", 1, "-o", "full.pgn")
    assert (ran.status, ran.out[:6], "full.pgn: No space" in ran.err) == (1, "1 game", True)
