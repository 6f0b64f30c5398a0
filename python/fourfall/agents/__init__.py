"""Players: any function from a view to a move. Matches rate them against each other."""

from fourfall.agents.bradley_terry import Rating, ratings
from fourfall.agents.kaggle import from_kaggle
from fourfall.agents.levels import LEVELS, Engine, RandomAgent, level
from fourfall.agents.matches import match, tournament
from fourfall.agents.protocol import Agent
from fourfall.agents.rating import Standing, crosstable, standings

__all__ = [
    "LEVELS",
    "Agent",
    "Engine",
    "RandomAgent",
    "Rating",
    "Standing",
    "crosstable",
    "from_kaggle",
    "level",
    "match",
    "ratings",
    "standings",
    "tournament",
]
