"""Game records: Fourfall's PGN-style notation, and the files that people already have."""

from fourfall.notation.notes import Note, Variation
from fourfall.notation.reading import parse, read
from fourfall.notation.record import Record
from fourfall.notation.writing import write

__all__ = ["Note", "Record", "Variation", "parse", "read", "write"]
