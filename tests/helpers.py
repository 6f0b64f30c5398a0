import gzip
import itertools
import json
import sys
import time
from pathlib import Path

import fourfall as ff

DATA = Path(__file__).parent / "data"
FOURFALL = [sys.executable, "-m", "fourfall"]

SMALL_TILE_SET = "R1.R1.R1m.G1.G2s.G2s.G7.Y2p.Y7.Y7m.B9.B9.B1p.B2"
_PARTNERS = {entry.name: entry.combines_with for entry in ff.core.variants()}
# Each game in the registry, and each allowed combination.
EVERY_GAME = [
    "+".join(names)
    for count in range(1, len(_PARTNERS) + 1)
    for names in itertools.combinations(_PARTNERS, count)
    if all(second in _PARTNERS[first] for first, second in itertools.combinations(names, 2))
]
EVERY_VARIANT = [
    *EVERY_GAME,
    "classic:size=8x7",
    "classic:size=16x7,connect=8",
    "classic:size=2x16,connect=3",
    "five:size=10x8,strips=oo",
    "popout:size=3x3,full=choice",
    "popout+powerup:size=3x2,full=choice",
    "pop10:size=3x3,connect=3,target=2",
    "quatro:players=3",
    "quatro:players=4",
    f"quatro:tiles={SMALL_TILE_SET}",
]
# Ways to write a board: an empty cell, the colour that usually begins, and the other.
ALPHABETS = [
    ("0", "1", "2"),
    ("0.0", "1.0", "-1.0"),
    ("-1", "0", "1"),
    ("0.000e+00", "1.000e+00", "2.000e+00"),
    (".", "x", "o"),
    ("_", "X", "O"),
    ("-", "R", "Y"),
    ("b", "x", "o"),
    (".", "+", "-"),
    ("⚪", "🔴", "🟡"),
    ("empty", "red", "yellow"),
]


def vectors(name):
    if name.endswith(".json"):
        return json.loads((DATA / name).read_text())
    with gzip.open(DATA / name, "rt") as lines:
        return [json.loads(line) for line in lines]


def random_game(variant, rng, length, **options):
    """A game of `length` random moves, or fewer if it ends."""
    game = ff.Game(variant, **{"chance": "manual", **options})
    while len(game.moves) < length and game.outcome is None:
        game.play_action(rng.choice(game.legal_actions()))
    return game


def open_game(variant, rng, length):
    """A game of about `length` random moves that is not over, with a decision to make."""
    game = random_game(variant, rng, length)
    while game.outcome is not None:
        game.undo()
    while game.turn == 0:
        game.play_action(rng.choice(game.legal_actions()))
    return game


def after(game, move):
    child = game.copy()
    child.play(move)
    return child


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
