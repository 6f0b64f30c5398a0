"""The networks that steer proofs: they load, they help, and they decide nothing."""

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

SHIPPED = [
    *("popout", "powerup", "pop10", "popout+five", "popout+powerup", "five+powerup"),
    "popout+five+powerup",
]
WEIGHTS = zlib.decompress(Path(network_file.path_of(ff.Variant("popout"))).read_bytes())


def answer(game, network, **options):
    found = []
    request = core.Request(network=network, **options)
    core.Solver(1, 16).evaluate([game.native], request, lambda _, answers: found.extend(answers))
    return found[0]


@pytest.mark.any_module
def test_each_rulebook_game_without_scores_has_a_network():
    assert all(network_file.network_for(ff.Variant(name)) for name in SHIPPED)
    assert network_file.network_for(ff.Variant("popout:full=choice")) is not None
    assert network_file.network_for(ff.Variant("popout:size=6x7")) is None


def test_the_network_saves_most_of_the_nodes_and_counts_the_same_in_each_module():
    game = ff.Game("powerup")
    steered = ff.Solver(1, 16).solve_many([game], weak=True, advice=False)[0]
    assert (steered.result, steered.nodes) == ("win", 22_273)
    assert not answer(game, None, weak=True, advice=False, nodes=3 * steered.nodes).exact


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
def test_a_network_of_noise_changes_no_value(name):
    rng, variant, count = random.Random(name), ff.Variant(name), len(WEIGHTS) // 2
    noise = struct.pack(f"<{count}h", *(rng.randint(-300, 300) for _ in range(count)))
    network, values = core.Network(variant.native, noise), plain.Retrograde(name)
    for position in rng.sample(sorted(values.children), 40):
        game, (result, distance) = ff.Game(name, position=position), values.values[position]
        sign = ["loss", "draw", "win"].index(result) - 1
        weak, full = answer(game, network, weak=True), answer(game, network)
        assert (weak.lower, weak.upper, full.lower, full.distance) == (sign, sign, sign, distance)


def test_a_network_for_another_grid_is_refused():
    network = core.Network(ff.Variant("popout").native, WEIGHTS)
    with pytest.raises(ff.VariantError, match="the network is for another grid"):
        answer(ff.Game("popout:size=9x9"), network)


@pytest.mark.any_module
@pytest.mark.parametrize(
    "content",
    [
        b"",
        zlib.compress(WEIGHTS)[:-9],
        zlib.compress(WEIGHTS)[:-1] + b"?",
        zlib.compress(WEIGHTS[2:]),
        zlib.compress(b"\xff\x7f" + WEIGHTS[2:]),
    ],
    ids=["empty", "cut", "checksum", "size", "range"],
)
def test_a_damaged_file_is_refused_by_name(content, tmp_path, monkeypatch):
    monkeypatch.setattr(network_file, "FOLDER", str(tmp_path))
    game = ff.Game("popout:size=5x7")
    Path(network_file.path_of(game.variant)).write_bytes(content)
    with pytest.raises(ff.FourfallError, match=r"popout_5x7_4\.network: the network cannot"):
        ff.Solver(1).solve(game, ff.Limit(nodes=1))


@pytest.mark.any_module
@pytest.mark.parametrize(("name", "cause"), [("five", "a search of its own"), ("fiv", "fiv")])
def test_training_refuses_what_it_cannot_train(name, cause):
    script = Path(__file__).parents[2] / "networks" / "train.py"
    ran = subprocess.run([sys.executable, script, name], capture_output=True, text=True)
    assert (ran.returncode, cause in ran.stderr) == (2, True)
