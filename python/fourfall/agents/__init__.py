"""Players: any function from a view to a move. Matches rate them against each other."""

from fourfall.agents.kaggle import from_kaggle
from fourfall.agents.levels import LEVELS, Engine, RandomAgent, level
from fourfall.agents.matches import match
from fourfall.agents.protocol import Agent
from fourfall.agents.rating import Standing, standings

__all__ = [
    "LEVELS",
    "Agent",
    "Engine",
    "RandomAgent",
    "Standing",
    "from_kaggle",
    "level",
    "match",
    "standings",
]
