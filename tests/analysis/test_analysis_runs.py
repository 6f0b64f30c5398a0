"""Runs of `analyze` that are killed, run out of disk, or are spread over a cluster."""

import contextlib
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest

import fourfall as ff
from helpers import DATA, FOURFALL, KILL, WINDOWS, Command, random_game, wait_until

pytestmark = pytest.mark.any_module

# The games of each case, their greatest length, and the options that make its rows repeat.
CASES = {
    "classic": (150, 24, []),
    "popout+five+powerup": (24, 12, ["--threads", "1", "--nodes", "6000"]),
    "quatro": (24, 30, ["--threads", "1", "--nodes", "100", "--seed", "5"]),
}


class Case:
    def __init__(self, variant, folder):
        self.count, length, options = CASES[variant]
        rng = random.Random(variant)
        self.games = folder / "games.pgn"
        ff.notation.write(
            [random_game(variant, rng, length) for _ in range(self.count)], self.games
        )
        self.games.write_text('[Event "bad"]\n0 *\n' + self.games.read_text())
        self.arguments = ["analyze", self.games, *options]
        self.unbroken = self.run("-o", folder / "unbroken.jsonl")
        self.rows = (folder / "unbroken.jsonl").read_text()

    def run(self, *options, **how):
        return subprocess.run(
            [*FOURFALL, *self.arguments, *options], capture_output=True, text=True, **how
        )

    def start(self, *options):
        quiet = subprocess.DEVNULL
        return Command(*self.arguments, *options, stdout=quiet, stderr=quiet)


@pytest.fixture(scope="module", params=CASES)
def case(request, tmp_path_factory):
    return Case(request.param, tmp_path_factory.mktemp("case"))


def saved_games(output):
    journal = output.with_name(output.name + ".progress")
    try:
        with contextlib.closing(sqlite3.connect(f"{journal.as_uri()}?mode=rw", uri=True)) as saved:
            return saved.execute("SELECT count(*) FROM games").fetchone()[0]
    except sqlite3.OperationalError:  # it is not set up yet
        return 0


def wait_for_games(process, output, count):
    while saved_games(output) < count:
        assert process.poll() is None, "the run ended before it could be disturbed"
        time.sleep(0.002)


def test_resuming_after_kills_gives_the_same_rows(case, tmp_path):
    output = tmp_path / "rows.jsonl"
    for how in (KILL, signal.SIGINT, KILL):
        before = saved_games(output)
        with case.start("-o", output, "--resume") as process:
            wait_for_games(process, output, before + 2)
            process.send_signal(how)
        assert not output.exists()
    ran = case.run("-o", output, "--resume")
    assert (ran.returncode, ran.stdout, ran.stderr) == (
        1,
        case.unbroken.stdout,
        case.unbroken.stderr,
    )
    assert output.read_text() == case.rows
    assert os.listdir(tmp_path) == ["rows.jsonl"]


def limited_to(size):
    """Writes then fail as they do on a full disk, though with another error number."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.skipif(WINDOWS, reason="Windows has no limit on the size of a file")
@pytest.mark.parametrize("case", ["classic"], indirect=True)
def test_a_full_disk_loses_no_finished_work(case, tmp_path):
    output = tmp_path / "rows.jsonl"
    output.write_text("older")
    ran = case.run("-o", output, preexec_fn=limited_to(len(case.rows) // 3))
    assert (ran.returncode, "File too large" in ran.stderr, "--resume" in ran.stderr) == (
        1,
        True,
        True,
    )
    assert ("Traceback" in ran.stderr, output.read_text()) == (False, "older")
    assert saved_games(output) > case.count // 5
    case.run("-o", output, "--resume")
    assert output.read_text() == case.rows


def test_resuming_refuses_another_input_or_other_options(cli, file_of, tmp_path, monkeypatch):
    def fail(reviews, *_):
        next(reviews)
        raise OSError(28, "No space left on device")

    path, output = file_of("1212121\n1212131\n"), tmp_path / "rows.csv"
    command = ["analyze", path, "--skip", 5, "-o", output]
    with monkeypatch.context() as patch:
        patch.setattr("fourfall.analysis.outputs.write", fail)
        assert "No space left on device" in cli(*command).err
    journal = tmp_path / "rows.csv.progress"
    saved = journal.read_bytes()
    for options in (
        ["--skip", 4],
        ["--weak"],
        ["--time", 1],
        ["--variant", "popout"],
        ["--seed", 1],
    ):
        ran = cli(*command, "--resume", *options)
        assert (ran.status, f"the option {options[0]} has changed" in ran.err) == (1, True)
    file_of("1212121\n1212141\n")
    assert "the content of the input has changed" in cli(*command, "--resume").err
    assert journal.read_bytes() == saved
    assert cli("analyze", path, "--resume").status == 2

    assert (cli(*command).status, journal.exists()) == (0, False)
    assert (tmp_path / "rows.csv.progress.old").read_bytes() == saved


def test_starting_afresh_keeps_every_earlier_journal(cli, file_of, tmp_path):
    file_of("1212121\n", "games.txt")
    work = {".old": "first", ".old2": "second", ".old3": "third"}
    for ending, text in work.items():
        journal = file_of(text, "rows.csv.progress")
        ran = cli("analyze", tmp_path, "-o", tmp_path / "rows.csv")
        assert (ran.status, f"is now in {journal}{ending}\n" in ran.err) == (0, True)
        (tmp_path / "rows.csv").unlink()
    assert {path.suffix: path.read_text() for path in tmp_path.glob("rows.*")} == work


def test_resuming_from_a_released_journal(cli, tmp_path, monkeypatch):
    """It has two of the three games, the second with values that ignore its repetition."""
    for limit in ("_FIRST_LOOK", "_LOOK_AT_A_GAME"):  # so that a busy machine proves as much
        monkeypatch.setattr(f"fourfall.analysis.task.{limit}", 600)
    shutil.copytree(DATA / "stored" / "text-journal", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    cli("analyze", "games.pgn", "-o", "afresh.jsonl")
    with open("rows.jsonl.progress", "ab") as journal:
        journal.write(b"0123abcd [[[0,")
    command = ["analyze", "games.pgn", "-o", "rows.jsonl", "--resume"]
    assert "the option --skip has changed" in cli(*command, "--skip", 1).err
    searched, compare = [], ff.Solver.compare_moves

    def spy(solver, variant, positions, *rest):
        searched.append(len(positions))
        return compare(solver, variant, positions, *rest)

    monkeypatch.setattr(ff.Solver, "compare_moves", spy)
    assert (cli(*command).status, searched) == (0, [8, 7])
    assert (tmp_path / "rows.jsonl").read_text() == (tmp_path / "afresh.jsonl").read_text()
    assert sorted(os.listdir(tmp_path)) == ["afresh.jsonl", "games.pgn", "rows.jsonl"]


def test_resuming_a_folder_that_holds_the_journal_too(cli, file_of, tmp_path, monkeypatch):
    def fail(reviews, _):
        next(reviews)
        raise OSError(28, "No space left on device")

    file_of("1212127\n", "one.txt")
    command = ["analyze", tmp_path, "--skip", 5, "-o", tmp_path / "rows.csv", "--resume"]
    with monkeypatch.context() as patch:
        patch.setattr("fourfall.analysis.outputs.write", fail)
        cli(*command)
    assert "the option --players has changed" in cli(*command, "--players", "a,b").err
    added = file_of("7\n", "two.txt")
    assert "the list of input files has changed" in cli(*command).err
    added.unlink()
    ran = cli(*command)
    assert (ran.status, "1 game analysed, 0 rejected" in ran.out) == (0, True)


def test_a_damaged_journal_is_named_and_kept(cli, file_of, tmp_path):
    journal = file_of("not a journal" * 20, "rows.csv.progress")
    ran = cli("analyze", file_of("44\n"), "-o", tmp_path / "rows.csv", "--resume")
    assert (ran.status, f"{journal}: file is not a database" in ran.err) == (1, True)
    assert journal.read_text() == "not a journal" * 20


@pytest.mark.filterwarnings("ignore")
def test_a_cluster_gives_the_same_rows_even_if_a_worker_is_killed(case, cluster, tmp_path):
    output = tmp_path / "rows.jsonl"
    victim = min(cluster.run(os.getpid).values())
    with case.start("-o", output, "--scheduler", cluster.scheduler.address) as process:
        wait_for_games(process, output, 2)
        os.kill(victim, KILL)
        assert saved_games(output) < case.count
    assert (process.returncode, output.read_text()) == (1, case.rows)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("case", ["quatro"], indirect=True)
def test_a_client_in_python(case, cluster):
    options = {"limit": ff.Limit(nodes=30), "on_error": lambda _: None}
    local = list(ff.analyze(case.games, ff.Solver(1), **options))
    assert list(ff.analyze(case.games, client=cluster, **options)) == local


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("case", ["quatro"], indirect=True)
def test_a_lost_scheduler_is_reported_without_a_traceback(case, cluster, tmp_path):
    output = tmp_path / "rows.jsonl"
    command = [*FOURFALL, *case.arguments, "-o", output, "--scheduler", cluster.scheduler.address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        wait_for_games(process, output, 1)
        cluster.shutdown()
        errors = process.communicate()[1]
    assert (process.returncode, "--resume" in errors, "Traceback" in errors) == (1, True, False)
    assert "the Dask cluster failed" in errors.splitlines()[-1]


@pytest.mark.filterwarnings("ignore")
def test_workers_stop_searching_when_their_run_ends(cluster, file_of):
    def searching():
        return any(cluster.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    endless = [file_of("5\n" * 40), "--variant", "classic:size=9x9", "--time", "inf"]
    command = ["analyze", *endless, "--scheduler", cluster.scheduler.address]
    for how in (signal.SIGINT, KILL):
        with Command(*command, stderr=subprocess.DEVNULL) as process:
            wait_until(searching)
            process.send_signal(how)
        wait_until(lambda: not searching())

    games = [ff.Game("classic", "121212")] * 3 + [ff.Game("classic:size=9x9", "5")]
    rows = ff.analyze(games, limit=ff.Limit(time=1e6), client=cluster)
    next(rows)
    wait_until(searching)
    rows.close()
    wait_until(lambda: not searching())


@pytest.mark.filterwarnings("ignore")
def test_a_worker_with_another_version_is_named(cluster, cli, file_of):
    def pretend(version):
        import fourfall

        fourfall.__version__ = version

    odd = max(cluster.nthreads())
    rows = ff.analyze([ff.Game("classic", "121212")] * 2000, skip=5, client=cluster)
    next(rows)
    cluster.run(pretend, "9.9")  # as if they had joined in the middle of the run
    with pytest.raises(ConnectionError, match=r"worker at tcp://\S+ has Fourfall 9\.9"):
        list(rows)

    cluster.run(pretend, ff.__version__, workers=[min(cluster.nthreads())])
    ran = cli("analyze", file_of("44\n"), "--scheduler", cluster.scheduler.address)
    assert (ran.status, f"the Dask worker at {odd} has Fourfall 9.9" in ran.err) == (1, True)
    assert f"this is Fourfall {ff.__version__}" in ran.err
