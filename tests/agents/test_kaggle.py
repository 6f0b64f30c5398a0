"""Kaggle's ConnectX agents play here as they do under `kaggle-environments`."""

import importlib.util
import json
import subprocess
import sys

import numpy as np
import pytest

import fourfall as ff
from fourfall.agents import from_kaggle, kaggle, level, match

pytestmark = pytest.mark.any_module
needs_kaggle = pytest.mark.skipif(
    importlib.util.find_spec("kaggle_environments") is None,
    reason="kaggle-environments is not installed; scripts/dev.py does that",
)

SUBMISSIONS = {
    "counter": """
turns = 0
def helper(obs, config): raise AssertionError
def agent(obs, config):
    global turns
    assert turns == obs.step // 2
    turns += 1
    return [c for c in range(config.columns) if not obs.board[c]][turns * obs.mark % 3]
if __name__ == "__main__": raise SystemExit
""",
    "tracker": """
import strategy
heights = [0] * 7
seen = [0] * 42
def act(obs):
    (*new,) = (cell for cell in range(42) if obs["board"][cell] != seen[cell])
    assert len(new) <= 2
    for cell in new:
        heights[cell % 7] += 1
    seen[:] = obs.board
    return strategy.lowest(heights)
""",
    "instance": """
import random
class Bot:
    rng = random.Random(5)
    def __call__(self, obs, config):
        obs.free = [c for c in range(7) if not obs.board[c]]
        return self.rng.choice(obs["free"])
bot = Bot()
""",
    "fields": """
import json, zlib
def agent(obs, config):
    return zlib.crc32(json.dumps([obs, config], sort_keys=True).encode()) % 7
""",
    "none": "def agent(obs, config): pass",
    "no_arguments": "def agent(*arguments): return len(arguments) + 3",
    "numpy": "import numpy\ndef agent(obs): return numpy.int64(3)",
    "bool": "def agent(obs): return True",
    "text": "def agent(obs): return '3'",
    "file": "def agent(obs): return len(__file__) % 7",
    "late_import": "def agent(obs):\n    import strategy\n    return 0",
    "last_callable": "def agent(obs): return 0\nfrom os.path import basename",
}
ON_KAGGLE = """
import json, sys
import kaggle_environments
games = []
for seats in json.loads(sys.argv[1]):
    sys.modules.pop("strategy", None)
    steps = kaggle_environments.make("connectx").run(seats)
    failed = [each.status != "DONE" for each in steps[-1]]
    columns = [step[index % 2].action for index, step in enumerate(steps[1:])]
    games.append([columns[: len(columns) - any(failed)], failed])
print(json.dumps(games))
"""


@needs_kaggle
def test_the_same_games_are_played_there_and_here(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/strategy.py").write_text("def lowest(row): return row.index(min(row))")
    for name, text in SUBMISSIONS.items():
        (tmp_path / f"bots/{name}_bot.py").write_text(text)
    paths = [f"bots/{name}_bot.py" for name in SUBMISSIONS]
    cli("tournament", *paths[:5], "--games", 1, "--threads", 1, "-o", "sound.pgn")
    cli("tournament", *paths[5:], "--games", 1, "--threads", 1, "-o", "faulty.pgn")
    records = [*ff.notation.read("sound.pgn"), *ff.notation.read("faulty.pgn")]
    here = [
        [[move.action for move in each.moves], [each.tags.get("Loser") == n for n in "12"]]
        for each in records
    ]
    seats = json.dumps([[each.player_name(1), each.player_name(2)] for each in records])
    output = subprocess.check_output([sys.executable, "-c", ON_KAGGLE, seats], text=True)
    assert here == json.loads(output.splitlines()[-1])
    assert len(here) == 31
    assert sum(each.game().outcome is not None for each in records) >= 6


@needs_kaggle
def test_kaggles_own_negamax(cli):
    seat = "kaggle_environments.envs.connectx.connectx:negamax_agent"
    players = json.loads(cli("match", seat, "random", "--games", 1, "--json").out)["players"]
    assert (players[seat]["wins"], players[seat]["forfeits"]) == (1, 0)


def test_a_named_agent_and_the_file_beside_it_are_run_afresh(cli, file_of, tmp_path):
    file_of("calls = []", "memory.py")
    agent = """import memory
calls = []
def agent(obs, config):
    assert len(calls) == len(memory.calls) == obs.step // 2
    assert (config.actTimeout, obs.remainingOverageTime) == (30, 0)
    calls.append(1), memory.calls.append(1)
    return obs.board.index(0) % 7
"""
    seat = f"{file_of(agent, 'bot.py')}:agent"
    ran = cli("match", seat, "random", "--games", 4, "--threads", 1, "--move-time", 30, "--json")
    assert json.loads(ran.out)["players"][seat]["forfeits"] == 0, ran.err


def test_a_kaggle_agent_is_shown_what_kaggle_shows():
    seen = []

    def agent(observation, configuration):
        seen.append((observation.board, observation["mark"], observation.step, configuration))
        return 0

    move = from_kaggle(agent)(ff.Game("classic:size=4x3,connect=3", "2 2 4").view(2))
    ((board, mark, step, configuration),) = seen
    assert (move.token, mark, step) == ("1", 2, 3)
    assert board == [0, 0, 0, 0, 0, 2, 0, 0, 0, 1, 0, 1]
    assert (configuration.columns, configuration["rows"], configuration.inarow) == (4, 3, 3)
    assert from_kaggle(lambda observation: 6)(ff.Game().view(1)).token == "7"
    with pytest.raises(ff.VariantError, match="only classic"):
        from_kaggle(agent)(ff.Game("popout").view(1))
    with pytest.raises(TypeError, match="not int64"):
        from_kaggle(lambda observation: np.int64(3))(ff.Game().view(1))


def test_a_kaggle_agent_gets_an_opening_only_if_one_is_asked_for():
    agents = {"ours": level("random", 0), "theirs": from_kaggle(lambda observation: 0)}
    assert next(match(agents, 1)).tags["OpeningPlies"] == "0"
    assert next(match(agents, 1, opening=2)).tags["OpeningPlies"] == "2"


def test_slow_moves_use_up_the_bank():
    clock = kaggle.Clock()
    for seconds in (1, 32, 31):
        clock.charge(seconds)
    assert clock.bank_seconds == 1
    with pytest.raises(TimeoutError):
        clock.charge(3.5)
