"""Makes the bitbully package speak Pascal Pons's line protocol; --book adds its 12-move book."""

import sys

import bitbully


def main() -> None:
    solver = bitbully.BitBully(opening_book="12-ply-dist" if "--book" in sys.argv else None)
    for line in sys.stdin:
        moves = line.strip()
        print(moves, solver.mtdf(bitbully.Board([int(column) - 1 for column in moves])), flush=True)


if __name__ == "__main__":
    main()
