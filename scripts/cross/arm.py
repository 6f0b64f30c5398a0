"""Arm Linux: builds the module, and runs the tests under qemu-user."""

from __future__ import annotations

from cross.target import PYTHON_VERSION, TEST_PACKAGES, Target, require, run

COMPILER = "aarch64-linux-gnu-g++"
SYSTEM_LIBRARIES = "/usr/aarch64-linux-gnu"


def main(arguments: list[str]) -> None:
    require(**{"g++-aarch64-linux-gnu": COMPILER}, qemu_user="qemu-aarch64")
    target, python = Target("linux-aarch64"), f"python{PYTHON_VERSION}"
    site_packages = target.prefix / "lib" / python / "site-packages"
    target.fetch_python()
    target.build(
        site_packages,
        CMAKE_SYSTEM_NAME="Linux",
        CMAKE_SYSTEM_PROCESSOR="aarch64",
        CMAKE_CXX_COMPILER=COMPILER,
        Python_INCLUDE_DIR=target.prefix / "include" / python,
        FOURFALL_WERROR="ON",
    )
    target.install(
        site_packages, ["manylinux_2_28_aarch64", "manylinux2014_aarch64"], TEST_PACKAGES
    )
    # This script is the emulated Python's `sys.executable`, so the tests can start others.
    launcher = target.script(
        "python/bin/emulated",
        *("qemu-aarch64", "-cpu", "neoverse-n1", "-L", SYSTEM_LIBRARIES),
        *("-0", target.prefix / "bin" / "emulated", target.prefix / "bin" / python),
    )
    run(launcher, "-m", "pytest", "-q", "-n", "auto", "--timeout", 3000, *arguments)
