"""Opening books: built, stored, checked and used."""

import functools
import json
import pickle
import random
import signal
import struct
import subprocess
import time
import zlib

import numpy as np
import pytest

import fourfall as ff
import plain
from fourfall import network_file
from fourfall.book_file import BUILT_IN_PATH
from helpers import FOURFALL, open_game

SMALL = "classic:size=5x4"


@pytest.fixture(scope="module")
def small_book(tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "small.book"
    ff.book.build(path, 6, SMALL, solver=ff.Solver(1))
    return path


def with_checksum(content):
    return content + struct.pack("<I", zlib.crc32(content))


@pytest.mark.parametrize(
    "variant",
    [
        "classic:size=4x3,connect=3",
        "five:size=3x3,connect=4,strips=ox",
        "five:size=3x3,connect=4,strips=xx",
    ],
)
def test_a_book_of_any_depth_gives_the_plain_scores(variant, tmp_path):
    memo = {}
    plain.minimax(ff.Game(variant), memo)
    games = [ff.Game(variant, position=position) for position in memo]
    expected = ff.Solver(1, book=False).solve_many(games)
    assert [(each.result, each.distance) for each in expected] == list(memo.values())
    for depth in (0, 1, 2, 3, 5, 8, 9, 11, 12, 99):
        book = ff.book.build(tmp_path / "book", depth, variant, solver=ff.Solver(1))
        assert book.depth == min(depth, book.variant.columns * book.variant.rows)
        assert ff.Solver(1, book=book.path).solve_many(games) == expected, depth
        ff.book.verify(book.path, 20, threads=1)


@pytest.mark.parametrize("variant", ["classic:size=5x5", "five:size=4x5", "classic:size=2x16"])
def test_every_call_agrees_with_and_without_a_book(variant, tmp_path):
    rng = random.Random(0)
    ff.book.build(tmp_path / "book", 4, variant)
    with_book, without = ff.Solver(2, book=tmp_path / "book"), ff.Solver(2, book=False)
    games = [open_game(variant, rng, length) for length in (0, 1, 2, 3, 3, 4, 4, 5, 6)]
    boards = np.array([game.to_numpy() for game in games])
    for weak in (False, True):
        assert with_book.solve_many(games, weak=weak) == without.solve_many(games, weak=weak)
    assert with_book.score_moves_many(games) == without.score_moves_many(games)
    assert (with_book.score_boards(boards, variant) == without.score_boards(boards, variant)).all()
    assert [with_book.solve(game).nodes for game in games[:5]] == [0] * 5


@pytest.mark.parametrize("variant", ["classic:size=5x5", "five:size=4x5"])
def test_a_book_bounds_the_positions_one_move_past_it(variant, tmp_path):
    ff.book.build(tmp_path / "book", 4, variant)
    rng = random.Random(0)
    games = [open_game(variant, rng, 5) for _ in range(60)]
    bounded, searched = (
        [ff.Solver(1, 4, book).solve(game) for game in games] for book in (tmp_path / "book", False)
    )
    assert bounded == searched
    assert 0 < sum(each.nodes for each in bounded) < sum(each.nodes for each in searched)


@pytest.mark.parametrize("variant", ["classic:size=5x5", "classic:size=6x4", "five:size=4x5"])
def test_the_best_moves_at_a_books_last_move_are_those_of_a_search(variant, tmp_path):
    ff.book.build(tmp_path / "book", 5, variant)
    rng, plain = random.Random(0), ff.Solver(1, 4, book=False)
    games = [open_game(variant, rng, 5) for _ in range(100)]
    for game in games:
        scores = {move.action: found.score for move, found in plain.score_moves(game).items()}
        best = {action for action, score in scores.items() if score == max(scores.values())}
        solver, played = ff.Solver(1, 4, tmp_path / "book"), rng.choice(list(scores))
        position = game.native.search_position()
        (answers,) = solver.compare_moves(game.variant, [position], played=[played])
        assert {each.action: each.score for each in answers} == {
            action: scores[action] for action in best | {played}
        }
        assert solver.solve(game).best_move == plain.solve(game).best_move


def test_the_book_alone_can_name_the_best_move_at_its_last_move():
    rng = random.Random(0)
    games = [open_game("classic", rng, 13) for _ in range(60)]
    found = [ff.Solver(1, 4).solve(game) for game in games]
    assert found == ff.Solver(1, book=False).solve_many(games)
    # A quick ending takes no search in any case.
    assert any(each.nodes == 0 and (each.distance or 0) > 10 for each in found)


def test_a_shallower_book_helps_to_build_the_same_bytes(small_book, cli, tmp_path):
    shallow, deep = tmp_path / "5.book", tmp_path / "6.book"
    ff.book.build(shallow, 5, SMALL)
    command = ["book", "build", "--variant", SMALL, "--book", shallow, "-o", deep, "--depth"]
    refused = cli(*command, 7)
    assert (refused.status, "a move shallower than 7" in refused.err) == (1, True)
    assert cli(*command, 6).status == 0
    assert deep.read_bytes() == small_book.read_bytes()
    assert cli(*command, 6, "-o", shallow).status != 0
    assert ff.book.Book(shallow).depth == 5


def test_a_grid_of_128_bits_has_books_too(tmp_path):
    variant = "classic:size=16x4,connect=3"
    ff.book.build(tmp_path / "book", 2, variant)
    games = [ff.Game(variant, moves) for moves in ("8", "16", "1 16", "2 15", "1 14", "8 9")]
    stored = ff.Solver(book=tmp_path / "book").solve_many(games, advice=False)
    assert stored == ff.Solver(book=False).solve_many(games, advice=False)
    assert [each.nodes for each in stored] == [0] * 6


def test_the_search_uses_the_book_below_a_position_that_no_game_reaches():
    # x cannot have moved first, since o has the whole bottom row.
    game = ff.Game(position="......./......./......./......./.xx..x./.oo..o. x")
    found, searched = (ff.Solver(1, book=book).solve(game) for book in (True, False))
    assert found == searched
    assert 0 < found.nodes < searched.nodes / 2


@pytest.mark.parametrize(
    "position",
    [
        "......./......./......./......./.xx.xx./.oo.oo. x",
        "......./......./......./x.....x/xx...xx/ooo.ooo x",
        "......./......./...x.../...o.../x.xx.xx/o.oo.oo x",
    ],
)
def test_positions_that_no_game_reaches(position):
    game = ff.Game(position=position)
    assert ff.Solver().score_moves(game) == ff.Solver(book=False).score_moves(game)


def test_the_built_in_book():
    book = ff.book.Book()
    assert (str(book.variant), book.depth, book.size <= 20_000_000) == ("classic", 13, True)
    solver, without = ff.Solver(), ff.Solver(book=False)
    first = solver.score_moves(ff.Game()).values()
    assert [(each.score, each.nodes) for each in first] == [
        (s, 0) for s in (-2, -1, 0, 1, 0, -1, -2)
    ]
    rng = random.Random(0)
    games = [open_game("classic", rng, length) for length in (12, 13, 14) for _ in range(20)]
    assert solver.solve_many(games) == without.solve_many(games)
    for moves in ("44444433333", "444444333333", "4444443333332"):
        game = ff.Game("classic", moves)
        assert solver.score_moves(game) == without.score_moves(game)


def test_the_built_in_book_is_consistent():
    assert ff.book.verify(sample=0).path == BUILT_IN_PATH


def test_the_built_in_book_is_loaded_on_first_use():
    script = """
import fourfall as ff
from fourfall.book_file import built_in
solver = ff.Solver()
for game in (ff.Game("popout", "1212121"), ff.Game("classic", "11223355667711"), ff.Game()):
    solver.solve(game)
    print(built_in.cache_info().currsize)
"""
    assert subprocess.check_output([FOURFALL[0], "-c", script], text=True).split() == list("001")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "empty"),
        (lambda data: data[:5], "cut short"),
        (lambda data: data[:25], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\0", "checksum"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "checksum"),
        (lambda data: data.replace(b"5x4", b"4x5"), "checksum"),
        (lambda data: data[:12] + b"\2" + data[13:], "newer version"),
        (lambda data: b"4453\n" * 20, "not an opening book"),
        (lambda data: with_checksum(data[:14] + b"\7" + data[15:-4]), "grid and depth need"),
    ],
)
def test_a_bad_book_is_refused_with_its_cause(small_book, file_of, cli, spoil, cause):
    path = file_of(spoil(small_book.read_bytes()))
    with pytest.raises(ff.BookError, match=cause) as raised:
        ff.Solver(book=path)
    assert str(path) in str(raised.value)
    for command in (("solve", "--book"), ("book", "verify"), ("book", "info")):
        ran = cli(*command, path)
        assert (ran.status, cause in ran.err) == (1, True)


def test_any_changed_byte_or_cut_is_noticed(tmp_path, file_of):
    ff.book.build(tmp_path / "book", 2, SMALL)
    data = (tmp_path / "book").read_bytes()
    for place in range(len(data)):
        for spoilt in (data[:place], data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :]):
            with pytest.raises(ff.BookError):
                ff.book.Book(file_of(spoilt))


def test_files_that_arrive_in_small_pieces_are_read_whole(small_book, tmp_path, monkeypatch):
    shard = tmp_path / "shard"
    ff.book.build_shard(shard, 6, SMALL, number=1, count=1)
    for module in ("fourfall.book_file", "fourfall.book.shard"):  # as from a slow pipe
        monkeypatch.setattr(f"{module}.open", functools.partial(open, buffering=2), raising=False)
    assert ff.book.merge([shard], tmp_path / "book").size == small_book.stat().st_size


def test_a_book_serves_only_its_own_variant(small_book, cli):
    solver = ff.Solver(book=small_book)
    for variant in ("classic", "classic:size=5x4,connect=3", "popout:size=5x4"):
        with pytest.raises(ff.BookError, match=f"is for {SMALL}, not {variant}"):
            solver.solve(ff.Game(variant))
    with pytest.raises(ff.BookError, match="is for"):
        solver.score_boards(np.zeros((1, 6, 7), int))
    ran = cli("solve", "--book", small_book, "--variant", SMALL, "--json", "3")
    assert (json.loads(ran.out)["score"], json.loads(ran.out)["nodes"]) == (0, 0)
    assert pickle.loads(pickle.dumps(solver)).solve(ff.Game(SMALL)).nodes == 0


def test_verify_finds_wrong_scores_behind_a_right_checksum(small_book, file_of, tmp_path):
    data = bytearray(small_book.read_bytes()[:-4])
    data[data.index(b"5x4") + 3 + 8] ^= 1  # the empty grid's score
    with pytest.raises(ff.BookError, match="does not have the score of its best child"):
        ff.book.verify(file_of(with_checksum(bytes(data))), 0)

    frontier = ff.core.Frontier(ff.core.Variant(SMALL), 3)
    all_draws = frontier.complete(bytes(len(frontier)))
    path = file_of(ff.book_file.book_bytes(ff.Variant(SMALL), 3, all_draws))
    with pytest.raises(ff.BookError, match="but a search gives"):
        ff.book.verify(path, 50, seed=0)


def test_shards_merge_into_the_same_book(small_book, cli, tmp_path):
    shards = [tmp_path / f"{number}.shard" for number in (1, 2, 3)]
    build = ("book", "build", "--variant", SMALL, "--depth", 6)
    for number, path in enumerate(shards, 1):
        assert cli(*build, "--shard", f"{number}/3", "-o", path).status == 0
    merged = tmp_path / "merged.book"
    assert "shard 2/3 is missing" in cli("book", "merge", *shards[::2], "-o", merged).err
    assert "is a shard of a book" in cli("book", "info", shards[0]).err
    assert "holds shard 1/3" in cli(*build, "--shard", "2/3", "-o", shards[0]).err
    assert cli("book", "merge", *shards, "-o", shards[0]).status == 2
    assert cli("book", "merge", *shards[::-1], "-o", merged).status == 0
    assert merged.read_bytes() == small_book.read_bytes()
    assert json.loads(cli("book", "info", merged, "--json").out)["positions_by_depth"][:3] == [
        1,
        3,
        13,
    ]
    assert cli("book", "verify", merged, "--sample", 10).status == 0


def test_a_build_goes_on_after_a_torn_write(small_book, tmp_path):
    def stop_early(done, total):
        if done > total // 3:
            raise KeyboardInterrupt

    path, partial, reports = tmp_path / "book", tmp_path / "book.partial", []
    with pytest.raises(KeyboardInterrupt):
        ff.book.build(path, 6, SMALL, on_progress=stop_early)
    partial.write_bytes(partial.read_bytes()[:-3])
    with pytest.raises(ff.BookError, match="unfinished"):
        ff.book.merge([partial], path)
    ff.book.build(path, 6, SMALL, on_progress=lambda done, _: reports.append(done))
    assert reports[0] > 0
    assert (path.read_bytes(), partial.exists()) == (small_book.read_bytes(), False)


def test_a_stop_between_two_searches_ends_a_build(small_book, tmp_path):
    solver, path = ff.Solver(1, 16), tmp_path / "book"
    with pytest.raises(ff.BookError, match="the solver was stopped"):
        ff.book.build(path, 6, SMALL, solver=solver, on_progress=lambda n, _: n and solver.stop())
    ff.book.build(path, 6, SMALL, solver=solver)
    assert path.read_bytes() == small_book.read_bytes()


def test_a_stop_while_the_networks_load_ends_a_build(tmp_path, monkeypatch):
    solver, reports = ff.Solver(1, 16), []
    monkeypatch.setattr("fourfall.solver.cost_network_for", lambda _: solver.stop())
    with pytest.raises(ff.BookError, match="the solver was stopped"):
        ff.book.build(
            tmp_path / "book", 6, SMALL, solver=solver, on_progress=lambda n, _: reports.append(n)
        )
    assert reports == [0]


@pytest.mark.parametrize(
    ("kind", "variant"), [("cost", "popout"), ("line", "classic"), ("value", "popout")]
)
def test_a_build_hands_each_network_to_the_search(kind, variant, tmp_path, monkeypatch):
    """The search shows that it got one by refusing it, since it is for another grid."""
    other = getattr(network_file, f"{kind}_network_for")(ff.Variant(variant))
    monkeypatch.setattr(f"fourfall.solver.{kind}_network_for", lambda _: other)
    with pytest.raises(ff.VariantError, match="the network is for another grid"):
        ff.book.build(tmp_path / "book", 2, SMALL)


@pytest.mark.any_module
def test_a_killed_build_gives_the_same_bytes(tmp_path):
    variant, path, partial = "classic:size=6x5", tmp_path / "book", tmp_path / "book.partial"
    command = [*FOURFALL, "book", "build", "--variant", variant, "--depth", "4", "-o", path]
    with subprocess.Popen([*command, "--threads", "1"]) as build:
        while build.poll() is None and not (partial.exists() and partial.stat().st_size > 110):
            time.sleep(0.002)
        build.send_signal(getattr(signal, "SIGKILL", signal.SIGTERM))
    assert (partial.exists(), path.exists()) == (True, False)
    subprocess.run(command, check=True, capture_output=True)
    ff.book.build(tmp_path / "unbroken", 4, variant)
    assert path.read_bytes() == (tmp_path / "unbroken").read_bytes()


@pytest.mark.parametrize("shard", [(), ("--shard", "1/100")])
def test_a_build_too_large_for_the_memory_is_refused_at_once(cli, tmp_path, monkeypatch, shard):
    monkeypatch.setattr(ff.book.memory, "usable_memory", lambda: 2**40)
    build = ("book", "build", "--depth", 18, "-o", tmp_path / "book", *shard)
    ran = cli(*build, "--memory", 16)
    assert (ran.status, "classic to 18 moves may take" in ran.err) == (1, True)
    assert "too much for a memory of 16 MB" in ran.err
    monkeypatch.setattr(ff.book.memory, "usable_memory", lambda: 2**30)
    assert "this machine has 1,024 MB" in cli(*build).err
    assert not list(tmp_path.iterdir())


def test_merging_and_verifying_check_the_memory_too(small_book, tmp_path, monkeypatch):
    ff.book.build_shard(tmp_path / "shard", 6, SMALL, number=1, count=1)
    with open(tmp_path / "large", "wb") as file:
        file.truncate(100 << 20)
    with pytest.raises(ff.BookError, match="too much for a memory of 16 MB"):
        ff.book.verify(tmp_path / "large", memory_mb=16)
    monkeypatch.setattr(ff.book.memory, "usable_memory", lambda: 1000)
    with pytest.raises(ff.BookError, match="this machine has"):
        ff.book.merge([tmp_path / "shard"], tmp_path / "book")
    with pytest.raises(ff.BookError, match="this machine has"):
        ff.book.verify(small_book)


@pytest.mark.parametrize(
    ("variant", "depth"), [(SMALL, 6), ("classic:size=3x3,connect=3", 9), ("five:size=4x5", 3)]
)
def test_the_bounds_on_memory_hold_and_let_small_builds_run(tmp_path, variant, depth):
    book = ff.book.build(tmp_path / "book", depth, variant, solver=ff.Solver(1, 0.5))
    frontier = ff.core.Frontier(book.variant.native, depth)
    frontier_bytes, book_bytes = frontier.most_bytes(book.variant.native, depth)
    assert 11 * len(frontier) <= frontier_bytes
    assert len(frontier.complete(bytes(len(frontier)))) <= book_bytes <= 2 * book.size


def test_a_solver_of_the_wrong_type_is_refused(tmp_path):
    with pytest.raises(TypeError, match="must be a Solver"):
        ff.book.build(tmp_path / "book", 2, SMALL, solver=4)


def test_a_large_sample_is_verified_in_parts(small_book, monkeypatch):
    monkeypatch.setattr(ff.book.checking, "_GAMES_AT_ONCE", 4)
    reports = []
    ff.book.verify(small_book, 10, on_progress=lambda *report: reports.append(report))
    assert reports == [(done, 10) for done in range(1, 11)]


@pytest.mark.parametrize(
    ("variant", "depth", "cause"),
    [("popout", 2, "only classic and five"), ("classic", 30, "at most 18"), (SMALL, -1, "0 or")],
)
def test_books_that_cannot_be_built(tmp_path, variant, depth, cause):
    with pytest.raises(ff.BookError, match=cause):
        ff.book.build(tmp_path / "book", depth, variant)
    assert not list(tmp_path.iterdir())
