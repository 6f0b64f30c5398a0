"""Steps a second on one thread: VectorEnv beside OpenSpiel's connect_four driven from Python.

Both play random legal moves, and give an observation and the legal moves at each step. The choosing
of moves is left out of both times.
"""

from __future__ import annotations

import random
import statistics
import time

import numpy as np
import pyspiel

import fourfall as ff

ENVS = 1024
RUNS = 5


def our_rate(variant: str, steps: int = 300) -> float:
    env, rng = ff.VectorEnv(variant, ENVS, seed=0), np.random.default_rng(0)
    _, masks = env.reset()
    plan = []
    for _ in range(steps):
        plan.append((masks * (1 + rng.random(masks.shape))).argmax(axis=1))
        masks = env.step(plan[-1])[1]
    env = ff.VectorEnv(variant, ENVS, seed=0)
    env.reset()
    start = time.perf_counter()
    for actions in plan:
        env.step(actions)
    return steps * ENVS / (time.perf_counter() - start)


def open_spiel_rate(games: int = 2000) -> float:
    game, rng = pyspiel.load_game("connect_four"), random.Random(0)
    plan = []
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        plan.append(state.history())
    start = time.perf_counter()
    for actions in plan:
        state = game.new_initial_state()
        for action in actions:
            state.observation_tensor()
            state.legal_actions()
            state.apply_action(action)
            if state.is_terminal():
                state.returns()
    return sum(map(len, plan)) / (time.perf_counter() - start)


def main() -> None:
    runs = [(our_rate("classic"), open_spiel_rate()) for _ in range(RUNS)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    print(f"classic: {ours:,.0f} a second; OpenSpiel {theirs:,.0f}; {ours / theirs:.0f} times")
    for variant in ("popout", "five", "powerup", "pop10", "quatro"):
        print(f"{variant}: {our_rate(variant, 100):,.0f}")


if __name__ == "__main__":
    main()
