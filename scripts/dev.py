"""Sets Fourfall up in `.venv`, with only Python and a C++ compiler, and then uses it.

    python3 scripts/dev.py run solve 4453443    # install, and run the command line
    python3 scripts/dev.py test                 # install, and run the tests on each module
    python3 scripts/dev.py lint                 # install, and run the linters and type checker
    python3 scripts/dev.py install test lint    # only install, with these extras
    python3 scripts/dev.py native address       # run the core's own checks: address, thread or arm

Arguments after `test` go to pytest. The install is editable, and C++ is rebuilt when it changes.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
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

_SANITIZED = "-O1 -march=native -fno-sanitize-recover=all -fsanitize="
NATIVE_BUILDS = {
    "address": ({"CXXFLAGS": _SANITIZED + "address,undefined"}, []),
    "thread": ({"CXXFLAGS": _SANITIZED + "thread"}, []),
    "arm": ({"CXX": "aarch64-linux-gnu-g++", "CXXFLAGS": "-O2 -static"}, ["qemu-aarch64"]),
}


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


def cpp_files(*folders: str) -> list[Path]:
    """The C++ sources and headers under these folders."""
    return sorted(path for folder in folders for path in (ROOT / folder).rglob("*.[ch]pp"))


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


def install(*extras: str) -> None:
    """Build and install, unless the installed modules come from just these sources and settings.

    There is one stamp, as there is one set of modules whatever the extras.
    """
    stamp = json.loads(STAMP.read_text()) if STAMP.exists() else {}
    sources = digests([ROOT / "pyproject.toml", ROOT / "CMakeLists.txt", *ROOT.glob("cpp/**/*")])
    all_extras = sorted({*extras, *stamp.get("extras", [])})
    settings = [os.environ.get(name) for name in BUILD_VARIABLES]
    wanted = {"sources": sources, "settings": settings, "extras": all_extras}
    if stamp == {**wanted, "modules": installed_modules()}:
        return
    for name, digest in sources.items():
        # The build goes by dates, and a file that was moved or restored may have an old one.
        if stamp.get("sources", {}).get(name) != digest:
            (ROOT / name).touch()
    if STAMP.exists():  # if the build fails, the stamp vouches for no modules
        STAMP.write_text(json.dumps({"sources": sources, "extras": stamp["extras"]}))
    build(all_extras)
    STAMP.write_text(json.dumps({**wanted, "modules": installed_modules()}))


def build(extras: list[str]) -> None:
    """Compile the modules, and install the package as editable with these extras."""
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("This Python has no C headers. On Debian or Ubuntu: apt install python3-dev")
    print("Installing Fourfall in .venv; the first build takes a few minutes.", file=sys.stderr)
    if not (VENV / "pyvenv.cfg").exists():
        create_environment()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    call(*pip, *BUILD_TOOLS)
    call(
        *pip,
        "--no-build-isolation",
        "--editable",
        f".[{','.join(extras)}]" if extras else ".",
        SKBUILD_BUILD_DIR=str(BUILD),
    )
    if "test" in extras:
        call(*pip, "--no-deps", "--no-compile", KAGGLE)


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
    if task not in ("run", "test", "lint", "native", "install"):
        sys.exit(__doc__)
    to_run = ["serve"] if "serve" in arguments[:1] else []
    install(
        *{"install": arguments, "run": to_run, "test": ["test"], "lint": ["lint"]}.get(task, [])
    )
    if task == "run":
        call(PYTHON, "-m", "fourfall", *arguments, cwd=None)
    elif task == "test":
        test(list(arguments))
    elif task == "lint":
        lint()
    elif task == "native":
        native(*arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
