"""Boards in tables, in JSON and as drawings."""

import io
import json
import random

import pytest

import fourfall as ff
from fourfall.notation import parse
from helpers import ALPHABETS, EVERY_VARIANT, open_game, random_game

pytestmark = pytest.mark.any_module

POSITION = "......./......./......./...x.../...o.../..oxx.. o"


def positions(text, **options):
    return [record.game().position for record in parse(text, **options)]


DRAWINGS = {
    "bare": lambda rows: ["".join(row) for row in rows],
    "spaced": lambda rows: ["  " + " ".join(row) for row in rows] + ["  0 1 2 3 4 5 6"],
    "bars": lambda rows: ["|" + "|".join(row) + "|" for row in rows] + ["+-------------+"],
    "boxed": lambda rows: ["│ " + " │ ".join(row) + " │\n├───┼───┤" for row in rows],
    "labelled": lambda rows: [
        "   a b c d e f g",
        *(f"{len(rows) - at}  " + " ".join(row) for at, row in enumerate(rows)),
    ],
    "printed": lambda rows: ("[" + "\n ".join(f"[{' '.join(row)}]" for row in rows) + "]").split(
        "\n"
    ),
}


@pytest.mark.parametrize("drawing", DRAWINGS)
@pytest.mark.parametrize("alphabet", [*ALPHABETS[:-1], (" ", "X", "O")], ids=str)
def test_random_drawings_read_back(drawing, alphabet):
    needs_gaps = max(map(len, alphabet)) > 1 and drawing == "bare"
    if needs_gaps or (" " in alphabet and drawing not in ("bars", "boxed")):
        drawing = "bars"
    rng = random.Random(drawing + str(alphabet))
    games = [random_game("classic", rng, rng.randint(3, 30)) for _ in range(4)]
    texts = [
        "\n".join(DRAWINGS[drawing]([[alphabet[cell] for cell in row] for row in game.to_numpy()]))
        for game in games
    ]
    assert positions("\n\n".join(texts)) == [game.position for game in games], texts


@pytest.mark.parametrize("variant", [name for name in EVERY_VARIANT if "quatro" not in name])
def test_our_own_drawing_gives_the_position(variant):
    rng = random.Random(variant)
    for length in (0, 1, 2, 9, 30, 60):
        game = open_game(variant, rng, length) if length < 60 else random_game(variant, rng, 60)
        if game.outcome is None or game.outcome.winner:
            again = ff.Game(variant, position=ff.render.text(game, color=length == 9))
            assert str(again) == str(game)
    game = open_game(variant, rng, 7)
    assert positions(f"{game}\n{game}", variant=variant, format="grids") == [game.position] * 2


@pytest.mark.parametrize(
    "drawing",
    [
        "...x...\n...o...\n..oxx..",
        "\n| | | |Y| | | |\n| | | |R| | | |\n| | |R|Y|Y| | |\n",
        "0 0 0 1 0 0 0\r\n0 0 0 2 0 0 0\r\n0 0 2 1 1 0 0\r\n1 2 3 4 5 6 7\r\nPlayer 2 to move",
        "[ ][ ][ ][X][ ][ ][ ]\n[ ][ ][ ][O][ ][ ][ ]\n[ ][ ][O][X][X][ ][ ]",
        "-------\n---x---\n---o---\n--oxx--\n=======",
        "..oxx..\n...o...\n...x...",
    ],
)
def test_a_drawn_position_may_leave_out_empty_rows(drawing):
    assert ff.Game(position=drawing).position == POSITION


@pytest.mark.parametrize(
    ("make", "fix"),
    [
        (lambda: ff.Game(POSITION), r"Game\(position=\.\.\.\)"),
        (lambda: ff.Game("4453"), r"Game\('classic', '4453'\)"),
        (lambda: ff.Game(position=POSITION[:-2].translate({120: 111, 111: 120})), POSITION[:-2]),
        (lambda: ff.Game(position="...o...\n...x...\n..xoo.."), "exchange them: '" + POSITION),
        (lambda: ff.Game(position="........\n...x....\n...o...."), "size of classic:size=8x3"),
        (lambda: ff.Game("popout", position="...x...\n...o..."), "x to move"),
        (lambda: ff.Game(position=str(ff.Game("five", "4"))), "five:strips=xo"),
        (lambda: ff.Game(position="...x...\n..o...\n..oxx.."), "not a row of 7 cells"),
        (lambda: ff.Game(position="...x...\n..?o...\n..oxx.."), "not part of a drawn grid"),
    ],
)
def test_slips_get_their_fix(make, fix):
    with pytest.raises(ff.FourfallError, match=fix):
        make()


def cells(moves, symbols="012", variant="classic"):
    return ",".join(symbols[cell] for cell in ff.Game(variant, moves).to_numpy().flat)


def test_a_board_with_a_label_is_not_the_uci_table():
    games = ["44531127", "33445511", "12345671"]
    records = parse("".join(f"{cells(moves)},{at}\n" for at, moves in enumerate(games)))
    assert [(record.game().position, record.tags) for record in records] == [
        (position, {"Field43": str(at), "Position": position})
        for at, position in enumerate(ff.Game("classic", moves).position for moves in games)
    ]


def test_who_began_comes_from_the_counts_the_line_or_the_board_before():
    games = ["445", "12121232", "4", "44", "5566"]
    symbols = ["021", "021", "021", "021", "012"]
    notes = []
    text = "board\n" + "".join(f'"{cells(*each)}"\n' for each in zip(games, symbols, strict=True))
    records = parse(text, on_note=notes.append)
    assert [each.game().position for each in records] == [
        ff.Game("classic", moves).position for moves in games
    ]
    assert ["Colours" in each.tags for each in records] == [True, True, True, True, False]
    assert [word in " ".join(notes) for word in ("exchanged", "row by row", "begun")] == [True] * 3


def test_a_log_of_popout_boards_needs_no_side_to_move():
    games = [" ".join(["4", "4", "5", "3", "pop4", "2", "pop5"][:length]) for length in range(8)]
    text = "".join(cells(moves, variant="popout") + "\n" for moves in games)
    assert positions(text, variant="popout") == [ff.Game("popout", each).position for each in games]


def test_the_grid_is_found_from_the_cells():
    games = [random_game("classic:size=8x8", random.Random(seed), 15) for seed in range(3)]
    text = "".join(json.dumps({"board": game.to_numpy().flatten().tolist()}) for game in games)
    assert [(each.variant, each.game().position) for each in parse(text)] == [
        (game.variant, game.position) for game in games
    ]


def test_a_bad_board_costs_only_itself_and_a_wrong_side_to_move_costs_the_file():
    rows = [f'"{cells("4453215"[:length])}",{length % 2 + 1}\n' for length in range(1, 8)]
    errors = []
    bad = rows[3].replace("0", "1", 1)
    assert len(parse("board,player\n" + "".join(rows) + bad, on_error=errors.append)) == 7
    assert ["floats" in str(error) for error in errors] == [True]
    last_movers = "".join(row[:-2] + "21"[int(row[-2]) - 1] + "\n" for row in rows)
    with pytest.raises(ff.PositionError, match="is to move, but has more discs"):
        parse("board,player\n" + last_movers, on_error=errors.append)


def test_a_damaged_drawing_is_not_read_as_smaller_ones():
    rows = POSITION[:-2].split("/")
    whole, damaged = "\n".join(rows), "\n".join([*rows[:3], "...?...", *rows[4:]])
    errors = []
    records = parse(f"{damaged}\nPuzzle 2\n{whole}", on_error=errors.append)
    assert [(each.game().position, each.tags["Caption"]) for each in records] == [
        (POSITION, "Puzzle 2")
    ]
    assert ["'...?...' is not a row" in str(error) for error in errors] == [True]
    with pytest.raises(ff.NotationError, match="take out the blank lines"):
        parse("\n\n".join(rows), on_error=errors.append)


def test_a_file_of_drawings_is_one_way_up():
    games = [ff.Game("classic", moves) for moves in ("444444", "4453")]
    drawings = ["\n".join(game.position[:-2].split("/")[::-1]) for game in games]
    assert positions("\n\n".join(drawings)) == [game.position for game in games]
    assert positions(drawings[0], cell_order="rows-from-bottom") == [games[0].position]


def test_solve_takes_a_drawing_and_exchanges_its_colours(cli, monkeypatch):
    drawing = "...o...\n...x...\n..xoo.."
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(drawing.encode())))
    expected = json.loads(cli("solve", "--json", "--position", POSITION).out)["score"]
    for given in (drawing, "-"):
        ran = cli("solve", "--json", "--position", given)
        assert (json.loads(ran.out)["score"], "exchanged" in ran.err) == (expected, True)
