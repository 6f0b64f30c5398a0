"""What the platforms share: a foreign Python, the modules built for it, and its packages."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PYTHON_VERSION = "3.12"

# The package's dependencies, and what cibuildwheel tests with. Tests of the extras skip.
TEST_PACKAGES = [
    *("click", "jinja2", "numpy", "rich"),
    *("hypothesis", "pexpect", "pytest", "pytest-timeout", "pytest-xdist"),
]


def run(*command: object, **environment: str) -> None:
    subprocess.run(list(map(str, command)), cwd=ROOT, env=os.environ | environment, check=True)


def require(**packages: str) -> None:
    """Exit unless each program is there. The keys are Debian's packages, with _ for -."""
    missing = [name.replace("_", "-") for name, tool in packages.items() if not shutil.which(tool)]
    if missing:
        sys.exit(f"install these first: {' '.join(missing)}")


@dataclass(frozen=True)
class Target:
    """A platform, by conda's name for it. All its files are in one folder under build/."""

    name: str

    @property
    def folder(self) -> Path:
        return ROOT / "build" / self.name

    @property
    def prefix(self) -> Path:
        """Where its Python is."""
        return self.folder / "python"

    def fetch_python(self, *more_packages: str) -> None:
        """Unpack conda-forge's Python for the platform, unless that has been done."""
        done = self.folder / "python.done"
        if done.exists():
            return
        if not shutil.which("micromamba"):
            sys.exit("install micromamba first, which fetches the platform's Python")
        run(
            *("micromamba", "create", "--yes", "--quiet", "--no-pyc", "--prefix", self.prefix),
            *("--platform", self.name, "--override-channels", "--channel", "conda-forge"),
            *(f"python={PYTHON_VERSION}", *more_packages),
            # What conda would find out by asking the platform itself.
            CONDA_OVERRIDE_GLIBC="2.28",
            CONDA_OVERRIDE_OSX="13.3",
        )
        done.touch()

    def script(self, name: str, *command: object) -> Path:
        """A program that runs this command, for callers that take only one word."""
        path = self.folder / name
        path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        path.chmod(0o755)
        return path

    def zig_compiler(self, triple: str) -> Path:
        """Zig's Clang for this system, without the debugging data that it would be slow to add."""
        return self.script("c++", sys.executable, "-m", "ziglang", "c++", "-g0", "-target", triple)

    def build(self, site_packages: Path, **settings: object) -> None:
        """Compile the modules with these CMake settings, and install the package."""
        import pybind11

        objects = self.folder / "objects"
        run(
            *("cmake", "--log-level=ERROR", "-GNinja", f"-B{objects}"),
            *("-DCMAKE_BUILD_TYPE=Release", f"-Dpybind11_DIR={pybind11.get_cmake_dir()}"),
            *(f"-D{name}={value}" for name, value in settings.items()),
        )
        run("cmake", "--build", objects, "--parallel", os.cpu_count() or 1)
        package = site_packages / "fourfall"
        shutil.rmtree(package, ignore_errors=True)
        shutil.copytree(ROOT / "python" / "fourfall", package)
        run("cmake", "--install", objects, "--prefix", site_packages)

    def install(self, site_packages: Path, wheel_tags: list[str], packages: list[str]) -> None:
        """Install the platform's wheels of these packages, with this machine's pip."""
        run(
            *(sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--no-compile"),
            *("--target", site_packages, "--python-version", PYTHON_VERSION),
            *(f"--platform={tag}" for tag in wheel_tags),
            *("--only-binary=:all:", *packages),
        )
