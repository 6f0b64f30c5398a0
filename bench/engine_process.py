"""One engine of bench/strength.py, in a process of its own so that it can be any version.

Its arguments are the variant, the threads and the limit as JSON. It answers each line, a game's
moves, with a line of the moves to play. The empty line before a game makes it forget the last one.
"""

import json
import sys

import fourfall as ff

variant, threads, limit = sys.argv[1], int(sys.argv[2]), ff.Limit(**json.loads(sys.argv[3]))
solver = ff.Solver(threads, book=False)
for line in sys.stdin:
    if line == "\n":
        solver.clear()
        continue
    game = ff.Game(variant, line, chance="manual")
    print(*solver.solve(game.view(game.turn), limit).turn_moves, flush=True)
