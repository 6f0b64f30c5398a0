"""The games again, with each verdict as a glyph and a comment."""

from __future__ import annotations

from collections.abc import Iterable

from fourfall import notation
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.value import Value
from fourfall.notation import Note, Record
from fourfall.render.words import move_value

_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_VERDICT_GLYPHS = range(1, 7)


def _comment(row: Row, before: Value, after: Value) -> str:
    """The verdict in words."""
    verdict = f"{row.label}{'' if row.exact else ' (estimated)'}: {move_value(after.evaluation())}"
    if row.label == "best":
        return verdict
    best = " or ".join(row.best_moves.split())
    return f"{verdict}; best is {best}: {move_value(before.evaluation())}"


def _annotated(review: Review) -> Record:
    """The record with the verdicts. What it already says is kept, a glyph's verdict included."""
    notes = dict(review.record.notes)
    for row, decision in zip(review.rows, review.decisions, strict=True):
        if decision.before is None:
            continue
        note = notes.get(row.ply, Note())
        glyph = _GLYPHS.get(row.label)
        wanted = glyph is not None and not any(each in _VERDICT_GLYPHS for each in note.glyphs)
        glyphs = [glyph, *note.glyphs] if glyph and wanted else note.glyphs
        comment = _comment(row, decision.before, decision.after)
        comments = note.comments if comment in note.comments else [*note.comments, comment]
        notes[row.ply] = Note(glyphs, comments, note.variations)
    return Record(review.record.game(), review.record.tags, notes)


def write(reviews: Iterable[Review], path: str) -> None:
    notation.write(map(_annotated, reviews), path, format="pgn")
