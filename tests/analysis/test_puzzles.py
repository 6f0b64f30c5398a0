"""Puzzles from the players' misses."""

import random

import pytest

import fourfall as ff
import plain
from fourfall.notation import Record
from helpers import random_game

pytestmark = pytest.mark.any_module


@pytest.fixture
def puzzles_from(cli, tmp_path):
    def make(games, *options):
        ff.notation.write(games, tmp_path / "games.pgn")
        ran = cli("puzzles", tmp_path / "games.pgn", "--count", 1000, *options)
        assert ran.status == 0, ran.err
        return ff.notation.parse(ran.out)

    return make


def image(position):
    """The same text for a position and its mirror image."""
    grid, rest = position.split(" ", 1)
    return min(grid, "/".join(row[::-1] for row in grid.split("/"))), rest


@pytest.mark.parametrize("variant", ["classic:size=4x4,connect=3", "popout:size=3x3,connect=3"])
def test_the_puzzles_are_just_the_misses_with_one_winning_move(puzzles_from, variant):
    rng, memo = random.Random(0), {}
    games = [random_game(variant, rng, 16) for _ in range(40)]
    table = plain.Retrograde(variant) if variant.startswith("popout") else None

    def wins(position):
        game = ff.Game(variant, position=position)
        values = table.move_values(position) if table else plain.minimax_moves(game, memo)
        return {
            str(move): distance for move, (result, distance) in values.items() if result == "win"
        }

    missed = {
        image(row.position)
        for row in ff.analyze(games)
        if len(wins(row.position)) == 1 and row.move not in wins(row.position)
    }
    found = puzzles_from([*games, *(game.mirrored() for game in games)])
    assert sorted(image(each.tags["Position"]) for each in found) == sorted(missed)
    lengths = [len(each.moves) for each in found]
    assert (lengths, lengths[0], lengths[-1] > 3) == (sorted(lengths), 1, True)
    for each in found:
        start = ff.Game(variant, position=each.tags["Position"])
        assert wins(start.position) == {str(each.moves[0]): len(each.moves)}
        assert each.game().outcome.winner == start.turn


def test_under_a_limit_only_what_is_proven_is_a_puzzle(puzzles_from):
    rng = random.Random(1)
    games = [random_game("classic:size=5x4", rng, 20) for _ in range(20)]
    found = puzzles_from(games, "--nodes", 100, "--threads", 1)
    assert 0 < len(found) < len(puzzles_from(games))
    for each in found:
        values = ff.Solver().score_moves(ff.Game(each.variant, position=each.tags["Position"]))
        assert [move for move in values if values[move].result == "win"] == each.moves[:1]


def test_choosing_the_player_the_length_and_the_count(puzzles_from):
    rng, names = random.Random(2), {"Player1": "Ann Lee", "Player2": "Bob"}
    games = [Record.from_game(random_game("classic", rng, 42), names) for _ in range(10)]
    found = puzzles_from(games, "--player", "ann  lee", "--min-distance", 3, "--count", 4)
    assert [each.tags["Event"] for each in found] == [f"Puzzle {number}" for number in (1, 2, 3, 4)]
    assert all(len(each.moves) >= 3 and each.result == "1-0" for each in found)
    assert found[0].notes[1].comments[0].startswith("Ann Lee played ")


def test_a_win_that_is_left_standing_does_not_fill_the_homework(puzzles_from):
    games = [ff.Game("classic", "1212127673")]  # x overlooks column 1 twice

    def wins_in_one(*options):
        found = puzzles_from(games, *options)
        return [each.notes[1].comments[0] for each in found if each.moves == first]

    first = ff.Game("classic", "1").moves
    both = ["player 1 played 7 at move 7 of game 1", "player 1 played 7 at move 9 of game 1"]
    assert wins_in_one("--player", "player 1") == both
    assert wins_in_one("--player", "player 1", "--count", 2) == both[:1]


def test_without_a_puzzle_an_older_file_stays(cli, file_of):
    output = file_of("older", "homework.html")
    ran = cli("puzzles", file_of("44\n"), "-o", output)
    assert (ran.status, output.read_text()) == (1, "older")
    assert "nobody missed a proven win with exactly one winning move" in ran.err
