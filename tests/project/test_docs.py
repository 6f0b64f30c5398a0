"""The examples in the README, the docs and `--help` do what they show.

Any page under docs/ is picked up. Examples run in a folder that holds examples/ and a few small
files (see `folder`), and each kind of fenced block is treated in its own way:

    ```sh                       every `fourfall` line must succeed; it may end in `> FILE`
    ```console                  every `$ fourfall` line must print what follows it
    ```pycon                    a page's blocks are one doctest
    ```pgn                      it must be just as Fourfall would write it
    ```csv title="club.csv"     in any language: a file that the examples may use

In expected output, `...` as a line of its own (or anywhere in `pycon`) stands for any text.
"""

import doctest
import io
import json
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

import fourfall as ff
import public_names
from fourfall.cli.app import app

pytestmark = pytest.mark.any_module

ROOT = Path(__file__).parents[2]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
# Commands with one of these words wait for a browser or a cluster, and have tests of their own.
# Here only their options are checked.
NOT_RUN = {"serve", "--scheduler"}
# A page whose Python examples hold one of these words is skipped without that package.
OPTIONAL_PACKAGES = {"pettingzoo.env": "pettingzoo", "import pandas": "pandas"}


def blocks(language):
    """The text of each fenced block in this language, but for those that are files."""
    return [
        block
        for page in PAGES.values()
        for block in re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)
    ]


def documented_files():
    return re.findall(r'```\w* title="(.*?)"\n(.*?)```', "".join(PAGES.values()), re.DOTALL)


@pytest.fixture(scope="module")
def sample_files(tmp_path_factory):
    """A folder of the files that the examples speak of."""
    tmp_path = tmp_path_factory.mktemp("samples")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    shutil.copy(ROOT / "examples" / "games.pgn", tmp_path)
    (tmp_path / "club.csv").write_text("player1,moves\nNorth,4453\n")
    (tmp_path / "episode.json").write_text(json.dumps([{"moves": "44"}]))
    (tmp_path / "positions.txt").write_text("4453443\t2\n")
    small = "classic:size=5x4"
    ff.book.build(tmp_path / "small.book", 6, small)
    for number in (1, 2):
        ff.book.build_shard(tmp_path / f"{number}.shard", 6, small, number=number, count=2)
    for name, text in documented_files():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def folder(sample_files, tmp_path, monkeypatch):
    """A working folder with its own copy of those files, and nobody at the keyboard."""
    shutil.copytree(sample_files, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)  # so that what a match adds to the path is undone
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(), "utf-8"))


def commands_in(text):
    """The words after `fourfall` on each line that starts with it."""
    lines = text.replace("\\\n", " ")
    found = re.findall(r"^ *(?:fourfall|python3 scripts/dev.py run) (.*)", lines, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in found]


def run_example(cli, words):
    """Runs a command, which must succeed, and gives what it prints."""
    if NOT_RUN.intersection(words):
        app.get_command(None, words[0]).make_context(words[0], words[1:])
        return ""
    words, redirection = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
    ran = cli(*words)
    assert ran.status == 0, ran.err
    if redirection:
        Path(redirection).write_text(ran.out, encoding="utf-8")
    return "" if redirection else ran.out


def test_an_example_that_is_not_run_still_has_its_options_checked(cli, folder):
    with pytest.raises(click.NoSuchOption):
        run_example(cli, ["analyze", "games.pgn", "--scheduler", "ADDRESS", "--absent"])


@pytest.mark.parametrize(
    "block", [*filter(commands_in, blocks("sh"))], ids=lambda block: block[:40]
)
def test_shell_examples(cli, folder, block):
    for command in commands_in(block):
        run_example(cli, command)


@pytest.mark.parametrize(
    "command",
    sorted(name[9:] for name in public_names.listed() if re.fullmatch(r"fourfall( \w+)+", name)),
)
def test_the_help_of_each_command_has_examples_that_run(cli, folder, command):
    examples = commands_in(cli(*command.split(), "--help").out.partition("Example")[2])
    assert examples
    for example in examples:
        run_example(cli, example)


def test_links_lead_somewhere():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for name, heading in re.findall(r"]\(([\w./-]*)#?([\w-]*)\)", path.read_text("utf-8")):
            target = path.parent / name if name else path
            assert target.exists(), (path, name)
            if heading:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert heading in anchors, (path, heading)


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if ">>>" in page])
def test_python_examples(name, folder):
    for words, package in OPTIONAL_PACKAGES.items():
        if words in PAGES[name]:
            pytest.importorskip(package)
    page = PAGES[name].replace("\n```", "\n\n```")  # a blank line ends the expected output
    examples = doctest.DocTestParser().get_doctest(page, {}, name, name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:40])
def test_command_examples(cli, folder, block):
    before, *examples = re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)
    assert before == ""
    for example in examples:
        line, _, expected = example.partition("\n")
        (command,) = commands_in(line)
        parts = re.split(r"^\.\.\.\n", expected, flags=re.MULTILINE)
        printed = run_example(cli, command)
        assert re.fullmatch(r"(?:.*\n)*".join(map(re.escape, parts)), printed), printed


@pytest.mark.parametrize("text", blocks("pgn"), ids=lambda text: text[:40])
def test_notation_examples_are_as_they_would_be_written(text):
    assert "\n".join(map(str, ff.notation.parse(text))) == text


def test_the_documented_tiles_are_the_default():
    listed = re.findall(r"^    [RY]0.*", PAGES["docs/rules.md"], re.MULTILINE)
    assert ff.Variant("quatro:tiles=" + ".".join(" ".join(listed).split())) == ff.Variant("quatro")
