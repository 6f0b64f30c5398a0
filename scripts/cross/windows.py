"""Windows: builds the modules with Zig, and runs the tests under Wine."""

from __future__ import annotations

import sys

from cross.target import PYTHON_VERSION, TEST_PACKAGES, Target, require, run

EXTRAS = ["aiohttp", "distributed", "openpyxl", "pandas", "pettingzoo", "pyarrow"]
# pip judges a dependency's conditions by this machine, and so misses what only Windows needs.
WINDOWS_DEPENDENCIES = ["colorama", "tzdata"]
SITE_PACKAGES = "Lib/site-packages"
# Microsoft's C library, which comes with this Python, has functions for NumPy that Wine's lacks.
# The others are turned off, since they would open dialogs or add to the desktop's menus.
LIBRARY_CHOICES = "ucrtbase=n,b;mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d"
# Python cannot start under Wine 8 with an output that a Unix shell has sent to a file.
THROUGH_A_PIPE = ("bash", "-o", "pipefail", "-c", '"$@" 2>&1 | cat', "bash")
# `shutil` has another way to copy. The clock is made to tick 64 times a second, as on Windows,
# because Dask waits at its start to read the same time five times over.
AT_EACH_START = """\
import _winapi; vars(_winapi).pop("CopyFile2", None)
import functools, time; time.time = functools.partial(lambda now: int(now() * 64) / 64, time.time)
"""


def build(target: Target) -> None:
    """MinGW's GCC would not do, since it misaligns AVX vectors on the stack."""
    version = PYTHON_VERSION.replace(".", "")
    target.build(
        target.prefix / SITE_PACKAGES,
        CMAKE_SYSTEM_NAME="Windows",
        CMAKE_SYSTEM_PROCESSOR="AMD64",
        CMAKE_CXX_COMPILER=target.zig_compiler("x86_64-windows-gnu"),
        Python_INCLUDE_DIR=target.prefix / "include",
        Python_LIBRARY=target.prefix / "libs" / f"python{version}.lib",
        Python_SOABI=f"cp{version}-win_amd64",  # else CMake takes this machine's
        FOURFALL_WERROR="ON",
    )


def install_packages(target: Target) -> None:
    """Install what the tests need, unless that has been done: pip would replace it all."""
    packages = [*TEST_PACKAGES, *EXTRAS, *WINDOWS_DEPENDENCIES]
    done = target.folder / "packages.done"
    if not done.exists() or done.read_text().split() != packages:
        target.install(target.prefix / SITE_PACKAGES, ["win_amd64"], packages)
        done.write_text("\n".join(packages))


def avoid_what_wine_lacks(target: Target) -> None:
    """Change the parts of Python that crash or hang under Wine 8."""
    (target.prefix / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)  # `platform` has another way
    (target.prefix / SITE_PACKAGES / "wine.pth").write_text(AT_EACH_START)


def main(arguments: list[str]) -> None:
    """The tests run on the module that FOURFALL_CORE names, or else on the fastest."""
    require(wine="wine")
    target = Target("win-64")
    target.fetch_python()
    avoid_what_wine_lacks(target)
    build(target)
    install_packages(target)
    wine = {
        "WINEPREFIX": str(target.folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": LIBRARY_CHOICES,
        "LC_ALL": "C.UTF-8",  # so that any file name can be stored
    }
    run("wine", "winecfg", "-v", "win10", **wine)
    pytest = (target.prefix / "python.exe", "-m", "pytest", "-q", "-n", "auto")
    relay = () if sys.stdout.isatty() and sys.stderr.isatty() else THROUGH_A_PIPE
    run(*relay, "wine", *pytest, "--dist", "worksteal", *arguments, **wine)
