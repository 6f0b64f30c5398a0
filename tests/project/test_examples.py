"""The scripts and games in examples/."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fourfall as ff

pytestmark = pytest.mark.any_module

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(script, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / script, *arguments], text=True)


def test_labelling_boards(tmp_path):
    assert output_of("label_boards.py", "200", tmp_path / "boards.npz").startswith("200 boards")
    with np.load(tmp_path / "boards.npz") as saved:
        boards, scores = saved["boards"], saved["scores"]
    assert (boards.shape, scores.shape) == ((200, 6, 7), (200, 7))
    first_move = boards[0, -1].argmax()
    assert scores[0].max() == (2, 1, 0, -1, 0, 1, 2)[first_move]


def test_rating_an_agent():
    shares = [int(share) for share in re.findall(r"(\d+)%", output_of("rate_agent.py", "20"))]
    assert len(shares) == 3
    assert shares[0] > max(50, shares[2])


def test_a_deeper_tree_search_makes_fewer_mistakes():
    rates = re.findall(r"(\d+)% of moves", output_of("tree_search.py", "20"))
    assert int(rates[0]) > int(rates[1]) > int(rates[2])
    assert int(rates[2]) < 20


def test_the_example_games_are_finished():
    outcomes = [record.game().outcome for record in ff.notation.read(EXAMPLES / "games.pgn")]
    assert (len(outcomes), all(outcomes)) == (12, True)
