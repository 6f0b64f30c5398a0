"""The quick ways by which plain games are converted, against reading and then writing them."""

import io
import json
import random

import pytest

import fourfall as ff
from fourfall.notation import converting
from helpers import random_game

TAGS = [
    {},
    {"id": "7", "white": 'A "B" \\', "Black": "line\nbreak"},
    {"Result": "1-0"},
    {"result": "1/2-1/2"},
    {"Result": "0-1-0"},
    {"Result": "*"},
    {"winner": "second"},
    {"variant": "popout"},
    {"variant": "classic"},
    {"rows": "7"},
    {"position": "......./......./......./......./......./...x... o"},
    {"position": "......./......./......./......./......./...o... o"},
    {"tags": {"a": "1", "A": "2"}},
    {"long": "x" * 5000},
]


def line(form, game, tags, rng):
    moves = game.move_text + rng.choice(["", "", "", "4"])
    if form == "notation":
        words = [f"{at // 2 + 1}. {move}" if at % 2 == 0 else move for at, move in enumerate(moves)]
        movetext = rng.choice([" ".join(words), "\n".join(moves), " ".join(["1.", *words])])
        pairs = "".join(f"[{name} {json.dumps(str(text))}]" for name, text in tags.items())
        return f'[Event "a"]{pairs}\n{movetext} {rng.choice(["*", "*", "1-0", "0-1"])}'
    spellings = [moves, list(moves), str(list(map(int, moves))), ""]
    value = rng.choice(spellings) if form == "moves" else game.to_numpy().flatten().tolist()
    return json.dumps({form: value, **tags})


@pytest.mark.any_module
@pytest.mark.parametrize("kind", ["pgn", "jsonl", "txt"])
@pytest.mark.parametrize("form", ["notation", "moves", "board"])
def test_tagged_games_and_boards_convert_as_records_do(kind, form, monkeypatch):
    rng = random.Random(0)
    games = [random_game("classic", rng, length) for length in (1, 8, 9, 42, 42)]
    lines = [line(form, rng.choice(games), tags, rng) for tags in TAGS * 10]
    text, plain, errors, plain_errors, slow = "\n".join(lines), io.StringIO(), [], [], []
    records = ff.notation.read(io.StringIO(text), on_error=plain_errors.append)
    ff.notation.write(records, plain, format=kind, on_error=plain_errors.append)
    entry_of = converting.entry_of
    monkeypatch.setattr(converting, "entry_of", lambda *given: slow.append(1) or entry_of(*given))
    quick = converting.converted(io.StringIO(text), output_format=kind, on_error=errors.append)
    assert ("".join(quick), [*map(str, errors)]) == (plain.getvalue(), [*map(str, plain_errors)])
    assert 10 < len(slow) < len(lines) - 10 or (kind, form) == ("txt", "board")


@pytest.mark.parametrize("variant", ["classic", "classic:size=3x3,connect=3", "five:size=4x4"])
@pytest.mark.parametrize("separator", [None, "", ", "])
def test_runs_of_digits_are_rewritten_as_spaced_moves_are(variant, separator):
    """Only a bare run takes the path that keeps no game."""
    rng, native = random.Random(0), ff.Variant(variant).native
    games = [random_game(variant, rng, rng.randint(0, 50)) for _ in range(200)]
    for shift in (0, 1):
        runs = ["".join(str(move.action + 1 - shift) for move in game.moves) for game in games]
        runs += [run + "1" for run in runs]
        quick, plain = (
            ff.core.rewrite_moves(native, lines, bool(shift), separator)
            for lines in (runs, [" " + run for run in runs])
        )
        assert quick == plain
        assert {each and each[1] for each in quick} >= {None, -1, 1, 2}
