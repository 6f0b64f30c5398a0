"""The search for play: its advice and its estimates where nothing is proven."""

import json
import random
import statistics
from pathlib import Path

import pytest

import fourfall as ff
from helpers import open_game

KNOWN_VALUES = Path(__file__).parents[2] / "bench" / "known_values.jsonl"
ROWS = [json.loads(line) for line in KNOWN_VALUES.read_text().splitlines()]


@pytest.mark.parametrize("name", ["classic:size=9x7", "classic:size=10x7", "five+powerup", "pop10"])
def test_a_network_beats_the_count_of_lines(name):
    points = []
    for seed in range(60):
        game, seat = open_game(name, random.Random(seed // 2), 2), 1 + seed % 2
        solvers = {player: ff.Solver(1, 1, networks=player == seat) for player in (1, 2)}
        while game.outcome is None and game.ply < 300:
            game.play(solvers[game.turn].solve(game, ff.Limit(nodes=0)).best_move)
        winner = game.outcome and game.outcome.winner
        points.append(0.5 if winner is None else winner == seat)
    assert statistics.fmean(points) >= 0.65


def test_estimates_tell_wins_from_losses_in_each_game_and_beat_any_constant():
    errors = []
    for name in dict.fromkeys(row["variant"] for row in ROWS):
        rows = [row for row in ROWS if row["variant"] == name]
        games = [ff.Game(name, position=row["position"]) for row in rows]
        found = ff.Solver(1, 16, book=False).solve_many(games, ff.Limit(nodes=3000))
        estimates, truths = [each.estimate for each in found], [row["points"] for row in rows]
        assert statistics.linear_regression(truths, estimates).slope > 0.15, name
        errors += [(ours - truth) ** 2 for ours, truth in zip(estimates, truths, strict=True)]
    assert statistics.fmean(errors) < 0.6 * statistics.pvariance([row["points"] for row in ROWS])


def test_the_table_lasts_until_the_solver_is_cleared():
    game, solver, short = (
        ff.Game("classic:size=9x9", "5 5 4"),
        ff.Solver(1, 16),
        ff.Limit(nodes=200),
    )
    fresh = solver.solve(game, short).estimate
    long = solver.solve(game, ff.Limit(nodes=200_000)).estimate
    assert abs(solver.solve(game, short).estimate - long) < abs(fresh - long)
    solver.clear()
    assert solver.solve(game, short).estimate == fresh


@pytest.mark.parametrize("name", ["classic:size=9x7", "popout:size=9x7"])
def test_mirror_images_have_one_estimate_and_each_estimate_a_margin(name):
    values = list(ff.Solver(1, 16).score_moves(ff.Game(name), ff.Limit(nodes=5000)).values())
    estimates = [each.estimate for each in values]
    assert estimates == estimates[::-1]
    assert len(set(estimates)) == 5
    assert all(0 < each.margin < 0.5 for each in values)


def test_the_prover_gets_more_of_the_limit_where_the_result_looks_clear():
    game = ff.Game("powerup")
    needed = ff.Solver(1, 16).solve(game, weak=True).nodes
    assert ff.Solver(1, 16).solve(game, ff.Limit(nodes=5 * needed // 2)).result == "win"
