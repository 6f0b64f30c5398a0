"""One position, or one book, spread over the workers of a Dask cluster."""

import json
import os
import random
import threading
from concurrent.futures import Future
from unittest import mock

import pytest

import fourfall as ff
from fourfall import core
from fourfall.cluster import Cluster, Run
from fourfall.splitting import dispatcher, facts, solving, worker
from fourfall.splitting.tree import Subproblem
from helpers import KILL, open_game, wait_until

pytestmark = [pytest.mark.any_module, pytest.mark.filterwarnings("ignore")]


@pytest.fixture(scope="module")
def client():
    """Three workers in this process, which start far sooner than processes do."""
    distributed = pytest.importorskip("distributed")
    options = {"processes": False, "dashboard_address": None, "set_as_default": False}
    with distributed.Client(n_workers=3, threads_per_worker=1, **options) as connected:
        yield connected


@pytest.fixture
def searches_of(monkeypatch):
    """Makes searches so short that small positions are split. Returns a list of the splits."""

    def shorten(nodes):
        monkeypatch.setattr(solving, "FIRST_LOOK", ff.Limit(nodes=0))
        monkeypatch.setattr(solving, "SEARCH_WITH_SCORES", ff.Limit(nodes=nodes))
        monkeypatch.setattr(solving, "SEARCH_WITHOUT_SCORES", ff.Limit(nodes=nodes))
        split, real = [], Subproblem._split
        monkeypatch.setattr(Subproblem, "_split", lambda *call: split.append(call) or real(*call))
        return split

    return shorten


@pytest.mark.parametrize(
    ("variant", "moves", "nodes"),
    [
        ("classic", 17, 1000),
        ("five:size=5x5", 2, 2000),
        ("popout:size=5x4", 12, 2000),
        ("powerup:size=4x4", 6, 2000),
    ],
)
def test_a_cluster_finds_the_value_and_a_move_that_keeps_it(
    client, searches_of, variant, moves, nodes
):
    split, rng, alone = searches_of(nodes), random.Random(4), ff.Solver(1, 16)
    positions_split = 0
    while positions_split < 3:
        game = open_game(variant, rng, moves)
        weak = not game.variant.has_score or rng.random() < 0.3
        truth = alone.solve(game, ff.Limit(nodes=30 * nodes), weak)
        if not truth.exact:
            continue
        split.clear()
        found = ff.Solver(1, 16).solve(game, weak=weak, client=client)
        positions_split += bool(split)
        assert (found.exact, found.result, found.score) == (True, truth.result, truth.score)
        assert weak or found.distance == truth.distance
        advised = alone.score_moves(game, weak=weak)[found.best_move]
        assert advised.result == truth.result
        assert weak or advised.score == truth.score


def test_searches_are_shorter_until_every_thread_has_needed_work(client, searches_of, monkeypatch):
    def submit(self, work, address):
        _, _, _, limit, _ = work.args
        limits.append(limit.nodes)
        return real(self, work, address)

    searches_of(10_000)
    limits, real = [], Cluster.submit
    monkeypatch.setattr(Cluster, "submit", submit)
    assert ff.Solver(1, 16).solve(ff.Game("classic:size=7x4"), client=client).result == "draw"
    assert (limits[0], set(limits)) == (500, {500, 10_000})


def test_a_finished_task_is_let_go_after_the_next_is_sent_or_at_the_end(client, monkeypatch):
    def submit(*arguments, **options):
        client.nthreads()  # a round trip, by which the client has acted on earlier releases
        held.append({each.key for each in sent if each.key in client.futures})
        sent.append(real(*arguments, **options))
        return sent[-1]

    held, sent, real = [], [], client.submit
    monkeypatch.setattr(client, "submit", submit)
    cluster = Cluster(client)
    assert [cluster.result(cluster.submit(int)) for _ in range(3)] == [0, 0, 0]
    assert held == [set(), {sent[0].key}, {sent[1].key}]
    cluster.close()
    wait_until(lambda: not any(each.key in client.futures for each in sent))


class PausedCluster:
    """Two threads whose searches end only when the test says so."""

    def __init__(self):
        self.started, self.cancelled = [], []

    def threads(self):
        return {"a": 1, "b": 1}

    def submit(self, work, address):
        _, game, _, limit, _ = work.args
        self.started.append((game.move_text, address, limit.time))
        return Future()

    def cancel(self, future):
        self.cancelled.append(future)


def test_a_long_search_is_begun_again_on_its_worker_once_another_has_no_work(monkeypatch):
    cluster, clock = PausedCluster(), mock.Mock(return_value=0)
    monkeypatch.setattr(dispatcher, "time", mock.Mock(monotonic=clock))
    monkeypatch.setattr(dispatcher, "SECONDS_BETWEEN_CHECKS", 0)
    sender = dispatcher.Dispatcher(cluster, None, ff.Limit(time=100), facts.FactExchange(), print)
    root = Subproblem(ff.Game("classic:size=5x4"), 1)
    root.receive(None, 2)
    root.children[2].receive(0, None)
    sender.step(root)
    root.children[1].receive(0, None)
    # At first, the other search has not had even a short one's time.
    for clock.return_value, count in [(4, 2), (6, 3), (99, 3)]:
        sender.step(root)
        assert len(cluster.started) == count
    assert cluster.started == [("2", "a", 100), ("1", "b", 100), ("1", "b", 2)]
    assert len(cluster.cancelled) == 2


def test_the_likely_next_test_comes_after_needed_work_and_before_doubtful_work(monkeypatch):
    monkeypatch.setattr(dispatcher, "SECONDS_BETWEEN_CHECKS", 0)
    cluster, game = PausedCluster(), ff.Game("classic:size=5x4")
    sender = dispatcher.Dispatcher(cluster, None, ff.Limit(time=100), facts.FactExchange(), print)
    root, later = Subproblem(game, 1), Subproblem(game, 0)
    root.receive(None, 2)
    assert root.likely_upper_bound() is None
    root.children[2].receive(3, None)
    assert root.likely_upper_bound() == -3
    sender.step(root, later)
    assert [moves for moves, _, _ in cluster.started] == ["2", "1"]
    root.children[1].receive(0, None)
    assert root.likely_upper_bound() == 0
    sender.step(root, later)
    assert cluster.started[2:] == [("", "a", 100)]


@pytest.mark.parametrize(("error", "weak"), [(0, False), (0, True), (1, False), (3, False)])
def test_a_guess_of_the_next_test_never_changes_the_value(
    client, searches_of, monkeypatch, error, weak
):
    def start(self, subproblem, *rest):
        if not subproblem.path:
            begun.append(subproblem.target)
        real(self, subproblem, *rest)

    searches_of(10_000)
    begun, real = [], dispatcher.Dispatcher._start
    monkeypatch.setattr(Subproblem, "likely_upper_bound", lambda self: self.target - 1 - error)
    monkeypatch.setattr(dispatcher.Dispatcher, "_start", start)
    game = ff.Game("classic:size=7x4")
    found = ff.Solver(1, 16).solve(game, weak=weak, client=client)
    assert begun[:2] == [1, -error]
    assert (found.exact, found.result) == (True, "draw")
    assert ff.Solver(1, 16).score_moves(game)[found.best_move].result == "draw"


def needed_in(root):
    return [each.game.move_text for doubt, each in root.open_subproblems() if not doubt]


@pytest.mark.parametrize(("name", "needed"), [("classic", ["3", "2", "1"]), ("popout", [""])])
def test_once_the_first_choice_fails_all_moves_are_needed_or_the_next_choice_is_sought(
    name, needed
):
    split = Subproblem(ff.Game(name), 1, path=(0,))
    split.receive(None, 3)
    split.children[3].receive(0, None)
    assert needed_in(split) == needed


def test_only_the_first_choices_are_needed_until_one_shows_which_side_fails():
    line = [Subproblem(ff.Game("classic:size=3x6"), 1)]
    for _ in range(3):
        line[-1].receive(None, 1)
        line.append(line[-1].children[1])
    assert needed_in(line[0]) == ["222"]
    line[-1].receive(0, None)
    assert needed_in(line[0]) == ["221", "1"]


def test_a_worker_keeps_near_its_last_subproblem_unless_another_is_more_needed():
    paths = [(3, 3), (2, 3, 1), (2, 4, 0), (2, 4, 1), (2, 4, 2, 0)]
    doubts = {Subproblem(ff.Game(), 1, path): int(len(path) == 4) for path in paths}
    chosen = [dispatcher._next_for(last, doubts).path for last in [(), (2,), (2, 4, 2), (1, 4, 1)]]
    assert chosen == [(3, 3), (2, 3, 1), (2, 4, 0), (3, 3)]


def test_each_worker_is_given_the_parts_of_what_it_searched(monkeypatch):
    monkeypatch.setattr(dispatcher, "SECONDS_BETWEEN_CHECKS", 0)
    cluster, root = PausedCluster(), Subproblem(ff.Game("classic:size=5x4"), 1)
    sender = dispatcher.Dispatcher(cluster, None, ff.Limit(time=100), facts.FactExchange(), print)
    root.receive(None, 2)
    root.children[2].receive(0, None)
    root.children = dict(reversed(root.children.items()))
    sender.step(root)
    root.children = dict(reversed(root.children.items()))
    for action in (0, 1):
        root.children[action].receive(None, 2)
    sender.step(root)
    started = [(moves, address) for moves, address, _ in cluster.started]
    assert started == [("1", "a"), ("2", "b"), ("13", "a"), ("23", "b")]


def test_an_unfinished_search_reports_the_moves_that_it_has_settled(monkeypatch):
    monkeypatch.setattr(worker, "is_cancelled", lambda: lambda: False)
    game = ff.Game("classic", "444444132")
    values = ff.Solver(1).score_moves(game)
    scores = {action: values[game.variant.moves[action]].score for action in game.legal_actions()}
    target = max(scores.values()) + 1
    run = Run.of(ff.Solver, ff.Solver(1, 16, book=False))
    reports = [worker.search(run, game, target, ff.Limit(nodes=2000), [])]
    while reports[-1].bound is None:
        reports.append(worker.search(run, game, target, ff.Limit(nodes=2000), []))
    bounds = reports[-2].child_bounds
    assert len(reports[0].child_bounds) < len(bounds)
    assert all(scores[action] <= -bound < target for action, bound in bounds.items())
    root = Subproblem(game, target)
    root.receive(None, reports[-2].action)
    root.receive_child_bounds(bounds)
    assert {action for action, each in root.children.items() if each.bound is not None} == {*bounds}


def test_a_draw_by_endless_play_is_proven_though_no_split_makes_it_easier(client, searches_of):
    split = searches_of(36_000)
    game, limit = ff.Game("popout+misere:size=4x3"), ff.Limit(nodes=10**7)
    found = ff.Solver(1, 16).solve(game, limit, client=client)
    assert (found.exact, found.result, bool(split)) == (True, "draw", True)


def test_a_stop_ends_a_book_that_waits_for_workers(tmp_path):
    distributed, solver = pytest.importorskip("distributed"), ff.Solver(1, 1)
    options = {"processes": False, "dashboard_address": None, "set_as_default": False}

    def stop_soon(*_):
        threading.Timer(0.3, solver.stop).start()

    with (
        distributed.Client(n_workers=0, **options) as idle,
        pytest.raises(ff.BookError, match="the solver was stopped"),
    ):
        ff.book.build(
            tmp_path / "book",
            2,
            "classic:size=4x4",
            solver=solver,
            on_progress=stop_soon,
            client=idle,
        )


def test_the_core_answers_whether_a_score_is_reached():
    game = ff.Game("classic", "44444413")
    score, scores = ff.Solver().solve(game).score, ff.Solver().score_moves(game)

    def ask(target, nodes=None):
        solver = ff.Solver(1, 16, book=False)
        return solver.test_target(
            game, target, ff.Limit(nodes=nodes), core.Watch(False), lambda: None
        )

    reached, missed, unfinished = ask(score), ask(score + 1), ask(score, 50)
    assert (reached.score, missed.score, unfinished.score) == (score, score, None)
    assert scores[game.variant.moves[reached.action]].score == score
    assert unfinished.action in game.legal_actions()
    request = core.Request(at_least=1, advice=False)
    with pytest.raises(ff.VariantError, match="at_least needs a game with scores"):
        core.Solver(1, 1).evaluate([ff.Game("popout").native], request, print)


def test_an_answer_makes_the_other_moves_needless():
    root = Subproblem(ff.Game("classic", "4"), 0)
    root.receive(None, 2)
    doubts = {each.game.move_text: doubt for doubt, each in root.open_subproblems()}
    assert doubts == {"43": 0, "44": 1, "42": 2, "41": 3}  # and no mirror images
    root.children[2].receive(2, 0)
    assert (list(root.settle()), next(root.open_subproblems())) == ([], (0, root.children[3]))
    root.children[1].receive(-1, None)
    assert (list(root.settle()), root.bound, root.action) == ([root], 1, 1)
    assert list(root.open_subproblems()) == []


def test_a_worker_is_sent_each_costly_fact_of_the_others_once(monkeypatch):
    exchange, position = facts.FactExchange(), ff.Game().native.search_position()
    cheap, first, second = (position.score_fact(1, 1, nodes) for nodes in (9, 10**6, 10**7))
    exchange.add(cheap + first, "a")
    assert [exchange.news_for(worker) for worker in "abb"] == [[], [first], []]
    monkeypatch.setattr(facts, "_MOST_BYTES", len(first))
    exchange.add(second, "c")
    assert [exchange.news_for(worker) for worker in "abcd"] == [[second], [second], [], [second]]


def test_a_limit_or_a_stop_gives_a_guess_and_frees_the_workers(client, monkeypatch):
    monkeypatch.setattr(solving, "FIRST_LOOK", ff.Limit(nodes=1000))
    monkeypatch.setattr(solving, "SEARCH_WITH_SCORES", ff.Limit(time=1e6))
    solver, game = ff.Solver(1, 16), ff.Game("classic:size=9x9")
    for options in ({"limit": ff.Limit(time=0.3)}, {"on_progress": lambda _: solver.stop()}):
        found = solver.solve(game, client=client, **options)
        assert (found.exact, found.result, found.best_move is None) == (False, None, False)
        wait_until(
            lambda: not any(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())
        )


def test_a_cluster_keeps_a_checkpoint_that_one_machine_can_finish(client, searches_of, tmp_path):
    searches_of(20_000)
    game, path = ff.Game("classic:size=7x4"), tmp_path / "checkpoint"
    found = ff.Solver(1, 16).solve(game, checkpoint=path, client=client)
    resumed = ff.Solver(1, 16).solve(game, checkpoint=path)
    assert (found.result, resumed.result) == ("draw", "draw")
    assert 2 * resumed.nodes < ff.Solver(1, 16).solve(game).nodes


def test_the_value_stands_if_a_worker_is_killed(cluster, searches_of, monkeypatch):
    searches_of(50_000)
    victims, received, real = (
        [min(cluster.run(os.getpid).values())],
        [],
        dispatcher.Dispatcher._receive,
    )

    def receive(*call):
        received.append(call)
        if len(received) == 10:
            os.kill(victims.pop(), KILL)
        real(*call)

    monkeypatch.setattr(dispatcher.Dispatcher, "_receive", receive)
    found = ff.Solver(1, 16).solve(ff.Game("classic:size=8x4"), client=cluster)
    assert (found.exact, found.result, found.distance, victims) == (True, "loss", 32, [])


def test_the_commands_use_the_cluster(cluster, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(solving, "FIRST_LOOK", ff.Limit(nodes=0))
    address, small = ["--scheduler", cluster.scheduler.address], ["--variant", "classic:size=6x4"]
    answer = json.loads(cli("solve", *small, *address, "--json").out)
    assert (answer["exact"], answer["result"], answer["distance"]) == (True, "loss", 24)

    for name, options in {"here": [], "there": address}.items():
        assert (
            cli("book", "build", *small, "--depth", 4, "-o", tmp_path / name, *options).status == 0
        )
    assert (tmp_path / "here").read_bytes() == (tmp_path / "there").read_bytes()
    assert sum(cluster.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 10


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--all"], "no --all"),
        (["--line"], "no --all"),
        (["--batch", "-"], "--scheduler is for one position"),
    ],
)
def test_what_a_cluster_cannot_do_is_refused(cli, options, cause):
    ran = cli("solve", "--scheduler", "inproc://none", *options)
    assert (ran.status, cause in ran.err) == (2, True)


def test_quatro_is_refused(client):
    with pytest.raises(ff.FourfallError, match="nothing to split"):
        ff.Solver(1).solve(ff.Game("quatro"), client=client)
