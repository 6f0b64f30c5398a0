"""Makes the bitbully package speak Pascal Pons's line protocol, without its opening book."""

import sys

import bitbully


def main() -> None:
    solver = bitbully.BitBully(opening_book=None)
    for line in sys.stdin:
        moves = line.strip()
        print(moves, solver.mtdf(bitbully.Board([int(column) - 1 for column in moves])), flush=True)


if __name__ == "__main__":
    main()
