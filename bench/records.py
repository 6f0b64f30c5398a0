"""Reading and writing records: speed and memory at two sizes, and how soon each limit refuses."""

from __future__ import annotations

import gzip
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import fourfall as ff
from fourfall.notation import Note, Record, Variation
from measure import run

MIB = 1 << 20
DISTINCT_GAMES = 1000
READ = """
import resource, sys, time
import fourfall as ff
start = time.perf_counter()
count = sum(1 for _ in ff.notation.read(sys.argv[1]))
print(count / (time.perf_counter() - start), resource.getrusage(0).ru_maxrss / 1024)
"""


def random_games() -> Iterator[ff.Game]:
    rng = random.Random(0)
    for _ in range(DISTINCT_GAMES):
        game = ff.Game()
        while game.outcome is None:
            game.play_action(rng.choice(game.legal_actions()))
        yield game


def annotated(game: ff.Game) -> Record:
    tags = {"Event": "Club night", "Date": "2026.01.31", "Player1": "North", "Player2": "South"}
    notes = {3: Note([1], ["a good start"]), 5: Note(variations=[Variation(game.moves[4:6])])}
    return Record.from_game(game, tags, notes)


def repeated(path: Path, text: str, times: int) -> Path:
    with path.open("w") as file:
        for _ in range(times):
            file.write(text)
    return path


def throughput(folder: Path) -> None:
    games = list(random_games())
    lines = "".join(game.move_text + "\n" for game in games)
    for count in (100_000, 1_000_000):
        source = repeated(folder / "games.txt", lines, count // DISTINCT_GAMES)
        for suffix in ("txt", "jsonl", "pgn"):
            done = run("convert", source, "-o", folder / f"out.{suffix}")
            assert done.status == 0
            print(
                f"convert {count:9,} one-line games to .{suffix:6}{count / done.seconds:9,.0f} a "
                f"second, peak {done.peak_mb:.0f} MB",
                flush=True,
            )
    notation = "".join(f"{annotated(game)}\n" for game in games)
    for count in (20_000, 200_000):
        source = repeated(folder / "games.pgn", notation, count // DISTINCT_GAMES)
        rate, peak = map(
            float, subprocess.check_output([sys.executable, "-c", READ, source]).split()
        )
        print(
            f"read {count:9,} annotated records {rate:9,.0f} a second, peak {peak:.0f} MB",
            flush=True,
        )


def endless_game() -> str:
    rng, game = random.Random(0), ff.Game("popout:size=7x7,connect=8").native
    while game.length < 1_000_000:
        game.play_action(rng.choice(game.legal_actions()))
        if game.outcome:
            game.rewind(game.length - 2)
    return game.joined_moves("\n")


def breaches() -> Iterator[tuple[str, str, str]]:
    """A name, the words that must be in the error, and a file that goes past that limit."""
    tag = '[Event "a"]\n'
    yield "token", "1 MiB", tag + "4" * 2 * MIB
    yield "token in a line", "1 MiB", "4" * 2 * MIB
    yield "comment", "1 MiB", tag + "{" + "text\n" * MIB + "}"
    yield "record of long comments", "64 MiB", tag + ("{" + "a" * 999 + "}\n") * 70_000
    yield "record of empty comments", "64 MiB", tag + ("{}" * 40 + "\n") * MIB
    yield "record of blank lines", "64 MiB", tag + "\n" * 70 * MIB
    yield "line", "64 MiB", "4 " * 40 * MIB
    yield "row", "64 MiB", "id,moves\n1," + "4 " * 40 * MIB
    yield "JSON list", "1,000,000", '[{"moves": [' + "4," * 40 * MIB
    yield "JSON text", "64 MiB", '[{"moves": "' + "4 " * 40 * MIB
    yield "moves", "1,000,000", f'[Variant "popout:size=7x7,connect=8"]\n{endless_game()} 4'
    yield "variations", "limit of 200", tag + "4 " + "(4 " * 100_000


def limits(folder: Path) -> None:
    for name, words, text in breaches():
        seconds = []
        for content in (text.encode(), gzip.compress(text.encode(), 1)):
            (folder / "bad").write_bytes(content)
            done = run("convert", folder / "bad", "-o", folder / "out.pgn", cap_bytes=10**9)
            assert (done.status, words in done.errors) == (1, True), done.errors
            seconds.append(done.seconds)
        print(f"{name:26}refused in {seconds[0]:.2f} s, and {seconds[1]:.2f} s gzipped", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        throughput(Path(scratch))
        limits(Path(scratch))
