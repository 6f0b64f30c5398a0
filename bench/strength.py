"""Plays this engine against another version, or itself, and prints its share of the points.

    python bench/strength.py pop10 five+powerup --python OTHER/bin/python --time 0.02
    python bench/strength.py classic:size=9x7 --threads 2 --time 0.1

Each opening is two random moves, or in Quatro a deal, and is played once from each seat. Both
engines have no book, and by default the same limit for each move. The opponent has one thread.
"""

from __future__ import annotations

import argparse
import json
import os
import random
import shlex
import statistics
import subprocess
import sys
from pathlib import Path

import fourfall as ff
from fourfall.agents.rating import wilson_interval

OPENING_MOVES = 2
LONGEST_GAME = 400  # moves; then it counts as a draw

Engine = subprocess.Popen[str]


def start_engine(python: str | None, variant: ff.Variant, threads: int, limit: str) -> Engine:
    """An engine of the version that `python` has installed, or else of this one."""
    script = Path(__file__).with_name("engine_process.py")
    return subprocess.Popen(
        [python or sys.executable, script, str(variant), str(threads), limit],
        env=os.environ | {"PYTHONPATH": ""} if python else None,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def start_program(command: str, variant: ff.Variant) -> Engine:
    """An engine that sets its own limit, such as that of quatro_ceiling.cpp."""
    arguments = [*shlex.split(command), str(variant)]
    return subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def play(variant: ff.Variant, opening: int, seat: int, us: Engine, them: Engine) -> float:
    """Our points in one game."""
    rng = random.Random(opening)
    game = ff.Game(variant, seed=opening)
    while not variant.is_quatro and game.ply < OPENING_MOVES:
        game.play(rng.choice(game.legal_moves()))
    for engine in (us, them):
        print(file=engine.stdin)
    while game.outcome is None and game.ply < LONGEST_GAME:
        engine = us if game.turn == seat else them
        print(game.move_text, file=engine.stdin, flush=True)
        if not (moves := engine.stdout.readline()):
            sys.exit("an engine has stopped")
        game.play(moves)
    winner = game.outcome and game.outcome.winner
    return 1 / variant.players if winner is None else float(winner == seat)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="+", type=ff.Variant)
    parser.add_argument("--python", help="that of the opponent's environment")
    parser.add_argument("--time", type=float, help="seconds a move")
    parser.add_argument("--nodes", type=int, help="nodes or playouts a move")
    parser.add_argument("--opponent-nodes", type=int, help="if they differ from ours")
    parser.add_argument("--program", help="a command that plays in our place")
    parser.add_argument("--threads", type=int, default=1, help="ours")
    parser.add_argument("--openings", type=int, default=50)
    parser.add_argument("--first-opening", type=int, default=0)
    options = parser.parse_args()
    if options.time is None and options.nodes is None:
        parser.error("give --time or --nodes")

    limit = json.dumps({"time": options.time, "nodes": options.nodes})
    their_nodes = options.nodes if options.opponent_nodes is None else options.opponent_nodes
    their_limit = json.dumps({"time": options.time, "nodes": their_nodes})
    openings = range(options.first_opening, options.first_opening + options.openings)
    for variant in options.variants:
        with (
            start_program(options.program, variant)
            if options.program
            else start_engine(None, variant, options.threads, limit) as us,
            start_engine(options.python, variant, 1, their_limit) as them,
        ):
            seats = range(1, variant.players + 1)
            points = [play(variant, each, seat, us, them) for each in openings for seat in seats]
        share, wins, losses = statistics.mean(points), points.count(1), points.count(0)
        low, high = wilson_interval(share, len(points))
        print(
            f"{variant!s:24}{share:6.1%} ({low:.1%} to {high:.1%})  "
            f"+{wins} ={len(points) - wins - losses} -{losses}",
            flush=True,
        )


if __name__ == "__main__":
    main()
