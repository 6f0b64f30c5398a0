"""How soon the analysis board shows values after a click, and how it stands up to many tabs.

    python bench/board.py classic popout quatro --clicks 40
    python bench/board.py --load

It needs the extra `test`, Chromium and Linux.
"""

from __future__ import annotations

import argparse
import asyncio
import contextlib
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

import aiohttp
from playwright.sync_api import Page, sync_playwright

import fourfall as ff

LOAD_VARIANTS = ("classic", "classic:size=9x7", "popout+five+powerup", "pop10", "quatro")
CLICKS_A_TAB = 200
PAUSE_MILLISECONDS = 700

# Clicks a random move, and gives the milliseconds until a frame that shows the next position's
# values (with `proven`, none an estimate), or null if the game has ended.
CLICK = """([choice, proven]) => new Promise((resolve) => {
  const text = () => document.getElementById("move-text").value;
  const moves = document.querySelectorAll("button.ff-move");
  const [before, start] = [text(), performance.now()];
  const valued = () =>
    document.querySelector(".ff-best") && !(proven && document.querySelector(".ff-estimate"));
  moves[Math.floor(choice * moves.length)].click();
  const check = () => {
    const moved = text() !== before;
    if (moved && !document.querySelector(".ff-move")) resolve(null);
    else if (moved && valued()) resolve(performance.now() - start);
    else requestAnimationFrame(check);
  };
  check();
})"""


@contextlib.contextmanager
def served() -> Iterator[tuple[int, str]]:
    """The process id and the address of a server with the default settings."""
    command = [sys.executable, "-m", "fourfall", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        try:
            yield process.pid, process.stdout.readline().strip()
        finally:
            process.terminate()


def summary(times: list[float]) -> str:
    return f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


def click_times(page: Page, address: str, variant: str, clicks: int) -> list[float]:
    rng, times, spent = random.Random(0), [], None
    while len(times) < clicks:
        if spent is None:
            page.goto("about:blank")
            page.goto(f"{address}#variant={quote(variant)}")
            page.wait_for_selector(".ff-move.ff-best")
        # Now and then the old search is left to grow, since a deep one may be slower to stop.
        page.wait_for_timeout(PAUSE_MILLISECONDS if rng.random() < 0.1 else 0)
        if (spent := page.evaluate(CLICK, [rng.random(), variant == "classic"])) is not None:
            times.append(spent)
    return times


async def hurried_tab(client: aiohttp.ClientSession, variant: str) -> list[float]:
    """Clicks every 20 ms, without waiting for values. Gives the time to each position."""
    rng, game, times = random.Random(0), ff.Game(variant, seed=0), []
    async with client.ws_connect("/api/searches") as tab:
        for click in range(CLICKS_A_TAB):
            game.play(rng.choice(game.legal_moves()))
            game = ff.Game(variant, seed=click) if game.outcome else game
            request, start = {"variant": variant, "moves": game.move_text}, time.perf_counter()
            await (await client.post("/api/position", json=request)).read()
            times.append(1000 * (time.perf_counter() - start))
            await tab.send_json({"job": "values", "id": click, **request})
            await asyncio.sleep(0.02)
        await asyncio.sleep(10)  # so that the deep searches fill the table
    return times


async def load(address: str) -> list[float]:
    async with aiohttp.ClientSession(address) as client:
        tabs = await asyncio.gather(*(hurried_tab(client, variant) for variant in LOAD_VARIANTS))
    return [spent for times in tabs for spent in times]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("variants", nargs="*")
    parser.add_argument("--clicks", type=int, default=40)
    parser.add_argument("--load", action="store_true", help="1,000 quick clicks from five tabs")
    options = parser.parse_args()
    with served() as (process, address):
        if options.load:
            times = asyncio.run(load(address))
            peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())[0]
            print(f"{len(times)} clicks: {summary(times)}; peak memory {int(peak) / 1024:.0f} MB")
        with sync_playwright() as driver:
            page = driver.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            for variant in options.variants:
                print(f"{variant}: {summary(click_times(page, address, variant, options.clicks))}")


if __name__ == "__main__":
    main()
