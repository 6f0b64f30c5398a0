"""Agents, matches and ratings."""

import itertools
import json
import math
import sys

import pytest

import fourfall as ff
from fourfall.agents import LEVELS, Standing, from_kaggle, level, match, standings

pytestmark = pytest.mark.any_module


def pair(first, second):
    return {first: level(first, 1), second: level(second, 2)}


@pytest.mark.parametrize(("variant", "players"), [("popout", 2), ("quatro:players=3", 3)])
def test_each_opening_is_played_from_every_seat(variant, players):
    names = "ABC"[:players]
    agents = {name: level("random", seed) for seed, name in enumerate(names)}
    records = list(match(agents, 10 * players, variant, opening=2 if players == 2 else None))
    length = 2 if players == 2 else 9
    openings = [tuple(record.moves[:length]) for record in records]
    assert len(set(openings)) == 10
    for first in range(0, len(records), players):
        assert len(set(openings[first : first + players])) == 1
        for player in range(1, players + 1):
            seated = {record.player_name(player) for record in records[first : first + players]}
            assert seated == set(names)
    assert all(record.game().outcome for record in records)
    assert sum(each.points for each in standings(records).values()) == len(records) * players / 2


def test_an_agent_sees_only_its_own_view():
    def nosy(view):
        assert isinstance(view, ff.View)
        assert "?" in view.position
        return view.legal_moves()[0].token

    records = match({"nosy": nosy, "other": level("random", 0)}, 2, "quatro")
    assert [record.tags.get("Termination") for record in records] == [None, None]


@pytest.mark.parametrize(
    ("agent", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda view: sys.exit(3), "SystemExit: 3"),
        (lambda view: "8", "the columns are 1 to 7"),
        (lambda view: "44", "2 moves"),
        (lambda view: "", "no move"),
        (lambda view: None, "not NoneType"),
        (lambda view: 3, "view.variant.moves[action]"),
        (from_kaggle(lambda observation, configuration: -1), "0 to 6, not -1"),
    ],
)
def test_a_faulty_agent_forfeits_and_the_match_goes_on(agent, cause):
    records = list(match({"faulty": agent, "sound": level("random", 0)}, 4, opening=0))
    assert [record.result for record in records] == ["0-1", "1-0"] * 2
    assert [len(record.moves) for record in records] == [0, 1] * 2
    assert all(cause in record.tags["Termination"] for record in records)
    read_back = ff.notation.parse("\n".join(map(str, records)))
    assert standings(read_back)["faulty"] == Standing(losses=4, forfeits=4)


def test_a_forfeit_among_three_costs_only_the_faulty_agent():
    agents = {"faulty": lambda view: "?", "A": level("random", 0), "B": level("random", 1)}
    table = standings(match(agents, 3, "quatro:players=3"))
    assert (table["faulty"].losses, table["faulty"].points) == (3, 0)
    assert table["A"] == table["B"] == Standing(draws=3, points=2.25)


def test_elo():
    three_in_four = Standing(wins=70, draws=10, losses=20, points=75)
    assert three_in_four.elo == pytest.approx(190.85, abs=0.01)
    # Wilson's interval for 75 of 100 is 65.70% to 82.45%.
    assert three_in_four.elo_interval == pytest.approx((112.9, 268.8), abs=0.1)
    unbeaten = Standing(wins=10, points=10)
    assert unbeaten.elo == unbeaten.elo_interval[1] == math.inf
    assert 0 < unbeaten.elo_interval[0] < 200


def test_best_always_wins_as_the_first_player():
    best = level("best")
    for seed, name in enumerate(["random", *LEVELS]):
        (record,) = match({"us": best, "them": level(name, seed)}, 1, opening=0)
        assert record.result == "1-0"


def test_the_levels_are_in_order_in_classic():
    for weaker, stronger in itertools.pairwise(LEVELS):
        assert standings(match(pair(stronger, weaker), 60))[stronger].share > 0.55


def test_opening_moves_are_not_charged_to_the_players():
    records = list(match({"best": level("best"), "other": level("random", 0)}, 10))
    assert {record.tags["OpeningPlies"] for record in records} == {"4"}
    labels = {row.label for row in ff.analyze(records) if row.player_name == "best"}
    assert labels == {"best", "skipped"}


def test_balanced_openings_are_undecided():
    solver, agents = ff.Solver(), pair("random", "beginner")
    openings = {tuple(each.moves[:4]) for each in match(agents, 40, opening="balanced")}
    assert len(openings) == 20
    assert {solver.solve(ff.Game("classic", moves)).result for moves in openings} == {"draw"}
    with pytest.raises(ff.VariantError, match="for disc games"):
        match(agents, 2, "quatro", opening="balanced")


def test_given_openings_are_played_in_turn(cli, file_of, tmp_path):
    options = ("--games", 5, "--threads", 1, "-o", tmp_path / "games.pgn")
    cli("match", "random", "random", "--openings", file_of("44\n123\n"), *options)
    openings = [
        each.game().move_text[: int(each.tags["OpeningPlies"])]
        for each in ff.notation.read(tmp_path / "games.pgn")
    ]
    assert openings == ["44", "44", "123", "123", "44"]
    deal = ff.Game("quatro", seed=1)
    for record in match(pair("random", "beginner"), 4, "quatro", opening=[deal]):
        assert (record.moves[:6], record.game().outcome is None) == (deal.moves, False)


@pytest.mark.parametrize(
    ("opening", "cause"),
    [
        ([ff.Game("classic", "1212121")], "already over"),
        ([ff.Game("popout")], "a game of popout, not classic"),
        ([], "empty"),
        (["44"], "a Game or a Record, not str"),
        ("44", "not '44'"),
        (-1, "0 or more"),
    ],
)
def test_bad_openings_are_refused_before_any_game(opening, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        match(pair("random", "beginner"), 2, opening=opening)


@pytest.mark.parametrize(
    "options",
    [
        ("best", "club", "--variant", "popout+powerup"),
        ("best", "expert", "--variant", "classic"),
        ("best", "best", "random", "--variant", "quatro"),
    ],
)
def test_a_seed_and_a_node_limit_repeat_a_match(cli, tmp_path, options):
    texts = []
    for seed in (4, 4, 5):
        limits = ("--games", 3, "--threads", 1, "--nodes", 60, "--seed", seed)
        assert cli("match", *options, *limits, "-o", tmp_path / "games.pgn").status == 0
        texts.append((tmp_path / "games.pgn").read_text())
    assert texts[0] == texts[1] != texts[2]


def test_users_agents_on_the_command_line(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_bots.py").write_text(
        "print('loading')\n"
        "def first(view): print('thinking'); return view.legal_moves()[0]\n"
        "def connectx(obs, config): return obs.board.index(0)\n"
        "def short(obs): return obs.board.index(0)\n"
        "def stops(view, calls=[]):\n"
        "    calls.append(1)\n"
        "    if len(calls) > 30: raise KeyboardInterrupt\n"
        "    return view.legal_moves()[0]\n"
    )
    for seat in ("my_bots:first", "my_bots.py:connectx", "kaggle:my_bots:short"):
        ran = cli("match", seat, "casual", "--games", 4, "--threads", 1, "--json")
        players = json.loads(ran.out)["players"]
        assert (players[seat]["forfeits"], players["casual"]["wins"] > 0) == (0, True)
    assert "Elo (95% interval)" in cli("match", "my_bots:first", "random", "--games", 2).out

    with pytest.raises(KeyboardInterrupt):
        cli("match", "my_bots:stops", "random", "-o", "games.pgn")
    assert 0 < len(list(ff.notation.read("games.pgn"))) < 100

    for seats, cause in (
        (("my_bots:none", "random"), "there is no 'none'"),
        (("no_such_module:f", "random"), "No module named"),
        (("grandmaster", "random"), "unknown seat"),
        (("human", "random"), "fourfall play"),
        (("random",), "needs 2 seats"),
        (("random",) * 3, "has 2 players"),
        (("my_bots:connectx", "random", "--variant", "five"), "only classic"),
    ):
        ran = cli("match", *seats)
        assert (ran.status, cause in ran.err) == (2, True)


def test_what_is_no_agent_is_refused_before_any_game():
    with pytest.raises(TypeError, match=r"'other' is str.*agents\.level"):
        ff.agents.match({"one": ff.agents.level("random"), "other": "casual"}, 2)
    with pytest.raises(TypeError, match="dict from names"):
        ff.agents.match([ff.agents.level("random")] * 2, 2)


def test_a_forfeit_names_the_line_that_raised():
    def faulty(view):
        return view.variant.moves[1 // 0]

    (record,) = ff.agents.match({"faulty": faulty, "other": ff.agents.level("random")}, 1)
    assert record.tags["Termination"].endswith(
        f"(test_match.py:{faulty.__code__.co_firstlineno + 1})"
    )
