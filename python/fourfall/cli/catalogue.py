"""The games and their options, as the command line describes them."""

GRID_OPTIONS = {
    "size": "7x6: playable columns x rows, 2 to 16 each; columns x (rows + 1) is at most 128",
    "connect": "4, or 5 with five: the length of a line, 3 to 8",
}
VARIANTS: dict[str, tuple[str, dict[str, str]]] = {
    "classic": ("Connect 4", {}),
    "popout": (
        "PopOut: drop a disc, or pop one of your own",
        {"full": "pop, or choice to allow a draw on a full grid"},
    ),
    "five": (
        "5-in-a-Row: a strip of discs stands on each side",
        {"strips": "xo, ox, xx or oo: the strips' bottom discs"},
    ),
    "powerup": ("Power Up: an anvil, a wall, a double and a bomb each", {}),
    "pop10": (
        "Pop 10: fill the grid, then pop discs out of lines",
        {"target": "10: the discs to keep, up to half the cells"},
    ),
    "quatro": (
        "UNO Quatro: tiles, and hidden hands",
        {"players": "2, 3 or 4", "tiles": "12 to 64 tiles joined by dots, as in R0.R1s.G2p"},
    ),
}
COMBINING = (
    "popout, five and powerup combine in every way, and pop10 combines with five:\n"
    "  --variant popout+five+powerup:size=6x5,strips=xx"
)
