"""Keeps `.venv` up to date: the build tools, the compiled modules and the extras."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = TOOLS / "python"
STAMP = VENV / "installed.json"  # what the installed modules were built from
BUILD = ROOT / "build" / "dev"
BUILD_TOOLS = ["scikit-build-core>=0.11", "pybind11>=3.0,<4", "cmake", "ninja"]
# The tests compare with its ConnectX. It is installed without its dependencies, which run to
# gigabytes for its other games; the two that ConnectX needs are in the `test` extra.
KAGGLE = "kaggle-environments==1.33.2; python_version >= '3.11'"
BUILD_VARIABLES = ["CXX", "CXXFLAGS", "CMAKE_ARGS", "SKBUILD_CMAKE_DEFINE"]
MODULE_VARIABLES = ["FOURFALL_CORE", "FOURFALL_AVX512"]  # they choose other code than the fastest
PIP = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]

# What pip would call, but pip hides the compiler's progress. It goes to standard error.
BUILD_WHEEL = """
import os, sys
from scikit_build_core.build import build_editable
os.dup2(2, 1)
build_editable(sys.argv[1], {"build-dir": sys.argv[2], "cmake.args": sys.argv[3:]})
"""


def call(*command: object, cwd: Path | None = ROOT, **environment: str) -> None:
    """Run a command with the environment's tools first on the path, and exit if it fails."""
    path = f"{TOOLS}{os.pathsep}{os.environ.get('PATH', '')}"
    status = subprocess.call(
        list(map(str, command)), cwd=cwd, env={**os.environ, "PATH": path, **environment}
    )
    if status:
        sys.exit(status)


def create_environment() -> None:
    """Make `.venv`, with pip in it."""
    try:
        import ensurepip  # noqa: F401
    except ImportError:
        # Debian leaves ensurepip out, but a pip outside the environment can install into it.
        venv.create(VENV)
        if subprocess.call(
            [sys.executable, "-m", "pip", "--python", str(PYTHON), "install", "-q", "pip"]
        ):
            shutil.rmtree(VENV)
            sys.exit(
                "This Python has neither venv nor pip. On Debian or Ubuntu: apt install "
                "python3-venv"
            )
    else:
        venv.create(VENV, with_pip=True)


def digests(paths: Iterable[Path]) -> dict[str, str]:
    """A hash of each file, by its place in the project."""
    return {
        path.relative_to(ROOT).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in paths
        if path.is_file()
    }


def installed_modules() -> dict[str, str]:
    """The hashes of the compiled modules in the environment."""
    folders = ("lib/*/site-packages/fourfall", "Lib/site-packages/fourfall")
    return digests(path for folder in folders for path in VENV.glob(f"{folder}/_c*"))


def install(*extras: str, every_module: bool = True) -> None:
    """Build and install, unless the installed modules come from just these sources and settings.

    There is one stamp, as there is one set of modules whatever the extras. Without
    `every_module`, the one for this processor is enough.
    """
    stamp = json.loads(STAMP.read_text()) if STAMP.exists() else {}
    sources = digests([ROOT / "pyproject.toml", ROOT / "CMakeLists.txt", *ROOT.glob("cpp/**/*")])
    all_extras = sorted({*extras, *stamp.get("extras", [])})
    settings = [os.environ.get(name) for name in BUILD_VARIABLES]
    every_module = (
        every_module or stamp.get("every_module", False) or any(map(os.getenv, MODULE_VARIABLES))
    )
    wanted = {
        "sources": sources,
        "settings": settings,
        "extras": all_extras,
        "every_module": every_module,
    }
    if stamp == {**wanted, "modules": installed_modules()}:
        return
    for name, digest in sources.items():
        # The build goes by dates, and a file that was moved or restored may have an old one.
        if stamp.get("sources", {}).get(name) != digest:
            (ROOT / name).touch()
    if STAMP.exists():  # if the build fails, the stamp vouches for no modules
        STAMP.write_text(json.dumps({**stamp, "sources": sources, "modules": None}))
    build(all_extras, every_module)
    STAMP.write_text(json.dumps({**wanted, "modules": installed_modules()}))


def install_tools(*more: str) -> None:
    """Make `.venv` if need be, and put the build tools in it."""
    if not (VENV / "pyvenv.cfg").exists():
        create_environment()
    call(*PIP, "--no-compile", *BUILD_TOOLS, *more)


def build(extras: list[str], every_module: bool) -> None:
    """Compile the modules, and install the package as editable with these extras."""
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("This Python has no C headers. On Debian or Ubuntu: apt install python3-dev")
    print("Installing the build tools in .venv", file=sys.stderr)
    install_tools()
    print("Compiling; the first files take the longest", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        call(
            *(PYTHON, "-c", BUILD_WHEEL, folder, BUILD),
            *("--log-level=ERROR", "-DCMAKE_INSTALL_MESSAGE=NEVER"),
            f"-DFOURFALL_THIS_PROCESSOR={not every_module}",
        )
        (wheel,) = Path(folder).glob("*.whl")
        print("Installing Fourfall and what it needs", file=sys.stderr)
        call(*PIP, "--force-reinstall", "--no-deps", wheel)
        call(*PIP, f"{wheel}[{','.join(extras)}]" if extras else wheel)
    if "test" in extras:
        call(*PIP, "--no-deps", "--no-compile", KAGGLE)
