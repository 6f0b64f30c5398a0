"""Rates an agent of your own against the weaker built-in levels.

python examples/rate_agent.py 100
fourfall match examples/rate_agent.py:careful casual
"""

import sys

import fourfall as ff


def careful(view: ff.View) -> ff.Move:
    """Wins if it can, avoids a loss on the next move, and otherwise keeps to the centre."""
    moves = view.winning_moves() or view.safe_moves() or view.legal_moves()
    centre = (view.variant.columns - 1) / 2
    return min(moves, key=lambda move: abs(move.action - centre))


def main(games: str = "100") -> None:
    for name in ("beginner", "casual", "club"):
        players = {"careful": careful, name: ff.agents.level(name, seed=0)}
        ours = ff.agents.standings(ff.agents.match(players, int(games)))["careful"]
        low, high = ours.elo_interval
        print(f"against {name}: {ours.share:.0%}, Elo {ours.elo:+.0f} ({low:+.0f} to {high:+.0f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
