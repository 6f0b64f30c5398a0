"""VectorEnv on one thread, beside pgx's connect_four, jitted and vmapped on one CPU thread.

    taskset -c 0 python bench/training.py

Both are given the same classic positions and moves, and both make observations and masks. The
choosing of moves is left out of the times.
"""

from __future__ import annotations

import os
import statistics
import time
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import pgx

import fourfall as ff

ENVS = 1024
STEPS = 100
EXPANSIONS = 20
RUNS = 11


def medians(*works: Callable[[], object]) -> list[float]:
    """The seconds that each takes. They take turns, after one run to warm up and compile."""

    def timed(work: Callable[[], object]) -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    runs = [[timed(work) for work in works] for _ in range(1 + RUNS)][1:]
    return [statistics.median(times) for times in zip(*runs, strict=True)]


def random_plan(variant: str) -> list[Any]:
    """Legal actions for each step, for an environment with the seed 0."""
    env, rng = ff.VectorEnv(variant, ENVS, seed=0), np.random.default_rng(0)
    masks, plan = env.reset()[1], []
    for _ in range(STEPS):
        plan.append((masks * (1 + rng.random(masks.shape))).argmax(axis=1))
        masks = env.step(plan[-1])[1]
    return plan


def stepped(variant: str, plan: list[Any]) -> ff.VectorEnv:
    env = ff.VectorEnv(variant, ENVS, seed=0)
    for actions in plan:
        env.step(actions)
    return env


def compare_with_pgx() -> None:
    rival, plan = pgx.make("connect_four"), random_plan("classic")
    start = jax.vmap(rival.init)(jax.random.split(jax.random.PRNGKey(0), ENVS))

    def step_or_restart(state: Any, action: Any, first: Any) -> Any:
        state = rival.step(state, action)
        return jax.tree.map(lambda a, b: jax.numpy.where(state.terminated, a, b), first, state)

    def children_of(state: Any) -> Any:
        return jax.vmap(rival.step, (None, 0))(state, jax.numpy.arange(7))

    step, expand = jax.jit(jax.vmap(step_or_restart)), jax.jit(jax.vmap(children_of))
    their_plan = [jax.numpy.asarray(actions) for actions in plan]

    def they_step() -> Any:
        state = start
        for actions in their_plan:
            state = step(state, actions, start)
        return jax.block_until_ready(state)

    env, state = stepped("classic", plan), they_step()
    discs = env.layout["discs"].of(env.observe()[0])
    if not (np.moveaxis(discs, 1, -1) == np.asarray(state.observation)).all():
        raise SystemExit("pgx has reached other positions")

    def we_expand() -> None:
        for _ in range(EXPANSIONS):
            env.expand()[0].observe()

    def they_expand() -> None:
        for _ in range(EXPANSIONS):
            jax.block_until_ready(expand(state))

    for name, count, works in (
        ("step", STEPS, (lambda: stepped("classic", plan), they_step)),
        ("expand", EXPANSIONS, (we_expand, they_expand)),
    ):
        ours, theirs = (1e6 * seconds / count for seconds in medians(*works))
        print(f"{name}: {ours:.0f} us; pgx {theirs:.0f} us; {theirs / ours:.1f} times as fast")


def print_rates(variant: str) -> None:
    plan = random_plan(variant)
    env = stepped(variant, plan)
    steps, expansion = medians(lambda: stepped(variant, plan), lambda: env.expand()[0].observe())
    print(
        f"{variant}: {STEPS * ENVS / steps / 1e6:.1f} million steps and "
        f"{len(env.expand()[0]) / expansion / 1e6:.1f} million children a second"
    )


if __name__ == "__main__":
    if len(os.sched_getaffinity(0)) > 1:
        raise SystemExit("JAX would use several cores; run this under `taskset -c 0`")
    compare_with_pgx()
    for name in ("classic", "popout", "five", "powerup", "pop10", "quatro"):
        print_rates(name)
