"""Players: any function from a view to a move. Matches rate them against each other."""

from fourfall.agents.bradley_terry import Rating, ratings
from fourfall.agents.grading import Grade, Mistake, Tally, grade
from fourfall.agents.kaggle import from_kaggle
from fourfall.agents.levels import LEVELS, Engine, RandomAgent, level
from fourfall.agents.matches import match, tournament
from fourfall.agents.openings import Opening
from fourfall.agents.protocol import Agent
from fourfall.agents.rating import Standing, crosstable, standings

__all__ = [
    "LEVELS",
    "Agent",
    "Engine",
    "Grade",
    "Mistake",
    "Opening",
    "RandomAgent",
    "Rating",
    "Standing",
    "Tally",
    "crosstable",
    "from_kaggle",
    "grade",
    "level",
    "match",
    "ratings",
    "standings",
    "tournament",
]
