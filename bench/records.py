"""Reading and writing records: speed and memory at two sizes, and how soon each limit refuses.

python bench/records.py [throughput] [limits]
"""

from __future__ import annotations

import gzip
import io
import random
import subprocess
import sys
import tempfile
import zipfile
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
    yield "JSON objects", "1,000,000", '[{"moves": "4", "a": [' + "{}," * 20 * MIB + "{}]}]"
    yield "JSON Lines objects", "1,000,000", '{"moves": "4"}\n{"a": [' + "{}," * 20 * MIB + "{}]}"
    yield "moves", "1,000,000", f'[Variant "popout:size=7x7,connect=8"]\n{endless_game()} 4'
    yield "variations", "limit of 200", tag + "4 " + "(4 " * 100_000


def zipped(members: dict[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def workbook(part: str, before: bytes, extra: bytes) -> bytes:
    """A small workbook, with `extra` put into one of its parts."""
    import openpyxl

    book, content = openpyxl.Workbook(), io.BytesIO()
    for cell in ("moves", "44"):
        book.active.append([cell])
    book.save(content)
    with zipfile.ZipFile(content) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return zipped(members | {part: members[part].replace(before, extra + before, 1)})


def parquet(column: object) -> bytes:
    import pyarrow.parquet

    content = io.BytesIO()
    table = pyarrow.table({"moves": column})
    pyarrow.parquet.write_table(table, content, compression="zstd", store_schema=False)
    return content.getvalue()


def packed_breaches() -> Iterator[tuple[str, str, bytes]]:
    import pyarrow  # only now, since a child's peak memory starts from its parent's

    for name, words, text in breaches():
        yield name, words, text.encode()
        yield f"{name}, gzipped", words, gzip.compress(text.encode(), 1)
    yield "line in a zip", "64 MiB", zipped({"a": b"4 " * 100 * MIB})
    sheet = "xl/worksheets/sheet1.xml"
    yield "cells in a sheet", "64 MiB", workbook(sheet, b"</row>", b"<c/>" * 15 * MIB)
    yield "text in a sheet", "64 MiB", workbook(sheet, b"</row>", b"4" * 200 * MIB)
    yield "styles of a workbook", "64 MiB", workbook("xl/styles.xml", b"</fonts>", b"<a/>" * MIB)
    yield "Parquet text", "64 MiB", parquet(pyarrow.array(["4 " * 40 * MIB]))
    yield "Parquet page", "192 MiB", parquet(pyarrow.array(["4" * 200 * MIB]))
    items = pyarrow.repeat(pyarrow.scalar(4, pyarrow.int8()), 15_000_000)
    yield (
        "Parquet list",
        "4,000,000",
        parquet(pyarrow.ListArray.from_arrays([0, len(items)], items)),
    )


def limits(folder: Path) -> None:
    for name, words, content in packed_breaches():
        (folder / "bad").write_bytes(content)
        done = run("convert", folder / "bad", "-o", folder / "out.pgn", cap_bytes=10**9)
        assert (done.status, words in done.errors) == (1, True), done.errors[:500]
        print(f"{name:35}refused in {done.seconds:.2f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (throughput, limits):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part(Path(scratch))
