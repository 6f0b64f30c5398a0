"""Checks that `core.pyi` describes the compiled module. `dev.py lint` runs it.

    python scripts/check_stub.py [FOLDER]    # the folder that holds fourfall/core.pyi

mypy's stubtest compares the names. It cannot see the arguments of pybind11's functions, so those
are compared here, from the signature with which pybind11 starts each docstring.
"""

from __future__ import annotations

import ast
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from fourfall import core

# What stubtest says of every class of pybind11's. An allowlist would also hide a missing class.
_PYBIND11_NOISE = re.compile(r"is inconsistent, metaclass differs$|\._+pybind11_\w+ is not present")


def name_mismatches(folder: Path) -> list[str]:
    """What stubtest finds, or else why it could not run."""
    ran = subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "--concise", "fourfall.core"],
        env={**os.environ, "MYPYPATH": str(folder)},
        capture_output=True,
        text=True,
    )
    if ran.returncode and not ran.stdout:
        return [f"stubtest failed: {ran.stderr}"]
    return [line for line in ran.stdout.splitlines() if not _PYBIND11_NOISE.search(line)]


def _arguments(function: ast.FunctionDef) -> str:
    """A function's arguments without their types, and with `...` for each default."""
    arguments = function.args
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments.defaults = [ast.Constant(...) for _ in arguments.defaults]
    arguments.kw_defaults = [each and ast.Constant(...) for each in arguments.kw_defaults]
    return ast.unparse(arguments)


def _compiled_arguments(function: object) -> str:
    """The same for a function of pybind11's, which calls unnamed arguments arg0, arg1..."""
    signature = (function.__doc__ or "").partition("\n")[0]
    try:
        (parsed,) = ast.parse(f"def {signature}: ...").body
    except SyntaxError:  # it names a C++ type that was bound too late, or not at all
        return signature
    assert isinstance(parsed, ast.FunctionDef)
    return _arguments(parsed)


def argument_mismatches(stub: ast.Module | ast.ClassDef, owner: object, name: str) -> Iterator[str]:
    """The functions in a stub whose arguments differ in name, order, kind or having a default."""
    for node in stub.body:
        if not isinstance(node, ast.ClassDef | ast.FunctionDef):
            continue
        member = getattr(owner, node.name, None)
        if isinstance(node, ast.ClassDef):
            yield from argument_mismatches(node, member, f"{name}.{node.name}")
        elif callable(member) and (member.__doc__ or "").startswith(f"{node.name}("):
            stated, compiled = _arguments(node), _compiled_arguments(member)
            if stated != compiled:
                yield f"{name}.{node.name} takes ({compiled}), but the stub says ({stated})"


def main(folder: Path) -> int:
    """Print each mismatch, and return the exit status."""
    stub = ast.parse((folder / "fourfall" / "core.pyi").read_text(encoding="utf-8"))
    mismatches = [*name_mismatches(folder), *argument_mismatches(stub, core, "fourfall.core")]
    print("\n".join(mismatches) or "core.pyi matches the compiled module")
    return 1 if mismatches else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "python"))
