"""Tournaments, and ratings with their intervals."""

import itertools
import json
import math

import numpy as np
import pytest

import fourfall as ff
from fourfall.agents import Standing, crosstable, level, match, ratings, standings, tournament
from fourfall.agents.bradley_terry import fit_ratings

pytestmark = pytest.mark.any_module


def leftmost(view):
    return view.legal_moves()[0]


def simulated(elos, games, draw_rate, rng):
    """A crosstable in which each pair's expected score is what its Elo difference says."""
    table = {name: {} for name in elos}
    for one, other in itertools.combinations(elos, 2):
        share = 1 / (1 + 10 ** ((elos[other] - elos[one]) / 400))
        drawn = draw_rate * 4 * share * (1 - share)
        chances = [share - drawn / 2, drawn, 1 - share - drawn / 2]
        wins, draws, losses = rng.multinomial(games, chances).tolist()
        table[one][other] = Standing(wins, draws, losses)
        table[other][one] = Standing(losses, draws, wins)
    return table


@pytest.mark.parametrize(("games", "draw_rate"), [(20, 0), (100, 0.05), (40, 0.5)])
def test_ratings_recover_known_strengths(games, draw_rate):
    elos = {"A": 250, "B": 100, "C": 0, "D": -50, "E": -300}
    rng = np.random.default_rng(0)
    fits = [fit_ratings(simulated(elos, games, draw_rate, rng)) for _ in range(400)]
    covered = [
        fit[name].elo_interval[0] <= elo <= fit[name].elo_interval[1]
        for fit in fits
        for name, elo in elos.items()
    ]
    assert 0.93 <= np.mean(covered) <= 0.97
    for name, elo in elos.items():
        assert np.mean([fit[name].elo for fit in fits]) == pytest.approx(elo, abs=10)


def test_ratings_count_who_the_opponents_were():
    """A and C never meet, and B scores half; three in four is 191 Elo."""
    won, lost = Standing(3000, 0, 1000), Standing(1000, 0, 3000)
    fit = fit_ratings({"C": {"B": lost}, "B": {"A": lost, "C": won}, "A": {"B": won}})
    assert list(fit) == ["A", "B", "C"]
    assert [each.elo for each in fit.values()] == pytest.approx([190.8, 0, -190.8], abs=0.3)


def test_a_perfect_score_has_a_finite_rating():
    fit = fit_ratings({"A": {"B": Standing(wins=10**6)}, "B": {"A": Standing(losses=10**6)}})
    assert 0 < fit["A"].elo_interval[0] < fit["A"].elo < fit["A"].elo_interval[1] < math.inf
    assert ratings([]) == {}


def test_identical_games_do_not_narrow_an_interval():
    agents = {"A": leftmost, "B": lambda view: view.legal_moves()[-1]}
    two, hundred = (list(match(agents, games, opening=0)) for games in (2, 100))
    assert standings(hundred)["A"].games == 100
    assert standings(hundred)["A"].elo_interval == standings(two)["A"].elo_interval
    assert ratings(hundred)["A"].elo_interval == pytest.approx(ratings(two)["A"].elo_interval)
    assert standings(match(agents, 100))["A"].independent_games == 100


def test_bare_results_are_distinct_games():
    records = ff.notation.parse('[Player1 "A"]\n[Player2 "B"]\n[Result "1-0"]\n\n1-0\n\n' * 9)
    assert standings(records)["A"].independent_games == 9


def test_unknown_players_are_not_one_player():
    records = ff.notation.parse('[White "?"]\n[Black "?"]\n\n1 2 1 2 1 2 1 1-0\n')
    assert standings(records) == {
        "player 1": Standing(wins=1, points=1),
        "player 2": Standing(losses=1),
    }


def test_every_pair_plays_the_same_openings_from_both_sides():
    agents = {name: level("random", seed) for seed, name in enumerate("ABCD")}
    records = list(tournament(agents, 4, "popout", seed=3))
    played = {(*each.moves[:4], each.player_name(1), each.player_name(2)) for each in records}
    assert len(played) == len(records) == 24
    assert len({each[:4] for each in played}) == 2
    table = crosstable(records)
    assert table["A"]["C"].wins == table["C"]["A"].losses
    assert sum(each.points for each in table["B"].values()) == standings(records)["B"].points
    assert len(list(tournament(agents, 3))) == 18
    with pytest.raises(ValueError, match="2 agents or more"):
        tournament({"A": leftmost}, 2)
    with pytest.raises(ff.VariantError, match="between pairs"):
        tournament(agents, 2, "quatro:players=4")


def test_the_tournament_command(cli, tmp_path):
    output = tmp_path / "games.pgn"
    seats = ("random", "club", "casual", "--threads", 1)
    summary = json.loads(cli("tournament", *seats, "--games", 20, "--json", "-o", output).out)
    assert (summary["games"], list(summary["players"])) == (60, ["club", "casual", "random"])
    records = list(ff.notation.read(output))
    for name, rating in ratings(records).items():
        assert summary["players"][name]["elo"] == pytest.approx(rating.elo)
    wins = crosstable(records)["club"]["casual"].wins
    assert summary["crosstable"]["club"]["casual"]["wins"] == wins
    assert cli("tournament", "best", "random", "--games", 1, "--opening", 0).out.endswith(
        "\n 1 best      -  1/1\n 2 random  0/1    -\n"
    )
    assert cli("tournament", "club").status == 2
