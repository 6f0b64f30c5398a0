"""`fourfall play`, through a real pseudo-terminal or through pipes."""

import os
import random
import re
import subprocess

import pytest

import fourfall as ff
from helpers import FOURFALL, WINDOWS, needs_pexpect

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.any_module

PROMPT = r"\)> $"
HANDOVER = r"press Enter\. $"
WIPE = "\x1b[2J"
VARIANTS = [
    "classic",
    "classic:size=11x4",
    "popout",
    "five",
    "powerup",
    "pop10:target=2",
    "pop10+five:target=2",
    "popout+five+powerup",
    "quatro",
    "quatro:players=3",
]


class Terminal:
    def __init__(self, folder, *arguments, **environment):
        command = [*FOURFALL, "play", "--nodes", "200", "--seed", "1", *map(str, arguments)]
        self.child = pexpect.spawn(
            command[0],
            command[1:],
            cwd=folder,
            env={**os.environ, "TERM": "xterm", "NO_COLOR": "1", **environment},
            encoding="utf-8",
            timeout=120,
        )
        self.child.delaybeforesend = None
        self.shown = ""

    def wait(self, *patterns):
        """Returns what was shown since the last input."""
        self.found = self.child.expect([*(patterns or [PROMPT]), pexpect.EOF])
        text = self.child.before + ("" if self.child.after is pexpect.EOF else self.child.after)
        self.shown += text
        return text

    def type(self, line, *patterns):
        self.child.sendline(line)
        return self.wait(*patterns)

    def status(self):
        self.wait(pexpect.EOF)
        self.child.close()
        assert "Traceback" not in self.shown
        return self.child.exitstatus


def listed_moves(text):
    """Spells out a list such as `1 2  pop1,2  pass`."""
    words = re.findall(r"Moves: (.*?)\r\n(?! )", text, re.DOTALL)[-1].split()
    moves = []
    for word in words:
        stem, columns = re.fullmatch(r"(.*?)(\d+(?:,\d+)*)?", word).groups()
        moves += [stem + column for column in columns.split(",")] if columns else [word]
    return moves


def last_record(path):
    return list(ff.notation.read(path))[-1]


@needs_pexpect
@pytest.mark.parametrize("variant", VARIANTS)
def test_a_whole_game_with_slips_undo_saving_and_going_on(variant, tmp_path):
    rng, terminal = random.Random(0), Terminal(tmp_path, "human", "casual", "--variant", variant)
    start = terminal.wait()
    assert "no move to take back" in terminal.type("undo")
    for slip in ("zz", "99", "4 4 4 4", "\x07pop", "é"):
        assert "Try again" in terminal.type(slip)
    assert "save [FILE]" in terminal.type("help")
    assert re.search(r"Hint: (\S+?)[.,] ", terminal.type("hint"))[1] in listed_moves(start)
    terminal.type(listed_moves(start)[0])
    undone = terminal.type("undo")
    assert undone.endswith(start[start.index("\r\n\r\n") :])
    text = terminal.type(listed_moves(start)[-1])
    assert "Saved as my game.pgn" in terminal.type("save my game")
    terminal.child.sendline("quit")
    assert terminal.status() == 0
    saved = last_record(tmp_path / "my game.pgn")
    assert listed_moves(text) == [move.token for move in saved.game().legal_moves()]

    terminal = Terminal(tmp_path, "--from", "my game.pgn", "-o", "done.pgn")
    text = terminal.wait()
    assert "(casual)" in text
    while terminal.found == 0:
        text = terminal.type(rng.choice(listed_moves(text)))
    assert terminal.status() == 0
    done = last_record(tmp_path / "done.pgn")
    assert (done.moves[: len(saved.moves)], done.game().outcome is None) == (saved.moves, False)
    assert f"Result: {done.result}" in text


@needs_pexpect
def test_people_who_share_a_terminal_never_see_each_others_tiles(tmp_path):
    rng = random.Random(1)
    seats = ("human", "human", "random", "--variant", "quatro", "--ascii", "-o", "game.pgn")
    terminal = Terminal(tmp_path, *seats)
    text, turns = terminal.wait(PROMPT, HANDOVER), 0
    while terminal.found < 2:
        turns += 1
        typed = "" if terminal.found else "undo" if turns == 8 else rng.choice(listed_moves(text))
        text = terminal.type(typed, PROMPT, HANDOVER)
    assert terminal.status() == 0
    screens = terminal.shown.split(WIPE)
    owners = [set(re.findall(r"player (\d) holds [RGYB]", screen)) for screen in screens]
    assert (max(map(len, owners)), set().union(*owners)) == (1, {"1", "2"})
    for screen, owner in zip(screens, owners, strict=True):
        assert "plays discard" not in screen
        if owner:
            before_hand = screen.partition(" holds ")[0]
            assert f"Pass the keyboard to player {min(owner)}" in before_hand
    assert owners[-1] == set()


@needs_pexpect
@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_offers_to_save(tmp_path, key, status):
    (tmp_path / "fourfall-game.pgn").write_text("mine")
    (tmp_path / "taken.pgn").write_text("mine")
    terminal = Terminal(tmp_path, "human", "human")
    terminal.wait()
    terminal.type("4")
    terminal.child.sendcontrol(key)
    assert "Save as fourfall-game-2.pgn?" in terminal.wait(r"name\] $")
    terminal.type("taken.pgn", r"\[y/N\] $")
    terminal.type("", r"name\] $")
    assert "No such file" in terminal.type("no/folder.pgn", r"name\] $")
    terminal.child.sendcontrol(key)
    assert terminal.status() == status
    assert last_record(tmp_path / "fourfall-game-2.pgn").game().move_text == "4"
    assert {(tmp_path / name).read_text() for name in ("taken.pgn", "fourfall-game.pgn")} == {
        "mine"
    }


def piped(folder, lines, *arguments):
    command = [*FOURFALL, "play", *arguments]
    return subprocess.run(command, input=lines, cwd=folder, capture_output=True, text=True)


def test_a_match_keeps_its_score_and_passes_the_first_move_on(tmp_path):
    win = "\n".join("1212121") + "\n"
    ran = piped(tmp_path, win + "4\n", "human", "human", "--first-to", "2")
    assert "Match, first to 2: human 1 1, human 2 0" in ran.stdout
    assert "Game 2: classic, x (human 2), o (human 1)" in ran.stdout

    ran = piped(tmp_path, "resign\n" + win, "--from", "fourfall-game.pgn", "-o", "all.pgn")
    assert "human 1 1, human 2 1" in ran.stdout
    assert (ran.returncode, "human 1 wins the match" in ran.stdout) == (0, True)
    records = list(ff.notation.read(tmp_path / "all.pgn"))
    assert [record.result for record in records] == ["1-0"] * 3
    assert records[1].tags["Termination"] == "human 1 resigns"


def test_the_command_for_going_on_is_quoted_for_this_systems_shell(tmp_path):
    ran = piped(tmp_path, "4\nsave my game\n", "human", "human")
    assert "--from " + ('"my game.pgn"' if WINDOWS else "'my game.pgn'") in ran.stdout


def test_engines_play_by_themselves(cli):
    ran = cli("play", "random", "beginner", "--variant", "popout", "--seed", 0)
    assert (ran.status, "Result: " in ran.out, "Save" in ran.out) == (0, True, False)


def test_a_record_cannot_name_code_to_run(tmp_path):
    (tmp_path / "bot.py").write_text("raise SystemExit('loaded')")
    (tmp_path / "game.pgn").write_text('[Seats "bot:play human"]\n[Event "mine"]\n1. 4 {kept} *')
    ran = piped(tmp_path, "4\nsave next\n", "--from", "game.pgn")
    assert (ran.returncode, "x (club), o (human)" in ran.stdout) == (0, True)
    record = last_record(tmp_path / "next.pgn")
    assert (record.tags["Event"], record.notes[1].comments) == ("mine", ["kept"])


@needs_pexpect
def test_the_grid_is_coloured_on_a_terminal(tmp_path):
    terminal = Terminal(tmp_path, "random", "human", NO_COLOR="")
    assert "\x1b[1;31mx" in terminal.wait()
    terminal.type("quit", r"name\] $")
    terminal.child.sendline("n")
    assert (terminal.status(), os.listdir(tmp_path)) == (0, [])


def test_a_position_values_and_a_review(tmp_path):
    position = ff.Game("classic", "121212").position
    typed = "values\n7\n2\n"
    ran = piped(tmp_path, typed, "human", "human", "--position", position, "-o", "game.pgn")
    values = re.findall(r"  (\d)  (\w+ in \d+)", ran.stdout)
    assert (values[0], len(values)) == (("1", "win in 1"), 7)
    review = " ".join(ran.stdout.partition("Review:")[2].split())
    assert review.startswith("human 1: 0 of 1 move best Move 1, a blunder: With column 7, human 1")
    assert review.count("Move ") == 1
    assert last_record(tmp_path / "game.pgn").game() == ff.Game("classic", "72", position=position)
    ran = piped(tmp_path, "1\n", "--position", position, "--no-review")
    assert ("Result: 1-0" in ran.stdout, "Review" in ran.stdout) == (True, False)


def test_pop_10_is_filled_at_random_for_each_game(tmp_path):
    options = ["--variant", "pop10", "--random-fill", "--first-to", "2", "--seed", "0"]
    piped(tmp_path, "resign\n", "human", "human", *options)
    games = [record.game() for record in ff.notation.read(tmp_path / "fourfall-game.pgn")]
    assert [(game.to_numpy() == 1).sum() for game in games] == [21, 21]
    assert [game.to_numpy().all() for game in games] == [True, True]
    assert games[0].position != games[1].position


def test_quatro_at_a_real_table(tmp_path):
    typed = ["hint", "g2 y3m", "R9", "B1", "undo", "+B0", "G2@1", "R4s@4 swap1-4", "Y3m@7", "B5"]
    options = ["--variant", "quatro", "--nodes", "50"]
    ran = piped(tmp_path, "\n".join([*typed, ""]), "table", "human", *options)
    assert (ran.stdout.count("Try again"), ran.stdout.count("Hint: ")) == (2, 1)
    game = last_record(tmp_path / "fourfall-game.pgn").game()
    assert game.position == "R4s/-/-/-/-/-/Y3m 1 hands=?/G2,B0,B5"

    ran = piped(tmp_path, "R0@4\n", "--from", "fourfall-game.pgn", "--nodes", "50", "-o", "on.pgn")
    game.play("R0@4")
    assert (last_record(tmp_path / "on.pgn").game(), "Hint: " in ran.stdout) == (game, True)


@pytest.mark.parametrize("seats", [[], ["club", "human"]])
def test_a_position_with_hidden_hands_takes_moves(tmp_path, seats):
    position = "-/-/G1/R1s,R4/-/-/- 2 hands=?,?,?/G2,Y3m,B0"
    (tmp_path / "from.pgn").write_text(f'[Variant "quatro"] [Position "{position}"] *')
    piped(tmp_path, "G2@2\n", *seats, "--from", "from.pgn", "--nodes", "50", "-o", "game.pgn")
    game = last_record(tmp_path / "game.pgn").game()
    assert (game.moves[0].token, game.hidden_players) == ("G2@2", [] if seats else [1])
    assert ff.Game("quatro", position=game.start_position).view(2).position == position


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("human table", "is for --variant quatro"),
        ("table table --variant quatro", "some hand must be known"),
        ("--random-fill", "only pop10"),
        ("--random-fill --position x", "only one of"),
        ("--position x", "bad position"),
    ],
)
def test_a_start_that_cannot_be_is_refused(cli, arguments, cause):
    ran = cli("play", *arguments.split())
    assert (ran.status != 0, cause in ran.err) == (True, True)
