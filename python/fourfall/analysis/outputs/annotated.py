"""The games again, with each verdict as a glyph and a comment."""

from __future__ import annotations

from collections.abc import Iterable

from fourfall import notation
from fourfall.analysis.review import Decision, Review
from fourfall.evaluation import position_value
from fourfall.notation import Note, Record
from fourfall.render.words import move_value

_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_VERDICT_GLYPHS = range(1, 7)


def _comment(decision: Decision) -> str:
    row = decision.row
    verdict = f"{row.label}{'' if row.exact else ' (estimated)'}: "
    verdict += move_value(decision.values[decision.move])
    if row.label == "best":
        return verdict
    best = move_value(position_value(list(decision.values.values())))
    return f"{verdict}; best is {' or '.join(row.best_moves.split())}: {best}"


def _annotated(review: Review) -> Record:
    """What the record already says is kept, a glyph's verdict included."""
    notes = dict(review.record.notes)
    for decision in review.decisions:
        if not decision.values:
            continue
        note = notes.get(decision.row.ply, Note())
        glyph = _GLYPHS.get(decision.row.label)
        wanted = glyph is not None and not any(each in _VERDICT_GLYPHS for each in note.glyphs)
        glyphs = [glyph, *note.glyphs] if glyph and wanted else note.glyphs
        comment = _comment(decision)
        comments = note.comments if comment in note.comments else [*note.comments, comment]
        notes[decision.row.ply] = Note(glyphs, comments, note.variations)
    return Record(review.record.main_line, review.record.tags, notes)


def write(reviews: Iterable[Review], path: str) -> None:
    notation.write(map(_annotated, reviews), path, format="pgn")
