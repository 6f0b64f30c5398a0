"""`solve` on one hard position: progress, Ctrl-C and checkpoints."""

import json
import signal
import subprocess
import sys
import time

import pytest

from helpers import END, Command, needs_pexpect

pytestmark = pytest.mark.any_module

ENDLESS = ["solve", "--variant", "classic:size=8x8", "--memory", "16"]


@pytest.mark.parametrize(("more", "how"), [([], signal.SIGINT), (["--all", "--line"], END)])
def test_an_interrupt_prints_the_evaluation_as_it_stands(more, how, tmp_path):
    path = tmp_path / "file"
    command = [*ENDLESS, "--json", "--checkpoint", path, *more]
    with Command(*command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as solver:
        while solver.poll() is None and not (path.exists() and path.stat().st_size > 100):
            time.sleep(0.05)
        solver.send_signal(how)
        answer = json.loads(solver.communicate()[0])
    assert (solver.returncode, answer["exact"]) == (130, False)
    assert answer["best_move"] in set("12345678")
    assert len(answer.get("moves", ())) == (8 if more else 0)


@needs_pexpect
def test_a_terminal_is_shown_progress():
    pexpect = pytest.importorskip("pexpect")
    arguments = ["-m", "fourfall", *ENDLESS, "--time", "inf"]
    child = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=60)
    child.setwinsize(24, 100)
    child.expect(r"0:00:\d\d  [\d,]+ nodes  about \d+%  best so far: \d")
    child.sendintr()
    child.expect(r"Not proven.*Best move \(estimated\): \d")
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130


def test_a_second_run_finds_its_work_done(cli, tmp_path):
    # On several threads, the nodes depend on how the system schedules them.
    arguments = ["solve", "--variant", "popout", "4 4 3 5", "--json", "--threads", "1"]
    arguments += ["--checkpoint", tmp_path / "file"]
    first, second = (json.loads(cli(*arguments).out) for _ in range(2))
    assert second.pop("nodes") < first.pop("nodes") // 10
    assert first == second


@pytest.mark.parametrize(
    ("more", "status", "cause"),
    [
        (["--batch", "-"], 2, "--checkpoint is for one position"),
        (["121212", "--proof", "mine"], 2, "different files"),
        (["4"], 1, "mine: this is not a checkpoint"),
    ],
)
def test_misuse_leaves_the_file_alone(cli, tmp_path, monkeypatch, more, status, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").write_text("4453\n")
    ran = cli("solve", "--checkpoint", "mine", *more)
    assert (ran.status, cause in ran.err) == (status, True)
    assert (tmp_path / "mine").read_text() == "4453\n"
