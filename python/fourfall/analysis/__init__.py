"""Judging every move of many games."""

from fourfall.analysis.batch import analyze
from fourfall.analysis.row import Row

__all__ = ["Row", "analyze"]
