"""What the script of a report page is given about each game. It knows no rules, and only draws."""

from __future__ import annotations

from typing import Any

from fourfall.analysis.decision import Decision
from fourfall.analysis.explanation import explain
from fourfall.analysis.outputs.html_parts import line_steps
from fourfall.analysis.review import Review
from fourfall.analysis.row import Row
from fourfall.analysis.summary import Summary
from fourfall.game import Game
from fourfall.render.board import frame_of, value_of


def _step(game: Game, row: Row, decision: Decision) -> dict[str, Any]:
    """One decision of a game that stands just before it. What is empty is left out."""
    variant = game.variant
    hidden = variant.is_quatro and row.player not in game.hidden_players
    refutation = decision.refutation and [decision.action, *decision.refutation]
    step = {
        "ply": row.ply,
        "player": row.player,
        "move": row.move,
        "label": row.label,
        "exact": row.exact,
        "theme": row.theme,
        "sentence": explain(row, variant),
        "position": row.position,
        "frame": frame_of(game.view(row.player) if hidden else game, threats=True),
        "best": row.best_moves.split(),
        "points": decision.before
        and [round(decision.before.estimate, 3), round(decision.after.estimate, 3)],
        "values": [
            value_of(variant.moves[action], value.evaluation())
            for action, value in decision.moves.items()
        ],
        "refutation": line_steps(game, refutation),
        "line": line_steps(game, decision.best_line),
    }
    return {name: content for name, content in step.items() if content}


def heading_of(review: Review, summary: Summary) -> dict[str, Any]:
    """What the list of games needs of one. Names are spelt as in the standings."""
    record = review.record
    seats = range(1, record.variant.players + 1)
    # Backwards, so that the first step with each theme is the one that stays.
    themes = {
        f"{row.player}/{row.theme}": step
        for step, row in reversed(list(enumerate(review.rows)))
        if row.theme
    }
    return {
        "number": review.number,
        "source": f"{record.source}:{record.line}" if record.source else "",
        "variant": str(record.variant),
        "names": [summary.player(record.player_name(seat), seat).name for seat in seats],
        "result": record.result,
        "moves": len(review.rows),
        "themes": themes,
    }


def details_of(review: Review) -> dict[str, Any]:
    """What the page needs to show a game: each decision, the last board and the deciding move."""
    game, deciding = review.record.game(), review.deciding_move()
    end, steps = frame_of(game), []
    for row, decision in zip(reversed(review.rows), reversed(review.decisions), strict=True):
        game.rewind(row.ply - 1)
        steps.append(_step(game, row, decision))
    return {
        "steps": steps[::-1],
        "end": end,
        "deciding": None if deciding is None else review.rows.index(deciding),
    }
