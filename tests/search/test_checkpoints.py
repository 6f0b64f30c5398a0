"""Checkpoints: they save work, they hold only true facts, and a bad one is never misread."""

import contextlib
import gzip
import itertools
import os
import random
import struct
from pathlib import Path
from types import SimpleNamespace

import pytest

import fourfall as ff
from fourfall import long_solve

STORED = Path(__file__).parents[1] / "data" / "stored" / "checkpoint-1"

# Between them they reach both searches, the hand-over, strips, and each layout of the discs.
GAMES = {
    "classic": "327475364",
    "five:size=6x5,strips=xx": "",
    "classic:size=9x7": "15452365533593559799216878",
    "popout": "4 4 3 5",
    "powerup": "",
    "misere:size=5x4": "",
    "pop10:size=4x3,connect=3,target=4": "",
}


def solve(game, path, memory=16, limit=None, threads=1):
    return ff.Solver(threads, memory, book=False).solve(game, limit, checkpoint=path)


def value(found):
    return found.exact, found.result, found.distance, found.best_move


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A game, its answer, and a checkpoint with a block from each of several runs."""
    game, path = ff.Game("classic", GAMES["classic"]), tmp_path_factory.mktemp("whole") / "file"
    found = ff.Solver(1, 16, book=False).solve(game)
    for _ in range(4):
        solve(game, path, limit=ff.Limit(nodes=found.nodes // 4))
    return game, found, path.read_bytes()


@pytest.mark.parametrize("name", GAMES)
def test_another_solver_goes_on_from_a_checkpoint(name, tmp_path):
    game, path = ff.Game(name, GAMES[name]), tmp_path / "file"
    unbroken = ff.Solver(1, 16, book=False).solve(game)
    assert not solve(game, path, limit=ff.Limit(nodes=unbroken.nodes * 3 // 4)).exact
    resumed = solve(game, path, memory=0.4 if name == "classic" else 32)  # another kind of table
    assert value(resumed) == value(unbroken)
    assert resumed.nodes < 0.9 * unbroken.nodes
    assert value(solve(game, path, threads=2)) == value(unbroken)


@pytest.mark.parametrize("name", ["classic", "popout", "powerup"])
def test_the_facts_of_one_position_are_true_for_others(name, tmp_path):
    game, rng = ff.Game(name, GAMES[name]), random.Random(name)
    restored, fresh = ff.Solver(1, 16, book=False), ff.Solver(1, 16, book=False)
    solve(game, tmp_path / "file")
    restored.solve(game, ff.Limit(nodes=0), checkpoint=tmp_path / "file")
    for move in fresh.best_line(game)[:8]:
        game.play(move)
        other = game.copy()
        other.play(rng.choice(other.legal_moves()))
        for each in (game, other):
            ours, theirs = (it.solve(each, ff.Limit(nodes=10**6)) for it in (restored, fresh))
            assert not (ours.exact and theirs.exact) or value(ours) == value(theirs)
        assert restored.solve(game).exact


def test_what_depends_on_a_games_repetitions_is_not_saved(tmp_path):
    game = ff.Game("popout", "1 7 pop1 pop7 1")
    bare = ff.Game("popout", position=game.position)
    for name, each in (("history", game), ("bare", bare)):
        ff.Solver(1, 16).score_moves(each, ff.Limit(nodes=300_000), checkpoint=tmp_path / name)
    assert (tmp_path / "history").read_bytes() == b"fourfall checkpoint 1 popout\n"
    assert (tmp_path / "bare").stat().st_size > 100


def test_a_file_that_is_cut_short_loses_only_its_end(whole, tmp_path):
    game, found, content = whole
    nodes, kept = [], []
    for length in (0, 9, len(content) // 2, len(content) - 1, len(content)):
        (tmp_path / "file").write_bytes(content[:length])
        resumed = solve(game, tmp_path / "file")
        assert value(resumed) == value(found)
        assert solve(game, tmp_path / "file").nodes < found.nodes // 3  # it was mended and added to
        nodes.append(resumed.nodes)
        mended = (tmp_path / "file").read_bytes()
        kept.append(len(os.path.commonprefix([content, mended])))  # noqa: RUF071 (not paths)
    assert kept[1] < kept[2] < kept[3] < kept[4] == len(content)
    # A few more facts can change the order of moves for the worse, so either part may cost more.
    assert nodes[0] == nodes[1] > nodes[2] > nodes[4]
    assert nodes[1] > nodes[3] > nodes[4]


@pytest.mark.any_module
def test_a_changed_byte_is_refused_or_does_no_harm(whole, tmp_path):
    (game, found, content), rng, refused = whole, random.Random(0), 0
    for _ in range(30):
        damaged = bytearray(content)
        damaged[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
        (tmp_path / "file").write_bytes(damaged)
        try:
            assert value(solve(game, tmp_path / "file")) == value(found)
        except ff.FourfallError:
            refused += 1
            assert (tmp_path / "file").read_bytes() == damaged
    assert refused > 20


def fact(own=0, subject=2, side=1, bound=0, rules=0):
    return (
        own.to_bytes(16, "little")
        + bytes(16)
        + struct.pack("<IBBbB", rules, subject, side, bound, 12)
    )


HEADER = b"fourfall checkpoint 1 classic\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"1. 4 4 2. 5 3 *\n", "this is not a checkpoint"),
        (b"fourfall checkpoint 2 classic\n", "has format '2'"),
        (b"fourfall checkpoint 1 popout\n", "is for 'popout', not classic"),
        (HEADER + bytes(50), "damaged .* first 30 bytes"),
        (HEADER + gzip.compress(bytes(10**7)), "a block is too large"),
        (HEADER + gzip.compress(fact()[1:]), "a fact is cut short"),
        (HEADER + gzip.compress(fact(own=2)), "does not fit"),
        (HEADER + gzip.compress(fact(subject=0)), "does not fit"),
        (HEADER + gzip.compress(fact(side=2)), "does not fit"),
        (HEADER + gzip.compress(fact(bound=22)), "does not fit"),
        (HEADER + gzip.compress(fact(rules=2**31)), "does not fit"),
        (HEADER + gzip.compress(fact(bound=1) + fact(side=0)), "contradict"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_by_name_and_left_as_it_was(content, cause, tmp_path):
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(ff.FourfallError, match=f"mine: .*{cause}"):
        solve(ff.Game("classic", "121212"), tmp_path / "mine")
    assert (tmp_path / "mine").read_bytes() == content


@pytest.mark.any_module
def test_quatro_has_no_checkpoint(tmp_path):
    with pytest.raises(ff.FourfallError, match="Quatro is sampled"):
        solve(ff.Game("quatro"), tmp_path / "file")
    assert not (tmp_path / "file").exists()


@pytest.mark.parametrize(("name", "distance"), [("powerup", 19), ("classic:size=6x5", None)])
def test_a_checkpoint_of_format_1_still_saves_its_work(name, distance, tmp_path):
    path = tmp_path / "file"
    path.write_bytes((STORED / f"{name.partition(':')[0]}.checkpoint").read_bytes())
    resumed = solve(ff.Game(name), path)
    assert (resumed.exact, resumed.distance) == (True, distance)
    assert resumed.nodes < solve(ff.Game(name), None).nodes // 4


def test_a_short_run_is_saved_more_often_than_a_long_one(monkeypatch):
    now, saved = 0, []
    monkeypatch.setattr(long_solve, "time", SimpleNamespace(monotonic=lambda: now))
    file = contextlib.nullcontext(lambda _: saved.append(now))
    monkeypatch.setattr(long_solve, "open_checkpoint", lambda *_: file)
    attendant = long_solve.LongSolve(ff.Game().variant, None, None, "file")
    with attendant.running(ff.core.Solver(1, 16)) as check_in:
        while now < 60:
            now += 0.125
            check_in()
    waits = {earlier: later - earlier for earlier, later in itertools.pairwise([0, *saved[:-1]])}
    assert {wait for start, wait in waits.items() if start <= 5} == {0.5}
    assert all(0.5 < wait < 2 for start, wait in waits.items() if 5 < start < 18)
    assert {wait for start, wait in waits.items() if start >= 20} == {2}


def test_progress_tells_of_growing_work_and_an_error_there_still_saves_it(tmp_path):
    seen, game = [], ff.Game("classic:size=8x8")

    def note(found):
        seen.append(found)
        if len(seen) == 3:
            raise LookupError

    with pytest.raises(LookupError):
        ff.Solver(2, 16).solve(game, on_progress=note, checkpoint=tmp_path / "file")
    assert 0 < seen[0].nodes <= seen[1].nodes < seen[2].nodes
    assert all(each.best_move in game.legal_moves() and not each.exact for each in seen)
    assert (tmp_path / "file").stat().st_size > 100


def test_a_watch_hears_of_proven_bounds_and_of_a_move_that_holds_them():
    game, watch = ff.Game("classic", "4453443356"), ff.core.Watch(keeps_facts=False)
    ff.core.Solver(1, 16).evaluate([game.native], ff.core.Request(watch=watch), lambda *_: None)
    heard, moves = watch.so_far(), ff.Solver(1, 16).score_moves(game)
    assert (heard.lower, heard.upper, heard.nodes > 0, watch.take_facts()) == (1, 1, True, b"")
    assert moves[game.variant.moves[heard.action]].result == "win"
