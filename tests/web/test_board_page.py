"""The page of `fourfall serve`, in a real browser."""

import re

import pytest
from serving import served

import fourfall as ff

pytest.importorskip("aiohttp")
expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)  # only against a hang

pytestmark = pytest.mark.any_module

HOSTILE = "</script><b id=hostile>{{ 7 * 7 }}<!--"
COMBINATION = "popout+powerup"
QUATRO_START = "R0/R2/R4/-/-/-/G1 1 hands=R5,Y1,B0/G2,Y3,B3"

# In each game the first player could win at once with `win`, but makes the last move instead.
GAMES = {
    "classic": {"moves": "1 2 1 2 1 2 7", "win": "1"},
    COMBINATION: {"moves": "1 2 1 2 1 2 pop1", "win": "double1"},
    "quatro": {"position": QUATRO_START, "moves": "Y1@7 +G3", "win": "R5@4"},
}


def game_of(variant):
    facts = GAMES[variant]
    return ff.Game(variant, facts["moves"], position=facts.get("position"), chance="manual")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    path = tmp_path_factory.mktemp("serve") / "games.pgn"
    tags = {"Player1": "North", "Player2": HOSTILE}
    notes = {1: ff.notation.Note(comments=[HOSTILE])}
    ff.notation.write([ff.notation.Record.from_game(game_of(v), tags, notes) for v in GAMES], path)
    with served(path, "--nodes", 300, "--threads", 1, "--memory", 16, "--seed", 0) as (_, url):
        yield url


@pytest.fixture(scope="module")
def tab(browser):
    """One page for all the tests, since a new one costs more than most of them."""
    page = browser.new_page(reduced_motion="reduce")
    page.problems = []
    page.on("pageerror", lambda error: page.problems.append(error))
    page.on("console", lambda message: "400" in message.text or page.problems.append(message.text))
    yield page
    page.close()


@pytest.fixture
def page(tab):
    tab.goto("about:blank")
    yield tab
    problems, tab.problems = tab.problems, []
    assert problems == []


def open_game(page, address, variant):
    page.goto(address)
    page.click(f"#open-games button:has-text('{variant} ·')")
    expect(page.locator("#errors")).to_contain_text("North")


def at(page, moves):
    expect(page.locator("#move-text")).to_have_value(moves)


def saved(page):
    page.click("#save")
    with page.expect_download() as download:
        page.click("#save-download")
    (record,) = ff.notation.read(download.value.path())
    return record


@pytest.mark.parametrize("variant", GAMES)
def test_a_what_if_a_retry_and_a_saved_record(page, address, variant):
    game, win = game_of(variant), GAMES[variant]["win"]
    *_, error = ff.analyze(game, limit=ff.Limit(nodes=0))
    before = [move.token for move in game.moves[: error.ply - 1]]
    open_game(page, address, variant)

    page.keyboard.press("End")
    page.keyboard.press("ArrowLeft")
    at(page, " ".join(before))
    expect(page.locator("#verdict")).to_contain_text("North wins in 1 move")
    expect(page.locator(f"[data-move='{win}'].ff-best")).to_have_text("W1")
    expect(page.locator(".ff-move.ff-played")).to_have_attribute("data-move", error.move)
    expect(page.locator(".ff-threat")).to_have_count(0 if variant == "quatro" else 2)
    page.click(f"[data-move='{win}']")
    expect(page.locator("#verdict")).to_contain_text("North has won")
    expect(page.locator("#moves .variation")).to_contain_text(win)
    expect(page.locator(".ff-winning")).to_have_count(4)

    page.click("[aria-label='Retry the mistakes of North']")
    count = int(re.match(r"1 of (\d+)", page.inner_text("#task-text:visible"))[1])
    for skipped in range(1, count):
        page.click("#task button:text('Skip')")
        expect(page.locator("#task-text")).to_contain_text(f"{skipped + 1} of")
    expect(page.locator("#task-text")).to_contain_text(f"North played {error.move} here")
    expect(page.locator(".ff-best, .ff-win, .ff-threat")).to_have_count(0)
    page.click(f"[data-move='{error.move}']")
    page.click("#task button:text('Try again')")
    page.click(f"[data-move='{win}']")
    expect(page.locator("#task-text")).to_contain_text(f"{win} is best. You found 1 of {count}.")
    page.click("#task button:text('Done')")

    record = saved(page)
    assert (record.game(), record.player_name(2)) == (game, HOSTILE)
    note = record.notes[error.ply]
    assert [[move.token for move in each.moves] for each in note.variations] == [[win]]
    assert (note.glyphs in ([2], [4]), record.notes[1].comments) == (True, [HOSTILE])
    expect(page.locator("#moves")).to_contain_text(HOSTILE)
    assert page.locator("#hostile").count() == 0


# Small games, so that they are soon over.
@pytest.mark.parametrize(
    "variant",
    [
        "classic",
        "popout+powerup:size=4x4",
        "quatro:tiles=R0.R1.R2.R3.R4.R5.R6.R7.R8.R9s.R1p.R2m",
    ],
)
def test_a_game_against_a_level(page, address, variant):
    page.goto(address + "#moves=")
    page.click("#new")
    page.fill("#new-variant", variant)
    page.select_option("#new-opponent", "club")
    page.select_option("#new-seat", "2")
    page.click("#new-start")
    mine, reviewed = "#task button:text('Hint'):enabled", "#errors span"
    page.click(mine)
    expect(page.locator(".ff-move.ff-best").first).to_be_visible()
    if ff.Variant(variant).is_quatro:  # the address must not give the level's tiles away
        expect(page).to_have_url(re.compile(r"moves=(%2B\?\+){3}%2BR"))
    while True:
        page.wait_for_selector(f"{mine}:visible, {reviewed}")
        if page.locator(reviewed).count():
            break
        shown = page.input_value("#move-text")
        page.locator("button.ff-move").first.dispatch_event("click")
        expect(page.locator("#move-text")).not_to_have_value(shown)
    record = saved(page)
    assert (record.variant, record.player_name(1)) == (ff.Variant(variant), "club")
    assert (record.game().outcome is None, 2 in record.game().native.turns()) == (False, True)


def test_quatro_at_a_real_table_on_a_phone_in_the_dark(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(address + "#variant=quatro")
    page.click("#new")
    page.select_option("#new-opponent", "table")
    page.select_option("#new-seat", "2")
    page.click("#new-start")
    expect(page.locator("#players")).to_have_text("Which tile did you draw?")
    for tile in ("G2", "Y3m", "B0"):
        page.click(f"[data-move='+{tile}']")
    page.click("[data-row='R4s']")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.click("[data-column='4']")
    expect(page.locator("#players")).to_contain_text("two trays")
    page.click("[data-column='4']")
    page.click("[data-column='1']")
    expect(page.locator("#verdict")).to_contain_text("Player 2: about")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(15, 19, 24)"
    assert saved(page).game().position == "R4s/-/-/-/-/-/- 2 hands=?,?,?/G2,Y3m,B0"
    page.set_viewport_size({"width": 1280, "height": 720})


def test_keys_links_and_the_browsers_history(page, address):
    page.goto(address + "#moves=44")
    at(page, "4 4")
    for key in ("5", "3", "ArrowLeft", "6", "7"):
        page.keyboard.press(key)
    at(page, "4 4 5 6 7")
    expect(page).to_have_url(address + "#variant=classic&moves=4+4+5+6+7")
    page.reload()
    at(page, "4 4 5 6 7")
    page.click("#promote")
    page.keyboard.press("ArrowDown")
    at(page, "4 4 5 3")
    page.keyboard.press("Delete")
    at(page, "4 4 5")
    expect(page.locator(".variation")).to_have_count(0)
    page.go_back()
    at(page, "4 4 5 3")
    expect(page.locator(".variation")).to_have_count(1)


def test_a_position_is_set_up_or_pasted(page, address):
    page.goto(address + "#moves=99")
    expect(page.locator("#notice")).to_contain_text("move 1")
    page.click("#set-up")
    for piece, column in (("x", 1), ("x", 2), ("x", 2)):
        page.click(f"#editor-pieces > [data-piece={piece}]")
        page.click(f"#editor [data-column='{column}'] .ff-cell >> nth=0")
    page.click("#editor-done")
    expect(page.locator("#notice")).to_contain_text("bad position")
    page.click("#editor-pieces > [data-piece=o]")
    page.click("#editor [data-column='2'] .ff-cell >> nth=5")
    page.click("#editor-done")
    expect(page.locator("#position")).to_have_value("......./" * 4 + ".x...../xo..... o")
    page.fill("#position", ff.Game("classic", "12121").position)
    page.keyboard.press("Enter")
    expect(page.locator("#board .ff-grid .ff-piece:not(.ff-preview)")).to_have_count(5)


def test_a_file_is_opened_from_the_page(page, address, file_of):
    page.goto(address + "#moves=")
    page.click("#open")
    page.set_input_files("#open-file", file_of("player1,moves\nWest,4457\nEast,49\n", "club.csv"))
    expect(page.locator("#open-dialog .problem")).to_contain_text("club.csv:3")
    page.click("#open-games button:has-text('West')")
    expect(page.locator("#moves .move")).to_have_count(4)


def test_no_button_takes_a_click_before_it_can_act(page, address):
    held = []
    page.route("**/api/setup", lambda route: held.append(route), times=1)
    page.goto(address + "#moves=")
    while not held:
        page.wait_for_timeout(10)
    expect(page.locator("button:visible")).not_to_have_count(0)
    assert page.locator("button:visible:enabled").count() == 0
    held[0].continue_()
    page.click("#new")
    expect(page.locator("#new-dialog")).to_be_visible()
    expect(page.locator("nav button:disabled")).to_have_count(0)
