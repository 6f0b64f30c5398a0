"""The calls of a search written in Python: Game beside OpenSpiel's connect_four.

Both are given the same random classic games. `play_action` plays them through, and the others are
called on every position of them, finished ones included.
"""

from __future__ import annotations

import random
import statistics
import timeit
from typing import Any

import pyspiel

import fourfall as ff

GAMES = 100
RUNS = 31

# Ours, and then OpenSpiel's.
CALLS = {
    "play_action": ("play_action(action)", "apply_action(action)"),
    "copy": ("copy()", "clone()"),
    "legal_actions": ("legal_actions()", "legal_actions()"),
    "outcome": ("outcome", "is_terminal()"),
}


def random_games() -> list[list[int]]:
    rng, games = random.Random(0), [ff.Game() for _ in range(GAMES)]
    for game in games:
        while game.outcome is None:
            game.play_action(rng.choice(game.legal_actions()))
    return [[move.action for move in game.moves] for game in games]


def nanoseconds(call: str, states: list[Any], games: list[list[int]]) -> float:
    """For each call. `states` are new games if it plays, and else each position of `games`."""
    loop = (
        f"for state, actions in zip(states, games):\n  for action in actions: state.{call}"
        if call.endswith("(action)")
        else f"for state in states: state.{call}"
    )
    seconds = timeit.timeit(loop, globals={"states": states, "games": games}, number=1)
    return 1e9 * seconds / sum(map(len, games))


def main() -> None:
    games, rival = random_games(), pyspiel.load_game("connect_four")
    lines = [actions[:length] for actions in games for length in range(1, len(actions) + 1)]
    positions = (
        [ff.Game.from_actions(line) for line in lines],
        [rival.new_initial_state() for _ in lines],
    )
    for state, line in zip(positions[1], lines, strict=True):
        for action in line:
            state.apply_action(action)
    for name, calls in CALLS.items():
        runs = []
        for _ in range(RUNS):
            new = [ff.Game() for _ in games], [rival.new_initial_state() for _ in games]
            states = new if name == "play_action" else positions
            runs.append([nanoseconds(*each, games) for each in zip(calls, states, strict=True)])
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{name}: {ours:.0f} ns; OpenSpiel {theirs:.0f} ns; {theirs / ours:.2f} times as fast"
        )


if __name__ == "__main__":
    main()
