import contextlib
import gzip
import itertools
import json
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

import fourfall as ff

DATA = Path(__file__).parent / "data"
FOURFALL = [sys.executable, "-m", "fourfall"]

WINDOWS = sys.platform == "win32"
needs_pexpect = pytest.mark.skipif(WINDOWS, reason="pexpect has no terminals on Windows")
# A signal that no process survives, and one that asks for an end. `os.kill` on Windows takes any
# number for the first.
KILL = signal.SIGTERM if WINDOWS else signal.SIGKILL
END = signal.SIGBREAK if WINDOWS else signal.SIGTERM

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


@contextlib.contextmanager
def signal_after(seconds, handler):
    """Calls a signal handler after so much work, or on Windows after so much time.

    Python discards an interrupt that is raised in a finalizer, or in a callback of the garbage
    collector, such as Hypothesis has. Then, and only then, the signal is sent again.
    """
    number = signal.SIGBREAK if WINDOWS else signal.SIGVTALRM
    timers = []

    def start_timer():
        if WINDOWS:
            timers.append(threading.Timer(seconds, signal.raise_signal, [number]))
            timers[-1].start()
        else:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)

    def on_discarded(discarded):
        if issubclass(discarded.exc_type, Exception):
            report(discarded)
        else:
            start_timer()

    before = signal.signal(number, handler)
    report, sys.unraisablehook = sys.unraisablehook, on_discarded
    try:
        start_timer()
        yield
    finally:
        sys.unraisablehook = report
        try:
            for timer in timers:
                timer.cancel()
                timer.join()
            if not WINDOWS:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        finally:
            signal.signal(number, before)


_RAISE_WHEN_TOLD = """
import os, signal, sys, threading, time

def watch(folder):
    while not (names := os.listdir(folder)):
        time.sleep(0.002)
    signal.raise_signal(int(names[0]))

threading.Thread(target=watch, args=[sys.argv.pop(1)], daemon=True).start()
from fourfall.cli import main
main()
"""


class Command(subprocess.Popen):
    """`fourfall` as a process that can be sent one signal.

    Windows gives Ctrl-C to every process on the console, the tests included. So there the command
    raises the signal itself, on another thread as Windows does.
    """

    def __init__(self, *arguments, **how):
        command = FOURFALL
        if WINDOWS:
            self._mailbox = tempfile.TemporaryDirectory()
            command = [sys.executable, "-c", _RAISE_WHEN_TOLD, self._mailbox.name]
        super().__init__([*command, *arguments], **how)

    def send_signal(self, number):
        if WINDOWS and number != KILL:
            Path(self._mailbox.name, str(int(number))).touch()
        else:
            super().send_signal(number)

    def __exit__(self, *error):
        super().__exit__(*error)
        if WINDOWS:
            self._mailbox.cleanup()
