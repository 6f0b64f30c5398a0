"""Fuzzes the readers of every file format with Atheris. What is read must survive being written."""

import io
import sys

import atheris

with atheris.instrument_imports(include=["fourfall"]):
    import fourfall as ff
    from fourfall import notation


def fuzz(data: bytes) -> None:
    try:
        records = list(notation.read(io.BytesIO(data), on_error=str))
    except ff.FourfallError:
        return
    for format in ("pgn", "jsonl"):
        text = io.StringIO()
        notation.write(records[:3], text, format=format)
        assert notation.parse(text.getvalue()) == records[:3]


if __name__ == "__main__":
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
