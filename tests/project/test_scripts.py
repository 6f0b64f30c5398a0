"""The development scripts notice a stale binary, and a stub that is out of date."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.any_module

ROOT = Path(__file__).parents[2]


@pytest.fixture
def dev(tmp_path, monkeypatch):
    """scripts/environment.py in a tiny project, whose build copies its source into the binary."""
    (tmp_path / "scripts").mkdir()
    (tmp_path / "scripts/environment.py").write_bytes(
        (ROOT / "scripts/environment.py").read_bytes()
    )
    spec = importlib.util.spec_from_file_location("dev", tmp_path / "scripts/environment.py")
    dev = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(dev)
    dev.source = tmp_path / "cpp/rules.cpp"
    dev.binary = dev.VENV / "lib/python3/site-packages/fourfall/_core_baseline.so"
    for path in (dev.source, tmp_path / "CMakeLists.txt", tmp_path / "pyproject.toml", dev.binary):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("first")
    dev.builds = []
    for name in dev.MODULE_VARIABLES:
        monkeypatch.delenv(name, raising=False)

    def build(extras, every_module):
        dev.builds.append(extras if every_module else "one module")
        dev.binary.write_text(dev.source.read_text())

    monkeypatch.setattr(dev, "build", build)
    return dev


def test_going_back_to_older_sources_builds_again_for_any_extra(dev):
    dev.install("test")
    dev.source.write_text("second")
    dev.install("lint")
    dev.source.write_text("first")
    dev.install("test")
    assert dev.binary.read_text() == "first"


def test_nothing_is_built_twice(dev):
    for extras in (["test"], [], ["test"], ["lint"], ["test"], ["lint", "test"]):
        dev.install(*extras)
    assert dev.builds == [["test"], ["lint", "test"]]


def test_one_module_is_built_until_the_others_are_needed(dev):
    for every_module in (False, False, True, False):
        dev.install(every_module=every_module)
    assert dev.builds == ["one module", []]


def test_choosing_a_module_builds_them_all(dev, monkeypatch):
    dev.install(every_module=False)
    monkeypatch.setenv("FOURFALL_CORE", "baseline")
    dev.install(every_module=False)
    assert dev.builds == ["one module", []]


@pytest.mark.parametrize("change", ["name", "binary", "no binary", "flags"])
def test_other_changes_that_call_for_a_build(dev, monkeypatch, change):
    dev.install()
    if change == "name":
        dev.source = dev.source.rename(dev.source.with_name("other.cpp"))
    elif change == "binary":
        dev.binary.write_text("from elsewhere")
    elif change == "no binary":
        dev.binary.unlink()
    else:
        monkeypatch.setenv("CXXFLAGS", "-DOTHER")
    dev.install()
    assert (len(dev.builds), dev.binary.read_text()) == (2, "first")


def test_a_failed_build_vouches_for_nothing(dev, monkeypatch):
    dev.install()
    dev.source.write_text("second")
    with monkeypatch.context() as patch:
        patch.setattr(dev, "build", lambda *_: sys.exit(1))
        with pytest.raises(SystemExit):
            dev.install()
    dev.install()
    assert dev.binary.read_text() == "second"


def test_a_changed_file_with_an_old_date_is_made_new_for_the_build_tool(dev):
    dev.install()
    dev.source.write_text("second")
    unchanged = dev.ROOT / "CMakeLists.txt"
    for path in (dev.source, unchanged):
        os.utime(path, (10**9, 10**9))
    dev.install()
    assert dev.source.stat().st_mtime > unchanged.stat().st_mtime == 10**9


def test_the_stub_check_fails_on_each_kind_of_mismatch(tmp_path):
    pytest.importorskip("mypy")
    stub = (ROOT / "python/fourfall/core.pyi").read_text()
    mismatches = [
        ("def perft(", "def perft_renamed(", "core.perft is not present in stub"),
        ("def rewind(", "def unwind(", "Game.unwind is not present at runtime"),
        ("class Scanner:", "class Reader:", "core.Scanner is not present in stub"),
        ("def view(self, player:", "def view(self, seat:", "Game.view takes (self, player)"),
        ("def actions(self, first: int = 0", "def actions(self, first: int", "Game.actions takes"),
        ("def play_action(self, ", "def play_action(self, *, ", "Game.play_action takes"),
        ("def clear(self", "def clear(self, fully: bool", "Solver.clear takes (self)"),
    ]
    for right, wrong, _ in mismatches:
        assert right in stub
        stub = stub.replace(right, wrong)
    (tmp_path / "fourfall").mkdir()
    (tmp_path / "fourfall/__init__.pyi").touch()
    (tmp_path / "fourfall/core.pyi").write_text(stub)
    command = [sys.executable, ROOT / "scripts/check_stub.py", tmp_path]
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 1
    assert [report for *_, report in mismatches if report not in ran.stdout] == []
