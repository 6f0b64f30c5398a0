"""The files of a report that has several pages."""

import os
import subprocess
import sys

import pytest

from fourfall.analysis.outputs import report

pytestmark = pytest.mark.any_module


@pytest.fixture
def write_report(cli, file_of, tmp_path, monkeypatch):
    """Writes a report with a page for each game."""
    monkeypatch.setattr(report, "GAMES_A_PAGE", 1)

    def write(pages, name="a&[b].html"):
        return cli("analyze", file_of("121212\n" * pages), "--skip", 5, "-o", tmp_path / name)

    return write


@pytest.mark.parametrize("ending", [".html", ".HTML.gz"])
def test_a_shorter_report_leaves_no_stale_page(write_report, tmp_path, ending):
    for pages in (11, 2, 1):
        assert write_report(pages, f"a&[b]{ending}").status == 0
        later = [f"a&[b].{number}{ending}" for number in range(2, pages + 1)]
        assert set(os.listdir(tmp_path)) == {"input", f"a&[b]{ending}", *later}


def test_only_its_own_pages_are_deleted_or_replaced(write_report, tmp_path):
    write_report(3)
    (tmp_path / "a&[b].2024.html").write_bytes((tmp_path / "a&[b].html").read_bytes())
    (tmp_path / "a&[b].7.html").write_bytes((tmp_path / "a&[b].3.html").read_bytes())
    (tmp_path / "a&[b].5.html").write_text("my notes")
    (tmp_path / "a&[b].6.html").mkdir()
    write_report(2, "a&[b].4.html")
    others = set(os.listdir(tmp_path)) - {"a&[b].2.html", "a&[b].3.html"}
    assert write_report(1).status == 0
    assert set(os.listdir(tmp_path)) == others

    kept = {name: (tmp_path / name).read_bytes() for name in ("a&[b].html", "a&[b].4.html")}
    ran = write_report(4)
    assert (ran.status, "a&[b].4.html: page 4 of the report would replace" in ran.err) == (1, True)
    assert {name: (tmp_path / name).read_bytes() for name in kept} == kept
    assert set(os.listdir(tmp_path)) == others | {"a&[b].html.progress"}


@pytest.mark.skipif(sys.platform == "win32", reason="it sets a POSIX limit")
def test_more_pages_than_files_may_be_open(file_of, tmp_path):
    program = """
import resource, sys
from fourfall.analysis.outputs import report
from fourfall.cli.app import run
report.GAMES_A_PAGE = 1
resource.setrlimit(resource.RLIMIT_NOFILE, (20, 20))
sys.exit(run(sys.argv[1:]))
"""
    arguments = ["analyze", file_of("1212\n" * 40), "--skip", "4", "-o", tmp_path / "report.html"]
    subprocess.run([sys.executable, "-c", program, *arguments], check=True, capture_output=True)
    assert len(list(tmp_path.glob("report*.html"))) == 40
