"""A user can find every public name, and can import the types that public signatures speak of."""

import ast
import builtins
import inspect
import subprocess
import sys

import pytest

import fourfall as ff

pytestmark = pytest.mark.any_module

# Short names for unions and callables of types that are standard or public.
ABBREVIATIONS = {"Games", "OnError", "OnNote", "OnProgress", "Path", "Readable"}


def test_dir_shows_every_public_name_before_it_is_loaded():
    script = "import fourfall as ff; print(*set(ff.__all__) - set(dir(ff)), end='')"
    assert subprocess.check_output([sys.executable, "-c", script]) == b""


def exported(module=ff):
    for name in module.__all__:
        value = getattr(module, name)
        if not inspect.ismodule(value):
            yield name, value
        elif value is not ff.core:
            yield from exported(value)


def annotated(value):
    """A function; or a class with its public methods and properties, inherited ones too."""
    if inspect.isfunction(value):
        yield value
    elif inspect.isclass(value):
        for owner in value.__mro__:
            if not owner.__module__.startswith("fourfall") or owner is ff.core.GameBase:
                continue
            yield owner
            for name, member in vars(owner).items():
                if name == "__init__" or name[0] != "_":
                    inner = (getattr(member, key, None) for key in ("fget", "func", "__func__"))
                    yield from filter(inspect.isfunction, [member, *inner])


def own_names_in(thing):
    """The names in its annotations that Fourfall defines, or imports from itself."""
    tree = ast.parse(inspect.getsource(sys.modules[thing.__module__]))
    foreign = {
        alias.asname or alias.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and not (getattr(node, "module", None) or "").startswith("fourfall")
        for alias in node.names
    }
    variables = {
        name
        for name, value in vars(sys.modules[thing.__module__]).items()
        if type(value).__name__ == "TypeVar"
    }
    for field, annotation in inspect.get_annotations(thing).items():
        text = getattr(annotation, "__forward_arg__", annotation)
        if isinstance(text, str) and field[0] != "_":
            names = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
            yield from names - foreign - variables - set(vars(builtins)) - {"core"}


def test_the_types_in_public_signatures_are_public():
    public = list(exported())
    used = {
        name: thing.__qualname__
        for _, value in public
        for thing in annotated(value)
        for name in own_names_in(thing)
    }
    known = dict(public).keys() | ABBREVIATIONS
    assert {"Move", "GameState", "Record", "Field"} <= used.keys()
    assert {name: user for name, user in used.items() if name not in known} == {}
