"""What the trainers share: compiling one, and running its rounds so that a stop loses only one."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CORE = ROOT / "cpp"


def compile_trainer(folder: Path, units: dict[Path, list[str]]) -> None:
    """Compile each unit with its flags, and link them with the rules as `folder`/train."""
    compiler = [*shlex.split(os.environ.get("CXX", "c++")), "-std=c++20", "-DNDEBUG", f"-I{CORE}"]
    # The rules' text and errors are needed only to read the variants' names.
    sources = [*sorted(CORE.glob("games/**/*.cpp")), *sorted(CORE.glob("text/*.cpp"))]
    rules = folder.with_name("rules.cpp")
    rules.write_text("".join(f'#include "{source}"\n' for source in sources))
    units = {rules: ["-DFOURFALL_QUICK_COMPILE"], **units}
    objects = [folder / f"{source.stem}.o" for source in units]
    for (source, flags), output in zip(units.items(), objects, strict=True):
        subprocess.run([*compiler, *flags, "-c", source, "-o", output], check=True)
    subprocess.run([*compiler, *objects, "-o", folder / "train"], check=True)


def train(
    name: str,
    units: dict[Path, list[str]],
    rounds: int,
    arguments: Callable[[int], Sequence[object]],
) -> Path:
    """Do the rounds that the run of this name has left, and return the file of its last weights.

    The trainer is given its folder, and then the `arguments` for the round's number.
    """
    folder = ROOT / "build/networks" / name
    folder.mkdir(parents=True, exist_ok=True)
    if left := [number for number in range(rounds) if not (folder / f"{number}.done").exists()]:
        compile_trainer(folder, units)
    for number in left:
        subprocess.run([folder / "train", folder, *map(str, arguments(number))], check=True)
        (folder / f"{number}.done").touch()
    return folder / f"{rounds}.weights"
