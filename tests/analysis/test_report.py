"""The HTML report and the puzzle page, in a real browser."""

import random

import pytest

import fourfall as ff
from fourfall.analysis.outputs import report
from fourfall.notation import Record
from helpers import random_game

pytestmark = pytest.mark.any_module

HOSTILE = "</script><i>{{ 7 * 7 }}<!--"
PHONE = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}


@pytest.fixture
def open_page(browser, cli, tmp_path):
    pages, problems = [], []

    def show(records, *options, command="analyze", **context):
        ff.notation.write(records, tmp_path / "games.pgn")
        output = tmp_path / "my #report.html"
        assert cli(command, tmp_path / "games.pgn", "-o", output, *options).status == 0
        page = browser.new_page(offline=True, **context)
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("file:") or problems.append(sent.url))
        page.goto(output.as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert problems == []


def pieces(page, board="#board"):
    return page.locator(f"{board} .ff-grid .ff-piece:not(.ff-preview)").count()


def test_stepping_through_a_game(open_page):
    game = ff.Game("classic", "4455667")
    page = open_page([Record.from_game(game, {"Player1": "North"}), ff.Game("classic", "12")])
    assert page.locator("#board .ff-move").all_inner_texts() == [
        "L40",
        "L42",
        "D",
        "W41",
        "D",
        "L42",
        "L40",
    ]
    for key, count in (("ArrowRight", 1), ("End", 7), ("ArrowLeft", 6), ("Home", 0), ("e", 2)):
        page.keyboard.press(key)
        assert pieces(page) == count
    for button, count in (("#forward", 3), ("#last", 7), ("#back", 6), ("#first", 0)):
        page.click(button)
        assert pieces(page) == count

    page.click("#deciding a")
    page.wait_for_selector("#verdict:has-text('Move 4:')")
    page.reload()
    assert (pieces(page), "blunder (proven) allowed a trap" in page.inner_text("#verdict")) == (
        3,
        True,
    )
    assert page.input_value("#position") == ff.Game("classic", "445").position
    assert len(page.get_attribute("#graph polyline", "points").split(",")) == 4 * 7
    box = page.locator("#graph").bounding_box()
    page.click("#graph", position={"x": box["width"] - 2, "y": 9})
    assert page.locator("#board .ff-winning").count() == 4

    page.keyboard.press("n")
    assert page.inner_text("#game-title").startswith("Game 2")
    page.click("#players-tab")
    page.click("#standings .player:has-text('North')")
    page.wait_for_selector("#game-title:visible:has-text('North')")
    assert page.locator("#games a:visible").count() == 1


def test_stepping_through_the_refutation_and_the_best_line(open_page):
    page = open_page([ff.Game("classic", "44551"), ff.Game("classic", "121213")], "--skip", 3)
    page.keyboard.press("e")
    assert "walks into a trap" in page.inner_text("#sentence")
    assert page.locator("#refutation a").all_inner_texts()[:3] == ["Refutation", "4\n5", "5\n3"]
    for key, count in (("r", 4), ("ArrowRight", 5), ("End", 7)):
        page.keyboard.press(key)
        assert pieces(page) == count
    page.reload()
    assert page.locator("#board .ff-winning").count() == 4
    page.click("#line a:nth-child(3)")
    page.wait_for_selector("#status:has-text('Best line, after move 5')")
    page.keyboard.press("Escape")
    assert (pieces(page), page.get_attribute("#board .ff-move.ff-played", "data-move")) == (3, "5")
    for key in ("n", "End", "ArrowLeft"):
        page.keyboard.press(key)
    assert page.locator("#board .ff-threat").count() == 1


def test_the_opening_tree(open_page):
    page = open_page([ff.Game("classic", moves) for moves in ("4455667", "4433221", "1")], **PHONE)
    page.click("#openings-tab")
    assert page.locator("#opening-board .ff-move").all_inner_texts() == ["L40", "W41", "L40"]
    page.click("#opening-board .ff-column[data-column='4']")
    page.wait_for_selector("#opening-mover:has-text('Move 2')")
    page.click("#opening-errors a:has-text('4 4 3??')")
    page.wait_for_selector("#opening-mover:has-text('Move 3')")
    assert page.inner_text("#opening-moves tbody").split() == ["3??", "2", "2", "loss", "in", "38"]
    assert pieces(page, "#opening-board") == 2
    for tab in ("#openings-tab", "#players-tab"):
        page.click(tab)
        page.wait_for_selector(f"{tab}[aria-current]")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_count_of_errors_leads_to_those_moves(open_page):
    page = open_page([ff.Game("classic", moves) for moves in ("", "121213", "44", "454547")])
    assert page.inner_text("#game-title").startswith("Game 2")  # the first with any moves
    page.click("#players-tab")
    page.click("#themes tr:has-text('player 2') [data-theme=missed_block]")
    page.wait_for_selector("#verdict:visible:has-text('Move 6:'):has-text('missed block')")
    assert page.locator("#games a:visible").count() == 2
    page.keyboard.press("n")
    assert page.inner_text("#game-title").startswith("Game 4")
    assert "missed block" in page.inner_text("#verdict")


def test_names_stay_text(open_page):
    records = [Record.from_game(ff.Game("classic", "1"), {"Player1": HOSTILE})]
    page = open_page(records)
    for place in ("#game-title", "#games", "#standings", "#themes", "#verdict", "#sentence"):
        assert HOSTILE in page.text_content(place)
    puzzles = open_page(records, command="puzzles")
    assert HOSTILE in puzzles.text_content(".origin")
    assert page.locator("i").count() == puzzles.locator("i").count() == 0


@pytest.mark.parametrize("variant", ["popout+five+powerup", "pop10", "quatro:players=3"])
def test_other_games_on_a_phone_in_the_dark(open_page, variant):
    game = random_game(variant, random.Random(0), 30)
    page = open_page([game], "--nodes", 50, "--threads", 1, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 19, 24)"
    first = next(ff.analyze(game, ff.Solver(1), ff.Limit(nodes=50)))
    start = ff.Game(variant, game.moves[: first.ply - 1], chance="manual")
    listed = page.locator("#values td:first-child").all_inner_texts()
    assert (len(listed), listed[0]) == (len(start.legal_moves()), first.best_moves.split()[0])
    assert page.locator("#board .ff-hidden").count() == (6 if game.variant.is_quatro else 0)
    page.keyboard.press("End")
    assert "End of the record" in page.inner_text("#verdict")


def test_many_games_are_split_into_pages(open_page, monkeypatch):
    monkeypatch.setattr(report, "GAMES_A_PAGE", 2)
    page = open_page([ff.Game("classic", moves) for moves in ("1", "", "3", "4")])
    assert page.locator("#games a").count() == 2
    page.click("[rel=next]")
    page.wait_for_selector("#game-title:has-text('Game 3')")
    assert page.locator("[rel=next]").count() == 0
    page.click("#players-tab")
    page.wait_for_selector("#standings:visible")
    assert page.inner_text("#standings tbody td:nth-child(4)") == "4"


def test_solving_and_printing_a_puzzle(open_page):
    page = open_page([ff.Game("classic", "1")], command="puzzles", **PHONE)
    assert page.inner_text("h2").endswith("to move and win in 41")
    page.click(".ff-column[data-column='3']")
    assert (page.inner_text(".feedback"), pieces(page, "")) == ("No. 3 does not win. Try again.", 0)
    page.click(".ff-column[data-column='4']")
    page.click(".forward")
    assert (page.inner_text("#progress"), pieces(page, "")) == ("Solved: 1 of 1.", 2)
    assert not page.is_visible("#solutions")
    page.emulate_media(media="print")
    assert (page.is_visible("#solutions"), page.is_visible(".feedback")) == (True, False)
