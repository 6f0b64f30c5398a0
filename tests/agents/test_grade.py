"""Grades against perfect play."""

import json

import numpy as np
import pytest

import fourfall as ff
from fourfall.agents import grade, level
from fourfall.evaluation import RESULTS

pytestmark = pytest.mark.any_module

SMALL = "classic:size=5x4"


def leftmost(view):
    return view.legal_moves()[0]


def test_best_makes_no_mistake_in_classic():
    found = grade(level("best"), positions=40)
    assert (found.positions, found.mistakes, found.rate, found.errors) == (120, 0, 0, [])
    assert [each.positions for each in found.phases.values()] == [40] * 3


def test_mistakes_are_those_that_the_solver_finds():
    solver, asked = ff.Solver(1), []

    def agent(view):
        asked.append(view.game())
        return leftmost(view)

    found = grade(agent, SMALL, positions=20)
    assert len({game.position for game in asked}) == found.positions == 60
    losses = {name: [] for name in found.phases}
    for game in asked:
        results = [RESULTS.index(each.result) for each in solver.score_moves(game).values()]
        assert min(results) < max(results)
        phase = "opening" if game.ply < 7 else "middle" if game.ply < 14 else "end"
        losses[phase].append(max(results) - results[0])
    for name, tally in found.phases.items():
        assert (tally.mistakes, tally.blunders) == (
            20 - losses[name].count(0),
            losses[name].count(2),
        )
    assert len(found.errors) == found.mistakes > found.blunders > 0
    game, move, best_moves, _ = found.errors[0]
    assert solver.solve(game).best_move in best_moves
    assert move not in best_moves


def test_a_batched_policy_gets_the_same_grade():
    policies = [
        (lambda observations, masks: masks.argmax(axis=1), False),
        (lambda observations, masks: np.full(masks.shape, -np.inf), False),
        (lambda observations, masks: np.tile(np.arange(5, 0, -1, np.uint8), (30, 1)), False),
        (lambda env: [game.legal_actions()[0] for game in env], True),
    ]
    expected = grade(leftmost, SMALL, positions=10)
    for policy, batched in policies:
        assert grade(policy, SMALL, positions=10, batched=batched) == expected
    assert grade(lambda _, masks: [-1] * len(masks), SMALL, positions=2).forfeits == 6
    with pytest.raises(ValueError, match=r"6 integer actions, or scores of shape \(6, 5\)"):
        grade(lambda _, masks: masks[:, :3], SMALL, positions=2)
    with pytest.raises(ValueError, match="nan"):
        grade(lambda _, masks: masks * np.nan, SMALL, positions=2)


@pytest.mark.parametrize(
    "variant", ["popout", "five+powerup", "misere", "pie", "pop10:size=4x4,connect=3,target=2"]
)
def test_only_proven_positions_are_graded(variant):
    found = grade(lambda view: 1 / 0, variant, positions=6, limit=ff.Limit(nodes=3000))
    assert found.forfeits == found.mistakes == found.positions > 0
    for game, _, best_moves, cause in found.errors:
        values = ff.Solver(1).score_moves(game, ff.Limit(nodes=100_000), weak=True)
        best = max((each.result for each in values.values()), key=RESULTS.index)
        assert best_moves == [move for move in values if values[move].result == best]
        assert cause.startswith("ZeroDivisionError")


def test_the_grade_command(cli, file_of):
    bots = """
def first(view): print("thinking"); return view.legal_moves()[0]
def policy(observations, masks): print("thinking"); return masks
def faulty(view): return "9"
"""
    path, options = file_of(bots, "bots.py"), ("--variant", SMALL, "--positions", 5)
    expected = grade(leftmost, SMALL, positions=5)
    for seat in ([f"{path}:first"], [f"{path}:policy", "--batched"]):
        summary = json.loads(cli("grade", *seat, *options, "--json").out)
        assert (summary["positions"], summary["mistakes"]) == (15, expected.mistakes)
        assert summary["phases"]["end"]["mistakes"] == expected.phases["end"].mistakes
    ran = cli("grade", f"{path}:faulty", *options, "--threads", 1)
    assert ran.out.splitlines()[-1].split()[:6] == ["all", "15", "15", "0", "15", "100.0%"]
    assert "the columns are 1 to 5" in ran.err
    ran = cli("grade", f"{path}:first", "--batched", *options)
    assert (ran.status, "AttributeError" in ran.err) == (1, True)
    with pytest.raises(ff.VariantError, match="only disc games"):
        grade(leftmost, "quatro")
