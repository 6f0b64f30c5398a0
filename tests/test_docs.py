"""The examples in the README and the docs do what they show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import fourfall as ff

pytestmark = pytest.mark.any_module

ROOT = Path(__file__).parents[1]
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


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if ">>>" in page])
def test_python_examples(name):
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
