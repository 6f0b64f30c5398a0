"""The core's typed values against the position text and the tokens, which say the same."""

import random
import re

import pytest

import fourfall as ff
import plain
from helpers import EVERY_VARIANT, random_game


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_a_snapshot_shows_the_position_text(variant):
    for length in (0, 9, 30, 70):
        game = random_game(variant, random.Random(length), length)
        seen, (grid, turn, *_) = game.native.snapshot(), game.position.split()
        width = len(seen.cells) // game.variant.rows
        rows = [seen.cells[start : start + width] for start in range(0, len(seen.cells), width)]
        if game.variant.is_quatro:
            trays = [[tile for tile in tray if tile] for tray in zip(*rows[::-1], strict=True)]
            assert [trays, seen.hands] == plain.quatro_parts(game.position)
            assert str(seen.player) == turn
        else:
            inner = [row[1:-1] if game.variant.strips else row for row in rows]
            assert "/".join("".join(cell or "." for cell in row) for row in inner) == grid
            assert "xo"[seen.player - 1] == turn
        assert bool(seen.ending) == bool(game.outcome)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_the_details_of_a_move_are_those_of_its_token(variant):
    variant = ff.Variant(variant)
    for move in variant.moves:
        word, tile, *columns = re.fullmatch(
            r"(\+|-|[a-z]*):?([RGYB]\d[spm]?)?@?(\d+)?-?(\d+)?", move.token
        ).groups()
        kind = {"+": "draw", "-": "lose", "": "place" if tile else "drop"}.get(word, word)
        assert variant.describe(move) == (kind, *(each and int(each) - 1 for each in columns), tile)


def test_another_variants_move_has_no_details():
    with pytest.raises(ff.IllegalMoveError, match="not a move of classic"):
        ff.Variant("classic").describe(ff.Move("pop1", 0))
