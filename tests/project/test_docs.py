"""The examples in the README and the docs do what they show."""

import doctest
import io
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import fourfall as ff
import public_names

pytestmark = pytest.mark.any_module

ROOT = Path(__file__).parents[2]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(language):
    return [
        block
        for page in PAGES.values()
        for block in re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)
    ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with the files that the examples speak of, and nobody at the keyboard."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples" / "games.pgn", tmp_path)
    (tmp_path / "club.csv").write_text("player1,moves\nNorth,4453\n")
    (tmp_path / "episode.json").write_text(json.dumps([{"moves": "44"}]))
    (tmp_path / "positions.txt").write_text("4453443\t2\n")
    small = "classic:size=5x4"
    ff.book.build(tmp_path / "small.book", 6, small)
    for number in (1, 2):
        ff.book.build_shard(tmp_path / f"{number}.shard", 6, small, number=number, count=2)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # so that what a match adds to the path is undone
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(), "utf-8"))


def commands_in(text):
    """The cluster's are run by test_analysis_runs."""
    found = re.findall(r"^ *(?:fourfall|python3 scripts/dev.py run) (.*)", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in found if "--scheduler" not in line]


@pytest.mark.parametrize(
    "block", [*filter(commands_in, blocks("sh"))], ids=lambda block: block[:40]
)
def test_shell_examples(cli, folder, block):
    for command in commands_in(block):
        ran = cli(*command)
        assert ran.status == 0, ran.err


@pytest.mark.parametrize(
    "command",
    sorted(name[9:] for name in public_names.listed() if re.fullmatch(r"fourfall( \w+)+", name)),
)
def test_the_help_of_each_command_has_examples_that_run(cli, folder, command):
    examples = commands_in(cli(*command.split(), "--help").out.partition("Example")[2])
    assert examples
    for example in examples:
        ran = cli(*example)
        assert ran.status == 0, ran.err


def test_links_lead_somewhere():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for name, heading in re.findall(r"]\(([\w./]*)#?([\w-]*)\)", path.read_text("utf-8")):
            target = path.parent / name if name else path
            assert target.exists(), (path, name)
            if heading:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                assert heading in [each.replace(" ", "-") for each in headings], (path, heading)


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if ">>>" in page])
def test_python_examples(name, folder):
    if "pettingzoo.env" in PAGES[name]:
        pytest.importorskip("pettingzoo")
    examples = doctest.DocTestParser().get_doctest(PAGES[name], {}, name, name, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:40])
def test_command_examples(cli, block):
    command, _, output = block.partition("\n")
    assert cli(*shlex.split(command)[2:]).out == output


def test_the_notation_example_is_as_it_would_be_written():
    (text,) = blocks("pgn")
    assert str(ff.notation.parse(text)[0]) == text


def test_the_documented_tiles_are_the_default():
    listed = re.findall(r"^    [RY]0.*", PAGES["rules.md"], re.MULTILINE)
    assert ff.Variant("quatro:tiles=" + ".".join(" ".join(listed).split())) == ff.Variant("quatro")
