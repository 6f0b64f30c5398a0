"""How good the estimate and the advice are where a short search proves nothing.

    python bench/accuracy.py measure [VARIANT...] [--nodes N]
    python bench/accuracy.py collect VARIANT... [--positions N] [--seconds S]

known_values.jsonl holds positions whose results a long search has proven. `collect` adds some:
it plays a game between the club and expert levels, proves it backwards from its end until a search
of --seconds fails, and keeps the two earliest positions that 100,000 nodes do not prove. No network
is trained on them. The file also keeps the result of each advised move that has been looked into.
"""

from __future__ import annotations

import argparse
import json
import random
import statistics
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import fourfall as ff
from fourfall.agents import level
from fourfall.agents.rating import wilson_interval

SHORT = 100_000  # nodes
FIRST_MOVE = 8  # earlier positions are so few that training meets most of them
LONGEST_GAME = 300
POINTS = {"loss": 0.0, "draw": 0.5, "win": 1.0}

Row = dict[str, Any]  # variant, position, the mover's points, and the points of some moves


class Trial(NamedTuple):
    truth: float
    estimate: float
    gives_up: bool | None  # None if the advised move's result is beyond the long search


def proven_points(solver: ff.Solver, game: ff.Game, limit: ff.Limit) -> float | None:
    result = solver.solve_many([game], limit, weak=True, advice=False)[0].result
    return None if result is None else POINTS[result]


def positions_of_a_game(variant: ff.Variant, seed: int) -> list[str]:
    """The position at the start of each turn."""
    agents = [level("club", seed), level("expert", seed)]
    random.Random(seed).shuffle(agents)
    game, positions, mover = ff.Game(variant), [], 0
    while game.outcome is None and game.ply < LONGEST_GAME:
        if game.turn != mover and game.ply >= FIRST_MOVE:
            positions.append(game.position)
        mover = game.turn
        game.play(agents[mover - 1](game.view(mover)))
    return positions


def hard_positions(variant: ff.Variant, seed: int, limit: ff.Limit) -> list[Row]:
    solver, proven = ff.Solver(1), []
    for position in reversed(positions_of_a_game(variant, seed)):
        game = ff.Game(variant, position=position)
        if (points := proven_points(solver, game, limit)) is None:
            break
        proven.append((game, points))
    return [
        {"variant": str(variant), "position": game.position, "points": points, "moves": {}}
        for game, points in proven[-2:]
        if proven_points(ff.Solver(1, book=False), game, ff.Limit(nodes=SHORT)) is None
    ]


def collect(rows: list[Row], variant: ff.Variant, options: argparse.Namespace) -> None:
    seen = {row["position"] for row in rows if row["variant"] == str(variant)}
    goal, seed = len(seen) + options.positions, options.seed
    while len(seen) < goal:
        for row in hard_positions(variant, seed := seed + 1, ff.Limit(time=options.seconds)):
            if row["position"] not in seen:
                seen.add(row["position"])
                rows.append(row)


def points_of_move(row: Row, move: str, seconds: float) -> float | None:
    """The mover's points after the move, from the row or else from a long search."""
    if row["moves"].get(move) is None and seconds:
        game = ff.Game(row["variant"], position=row["position"])
        mover = game.turn
        game.play(move)
        if game.outcome is not None:
            points = 0.5 if game.outcome.winner is None else float(game.outcome.winner == mover)
        else:
            points = proven_points(ff.Solver(1), game, ff.Limit(time=seconds))
            points = points if points is None or game.turn == mover else 1 - points
        row["moves"][move] = points
    return row["moves"].get(move)


def trials(rows: list[Row], options: argparse.Namespace) -> Iterator[Trial]:
    for row in rows:
        game = ff.Game(row["variant"], position=row["position"])
        found = ff.Solver(1, book=False).solve(game, ff.Limit(nodes=options.nodes))
        if found.result is None:
            truth = row["points"]
            after = points_of_move(row, str(found.best_move), options.seconds) if truth else 0.0
            yield Trial(truth, found.estimate, None if after is None else after < truth)


def error_ratio(sample: list[Trial]) -> float:
    """The squared error, as a share of that of the best constant guess."""
    error = statistics.fmean((each.estimate - each.truth) ** 2 for each in sample)
    return error / max(statistics.pvariance([each.truth for each in sample]), 1e-9)


def miscalibration(sample: list[Trial]) -> float:
    """How far the mean estimate of each of ten bands is from its mean truth, weighted by size."""
    gaps = [0.0] * 10
    for each in sample:
        gaps[int(10 * each.estimate)] += each.estimate - each.truth
    return sum(map(abs, gaps)) / len(sample)


def report(name: str, sample: list[Trial]) -> None:
    """Prints 95% intervals: the error's by the bootstrap, and the advice's by Wilson's formula."""
    rng = random.Random(0)
    ratios = sorted(error_ratio(rng.choices(sample, k=len(sample))) for _ in range(200))
    advice = [each.gives_up for each in sample if each.gives_up is not None]
    share = statistics.fmean(advice or [0])
    low, high = wilson_interval(share, len(advice) or 1)
    print(
        f"{name:22}{len(sample):5} unproven  error {error_ratio(sample):4.0%} "
        f"({ratios[5]:.0%} to {ratios[-6]:.0%})  gives up {share:5.1%} ({low:.1%} to {high:.1%}), "
        f"{len(sample) - len(advice)} unknown  off calibration {miscalibration(sample):.3f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["measure", "collect"])
    parser.add_argument("variants", nargs="*", type=ff.Variant)
    parser.add_argument("--file", type=Path, default=Path(__file__).with_name("known_values.jsonl"))
    parser.add_argument("--nodes", type=int, default=SHORT)
    parser.add_argument("--seconds", type=float, default=1, help="of the long search")
    parser.add_argument("--positions", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    rows = [json.loads(line) for line in options.file.read_text().splitlines()]
    pooled: list[Trial] = []
    for name in map(str, options.variants or dict.fromkeys(row["variant"] for row in rows)):
        if options.task == "collect":
            collect(rows, ff.Variant(name), options)
        elif sample := list(trials([row for row in rows if row["variant"] == name], options)):
            report(name, sample)
            pooled += sample
        options.file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    if pooled:
        report("all", pooled)


if __name__ == "__main__":
    main()
