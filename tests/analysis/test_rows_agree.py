"""What is proven anywhere in a game holds in all its rows, and only what is true is proven."""

import itertools
import json
import random

import pytest

import fourfall as ff
import plain
from fourfall import core
from fourfall.analysis.evaluator import Evaluator
from fourfall.analysis.review import Review
from fourfall.analysis.task import Job, Task
from fourfall.notation import Record
from helpers import EVERY_VARIANT, random_game

pytestmark = pytest.mark.any_module

DISC_VARIANTS = [name for name in EVERY_VARIANT if not ff.Variant(name).is_quatro]


def decisions_and_rows(game, solver, limit, weak=False):
    (decisions,) = Evaluator(solver, Task(limit, 0, weak, every_move=True)).evaluate([Job(game, 0)])
    return decisions, Review(Record.from_game(game), 1, decisions).rows


def check_neighbours(row, following):
    same = row.player == following.player
    result, distance, score = (
        following.result_before,
        following.distance_before,
        following.score_before,
    )
    assert row.result_after == (result if same else plain.OPPOSITE.get(result))
    assert row.distance_after == (distance and distance + 1)
    assert row.score_after == (score and -score)
    points = following.estimate_before
    assert row.estimate_after == pytest.approx(points if same else 1 - points)


def check_advice(decision, row):
    lost = {action for action, value in decision.moves.items() if value.result == "loss"}
    if len(lost) < len(decision.moves):
        assert lost.isdisjoint(decision.best)
        assert not (decision.action in lost and row.label == "best")
    assert row.estimate_after <= row.estimate_before


@pytest.mark.parametrize("variant", DISC_VARIANTS)
def test_neighbouring_rows_agree(variant):
    rng, solver = random.Random(variant), ff.Solver(1, 1, book=False)
    for nodes, weak in ((0, False), (60, False), (600, False), (600, True)):
        game = random_game(variant, rng, 70)
        decisions, rows = decisions_and_rows(game, solver, ff.Limit(nodes=nodes), weak)
        for pair in itertools.pairwise(rows):
            check_neighbours(*pair)
        for pair in zip(decisions, rows, strict=True):
            check_advice(*pair)


def game_with_repeats(variant, rng):
    """A game that mostly goes back to earlier positions where it can."""
    game = ff.Game(variant)
    seen = {game.position}
    while game.outcome is None and game.ply < 40:
        children = {action: game.copy() for action in game.legal_actions()}
        for action, child in children.items():
            child.play_action(action)
        going_on = [action for action, child in children.items() if child.outcome is None]
        back = [action for action, child in children.items() if child.position in seen]
        game.play_action(rng.choice((rng.random() < 0.7 and back) or going_on or list(children)))
        seen.add(game.position)
    return game


class Forgetful(ff.Solver):
    """Proves everything, and then forgets parts of it at random, as under a limit."""

    def __init__(self, rng):
        super().__init__(1, 4)
        self.rng = rng

    def compare_moves(self, variant, positions, *_):
        return [list(map(self.vaguer, each)) for each in super().compare_moves(variant, positions)]

    def vaguer(self, answer):
        if self.rng.random() < 0.6:
            return answer
        lower, upper = self.rng.choice([answer.lower, -1]), self.rng.choice([answer.upper, 1])
        guess = self.rng.random()
        return core.Answer((lower, upper, None, None, False, guess, answer.action, 0, None))


@pytest.mark.parametrize(
    "variant",
    [
        "classic:size=4x3,connect=3",
        "popout:size=3x3,connect=3",
        "popout:size=4x2,connect=3",
        "powerup:size=3x2,connect=3",
        "pop10:size=3x2,connect=3,target=2",
    ],
)
def test_all_that_is_inferred_is_true(variant):
    rng, inferred = random.Random(variant), 0
    solver, forgetful = ff.Solver(1, 4), Forgetful(rng)
    for _ in range(12):
        game = game_with_repeats(variant, rng)
        truths, true_rows = decisions_and_rows(game, solver, ff.Limit())
        for _ in range(3):
            decisions, rows = decisions_and_rows(game, forgetful, ff.Limit())
            for decision, truth, row, true in zip(decisions, truths, rows, true_rows, strict=True):
                pairs = [(decision.moves[action], truth.moves[action]) for action in truth.moves]
                for value, exact in [(decision.before, truth.before), *pairs]:
                    assert value.low <= exact.low == exact.high <= value.high
                    assert value.score in (None, exact.score)
                assert not row.exact or row.label == true.label
                check_advice(decision, row)
                inferred += sum(
                    answer.lower != answer.upper
                    and decision.moves[answer.action].result is not None
                    for answer in decision.answers
                )
    assert inferred > 50


class Scripted(ff.Solver):
    """Proves only the given moves, as {(ply, token): (result as a sign, distance)}."""

    def __init__(self, facts):
        super().__init__(1, 1)
        self.facts = facts

    def compare_moves(self, variant, positions, *_):
        def answer(ply, action):
            sign, distance = self.facts.get((ply, variant.moves[action].token), (None, None))
            bounds = (-1, 1) if sign is None else (sign, sign)
            return core.Answer((*bounds, distance, None, sign is not None, 0.5, action, 0, None))

        found = super().compare_moves(variant, positions, ff.Limit(nodes=0))
        return [
            [answer(position.length + 1, each.action) for each in answers]
            for position, answers in zip(positions, found, strict=True)
        ]


def test_a_proof_reaches_forwards():
    rows = list(ff.analyze(ff.Game("popout", "1 2 3 4"), Scripted({(1, "1"): (1, 9)})))
    assert [(row.result_before, row.distance_before) for row in rows[1:3]] == [
        ("loss", 8),
        ("win", None),
    ]
    assert (rows[2].result_after, rows[3].result_before) == (None, None)


def test_a_proof_reaches_a_move_that_would_return_to_its_position():
    _, _, _, last = ff.analyze(ff.Game("popout", "1 2 pop1 5"), Scripted({(1, "4"): (1, 21)}))
    assert last.best_moves == "1 2 3 4 5 6 7"  # and not pop2, which empties the grid


def test_a_win_with_history_is_a_win_without_it_but_not_the_other_way():
    game = ff.Game("popout", "1 2 pop1 pop2 1 2 3")
    rows = list(ff.analyze(game, Scripted({(7, "5"): (1, 9)})))
    assert (rows[2].result_before, rows[2].distance_before) == ("win", None)
    rows = list(ff.analyze(game, Scripted({(3, "5"): (1, 9)})))
    assert (rows[6].result_before, rows[6].estimate_before > 0.5) == (None, True)


def test_a_slower_win_is_an_inaccuracy_even_if_another_move_is_unproven():
    solver = Scripted({(1, "1"): (1, 3), (1, "2"): (1, 9)})
    rows = ff.analyze([ff.Game("popout", "2"), ff.Game("popout", "1")], solver)
    assert [(row.label, row.exact) for row in rows] == [("inaccuracy", True), ("best", False)]


def test_the_pass_that_the_next_row_refutes():
    game = ff.Game("powerup", "double6 1 wall3 pass wall4 6")
    rows = list(ff.analyze(game, ff.Solver(1), ff.Limit(nodes=30_000), skip=3))
    assert (rows[3].move, rows[3].result_after, rows[4].result_before) == ("pass", "loss", "win")


def test_a_swap_has_one_estimate_in_both_rows_of_its_turn():
    game = random_game("quatro", random.Random(1), 60)
    rows = list(ff.analyze(game, ff.Solver(1), ff.Limit(nodes=40)))
    turns = [pair for pair in itertools.pairwise(rows) if pair[1].move.startswith("swap")]
    assert turns
    for pair in turns:
        check_neighbours(*pair)


@pytest.mark.parametrize(
    "moves",
    ["2 6 4 6 3 1 pop2 pop1 2 1 pop2 pop1 2", "3 3 5 7 1 7 6 7 pop6 pop7 6 7 pop6 pop7"],
)
def test_repeating_a_won_game_into_a_draw_is_a_mistake(moves):
    game = ff.Game("popout", moves)
    *_, last = ff.analyze(game, ff.Solver(1), ff.Limit(nodes=3_000_000), skip=game.ply - 1)
    assert (last.result_before, last.result_after) == ("win", "draw")
    assert (last.label, last.exact, last.move in last.best_moves.split()) == (
        "mistake",
        True,
        False,
    )


def test_a_repetition_that_saves_a_lost_game_is_best():
    game = ff.Game("popout", "6 2 4 6 5 4 5 2 pop5 pop2 5 2 pop5 pop2")
    *_, last = ff.analyze(game, ff.Solver(1), ff.Limit(nodes=300_000), skip=game.ply - 1)
    assert (last.result_after, last.label, last.best_moves) == ("draw", "best", "pop2")


def test_history_does_not_leak_into_other_games():
    variant, rng = "popout:size=3x3,connect=3", random.Random(5)
    games = [game_with_repeats(variant, rng) for _ in range(25)]
    together = [vars(row) | {"game": 1} for row in ff.analyze(games, limit=ff.Limit())]
    alone = [row for game in games for row in ff.analyze(game, ff.Solver(1, 1), ff.Limit())]
    assert together == list(map(vars, alone))
    assert any(game.outcome and game.outcome.reason == "repetition" for game in games)


def test_the_summary_counts_estimated_errors_apart(cli, tmp_path):
    rng, path = random.Random(0), tmp_path / "games.pgn"
    games = [random_game("classic:size=6x5", rng, 30) for _ in range(6)]
    ff.notation.write(
        [Record.from_game(each, {"White": "?", "Black": "?"}) for each in games], path
    )
    rows = list(ff.analyze(path, ff.Solver(1), ff.Limit(nodes=500)))
    command = ["analyze", path, "--nodes", 500, "--threads", 1]
    players = json.loads(cli(*command, "--json").out)["players"]
    assert set(players) == {"player 1", "player 2"}
    for kind, exact in (("proven", True), ("estimated", False)):
        blunders = [row.player for row in rows if (row.label, row.exact) == ("blunder", exact)]
        assert blunders
        assert [players[f"player {n}"][f"{kind}_blunders"] for n in (1, 2)] == [
            blunders.count(1),
            blunders.count(2),
        ]
    assert "estimated" in cli(*command).out


def test_a_game_that_is_too_long_is_refused_by_name(cli, file_of, monkeypatch):
    monkeypatch.setattr("fourfall.analysis.batch.MOST_MOVES_A_GAME", 6)
    ran = cli("analyze", file_of("1212121\n121212\n"), "--skip", 5)
    assert (ran.status, "1 game analysed, 1 rejected" in ran.out) == (1, True)
    assert "game 1: a game of 7 moves is too long to analyse; the limit is 6" in ran.err
