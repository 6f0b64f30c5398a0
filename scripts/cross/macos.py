"""macOS: compiles and links the modules for both processors with Zig. Nothing can run them here."""

from __future__ import annotations

import sys

from cross.target import PYTHON_VERSION, Target

PROCESSORS = {"osx-arm64": "aarch64", "osx-64": "x86_64"}
OLDEST_SYSTEM = "13.3"  # as for the wheels, in pyproject.toml


def main(arguments: list[str]) -> None:
    """The arguments choose among PROCESSORS."""
    if unknown := set(arguments) - set(PROCESSORS):
        sys.exit(f"{unknown.pop()} is not one of {', '.join(PROCESSORS)}")
    for name in arguments or PROCESSORS:
        target = Target(name)
        target.fetch_python()
        triple = f"{PROCESSORS[name]}-macos.{OLDEST_SYSTEM}"
        rules = target.folder / "rules.cmake"  # Zig crashes on -bundle, and Python loads either
        rules.write_text("set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -shared)\n")
        target.build(
            target.folder / "installed",
            CMAKE_SYSTEM_NAME="Darwin",
            CMAKE_SYSTEM_PROCESSOR=PROCESSORS[name],
            CMAKE_CXX_COMPILER=target.zig_compiler(triple),
            Python_INCLUDE_DIR=target.prefix / "include" / f"python{PYTHON_VERSION}",
            Python_SOABI=f"cpython-{PYTHON_VERSION.replace('.', '')}-darwin",
            CMAKE_USER_MAKE_RULES_OVERRIDE_CXX=rules,
            FOURFALL_WERROR="ON",
        )
