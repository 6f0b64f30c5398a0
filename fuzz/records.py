"""Fuzzes the readers of every file format with Atheris.

What is read must survive being written, and converting must give what reading and writing do.
Each input gets only one of those checks, as each costs as much as the reading itself.
"""

import contextlib
import io
import sys
from typing import Any

from atheris import Fuzz, Setup
from atheris.import_hook import AtherisSourceFileLoader, HookManager

# As atheris.instrument_imports, but it follows only branches. Tracing each comparison too makes
# the readers several times slower, and the seeds already hold the words that they compare with.
with HookManager({"fourfall"}, set(), enable_loader_override=True, trace_dataflow=False):
    import fourfall as ff
    from fourfall import notation, slips  # noqa: F401 (slips would be loaded too late to follow)
    from fourfall.grids import CELL_ORDERS
    from fourfall.notation import raw_record
    from fourfall.notation.converting import converted
    from fourfall.notation.importers import choosing
    from fourfall.notation.importers.choosing import FORMATS

if not isinstance(ff.__loader__, AtherisSourceFileLoader):
    sys.exit("Atheris cannot follow an editable install; install Fourfall with `pip install .`")

# Most of the time goes on trying the sample in other ways. With a small one that takes less, and
# a short input also reaches the records that come after it.
vars(raw_record)["SAMPLE_SIZE"] = vars(choosing)["SAMPLE_SIZE"] = 8

OPTIONS: list[dict[str, Any]] = [
    {"variant": "popout"},
    {"variant": "five+powerup"},
    {"variant": "classic:size=4x4"},
    {"zero_based": True},
    {"players": ("Red", "id")},
    {"column": "move"},
    *({"cell_order": name} for name in CELL_ORDERS),
    *({"format": name} for name in FORMATS),
]
CHECKS = ("pgn", "jsonl", "conversion", "position")


def written(records: list[notation.Record], format: str) -> str:
    text = io.StringIO()
    notation.write(records, text, format=format)
    return text.getvalue()


def fuzz(data: bytes) -> None:
    # The length picks the options and the check, so that any file is a seed as it stands.
    options = {} if len(data) % 3 else OPTIONS[len(data) // 3 % len(OPTIONS)]
    check = CHECKS[len(data) % len(CHECKS)]
    if check == "position":
        with contextlib.suppress(ff.FourfallError):
            ff.Game(options.get("variant", "classic"), position=data[:400].decode(errors="replace"))
    try:
        records = list(notation.read(io.BytesIO(data), on_error=str, **options))
    except ff.FourfallError:
        return
    if check == "conversion":
        quick = converted(io.BytesIO(data), output_format="pgn", on_error=str, **options)
        assert "".join(quick) == written(records, "pgn")
    elif check in FORMATS and records:
        assert notation.parse(written(records[:2], check), format=check) == records[:2]


if __name__ == "__main__":
    Setup(sys.argv, fuzz)
    Fuzz()
