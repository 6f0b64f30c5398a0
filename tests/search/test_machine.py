"""The default number of threads, and the memory there is, within a control group's limits."""

import os

import pytest

import fourfall as ff
from fourfall import machine

pytestmark = pytest.mark.any_module


@pytest.fixture
def control_group(tmp_path, monkeypatch):
    """Lays out the kernel's files for a machine of 8 cores."""
    monkeypatch.setattr(machine, "_MEMBERSHIP_FILE", str(tmp_path / "membership"))
    monkeypatch.setattr(machine, "_MOUNT_POINT", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)

    def lay_out(membership, files):
        for name, text in {"membership": membership, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text and text + "\n")

    return lay_out


def test_the_memory_is_known_on_every_system(control_group):
    assert machine.usable_memory() == pytest.importorskip("psutil").virtual_memory().total


def version_1(quota):
    return {"cpu/cpu.cfs_quota_us": quota, "cpu/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("membership", "files", "threads"),
    [
        ("", {}, 8),
        ("0::/", {"cpu.max": "max 100000"}, 8),
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "250000 100000"}, 3),
        ("0::/", {"cpu.max": "1000 100000"}, 1),
        ("0::/", {"cpu.max": "6400000 100000"}, 8),
        ("0::/a/b", {"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ("0::/a/b", {"a/b/cpu.max": "400000 100000", "other/cpu.max": "1000 100000"}, 4),
        ("5:memory:/x\n4:cpu,cpuacct:/docker/x", version_1("200000"), 2),
        ("4:cpu,cpuacct:/", version_1("-1"), 8),
    ],
)
def test_the_default_threads_honour_a_cpu_quota(control_group, membership, files, threads):
    control_group(membership, files)
    assert (ff.Solver().threads, ff.Solver(5).threads) == (threads, 5)


@pytest.mark.parametrize(
    ("membership", "files"),
    [
        ("0::/a", {"memory.max": "4096", "a/memory.max": "max"}),
        ("3:memory:/a", {"memory/a/memory.limit_in_bytes": "4096"}),
    ],
)
def test_a_limit_on_memory(control_group, membership, files):
    assert machine.usable_memory() > 4096
    control_group(membership, files)
    assert machine.usable_memory() == 4096
