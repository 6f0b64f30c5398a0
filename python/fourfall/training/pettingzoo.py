"""Every variant as a PettingZoo environment, in which the agents take turns."""

from __future__ import annotations

import random
from typing import Any, ClassVar

import numpy as np

from fourfall.extras import require
from fourfall.game import Game
from fourfall.training.observations import observation, observation_layout
from fourfall.variant import Variant, as_variant

require("pettingzoo", "pettingzoo", "a PettingZoo environment")

from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402


class FourfallEnv(AECEnv):  # type: ignore[misc]
    """A game of any variant behind PettingZoo's agent-environment cycle (AEC) interface.

    Agents are `player_0`, `player_1` and so on, by PettingZoo's custom, for players 1, 2... An
    observation is a dictionary of an `observation`, as in VectorEnv, and an `action_mask`. An
    illegal action raises and changes nothing. `game` is the game in progress.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "fourfall_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, variant: Variant | str = "classic", render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.variant = as_variant(variant)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.variant.players)]
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(self.variant.num_actions) for agent in self.possible_agents
        }
        self._seeds = random.Random()
        self.reset()

    def _new_space(self) -> spaces.Dict:
        """The space of one agent's observations."""
        fields = observation_layout(self.variant).values()
        most = np.concatenate([np.full(each.shape, each.most, np.int8).ravel() for each in fields])
        return spaces.Dict(
            observation=spaces.Box(0, most, dtype=np.int8),
            action_mask=spaces.Box(0, 1, (self.variant.num_actions,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. A seed fixes the chance events of this game and of the later ones."""
        if seed is not None:
            self._seeds.seed(int(seed))
        self.game = Game(self.variant, seed=self._seeds.getrandbits(64))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game.turn - 1]

    def observe(self, agent: str) -> dict[str, Any]:
        """What an agent may see, and its legal actions, which are none out of turn."""
        player = self.possible_agents.index(agent) + 1
        mask = np.zeros(self.variant.num_actions, np.int8)
        if player == self.game.turn:
            mask[self.game.legal_actions()] = 1
        return {"observation": observation(self.game, player), "action_mask": mask}

    def step(self, action: Any) -> None:
        """Play the selected agent's action, which is None if it is terminated or truncated."""
        if self.truncations[self.agent_selection]:
            # The game cannot go on without this player, so it is cut short for all.
            self.truncations.update(dict.fromkeys(self.agents, True))
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play_action(action)
        if outcome := self.game.outcome:
            for player, agent in enumerate(self.possible_agents, 1):
                self.terminations[agent] = True
                if outcome.winner is not None:
                    self.rewards[agent] = 1.0 if player == outcome.winner else -1.0
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[self.game.turn - 1]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Print the position in `human` mode, or return it as text in `ansi` mode."""
        if self.render_mode == "human":
            print(self.game, end="\n\n")
        return str(self.game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""


def env(variant: Variant | str = "classic", render_mode: str | None = None) -> FourfallEnv:
    """A new environment, under the name that PettingZoo's own games use."""
    return FourfallEnv(variant, render_mode)
