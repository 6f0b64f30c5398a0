"""Imports point one way: among the package's modules, and among the C++ folders."""

import ast
import graphlib
import importlib.util
import re
from pathlib import Path

import pytest

from fourfall import core

pytestmark = pytest.mark.any_module

ROOT = Path(__file__).parents[2]


def circle_in(graph):
    """One of the graph's circles, in which each name uses the next; or nothing."""
    try:
        graphlib.TopologicalSorter({name: graph[name] - {name} for name in graph}).prepare()
    except graphlib.CycleError as error:
        return error.args[1][::-1]
    return []


def import_graph(package):
    """The modules that each module imports, even inside a function or for type checking."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in package.rglob("*.py")
    }
    modules = {name.removesuffix(".__init__") for name in paths}

    def imported(node, folder):
        if isinstance(node, ast.Import):
            return [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), folder)
            names = (f"{source}.{alias.name}" for alias in node.names)
            return [name if name in modules else source for name in names]
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            # Importing the top package by name only asks whether it is installed, as on a worker.
            names = (each.value for each in node.args if isinstance(each, ast.Constant))
            return [name for name in names if name != package.name]
        return []

    return {
        name.removesuffix(".__init__"): modules.intersection(
            module
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            for module in imported(node, name.rpartition(".")[0])
        )
        for name, path in paths.items()
    }


def include_graph(root):
    """The top folders that each top folder includes, and likewise among the folders in each."""
    graph = {}
    for path in root.rglob("*.[ch]pp"):
        for header in re.findall(r'^#include "(.*)"', path.read_text("utf-8"), re.MULTILINE):
            folders = zip(path.relative_to(root).parts[:-1], header.split("/")[:-1], strict=False)
            parent = ""
            for ours, theirs in folders:
                graph.setdefault(parent + ours, set()).add(parent + theirs)
                if ours != theirs:
                    break
                parent += ours + "/"
    return graph


def test_the_package_has_no_import_circle():
    graph = import_graph(ROOT / "python" / "fourfall")
    assert "fourfall.variant" in graph["fourfall.game"]
    assert circle_in(graph) == []


def test_the_cpp_folders_include_each_other_one_way():
    graph = include_graph(ROOT / "cpp")
    assert ("games" in graph["search"], "search/table" in graph["search/drop"]) == (True, True)
    assert circle_in(graph) == []


def test_no_search_names_a_variant():
    """The tile game's own search is one folder, behind an interface."""
    names = [entry.name for entry in core.variants()]
    variant = re.compile(rf"\b({'|'.join(names)}|pop 10|power up|5-in-a-row)\b", re.IGNORECASE)
    files = sorted((ROOT / "cpp/search").rglob("*.[ch]pp"))
    naming = {path.parent.name for path in files if variant.search(path.read_text("utf-8"))}
    assert naming == {"quatro"}


def lay_out(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


@pytest.mark.parametrize(
    "way_back",
    [
        "import top.a",
        "def f():\n    from top import a",
        "if TYPE_CHECKING:\n    from top.a import name",
        "from ..a import name",
        "importlib.import_module('top.a')",
    ],
)
def test_a_circle_of_imports_is_found(tmp_path, way_back):
    files = {
        "a.py": "from top.b import name",
        "b/__init__.py": "from . import c",
        "b/c.py": way_back,
    }
    circle = circle_in(import_graph(lay_out(tmp_path / "top", files)))
    assert set(circle) == {"top.a", "top.b", "top.b.c"}


@pytest.mark.parametrize("parent", ["", "top/"])
def test_a_circle_of_folders_is_found(tmp_path, parent):
    files = {
        f"{parent}a/one.cpp": f'#include "{parent}b/inner/two.hpp"',
        f"{parent}b/three.hpp": f'#include "{parent}a/four.hpp"',
    }
    assert set(circle_in(include_graph(lay_out(tmp_path, files)))) == {parent + "a", parent + "b"}
