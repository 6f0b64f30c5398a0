"""The networks: they load, they help, and they decide nothing."""

import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

import fourfall as ff
import plain
from fourfall import core, network_file
from helpers import open_game

WITHOUT_SCORES = [
    *("popout", "powerup", "pop10", "popout+five", "popout+powerup", "five+powerup"),
    "popout+five+powerup",
]
GRIDS = [f"classic:size={grid}" for grid in ("8x7", "8x8", "9x7", "9x9", "10x10")]
KINDS = {"cost": core.CostNetwork, "value": core.ValueNetwork}


def weights(kind, name="popout_7x6_4"):
    return zlib.decompress(Path(network_file.path_of(kind, name)).read_bytes())


def noise(kind, variant, rng):
    size = len(weights(kind)) // 2
    return KINDS[kind](
        variant.native, struct.pack(f"<{size}h", *rng.choices(range(-300, 300), k=size))
    )


def answer(game, **options):
    found = []
    request = core.Request(**options)
    core.Solver(1, 16).evaluate([game.native], request, lambda _, answers: found.extend(answers))
    return found[0]


@pytest.mark.any_module
def test_each_rulebook_game_without_scores_has_a_cost_network():
    assert all(network_file.cost_network_for(ff.Variant(name)) for name in WITHOUT_SCORES)
    assert network_file.cost_network_for(ff.Variant("popout:full=choice")) is not None
    assert network_file.cost_network_for(ff.Variant("popout:size=6x7")) is None


@pytest.mark.any_module
def test_each_rulebook_game_and_usual_grid_has_a_value_network_of_its_own():
    for name in ("classic", "five", "five+pop10", *WITHOUT_SCORES, *GRIDS):
        assert Path(network_file.path_of("value", network_file.name_of(ff.Variant(name)))).exists()


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("pie:size=9x7", "classic_9x7_4"),
        ("five:strips=xx", "five_7x6_5"),
        ("classic:size=10x7", "any"),
        ("popout+powerup:size=8x6", "any"),
    ],
)
def test_another_game_borrows_a_network_that_has_learnt_its_rules(name, file):
    game = ff.Game(name, "4 5 3")
    network = core.ValueNetwork(game.variant.native, weights("value", file))
    cost = network_file.cost_network_for(game.variant)
    expected = answer(game, value_network=network, cost_network=cost, nodes=500).estimate
    assert ff.Solver(1, 16).solve(game, ff.Limit(nodes=500)).estimate == expected
    assert answer(game, nodes=500).estimate != expected


@pytest.mark.any_module
def test_no_network_is_borrowed_from_other_rules():
    for name in ("misere:size=6x9", "pop10:size=6x9"):
        assert network_file.value_network_for(ff.Variant(name)) is None


def test_the_network_saves_most_of_the_nodes_and_counts_the_same_in_each_module():
    game = ff.Game("powerup")
    steered = ff.Solver(1, 16).solve_many([game], weak=True, advice=False)[0]
    assert (steered.result, steered.nodes) == ("win", 22_273)
    assert not answer(game, weak=True, advice=False, nodes=3 * steered.nodes).exact


def test_several_threads_need_about_the_nodes_of_one():
    game = ff.Game(
        "powerup", position="......./......./......./......./...xx../...xo.. o powers=adb,awdb"
    )
    alone = ff.Solver(1).solve_many([game], weak=True, advice=False)[0]
    limit = ff.Limit(nodes=6 * alone.nodes)
    assert ff.Solver(3).solve_many([game], limit, True, advice=False)[0].result == alone.result


@pytest.mark.parametrize(
    "name",
    [
        "popout:size=3x3,connect=3",
        "popout+five:size=3x3,connect=4,strips=xo",
        "popout+powerup:size=2x2,connect=3",
        "pop10:size=3x3,connect=3,target=2",
    ],
)
def test_networks_of_noise_change_no_value(name):
    rng, variant, values = random.Random(name), ff.Variant(name), plain.Retrograde(name)
    networks = {f"{kind}_network": noise(kind, variant, rng) for kind in KINDS}
    for position in rng.sample(sorted(values.children), 40):
        game, (result, distance) = ff.Game(name, position=position), values.values[position]
        sign = ["loss", "draw", "win"].index(result) - 1
        weak, full = answer(game, weak=True, **networks), answer(game, **networks)
        assert (weak.lower, weak.upper, full.lower, full.distance) == (sign, sign, sign, distance)
        short = answer(game, nodes=rng.choice([10, 100, 1000]), **networks)
        assert short.lower <= sign <= short.upper


def test_a_narrow_grids_cost_network_steers_its_search_and_changes_no_score():
    game = ff.Game("classic:size=9x4", "55554")
    steered = ff.Solver(1, 16).solve_many([game], advice=False)[0]
    misled = answer(game, advice=False, cost_network=noise("cost", game.variant, random.Random(1)))
    unsteered = answer(game, advice=False)
    assert steered.score == misled.score == unsteered.score
    assert len({steered.nodes, unsteered.nodes, misled.nodes}) == 3


def test_the_value_network_steers_a_deep_drop_search_and_changes_no_score():
    game = ff.Game("classic:size=5x7")
    steered = ff.Solver(1, 16).solve_many([game], advice=False)[0]
    noisy = noise("value", game.variant, random.Random(1))
    misled, unsteered = answer(game, advice=False, value_network=noisy), answer(game, advice=False)
    assert steered.score == misled.score == unsteered.score == 0
    assert len({steered.nodes, unsteered.nodes, misled.nodes}) == 3


def test_the_line_network_saves_nodes_and_a_noisy_one_changes_no_score():
    rng, classic = random.Random(2), ff.Variant("classic")
    size = len(weights("line", "classic_7x6_4")) // 2
    noisy = struct.pack(f"<{size}h", *rng.choices(range(-300, 300), k=size))
    games = [open_game("classic", rng, 11) for _ in range(12)]
    scores = [found.score for found in ff.Solver(1).solve_many(games)]  # from the book
    assert min(scores) < -1 < 1 < max(scores)
    nodes = []
    for network in (
        network_file.line_network_for(classic),
        None,
        core.LineNetwork(classic.native, noisy),
    ):
        answers = [answer(game, advice=False, line_network=network) for game in games]
        assert [found.score for found in answers] == scores
        nodes.append(sum(found.nodes for found in answers))
    assert nodes[0] < 0.9 * nodes[1] < nodes[1] < nodes[2]


def test_the_line_networks_guess_at_the_score_is_used_only_without_a_limit():
    game, network = ff.Game("classic", "565117766263"), network_file.line_network_for(ff.Variant())
    guessed = answer(game, advice=False, line_network=network)
    stepped = answer(game, advice=False, line_network=network, nodes=10**9)
    assert guessed.score == stepped.score
    assert guessed.nodes < stepped.nodes


@pytest.mark.any_module
def test_the_line_network_is_for_classic_7x6_alone():
    with pytest.raises(ValueError, match="for lines of four on 7x6"):
        core.LineNetwork(ff.Variant("five").native, weights("line", "classic_7x6_4"))
    network = network_file.line_network_for(ff.Variant("classic"))
    with pytest.raises(ff.VariantError, match="the network is for another grid"):
        answer(ff.Game("classic:size=6x7"), line_network=network)


@pytest.mark.parametrize("kind", KINDS)
def test_a_network_for_another_grid_is_refused(kind):
    network = KINDS[kind](ff.Variant("popout").native, weights(kind))
    with pytest.raises(ff.VariantError, match="the network is for another grid"):
        answer(ff.Game("popout:size=9x9"), **{f"{kind}_network": network})


DAMAGE = {
    "empty": lambda _: b"",
    "cut": lambda whole: zlib.compress(whole, 1)[:-9],
    "checksum": lambda whole: zlib.compress(whole, 1)[:-1] + b"?",
    "size": lambda whole: zlib.compress(whole[2:], 1),
    "range": lambda whole: zlib.compress(b"\xff\x7f" + whole[2:], 1),
}


@pytest.mark.any_module
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_refused_by_name(kind, damage, tmp_path, monkeypatch):
    content = DAMAGE[damage](weights(kind))
    monkeypatch.setattr(network_file, "FOLDER", str(tmp_path))
    network_file.cost_network_for.cache_clear()
    (tmp_path / kind).mkdir()
    (tmp_path / kind / "popout_3x11_4.network").write_bytes(content)
    with pytest.raises(ff.FourfallError, match=rf"{kind}.popout_3x11_4\.network: the network can"):
        ff.Solver(1).solve(ff.Game("popout:size=3x11"), ff.Limit(nodes=1))


@pytest.mark.any_module
@pytest.mark.parametrize(("name", "cause"), [("quatro", "a search of its own"), ("fiv", "fiv")])
def test_training_refuses_what_it_cannot_train(name, cause):
    script = Path(__file__).parents[2] / "networks" / "train.py"
    ran = subprocess.run([sys.executable, script, "cost", name], capture_output=True, text=True)
    assert (ran.returncode, cause in ran.stderr) == (2, True)
