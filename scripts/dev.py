"""Sets Fourfall up in `.venv`, with only Python and a C++ compiler, and then uses it.

    python3 scripts/dev.py run solve 4453443    # install, and run the command line
    python3 scripts/dev.py test                 # install, and run the tests on each module
    python3 scripts/dev.py lint                 # install, and run the linters and type checker
    python3 scripts/dev.py install test lint    # only install, with these extras
    python3 scripts/dev.py native address       # run the core's own checks: address, thread or arm
    python3 scripts/dev.py cross windows        # build and test for windows, arm or macos

Arguments after `test` and `cross PLATFORM` go to pytest. The install is editable, and C++ is
rebuilt when it changes.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from environment import BUILD, PYTHON, ROOT, TOOLS, call, install, install_tools

ZIG = "ziglang==0.16.*"  # Clang, with the headers and libraries of other systems

_SANITIZED = "-O1 -march=native -fno-sanitize-recover=all -fsanitize="
NATIVE_BUILDS = {
    "address": ({"CXXFLAGS": _SANITIZED + "address,undefined"}, []),
    "thread": ({"CXXFLAGS": _SANITIZED + "thread"}, []),
    "arm": ({"CXX": "aarch64-linux-gnu-g++", "CXXFLAGS": "-O2 -static"}, ["qemu-aarch64"]),
}


def cpp_files(*folders: str) -> list[Path]:
    """The C++ sources and headers under these folders."""
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp"))


def test(arguments: list[str]) -> None:
    """Run the tests on each compiled module that this processor can run."""
    probe = "from fourfall._cpu import has_avx2; print(*['baseline', 'avx2'][: 1 + has_avx2()])"
    modules = subprocess.check_output([PYTHON, "-c", probe], text=True).split()
    # Tests start many interpreters, each of which would compile the package if none may save it.
    call(PYTHON, "-m", "compileall", "-q", "python")
    pytest = [PYTHON, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal"]
    for module in modules:
        print(f"Testing the {module} module", flush=True)
        # What is written in Python alone does not depend on the module.
        chosen = [] if module == modules[-1] else ["-m", "not any_module"]
        call(*pytest, *chosen, *arguments, FOURFALL_CORE=module)


def native(kind: str = "address") -> None:
    """Build the core's own checks in one of the NATIVE_BUILDS, and run them."""
    if kind not in NATIVE_BUILDS:
        sys.exit(__doc__)
    environment, emulator = NATIVE_BUILDS[kind]
    folder = ROOT / "build" / kind
    call(
        "cmake",
        "--log-level=ERROR",
        "-GNinja",
        "-Stests/native",
        f"-B{folder}",
        cwd=ROOT,
        **environment,
    )
    call("ninja", "--quiet", "-C", folder)
    call(*emulator, folder / "checks", TSAN_OPTIONS="halt_on_error=1")


def translation_units() -> list[Path]:
    """The files for clang-tidy: one module's, grouped as they are compiled, and other programs."""
    commands = json.loads((BUILD / "compile_commands.json").read_text())
    ours = [Path(each["file"]) for each in commands if "_core_avx2" not in each["output"]]
    return ours + [path for path in cpp_files("fuzz", "networks", "tests") if path.suffix == ".cpp"]


def tidy(source: Path) -> None:
    """Run clang-tidy on one translation unit."""
    includes = (
        subprocess.check_output([PYTHON, "-m", "pybind11", "--includes"], text=True)
        .replace("-I", "-isystem")
        .split()
    )
    lanes = ["-march=x86-64-v3"] if "x86_64" in sysconfig.get_platform() else []
    call(
        TOOLS / "clang-tidy",
        "--quiet",
        "--config-file=.clang-tidy",
        source,
        "--",
        "-std=c++20",
        "-Icpp",
        "-DFOURFALL_MODULE=_core",
        *lanes,
        *includes,
    )


def lint() -> None:
    """Run the linters, the type checker and the check of `core.pyi`, the quickest first."""
    call(TOOLS / "ruff", "check")
    call(TOOLS / "ruff", "format", "--check")
    call(TOOLS / "mypy")
    # Editors check users' code with pyright. The variable keeps it from looking for a newer self.
    call(TOOLS / "pyright", "--pythonpath", PYTHON, PYRIGHT_PYTHON_IGNORE_WARNINGS="1")
    call(PYTHON, "scripts/check_stub.py")
    sources = cpp_files("cpp", "fuzz", "networks", "tests")
    call(TOOLS / "clang-format", "--dry-run", "--Werror", *sources)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(tidy, translation_units()))


def main(task: str = "", *arguments: str) -> None:
    """Install what a task needs, and do it."""
    if task == "run":
        install(*(["serve"] if "serve" in arguments[:1] else []), every_module=False)
        call(PYTHON, "-m", "fourfall", *arguments, cwd=None)
    elif task == "install":
        install(*arguments)
    elif task == "test":
        install("test")
        test(list(arguments))
    elif task == "lint":
        install("lint")
        lint()
    elif task == "native":
        install_tools()
        native(*arguments)
    elif task == "cross":
        install_tools(ZIG)
        call(PYTHON, "-m", "cross", *arguments, cwd=ROOT / "scripts")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
