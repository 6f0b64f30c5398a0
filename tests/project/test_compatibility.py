"""What was released keeps working: its names, and the files that it wrote.

The files in data/stored are never written again. A new format adds a folder beside them.
"""

import pickle
import shutil

import numpy as np
import pytest

import fourfall as ff
import public_names
from helpers import DATA

pytestmark = pytest.mark.any_module

STORED = DATA / "stored" / "format-1"
GAMES = [
    ff.Game("classic", "4453"),
    ff.Game("popout+powerup", "4 4 double3 5 2 pop5"),
    ff.Game("classic:size=5x4", "2", position="...../...../...../..x.. o"),
]


def test_no_public_name_argument_or_flag_has_gone():
    assert public_names.listed() - public_names.current() == set()


def test_new_ones_are_listed():
    assert public_names.current() - public_names.listed() == set(), "run tests/public_names.py"


@pytest.mark.parametrize("name", ["games.pgn", "games.jsonl"])
def test_stored_records(name):
    *discs, quatro = ff.notation.read(STORED / name)
    assert [record.game() for record in discs] == GAMES
    assert (discs[0].tags["Player1"], discs[0].result) == ('North "N" \\ é', "0-1")
    note = discs[0].notes[3]
    assert (note.glyphs, note.comments) == ([2], ["a {brace} and\na second line"])
    assert note.variations[0].moves == [ff.Move("4", 3)]
    assert quatro.game() == ff.Game("quatro:players=3", seed=7)


def test_a_stored_book_and_its_shards(tmp_path):
    book = ff.book.verify(STORED / "small.book", 30, seed=0)
    assert (str(book.variant), book.depth) == ("classic:size=5x4", 4)
    merged = ff.book.merge(sorted(STORED.glob("*.shard")), tmp_path / "merged.book")
    assert ff.book.verify(merged.path, 30, seed=0).counts() == book.counts()


def test_stored_pickles():
    stored = pickle.loads((STORED / "objects.pickle").read_bytes())
    quatro = ff.Game("quatro:players=3", seed=7)
    assert (stored["games"], stored["view"]) == ([*GAMES, quatro], quatro.view(2))
    assert stored["games"][-1].seed == 7
    assert stored["records"] == list(ff.notation.read(STORED / "games.pgn"))
    assert stored["small things"] == [
        ff.Variant("five:strips=oo"),
        ff.Move("pop3", 9),
        ff.Limit(2.5, 1000),
        ff.Outcome(1, "line"),
    ]
    late = ff.Game("classic", "121212")
    assert (stored["solver"].threads, stored["solver"].memory_mb) == (3, 16)
    assert stored["evaluation"] == stored["solver"].solve(late)
    assert stored["rows"] == list(ff.analyze(late, skip=5))
    env = ff.VectorEnv("quatro", 2, seed=1)
    expected = env.step(env.reset()[1].argmax(axis=1))
    assert all(map(np.array_equal, stored["environment"].observe(), expected))


@pytest.mark.parametrize(("name", "positions"), [("classic.jsonl", 8), ("powerup.jsonl.gz", 60)])
def test_stored_proofs(name, positions):
    proof = ff.proofs.verify(STORED.with_name("proof-1") / name)
    assert (proof.winner, proof.positions) == (1, positions)


def test_stored_pickles_with_themes_and_proofs():
    stored = pickle.loads((STORED.with_name("pickles-2") / "objects.pickle").read_bytes())
    assert stored["proof"] == ff.proofs.verify(STORED.with_name("proof-1") / "classic.jsonl")
    assert stored["rows"] == list(ff.analyze(ff.Game("classic", "1212135"), skip=5))
    assert [row.theme for row in stored["rows"][5:]] == ["missed_block", "missed_win"]
    assert stored["evaluation"] == ff.Solver(1).solve(ff.Game("popout", "121212"))


def test_a_stored_journal_spares_its_two_games(cli, tmp_path, monkeypatch):
    shutil.copytree(STORED.with_name("sqlite-journal"), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    command = ["analyze", "games.pgn", "--time", 60, "-o"]
    cli(*command, "afresh.jsonl")
    searched, compare = [], ff.Solver.compare_moves

    def spy(solver, variant, positions, *rest):
        searched.append(len(positions))
        return compare(solver, variant, positions, *rest)

    monkeypatch.setattr(ff.Solver, "compare_moves", spy)
    assert (cli(*command, "rows.jsonl", "--resume").status, searched) == (0, [7])
    assert (tmp_path / "rows.jsonl").read_text() == (tmp_path / "afresh.jsonl").read_text()
