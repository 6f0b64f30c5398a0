"""The server of `fourfall serve`: its answers, its searches and its guards."""

import asyncio
import contextlib
import json
import random
import re
import socket
import sys
import threading
from pathlib import Path

import pytest
from serving import served

import fourfall as ff
from helpers import EVERY_VARIANT, open_game

aiohttp = pytest.importorskip("aiohttp")

from aiohttp.test_utils import TestClient, TestServer  # noqa: E402

from fourfall.web import listing, server  # noqa: E402

pytestmark = pytest.mark.any_module

HARD = {"variant": "classic:size=10x9", "moves": ""}  # no search of it ends before its time


class WatchedSolver(ff.Solver):
    """Its second round of values and all later ones go on until they are stopped."""

    def __init__(self):
        super().__init__(1, 8)
        self.searching = threading.Event()
        self.stopped = threading.Event()

    def score_moves(self, game, limit=None, weak=False):
        if limit.time < 0.1:
            return super().score_moves(game, ff.Limit(nodes=10**9, time=limit.time))
        self.searching.set()
        found = super().score_moves(game)
        self.searching.clear()
        self.stopped.set()
        return found


def with_client(test, solver=None, limit=None):
    """Runs `test(client)` against a server in this process."""

    async def run():
        board = server.Server(solver or ff.Solver(1, 8), limit, ff.Variant(), listing.Listing())
        async with TestClient(TestServer(board.application())) as client:
            return await test(client)

    return asyncio.run(run())


async def post(client, name, **fields):
    response = await client.post(f"/api/{name}", json=fields)
    return await response.json()


async def answers(tab, **request):
    """All answers to a job up to its final one."""
    await tab.send_json({"id": 1, **request})
    found = [await tab.receive_json()]
    while not (found[-1].get("final") or "error" in found[-1]):
        found.append(await tab.receive_json())
    return found


async def until(event):
    assert await asyncio.to_thread(event.wait, 120)


def test_every_variant_is_shown_valued_and_played():
    async def test(client):
        for variant in EVERY_VARIANT:
            game = open_game(variant, random.Random(0), 9)
            request = {"variant": variant, "moves": game.move_text}
            legal = [move.token for move in game.legal_moves()]
            position = await post(client, "position", **request)
            assert (position["text"], position["legal"]) == (game.position, legal)
            async with client.ws_connect("/api/searches") as tab:
                (reply,) = await answers(tab, job="reply", level="casual", **request)
                assert reply["move"] in legal
                values = (await answers(tab, job="values", **request))[-1]
                assert [token for token, *_ in values["values"]] == legal

    with_client(test, limit=ff.Limit(nodes=50))


def test_values_are_the_solvers_and_the_best_line_follows():
    game = ff.Game("classic", "4453")

    async def test(client):
        tab = await client.ws_connect("/api/searches")
        return await answers(tab, job="values", variant="classic", moves="4453")

    *_, values = with_client(test)
    expected = ff.Solver(1, 8).score_moves(game)
    assert [value[2:] for value in values["values"]] == [
        [found.result, found.distance, found.score] for found in expected.values()
    ]
    assert values["line"][0] in values["best"]
    game.play(values["line"])


def test_values_deepen_and_keep_what_an_earlier_round_proved():
    won = ff.Evaluation("win", 9, exact=True, lower="win", upper="win", estimate=1)

    class Forgetful(ff.Solver):
        def score_moves(self, game, limit=None, weak=False):
            found = super().score_moves(game, limit)
            return found | ({game.legal_moves()[0]: won} if limit.time < 0.1 else {})

    async def test(client):
        return await answers(await client.ws_connect("/api/searches"), job="values", **HARD)

    found = with_client(test, Forgetful(1, 8), ff.Limit(time=0.15))
    assert [answer["seconds"] for answer in found] == [0.02, 0.08, 0.15, 0.15]
    assert (found[-1]["best"], found[-1]["values"][0][2:4]) == (["1"], ["win", 9])


def test_a_failed_search_is_reported_and_the_next_one_runs():
    class Short(ff.Solver):
        def score_moves(self, *_):
            raise MemoryError

    async def test(client):
        tab = await client.ws_connect("/api/searches")
        assert await answers(tab, job="values", **HARD) == [{"id": 1, "error": "out of memory"}]
        assert "move" in (await answers(tab, job="reply", level="random", **HARD))[0]

    with_client(test, Short(1, 8))


def test_pop_10_starts_from_a_random_full_grid():
    async def test(client):
        return [await post(client, "start", variant="pop10", fill=True) for _ in range(2)]

    first, second = (ff.Game("pop10", position=study["position"]) for study in with_client(test))
    assert (first.to_numpy().all(), first.position == second.position) == (True, False)


@pytest.mark.parametrize("way", ["another position", "a stop", "closing"])
def test_a_search_stops_when_it_is_no_longer_wanted(way):
    solver = WatchedSolver()

    async def test(client):
        tab = await client.ws_connect("/api/searches")
        await tab.send_json({"job": "values", "id": 1, **HARD})
        await until(solver.searching)
        if way == "another position":
            await tab.send_json(
                {"job": "values", "id": 2, "variant": "classic", "moves": "1212121"}
            )
        elif way == "a stop":
            await tab.send_json({"job": "values"})
        else:
            await tab.close()
        await until(solver.stopped)
        await post(client, "position", variant="classic")
        assert not solver.searching.is_set()

    with_client(test, solver)


def test_a_click_interrupts_another_tabs_deep_search_which_then_goes_on():
    solver = WatchedSolver()

    async def test(client):
        deep, quick = [await client.ws_connect("/api/searches") for _ in range(2)]
        await deep.send_json({"job": "values", "id": 1, **HARD})
        await until(solver.searching)
        (reply,) = await answers(quick, job="reply", level="random", variant="classic")
        assert (reply["move"] in "1234567", solver.stopped.is_set()) == (True, True)
        await until(solver.searching)

    with_client(test, solver)


RECORDS = [
    '[Player1 "<b>"] {start} 1. 4 4! {good} ({or} 1... 3 3 (2. 2 $14)) (1... 5) 2. 5?! 0-1',
    '[Variant "powerup:size=4x4"] [Position "..../..../..../..x. o"] wall3 (4) 2',
    '[Variant "quatro"] +R0 +R2m +R4 R2m@4 (R0@1 +B1 G1@7 +?) +B0 (+B1) G1@1 +? +? +?',
    "1. 1 2 2. 1 2 3. 1 2 4. 1 1-0",
    "*",
]


@pytest.mark.parametrize("text", RECORDS)
def test_a_record_is_saved_as_it_was_opened(text):
    async def test(client):
        (game,) = (await (await client.post("/api/read", data=text)).json())["games"]
        return await post(client, "save", **await post(client, "open", text=game["text"]))

    assert ff.notation.parse(with_client(test)["text"]) == ff.notation.parse(text)


def test_a_listing_says_what_it_lacks(monkeypatch):
    monkeypatch.setattr(listing, "MOST_GAMES", 4)

    async def test(client):
        return await (await client.post("/api/read?name=a.txt", data="47\n45\n49\n46\n47\n")).json()

    found = with_client(test)
    assert len(found["games"]) == 3
    assert [notice[:8] for notice in found["notices"]] == ["a.txt:3:", "only the"]


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("position", "{", "must be JSON"),
        ("position", "[" * 100_000, "must be JSON"),
        ("position", [], "must be dict"),
        ("position", {"variant": 4}, "variant must be str"),
        ("position", {"variant": "chess"}, "chess"),
        ("position", {"variant": "classic", "moves": "48"}, "move 2"),
        ("position", {"variant": "classic", "moves": "\ud800"}, "move 1"),
        ("position", {"variant": "classic", "viewer": 3}, "players are 1 to 2"),
        ("start", {"variant": "classic", "position": "x"}, "bad position"),
        ("start", {"variant": "classic", "fill": True}, "only pop10"),
        ("start", {"variant": "classic", "seat": 1}, "only quatro"),
        ("start", {"variant": "quatro", "seat": 3}, "seats of quatro"),
        ("open", {"text": ""}, "one game"),
        ("save", {"variant": "classic", "nodes": [{}, {"parent": 1, "token": "4"}]}, "node 1"),
        ("save", {"variant": "classic", "nodes": [{"glyphs": [999]}]}, "glyph"),
        ("save", {"variant": "classic", "tags": {"Event": 1}}, "must be text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_told_its_cause(name, body, cause):
    async def test(client):
        text = body if isinstance(body, str) else json.dumps(body)
        response = await client.post(f"/api/{name}", data=text)
        return response.status, (await response.json())["error"]

    status, error = with_client(test)
    assert (status, cause in error) == (400, True)


def test_a_foreign_host_or_origin_is_refused():
    async def test(client):
        own = f"127.0.0.1:{client.port}"
        for headers, status in [
            ({}, 200),
            ({"Origin": f"http://{own}"}, 200),
            ({"Host": f"localhost:{client.port}"}, 200),
            ({"Host": f"other.invalid:{client.port}"}, 403),
            ({"Host": f"{own}.other.invalid"}, 403),
            ({"Origin": "http://other.invalid"}, 403),
            ({"Origin": "http://127.0.0.1"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            for path in ("/", "/api/setup"):
                assert (await client.get(path, headers=headers)).status == status
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/api/searches", origin="http://other.invalid")

    with_client(test)


def test_no_request_reaches_a_file_or_runs_a_seat(tmp_path):
    (tmp_path / "games.txt").write_text("4453\n")
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")

    async def test(client):
        whole = "/" + (tmp_path / "games.txt").as_posix().lstrip("/")  # it may start with a drive
        for path in ("/server.py", "/..%2fserver.py", whole):
            assert (await client.get(path)).status == 404
        path = str(tmp_path / "games.txt")
        response = await client.post("/api/read", params={"name": path}, data=path)
        assert (await response.json()).get("games", []) == []
        tab = await client.ws_connect("/api/searches")
        seat = f"{tmp_path}/bot.py:play"
        (refusal,) = await answers(tab, job="reply", level=seat, variant="classic")
        assert "the levels are" in refusal["error"]

    with_client(test)
    assert not (tmp_path / "ran").exists()


def test_requests_and_tabs_are_limited(monkeypatch):
    monkeypatch.setattr(server, "MOST_REQUEST_BYTES", 1000)
    monkeypatch.setattr(server, "MOST_MESSAGE_BYTES", 1000)

    async def test(client):
        for name in ("read", "position"):
            assert (await client.post(f"/api/{name}", data=bytes(1001))).status == 413
        tabs = [await client.ws_connect("/api/searches") for _ in range(server.MOST_TABS)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await client.ws_connect("/api/searches")
        await tabs[0].send_str(" " * 1001)
        assert (await tabs[0].receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        await tabs[1].send_json({"job": "other"})
        assert "the jobs are" in (await tabs[1].receive_json())["error"]

    with_client(test)


@pytest.mark.skipif(sys.platform != "linux", reason="the peak memory is read from /proc")
def test_a_thousand_clicks_from_several_tabs_are_served_within_the_memory():
    async def click_away(client, variant):
        rng, game = random.Random(0), ff.Game(variant, seed=0)
        async with client.ws_connect("/api/searches") as tab:
            for click in range(250):
                game.play(rng.choice(game.legal_moves()))
                game = ff.Game(variant, seed=click) if game.outcome else game
                request = {"variant": variant, "moves": game.move_text}
                assert (await post(client, "position", **request))["text"] == game.position
                await tab.send_json({"job": "values", "id": click, **request})
            while (answer := await tab.receive_json())["id"] != click:
                assert "error" not in answer
            assert len(answer["values"]) == len(game.legal_moves())

    async def clicks(address):
        async with aiohttp.ClientSession(address) as client:
            variants = ("classic", "classic:size=9x7", "popout+five+powerup", "quatro")
            await asyncio.gather(*(click_away(client, variant) for variant in variants))

    with served("--memory", 32, "--threads", 1) as (process, address):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
        asyncio.run(clicks(address))
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
        assert int(peak[1]) / 1024 < 32 + 200


def test_a_port_in_use_and_a_missing_extra_are_named(cli, monkeypatch):
    with contextlib.closing(socket.create_server(("127.0.0.1", 0))) as taken:
        port = taken.getsockname()[1]
        ran = cli("serve", "--no-browser", "--port", port)
    assert (ran.status, f"port {port}: " in ran.err) == (1, True)
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    ran = cli("serve", "--no-browser")
    assert (ran.status, "fourfall[serve]" in ran.err) == (2, True)
