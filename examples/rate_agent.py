"""Rates an agent of your own against the weaker built-in levels.

python examples/rate_agent.py 100
fourfall match examples/rate_agent.py:careful casual
"""

import sys

import fourfall as ff


def careful(view: ff.View) -> ff.Move:
    """Wins if it can, avoids a loss on the next move, and otherwise keeps to the centre."""
    game = ff.Game(view.variant, position=view.position)

    def wins(move: ff.Move) -> bool:
        game.play(move)
        won = game.outcome is not None and game.outcome.winner is not None
        game.undo()
        return won

    def is_safe(move: ff.Move) -> bool:
        game.play(move)
        safe = not any(wins(reply) for reply in game.legal_moves())
        game.undo()
        return safe

    centre = (view.variant.columns - 1) / 2
    return max(
        view.legal_moves(), key=lambda move: (wins(move), is_safe(move), -abs(move.action - centre))
    )


def main(games: str = "100") -> None:
    for name in ("beginner", "casual", "club"):
        players = {"careful": careful, name: ff.agents.level(name, seed=0)}
        ours = ff.agents.standings(ff.agents.match(players, int(games)))["careful"]
        low, high = ours.elo_interval
        print(f"against {name}: {ours.share:.0%}, Elo {ours.elo:+.0f} ({low:+.0f} to {high:+.0f})")


if __name__ == "__main__":
    main(*sys.argv[1:])
