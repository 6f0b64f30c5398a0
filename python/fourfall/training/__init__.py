"""Environments for training agents."""

from fourfall.training.observations import Field, observation, observation_layout
from fourfall.training.vector import VectorEnv

__all__ = ["Field", "VectorEnv", "observation", "observation_layout"]
