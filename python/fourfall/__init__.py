"""Fourfall: a fast, exact engine for Connect 4 and other four-in-a-row games."""

import importlib
from typing import TYPE_CHECKING, Any

from fourfall import core
from fourfall.errors import (
    BookError,
    FourfallError,
    IllegalMoveError,
    NotationError,
    PositionError,
    ProofError,
    VariantError,
)
from fourfall.game import Game, Moves, View, perft
from fourfall.state import GameState, Outcome
from fourfall.variant import Move, Variant

if TYPE_CHECKING:
    from fourfall import agents, analysis, book, notation, proofs, render, training
    from fourfall.analysis import analyze, summarize
    from fourfall.evaluation import Evaluation, Limit, Result
    from fourfall.labels import Labels
    from fourfall.solver import Solver
    from fourfall.training import VectorEnv

__version__ = "0.1.0"

ILLEGAL = core.ILLEGAL
UNKNOWN = core.UNKNOWN

__all__ = [
    "ILLEGAL",
    "UNKNOWN",
    "BookError",
    "Evaluation",
    "FourfallError",
    "Game",
    "GameState",
    "IllegalMoveError",
    "Labels",
    "Limit",
    "Move",
    "Moves",
    "NotationError",
    "Outcome",
    "PositionError",
    "ProofError",
    "Result",
    "Solver",
    "Variant",
    "VariantError",
    "VectorEnv",
    "View",
    "agents",
    "analysis",
    "analyze",
    "book",
    "core",
    "notation",
    "perft",
    "proofs",
    "render",
    "summarize",
    "training",
]

# The larger parts, and the names that come from them.
_LOADED_ON_USE = {
    **dict.fromkeys(("agents", "book", "notation", "proofs", "render"), ()),
    "analysis": ("analyze", "summarize"),
    "evaluation": ("Evaluation", "Limit", "Result"),
    "labels": ("Labels",),
    "solver": ("Solver",),
    "training": ("VectorEnv",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Load the larger parts on first use, so that importing stays quick."""
        for part, names in _LOADED_ON_USE.items():
            if name == part or name in names:
                module = importlib.import_module(f"fourfall.{part}")
                globals()[name] = module if name == part else getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'fourfall' has no attribute {name!r}")

    def __dir__() -> list[str]:
        """With the parts that are not loaded yet, so that completion offers them."""
        return sorted({*globals(), *__all__} - {"Any", "TYPE_CHECKING", "importlib"})
