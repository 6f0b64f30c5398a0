"""`fourfall analyze` beside a loop over bitbully, at two sizes of batch, and as a report.

python bench/analysis.py peer human_games.tsv
python bench/analysis.py sizes
python bench/analysis.py report human_games.tsv
"""

from __future__ import annotations

import csv
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

import fourfall as ff
from measure import run

MEMORY_MB = 256


def bitbully_scores(path: str) -> tuple[float, list[tuple[int, int]]]:
    """The seconds, and the best score and the played move's at each position."""
    import bitbully

    records = ff.notation.read(path, on_error=lambda _: None)
    games = [[move.action for move in record.moves] for record in records]
    start = time.perf_counter()
    solver, scores = bitbully.BitBully(opening_book="12-ply-dist"), []
    for columns in games:
        board = bitbully.Board()
        for column in columns:
            by_column = solver.score_all_moves(board)
            scores.append((max(by_column.values()), by_column[column]))
            board.play(column)
    return time.perf_counter() - start, scores


def beside_peer(path: str, folder: Path) -> None:
    outputs = {(): folder / "all.csv", ("--threads", 1): folder / "one.csv"}
    runs = {options: run("analyze", path, "-o", out, *options) for options, out in outputs.items()}
    peer_seconds, expected = bitbully_scores(path)
    print(f"bitbully: {peer_seconds:.1f} s for {len(expected):,} moves")
    for options, done in runs.items():
        with outputs[options].open() as file:
            rows = [row for row in csv.DictReader(file) if row["exact"].lower() == "true"]
        scores = [(int(row["score_before"]), int(row["score_after"])) for row in rows]
        print(
            f"analyze {' '.join(map(str, options))}: {done.seconds:.1f} s, "
            f"{peer_seconds / done.seconds:.1f} times as fast, {len(rows):,} exact rows, "
            f"{len(done.errors.splitlines())} complaints, status {done.status}, "
            f"scores {'agree' if scores == expected else 'DIFFER'}"
        )


def different_games(count: int) -> list[ff.Game]:
    rng = random.Random(0)
    games: dict[str, ff.Game] = {}
    while len(games) < count:
        game = ff.Game()
        while game.outcome is None:
            game.play_action(rng.choice(game.legal_actions()))
        games[game.move_text] = game
    return list(games.values())


def sizes(folder: Path) -> None:
    games = different_games(10_000)
    for count in (1_000, 10_000):
        ff.notation.write(games[:count], folder / "games.txt")
        moves = sum(len(game.moves) for game in games[:count])
        for kind in ("csv", "jsonl", "parquet"):
            output = folder / f"rows.{kind}"
            done = run("analyze", folder / "games.txt", "-o", output, "--memory", MEMORY_MB)
            assert done.status == 0, done.errors
            print(
                f"{count:6,} games to .{kind:8}{1000 * done.seconds / moves:6.2f} ms a move, peak "
                f"{done.peak_mb:.0f} MB with --memory {MEMORY_MB}",
                flush=True,
            )


def report(path: str, folder: Path) -> None:
    """Write a report, and time how long Chromium takes to show its first board."""
    from playwright.sync_api import sync_playwright

    output = folder / "report.html"
    done = run("analyze", path, "-o", output)
    print(f"written in {done.seconds:.1f} s, {output.stat().st_size / 1e6:.0f} MB")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(5):
            page = browser.new_page()
            start = time.perf_counter()
            page.goto(output.as_uri())
            page.wait_for_selector("#board .ff-grid")
            print(f"opened in {time.perf_counter() - start:.2f} s")
            page.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        match sys.argv[1:]:
            case ["peer", path]:
                beside_peer(path, Path(scratch))
            case ["report", path]:
                report(path, Path(scratch))
            case ["sizes"]:
                sizes(Path(scratch))
            case _:
                sys.exit(__doc__)
