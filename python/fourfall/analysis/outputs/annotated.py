"""The games again, with each verdict as a glyph and a comment, and its lines as variations."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from fourfall import notation
from fourfall.analysis.decision import Decision
from fourfall.analysis.explanation import explain
from fourfall.analysis.outputs.target import Add, Target
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.value import Value
from fourfall.notation import Note, Record, Variation
from fourfall.output import atomic_write
from fourfall.render.words import move_value
from fourfall.variant import Variant

_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_VERDICT_GLYPHS = range(1, 7)


def _verdict(row: Row, before: Value, after: Value) -> str:
    """The label and the values, in brief."""
    verdict = f"{row.label}{'' if row.exact else ' (estimated)'}: {move_value(after.evaluation())}"
    if row.label == "best":
        return verdict
    best = " or ".join(row.best_moves.split())
    return f"{verdict}; best is {best}: {move_value(before.evaluation())}"


def _variations(decision: Decision, variant: Variant) -> list[Variation]:
    """The best line, and then the played move with its refutation, where there are such."""
    lines = {
        "best line": decision.best_line,
        "refutation": decision.refutation and [decision.action, *decision.refutation],
    }
    return [
        Variation([variant.moves[action] for action in line], {0: Note(comments=[name])})
        for name, line in lines.items()
        if line
    ]


def _annotated(review: Review) -> Record:
    """The record with the verdicts. What it already says is kept, and nothing is said twice."""
    notes, variant = dict(review.record.notes), review.game.variant
    for row, decision in zip(review.rows, review.decisions, strict=True):
        if decision.before is None:
            continue
        note = notes.get(row.ply, Note())
        glyph = _GLYPHS.get(row.label)
        has_verdict = any(each in _VERDICT_GLYPHS for each in note.glyphs)
        comments = [_verdict(row, decision.before, decision.after)]
        if decision.needs_explaining:
            comments.append(f"Move {row.ply}: {explain(row, variant)}")
        lines = [variation.moves for variation in note.variations]
        notes[row.ply] = Note(
            [glyph, *note.glyphs] if glyph and not has_verdict else note.glyphs,
            note.comments + [each for each in comments if each not in note.comments],
            note.variations
            + [each for each in _variations(decision, variant) if each.moves not in lines],
        )
    return Record(review.record.main_line, review.record.tags, notes)


@contextlib.contextmanager
def annotated_writer(target: Target) -> Iterator[Add]:
    """Write each game in the notation."""

    def add(review: Review) -> None:
        notation.write(_annotated(review), stream)

    with atomic_write(target.path) as stream:
        yield add
