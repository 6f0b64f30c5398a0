"""How an analysis without a limit spends its time."""

import pytest

import fourfall as ff
from fourfall.evaluation import Limit

pytestmark = pytest.mark.any_module


class Spy(ff.Solver):
    """Notes each limit with the lengths of its games, and searches a fixed few nodes instead."""

    def __init__(self):
        super().__init__(1, 16)
        self.looks = []

    def compare_moves(self, variant, positions, limit=None, weak=False, played=()):
        self.looks.append((limit, sorted(each.length for each in positions)))
        nodes = 1000 * len(self.looks)
        return super().compare_moves(variant, positions, Limit(nodes=nodes), weak, played)


# The fourth move throws away an even game, which so few nodes cannot prove.
GAME = ff.Game("classic:size=9x7", "5 5 5 1 5 5")


def test_only_a_move_in_doubt_and_the_next_get_a_second_look():
    rows = list(ff.analyze(GAME, solver=(spy := Spy())))
    (first, everything), (second, doubts) = spy.looks
    assert (first, everything) == (Limit(time=0.05), list(range(6)))
    assert second == Limit(time=min(0.5, 2 / len(doubts)))
    errors = [row.ply for row in rows if row.label in ("mistake", "blunder")]
    assert errors
    assert {length for ply in errors for length in (ply - 1, ply)} <= set(doubts) < set(everything)


def test_a_limit_that_is_given_is_all_there_is():
    list(ff.analyze(GAME, spy := Spy(), Limit(time=3)))
    assert spy.looks == [(Limit(time=3), list(range(6)))]


def test_a_long_game_has_less_time_for_each_move():
    game = ff.Game("pop10:size=10x10", " ".join(map(str, list(range(1, 11)) * 10)))
    list(ff.analyze(game, solver=(spy := Spy())))
    assert spy.looks[0][0] == Limit(time=0.02)
