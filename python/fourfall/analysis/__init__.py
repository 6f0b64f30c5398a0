"""Judging every move of many games, and learning from them.

A record's way to its rows: `batch` groups the games for `workers`; there `evaluator` searches each
`decision`, `inference` makes the values agree, and `judge`, `themes` and `lines` say what went
wrong; `review` makes the rows, which `summary` totals and `outputs` writes.
"""

from fourfall.analysis.api import analyze, summarize
from fourfall.analysis.row import Label, Row, Theme

__all__ = ["Label", "Row", "Theme", "analyze", "summarize"]
