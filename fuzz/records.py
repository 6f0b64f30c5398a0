"""Fuzzes the readers of every file format with Atheris. What is read must survive being written."""

import contextlib
import io
import sys
from typing import Any

import atheris

with atheris.instrument_imports(include=["fourfall"]):
    import fourfall as ff
    from fourfall import notation
    from fourfall.notation.importers.choosing import FORMATS


OPTIONS: list[dict[str, Any]] = [
    {"variant": "popout"},
    {"variant": "five+powerup"},
    {"zero_based": True},
    {"players": ("Red", "id")},
    {"column": "move"},
    *({"format": name} for name in FORMATS),
]


def fuzz(data: bytes) -> None:
    # The length picks the options, so that any file is a seed as it stands. Most get none.
    options = {} if len(data) % 3 else OPTIONS[len(data) // 3 % len(OPTIONS)]
    with contextlib.suppress(ff.FourfallError):
        ff.Game(options.get("variant", "classic"), position=data[:400].decode(errors="replace"))
    try:
        records = list(notation.read(io.BytesIO(data), on_error=str, **options))
    except ff.FourfallError:
        return
    for format in ("pgn", "jsonl"):
        text = io.StringIO()
        notation.write(records[:3], text, format=format)
        assert notation.parse(text.getvalue()) == records[:3]


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
