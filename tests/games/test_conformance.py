"""Vectors from a separate implementation of the rules, and published results."""

import itertools
import operator

import pytest

import fourfall as ff
from helpers import vectors


def by_variant(name):
    rows = sorted(vectors(name), key=operator.itemgetter("variant"))
    groups = itertools.groupby(rows, operator.itemgetter("variant"))
    return [pytest.param(variant, list(group), id=variant[:45]) for variant, group in groups]


@pytest.mark.parametrize(("variant", "games"), by_variant("playthroughs.jsonl.gz"))
def test_playthroughs(variant, games):
    for expected in games:
        game = ff.Game(variant, chance="manual")
        for step in expected["steps"]:
            assert (game.position, game.turn) == (step["position"], step["turn"])
            assert sorted(map(str, game.legal_moves())) == step["legal"]
            game.play(step["move"])
        assert game.position == expected["final"]
        assert (game.outcome and vars(game.outcome)) == expected["outcome"]


@pytest.mark.parametrize(("variant", "counts"), vectors("perft.json").items())
def test_perft(variant, counts):
    assert [ff.perft(ff.Game(variant), depth) for depth in range(len(counts) + 1)] == [1, *counts]


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("variant", "rows"), by_variant("values.jsonl.gz"))
def test_values(variant, rows, threads):
    solver = ff.Solver(threads=threads)
    for row in rows:
        found = solver.solve(ff.Game(variant, position=row["position"]))
        assert (found.exact, found.result, found.distance) == (
            True,
            row["result"],
            row["distance"],
        ), row


@pytest.mark.parametrize(("variant", "rows"), by_variant("values.jsonl.gz"))
def test_results_alone_with_a_tiny_table_many_threads_and_searches_cut_short(variant, rows):
    order = ["loss", "draw", "win"].index
    roomy, tiny = ff.Solver(threads=1), ff.Solver(threads=8, memory_mb=0.1)
    for row in rows[::3]:
        game = ff.Game(variant, position=row["position"])
        for nodes in (400, 3000):
            (found,) = tiny.solve_many([game], ff.Limit(nodes=nodes), weak=True, advice=False)
            assert order(found.lower) <= order(row["result"]) <= order(found.upper), row
        found = roomy.solve(game, weak=True)
        assert (found.exact, found.result) == (True, row["result"]), row


@pytest.mark.parametrize("weak", [True, False])
def test_the_empty_power_up_grid_is_a_win_in_19(weak):
    found = ff.Solver(threads=2).solve(ff.Game("powerup"), weak=weak)
    assert (found.exact, found.result, found.distance) == (True, "win", None if weak else 19)


@pytest.mark.parametrize(("name", "expected"), vectors("position_counts.json").items())
def test_position_counts(name, expected):
    game = ff.Game(f"classic:size={name.split()[0]}")
    if isinstance(expected, list):
        assert ff.core.count_positions(game.native, len(expected) - 1) == expected
    else:
        assert (
            sum(ff.core.count_positions(game.native, game.variant.columns * game.variant.rows))
            == expected
        )


SIZES = {
    size: value
    for size, value in vectors("classic_sizes.json").items()
    if operator.mul(*map(int, size.split("x"))) <= 36
}


@pytest.mark.parametrize(("size", "expected"), SIZES.items())
def test_empty_grids_of_up_to_36_cells(size, expected):
    found = ff.Solver(book=False).solve(ff.Game(f"classic:size={size}"))
    assert (found.exact, found.result, found.distance) == (
        True,
        expected["result"],
        expected["distance"],
    )


def test_the_empty_grid_is_a_win_in_41():
    found = ff.Solver(threads=2, book=False).solve(ff.Game())
    assert (found.score, found.result, found.distance, str(found.best_move)) == (1, "win", 41, "4")


@pytest.mark.parametrize("moves", ["", "33445", "44234233422111"])
def test_popout_7x6(moves):
    expected = vectors("popout_7x6.json")[moves]
    found = ff.Solver().solve(ff.Game("popout", moves))
    assert (found.result, found.distance) == (expected["result"], expected["distance"])


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("end-easy", 1000),
        ("middle-easy", 1000),
        ("middle-medium", 1000),
        ("begin-easy", 1000),
        ("begin-medium", 100),
        ("begin-hard", 4),
    ],
)
def test_pons_sets(public, name, count):
    rows = [line.split() for line in (public / "pons" / f"{name}.txt").read_text().splitlines()][
        :count
    ]
    found = ff.Solver(book=False).solve_many(
        [ff.Game("classic", moves) for moves, _ in rows], advice=False
    )
    assert [each.score for each in found] == [int(score) for _, score in rows]
