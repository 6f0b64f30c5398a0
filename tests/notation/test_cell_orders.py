"""Boards in tables and in JSON, in every order of their cells, also where several orders fit."""

import csv
import functools
import io
import itertools
import json
import random
from collections import Counter

import numpy as np
import pytest

import fourfall as ff
from fourfall.grids.cells import Board, symbols_of
from fourfall.grids.legality import may_arise_in_play
from fourfall.grids.style import Order, Style
from fourfall.notation import parse
from helpers import ALPHABETS, random_game

pytestmark = pytest.mark.any_module

ORDERS = {
    "rows-from-top": lambda cells: cells,
    "rows-from-bottom": lambda cells: cells[::-1],
    "columns-from-bottom": lambda cells: cells[::-1].T,
    "columns-from-top": lambda cells: cells.T,
}


def table(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def flat(lines):
    return [cell for line in lines for cell in line]


def numbers(cells):
    return [json.loads(cell) if cell[-1].isdigit() else cell for cell in cells]


# Each writes boards, as pairs of the lines and the side to move.
LAYOUTS = {
    "cell columns": lambda boards: table(
        [["label", *(f"c_{at}" for at in range(len(flat(boards[0][0])))), "to_move"]]
        + [[3, *flat(lines), mover] for lines, mover in boards],
        ";",
    ),
    "quoted list": lambda boards: table(
        [["Layout", "turn"]] + [[numbers(flat(lines)), mover] for lines, mover in boards]
    ),
    "quoted rows": lambda boards: table(
        [["state", "player"]]
        + [["/".join(map(" ".join, lines)), mover] for lines, mover in boards],
        "\t",
    ),
    "flat JSON": lambda boards: "".join(
        json.dumps({"cells": numbers(flat(lines)), "turn": mover}) + "\n" for lines, mover in boards
    ),
    "Kaggle's JSON": lambda boards: "".join(
        json.dumps({"board": numbers(flat(lines)), "mark": mover}) + "\n" for lines, mover in boards
    ),
    "nested JSON": lambda boards: json.dumps(
        [{"grid": list(map(numbers, lines)), "next": mover} for lines, mover in boards], indent=1
    ),
}


def written(games, layout, order, alphabet, rng):
    """A file of the games' boards. In a game of drops, either colour may have begun."""
    boards = []
    for game in games:
        is_other = "popout" not in str(game.variant) and rng.random() < 0.5
        symbols = [alphabet[at] for at in ((0, 2, 1) if is_other else (0, 1, 2))]
        lines = [
            [symbols[cell] for cell in line] for line in ORDERS[order](game.to_numpy()).tolist()
        ]
        boards.append((lines, symbols[game.turn]))
    return LAYOUTS[layout](boards)


def positions(text, **options):
    return [record.game().position for record in parse(text, **options)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("order", ORDERS)
def test_random_boards_read_back_in_every_spelling(layout, order):
    rng = random.Random(layout + order)
    for alphabet in ALPHABETS:
        variant = rng.choice(["classic", "classic:size=8x7", "classic:size=5x4", "popout"])
        games = [random_game(variant, rng, rng.randint(5, 17)) for _ in range(4)]
        text = written(games, layout, order, alphabet, rng)
        assert positions(text, variant=variant) == [game.position for game in games], text


@pytest.mark.parametrize("order", ORDERS)
def test_the_quick_way_to_a_grid_agrees_with_the_plain_one(order):
    game = random_game("classic:size=5x4", random.Random(0), 11)
    style = Style("0", ("1", "-1"), Order(5, 4, "columns" in order, "bottom" in order))
    written = [("0", "1.0", "-1")[cell] for cell in ORDERS[order](game.to_numpy()).flat]
    assert style.quick_grid(written) == "/".join(style.rows_of(Board([symbols_of(written)])))
    assert style.quick_grid(written) == game.position[:-2]
    assert {style.quick_grid(written[1:] + odd) for odd in ([], ["2"], ["/"], [[]])} == {None}


def stands(cells):
    return not ((cells[:-1] != 0) & (cells[1:] == 0)).any()


def misread(cells, order, taken_for):
    """The grid that results if cells that are written in one order are read in another."""
    places = ORDERS[taken_for](np.arange(cells.size).reshape(cells.shape))
    grid = np.empty(cells.size, int)
    grid[places.flatten()] = ORDERS[order](cells).flatten()
    return grid.reshape(cells.shape)


@functools.cache
def doubtful_games(variant, order):
    """For some other orders, games whose boards obey gravity there too, as other boards."""
    rng, found = random.Random(variant), {}
    for _ in range(120):
        game = ff.Game(variant)
        width, height = game.variant.columns, game.variant.rows
        columns = rng.choice([[0], [width - 1], [0, 1], [width - 2, width - 1], range(width)])
        length = rng.choice([1, 2, 3, 4, height, 2 * height, width * height])
        while game.ply < length and (legal := sorted({*game.legal_actions()} & {*columns})):
            game.play_action(rng.choice(legal))
        cells = game.to_numpy()
        for other in ORDERS:
            grid = misread(cells, order, other)
            if stands(grid) and (grid != cells).any():
                found.setdefault(other, []).append(game)
    return list(found.values())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_boards_that_stand_in_two_orders_are_read_rightly_or_refused(layout):
    rng, outcomes = random.Random(layout), Counter()
    variants = ["classic", "classic:size=4x4", "popout"]
    for variant, order, count in itertools.product(variants, ORDERS, (1, 1, 2, 5)):
        games = rng.choices(rng.choice(doubtful_games(variant, order)), k=count)
        # Kaggle's own alphabet has a test below.
        alphabet = rng.choice(
            [each for each in ALPHABETS if each[2][0] != "2" or "'" not in layout]
        )
        text, expected = written(games, layout, order, alphabet, rng), [g.position for g in games]
        try:
            outcome, got = "read", positions(text, variant=variant)
        except ff.NotationError as error:
            outcome, got = error.kind, positions(text, variant=variant, cell_order=order)
            named = error.cause.count("--cell-order")
            outcomes["named"] += named > 1 and f"--cell-order {order}" in error.cause
        assert got == expected, text
        outcomes[outcome] += 1
    assert outcomes["named"] == outcomes["ambiguous"] > 10


# These name no side to move.
BARE_LAYOUTS = {
    "cells": lambda boards: table(map(flat, boards)),
    "labelled cells": lambda boards: table([*flat(lines), 3] for lines in boards),
    "lists": lambda boards: "".join(json.dumps([*map(numbers, each)]) + "\n" for each in boards),
}


@pytest.mark.parametrize("layout", BARE_LAYOUTS)
def test_bare_boards_in_two_orders_are_read_rightly_or_refused_unless_their_format_has_one(layout):
    rng, refused = random.Random(layout), 0
    variants = ["classic", "classic:size=4x4"]
    for variant, order, alphabet in itertools.product(variants, ORDERS, ALPHABETS[::7]):
        games, notes = rng.choices(rng.choice(doubtful_games(variant, order)), k=2), []
        boards = [np.array(alphabet)[ORDERS[order](game.to_numpy())].tolist() for game in games]
        text, expected = BARE_LAYOUTS[layout](boards), [game.position for game in games]
        assert positions(text, variant=variant, cell_order=order) == expected, text
        try:
            is_right = positions(text, variant=variant, on_note=notes.append) == expected
        except ff.NotationError:
            refused += 1
        else:
            # Lines of 0, 1 and 2 are Kaggle's boards, and those of b, x and o are the UCI's.
            assert is_right or (layout == "cells" and "in this format" in notes[0]), text
    assert refused


@pytest.mark.parametrize("layout", ["quoted list", "Kaggle's JSON"])
def test_one_board_anywhere_in_the_sample_settles_the_order(layout):
    games = [ff.Game("classic", "677")] * 201 + [ff.Game("classic", "4453")]
    text = written(games, layout, "columns-from-bottom", ALPHABETS[0], random.Random(0))
    assert positions(text) == [game.position for game in games]


def cells(moves, order="rows-from-top", symbols="012"):
    return [symbols[cell] for cell in ORDERS[order](ff.Game("classic", moves).to_numpy()).flat]


def positions_after(*games):
    return [ff.Game("classic", moves).position for moves in games]


def test_objects_with_other_fields_share_the_order_of_their_file():
    boards = [numbers(cells(moves, "columns-from-bottom")) for moves in ("677", "4453")]
    text = json.dumps([{"board": boards[0]}, {"board": boards[1], "id": 2}])
    assert positions(text) == positions_after("677", "4453")


def test_boards_that_disagree_on_the_order_refuse_the_file():
    rows = [cells("4453"), cells("4453", "columns-from-bottom"), *[cells("2")] * 4]
    with pytest.raises(ff.NotationError, match="could run both"):
        parse(table([["board"], *(["".join(row)] for row in rows)]), on_error=print)


def test_the_usual_order_is_taken_only_if_no_game_leads_to_the_others():
    def text(moves, order):
        return table([["board"], ["".join(cells(moves, order))]])

    # By columns, these four discs would be a stack in which the colours do not alternate.
    assert positions(text("3245", "rows-from-top")) == positions_after("3245")
    with pytest.raises(ff.NotationError, match="could run both"):
        positions(text("2345", "rows-from-top"))


@pytest.mark.parametrize("form", ["{}", '{{"board": [{}]}}'])
def test_kaggles_boards_run_from_the_top_unless_another_order_is_given(form):
    text, notes = form.format(",".join(cells("2"))), []
    assert positions(text, on_note=notes.append) == positions_after("2")
    assert "give --cell-order columns-from-bottom" in notes[0]
    assert positions(text, cell_order="columns-from-bottom") == positions_after("7")


def test_boards_are_not_the_uci_table_if_a_later_one_runs_by_rows():
    games = ["23"] * 12 + ["4453"]
    assert positions(table(cells(moves, symbols="bxo") for moves in games)) == positions_after(
        *games
    )


def test_a_label_that_could_be_a_cell_at_either_end_is_refused():
    with pytest.raises(ff.NotationError, match="fields 1 to 42 and 2 to 43"):
        parse(table([["0", *cells("4453")]]))
    assert positions(table([at, *cells("4453")] for at in range(2))) == positions_after("4453") * 2


def test_the_option_reaches_the_readers(cli, file_of):
    path = file_of("board\n" + "".join(cells("7", "columns-from-bottom")))
    refused = cli("convert", path, "-o", "-")
    assert "--cell-order rows-from-top or --cell-order columns-from-bottom" in refused.err
    read = cli("convert", path, "-o", "-", "--cell-order", "columns-from-bottom")
    assert positions(read.out) == positions_after("7")
    with pytest.raises(ff.NotationError, match="choose from rows-from-top"):
        parse("4453", cell_order="rows")


def test_what_may_arise_in_play_is_what_playing_every_game_gives():
    variant = ff.Variant("classic:size=3x3,connect=4")
    reached, games = set(), [ff.Game(variant)]
    while games:
        game = games.pop()
        if (grid := game.position[:-2]) not in reached:
            reached.add(grid)
            games += [ff.Game(variant, [*game.moves, move]) for move in game.legal_moves()]
    reached |= {grid.translate(str.maketrans("xo", "ox")) for grid in reached}
    stacks = [
        "".join(each).rjust(3, ".") for n in range(4) for each in itertools.product("xo", repeat=n)
    ]
    grids = (
        list(map("".join, zip(*each, strict=True))) for each in itertools.product(stacks, repeat=3)
    )
    assert {"/".join(rows) for rows in grids if may_arise_in_play(rows, variant)} == reached


def test_drawings_that_stand_both_ways_up_are_taken_as_upright_with_a_note():
    game, notes = ff.Game("classic", "444444"), []
    drawing = game.position.split()[0].replace("/", "\n") + "\n"
    assert positions(drawing, on_note=notes.append) == [game.position]
    assert ["--cell-order rows-from-bottom" in note for note in notes] == [True]
    settled = drawing + "\n" + ".......\n" * 5 + "...x...\n"
    assert positions(settled, on_note=pytest.fail) == positions_after("444444", "4")
