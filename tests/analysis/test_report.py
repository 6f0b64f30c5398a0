"""The HTML report, in a real browser."""

import random

import pytest

import fourfall as ff
from fourfall.analysis.outputs import report
from fourfall.notation import Record
from helpers import random_game

pytestmark = pytest.mark.any_module

HOSTILE = "</script><b>{{ 7 * 7 }}<!--"


@pytest.fixture
def open_report(browser, cli, tmp_path):
    pages, problems = [], []

    def show(records, *options, **context):
        ff.notation.write(records, tmp_path / "games.pgn")
        output = tmp_path / "my #report.html"
        assert cli("analyze", tmp_path / "games.pgn", "-o", output, *options).status == 0
        page = browser.new_page(offline=True, **context)
        pages.append(page)
        page.on("pageerror", problems.append)
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("file:") or problems.append(sent.url))
        page.goto(output.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert problems == []


def pieces(page):
    return page.locator("#board use").count()


def test_stepping_through_a_game(open_report):
    game = ff.Game("classic", "4455667")
    page = open_report([Record.from_game(game, {"Player1": "North"}), ff.Game("classic", "12")])
    assert (pieces(page), page.locator("#values tr").count()) == (0, 7)
    assert "win in 41 (score 1)" in page.inner_text("#values .played")
    for key, count in (("ArrowRight", 1), ("End", 7), ("ArrowLeft", 6), ("Home", 0)):
        page.keyboard.press(key)
        assert pieces(page) == count
    for button, count in (("#forward", 1), ("#last", 7), ("#back", 6), ("#first", 0)):
        page.click(button)
        assert pieces(page) == count

    blunder = [row for row in ff.analyze(game) if row.label in ("mistake", "blunder")][-1]
    page.click("#deciding a")
    page.wait_for_selector(f"#verdict:has-text('Move {blunder.ply}:')")
    assert (pieces(page), blunder.label in page.inner_text("#verdict")) == (blunder.ply - 1, True)
    page.reload()
    assert pieces(page) == blunder.ply - 1
    assert len(page.get_attribute("#graph polyline", "points").split(",")) == 4 * 7
    box = page.locator("#graph").bounding_box()
    page.click("#graph", position={"x": box["width"] - 2, "y": 9})
    assert page.locator("#board .winning").count() == 4

    page.keyboard.press("n")
    assert page.inner_text("#game-title").startswith("Game 2")
    page.click(".player:has-text('North')")
    assert page.locator("#games a:visible").count() == 1


def test_names_stay_text(open_report):
    page = open_report([Record.from_game(ff.Game("classic", "41"), {"Player1": HOSTILE})])
    for place in ("#game-title", "#games", "#players", "#verdict"):
        assert HOSTILE in page.inner_text(place)
    assert page.locator("b").count() == 0


@pytest.mark.parametrize("variant", ["popout+five+powerup", "pop10", "quatro:players=3"])
def test_other_games_on_a_phone_in_the_dark(open_report, variant):
    game = random_game(variant, random.Random(0), 30)
    phone = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}
    page = open_report([game], "--nodes", 50, **phone)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 19, 24)"
    first = next(ff.analyze(game, limit=ff.Limit(nodes=0)))
    start = ff.Game(variant, game.moves[: first.ply - 1], chance="manual")
    assert page.locator("#values tr").count() == len(start.legal_moves())
    hidden = page.locator("#board use[href='#piece-hidden']").count()
    assert hidden == (6 if game.variant.is_quatro else 0)
    page.keyboard.press("End")
    assert "End of the record" in page.inner_text("#verdict")


def test_many_games_are_split_into_pages(open_report, monkeypatch):
    monkeypatch.setattr(report, "GAMES_A_PAGE", 2)
    page = open_report([ff.Game("classic", moves) for moves in ("1", "", "3", "4")])
    assert page.locator("#games a").count() == 2
    page.click("[rel=next]")
    page.wait_for_selector("#game-title:has-text('Game 3')")
    assert page.locator("[rel=next]").count() == 0
    page.click("[rel=prev]")
    page.wait_for_selector("#game-title:has-text('Game 1')")
