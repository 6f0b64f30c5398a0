"""No search depends on the stack that it is given: 128 KiB is the default of musl's threads."""

import subprocess
import sys

import pytest

from helpers import EVERY_GAME

# The widest, the tallest and the fullest grids. Long lines keep the games open, and so deep.
GRIDS = ["size=16x6", "size=5x16,connect=8", "size=9x10,connect=8"]
DEEP = [
    *(f"{name}:{grid}" for name in EVERY_GAME if name != "quatro" for grid in GRIDS),
    *("pop10", "pop10:size=10x10", "classic:size=16x7", "popout:size=4x3,connect=5", "quatro"),
]

SCRIPT = """
import sys, threading
import fourfall as ff

def search():
    for variant in sys.argv[2:]:
        game = ff.Game(variant, seed=0)
        limit = ff.Limit(nodes=200 if game.variant.is_quatro else 5000)
        found = ff.Solver(int(sys.argv[1]), 4).solve(game, limit)
        print(variant, found.best_move in game.legal_moves())
    # Nobody can win this game, and there is no room to prove it, so the search goes to full depth.
    print(ff.Solver(1, 0.002).solve(ff.Game("popout:size=2x3,connect=5")).result)

threading.stack_size(128 * 1024)
caller = threading.Thread(target=search)
caller.start()
caller.join()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it sets the default stack of new threads")
@pytest.mark.parametrize("threads", [1, 2])
def test_every_variant_on_its_largest_grids(threads):
    # With glibc, the limit on the main thread's stack is also the default for new threads.
    command = ["sh", "-c", 'ulimit -s 128 && exec "$@"', "sh", sys.executable, "-c", SCRIPT]
    ran = subprocess.run([*command, str(threads), *DEEP], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines() == [*(f"{variant} True" for variant in DEEP), "None"]
