"""Fields that change a game or its players: each is followed, refused or noted, never lost."""

import io
import json
import random

import pytest

import fourfall as ff
from fourfall.notation import parse, read
from fourfall.notation.importers import log_games
from helpers import random_game

pytestmark = pytest.mark.any_module

START = ff.Game(moves="4453")
CELLS = START.to_numpy().tolist()


def noted(text, **options):
    """The records, and the notes as one text. Each record must also read back as it is written."""
    notes = []
    records = parse(text, on_note=notes.append, **options)
    assert [parse(str(record))[0] for record in records] == records
    return records, "\n".join(note for note in notes if "count from 0" not in note)


def outcomes(file, **options):
    """Each record's moves, or its error's text."""
    found = []
    file = io.StringIO(file) if isinstance(file, str) else file
    for record in read(file, on_error=lambda error: found.append(str(error)), **options):
        found.append(record.game().move_text)
    return found


def table(header, rows):
    return header + "\n" + rows.replace(" ", "\n") + "\n"


@pytest.mark.parametrize(
    ("yes", "no"),
    [("t", "f"), ("Y", "N"), ("win", "column full"), ("1.0", "0.0"), ("OK", "Illegal")],
)
def test_words_for_validity(yes, no):
    assert outcomes(f"game,col,valid\n1,4,true\n1,2,{no}\n1,5,{yes}\n") == ["45"]


@pytest.mark.parametrize("word", ["maybe", "-1", "10", "loss"])
def test_an_unknown_word_for_validity_is_refused(word):
    assert f"valid is {word!r}" in outcomes(f"game,col,valid\n1,4,true\n1,5,{word}\n")[0]


@pytest.mark.parametrize(
    ("header", "rows", "cause"),
    [
        ("game,ply,col", "a,1,4 a,1,4 a,2,5", "ply 1 is repeated"),
        ("game,step,col", "a,1,4 a,2,5 a,2,5 a,3,1", "repeated or missing"),
        ("game,step,col", "a,1,4 a,1,4 a,2,5 a,3,1", "repeated or missing"),
        ("game,step,col", "a,1,4 a,1,4 a,1,4 a,2,1", "repeated or missing"),
        ("game,step,col", "a,1,4 a,2,5 a,3,1 a,2,5 a,4,1", "out of order"),
        ("game,turn,col", "a,1,4 a,1,5 a,2,1 a,3,1 a,3,2", "repeated or missing"),
        ("game,ply,col", "a,1,4 a,2,5 b,0,1 b,1,1", "number 0 is missing"),
        ("ply,col", "2,4 3,5 1,1 2,1", "number 1 is missing"),
        ("game,turn,col", "a,R,4 a,Y,5 a,Y,5 a,R,1", "whose turn it is not"),
    ],
)
def test_repeated_and_missing_rows_are_refused(header, rows, cause):
    assert cause in outcomes(table(header, rows))[0]


@pytest.mark.parametrize(
    ("header", "rows", "games", "note"),
    [
        ("game,turn,col", "a,1,4 a,1,4 a,2,5 a,2,3 a,3,7", ["44537"], ""),
        ("game,ply,col,valid", "a,1,4,y a,2,9,n a,2,7,y", ["47"], ""),
        ("game,ply,col", "a,3,7 a,1,4 a,2,5", ["457"], ""),
        ("game,turn,col", "a,1,4 a,1,4 a,2,7 a,2,7 a,3,1", ["44771"], "may be duplicates"),
        ("game,ply,col", "a,1,4 a,2,7 a,1,4 a,2,7", ["47", "47"], "may be duplicates"),
        ("game,ply,col,total_moves", "a,1,4,3 a,2,7,3", ["47"], "'a' has fewer rows"),
    ],
)
def test_ways_to_number_rows(header, rows, games, note):
    records, notes = noted(table(header, rows))
    assert [record.game().move_text for record in records] == games
    assert note in notes if note else not notes


def test_the_moves_of_one_turn_may_share_a_number():
    (record,) = parse(table("game,turn,move", "a,1,4 a,2,double3 a,2,5 a,3,1"), variant="powerup")
    assert record.game() == ff.Game("powerup", "4 double3 5 1")


@pytest.mark.parametrize(
    ("count", "header"), [(40, "game,ply,col"), (40, "game,time,col"), (1100, "game,ply,col")]
)
def test_interleaved_games_may_lie_any_distance_apart(monkeypatch, count, header):
    monkeypatch.setattr(log_games, "_MOST_OPEN_ROWS", 100)
    rng = random.Random(0)
    games = [random_game("classic", rng, 8).move_text for _ in range(count)]
    rows = sorted(
        (ply, at, col) for at, game in enumerate(games) for ply, col in enumerate(game, 1)
    )
    lines = [f"{at},{ply},{col}" for ply, at, col in rows]
    assert outcomes("\n".join([header, *lines])) == games
    *good, bad = outcomes("\n".join([header, *lines, '1,2,"3']))
    assert ([*good, games[-1]], "stray quote" in bad) == (games, True)


def test_a_game_that_goes_on_after_it_was_given_out_is_an_error(monkeypatch):
    monkeypatch.setattr(log_games, "_MOST_OPEN_ROWS", 10)
    rows = " ".join(f"{game},{col}" for game in range(9) for col in "447")
    assert "line 2 goes on here" in outcomes(table("game,col", rows + " 0,1"))[-1]


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ("game_type,moves\nmisere,44", "misere"),
        ("Rules,Mode,moves\nMis\u00e8re rules,online,44", "misere"),
        ("Game,Rules,moves\nConnect 4: Pop Out,misere,44", "popout+misere"),
        ("Variant,Rules,moves\nConnect 4,Power Up,44", "powerup"),
        ("misere,popout,moves\ntrue,false,44", "misere"),
        ('[Game "Power Up"] 44 *', "powerup"),
        ('[GameType "5-in-a-Row"] 44 *', "five"),
        ('[Rules "pie rule"] 44 *', "pie"),
        ('[Rules "popout:size=8x7"] 44 *', "popout:size=8x7"),
        ("game,game_type,col\n1,misere,4\n1,misere,4", "misere"),
        ('{"game_type": "misere", "games": ["44"]}', "misere"),
        ("Game,Mode,moves\nFinal,hard,44", "classic"),
        ("variant,size,moves\npopout,8x7,44", "popout:size=8x7"),
        ("variant,connect,moves\nclassic:size=8x7,5,44", "classic:size=8x7,connect=5"),
        ('{"config": {"rows": 7, "cols": 8}, "moves": "44"}', "classic:size=8x7"),
        ('{"config": {"rows": 7, "cols": 8}, "games": ["44"]}', "classic:size=8x7"),
        ('{"settings": {"variant": "pie", "board": {"width": 8}}, "moves": "44"}', "pie:size=8x6"),
        ('{"config": {"width": 800, "variant": "A", "size": "big"}, "moves": "44"}', "classic"),
        ("config,moves\n\"{'inarow': 5, 'seed': 1}\",44", "classic:connect=5"),
        ('{"game": 1, "col": 4, "config": {"rows": 7}}\n' * 2, "classic:size=7x7"),
        (json.dumps({"initial_board": [[0] * 7] * 6, "moves": "44"}), "classic"),
        (json.dumps({"initial_board": ["." * 8] * 8, "moves": "44"}), "classic:size=8x8"),
        (json.dumps({"initial_board": [0] * 42, "moves": "44"}), "classic"),
        ("start_position,moves\nstandard,44", "classic"),
    ],
)
def test_fields_that_name_the_game(text, variant):
    (record,), _ = noted(text)
    assert record.game() == ff.Game(variant, "4 4")


def test_the_given_variant_keeps_its_options_under_a_field_that_names_it():
    (record,) = parse("game_type,moves\npopout,48", variant="popout:size=8x7")
    assert record.variant == ff.Variant("popout:size=8x7")


@pytest.mark.parametrize(
    ("text", "variant", "note"),
    [
        ('[Variant "classic:size=8x7"] [size "7x6"] 44 *', "classic:size=8x7", "Variant is"),
        ('[Variant "classic"] [size "9x9"] 44 *', "classic", "Variant is followed"),
        ('[Variant "classic:size=6x7"] [size "6x7"] 44 *', "classic:size=6x7", ""),
        ("variant,size,moves\nclassic:size=8x7,9x9,44", "classic:size=8x7", "Variant is"),
        ("variant,rules,moves\npopout,misere,44", "popout", "not 'misere'"),
        (json.dumps({"initial_board": [[0] * 8] * 7, "moves": "44"}), "classic:size=8x7", "8x7"),
        ("rules,moves\nhouse,44", "classic", "'house' is not a variant's name"),
        ("game,moves\nPopOut night,44", "classic", "not a variant's name"),
        ("start_position,moves\n3,44", "classic", "'3' is not a board"),
    ],
)
def test_a_doubtful_field_is_noted(text, variant, note):
    (record,), notes = noted(text)
    assert record.game() == ff.Game(variant, "4 4")
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    "text",
    [
        f"start_position,moves\n{START.position},71",
        f'[StartPosition "{START.position}"] 71 *',
        f'initial_board,moves\n"{CELLS}",71',
        f'game,initial_board,col\n1,"{CELLS}",7\n1,"{CELLS}",1',
        json.dumps({"initial_board": CELLS, "moves": [7, 1]}),
        json.dumps({"initialBoard": CELLS[::-1], "moves": [7, 1]}),
        json.dumps({"initial_state": START.to_numpy().flatten().tolist(), "moves": "71"}),
        json.dumps({"initial_state": {"board": CELLS}, "moves": "71"}),
        json.dumps({"start_board": START.position.split()[0].split("/"), "moves": "71"}),
        json.dumps({"config": {"position": START.position}, "games": ["71"]}),
        json.dumps({"start_fen": "7/7/7/7/3p3/2pPP2 w", "moves": "71"}),
    ],
)
def test_fields_that_give_the_start(text):
    (record,), _ = noted(text)
    assert record.game() == ff.Game(moves="71", position=START.position)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("start_position,moves\nx....../......./......./......./......./....... o,1", "position"),
        (json.dumps({"initial_board": [7] * 42, "moves": "1"}), "is not a board"),
        ('{"rows": 6, "config": {"rows": 7}, "moves": "1"}', "both 6 and 7"),
        ('{"games": [{"moves": "1"}], "config": {"rows": 7}}', "without 'config'"),
        ("game,rules,col\n1,popout,4\n1,misere,4", "both 'popout' and 'misere'"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused(text, cause):
    assert cause in outcomes(text)[-1]


@pytest.mark.parametrize("kind", ["parquet", "arrow", "pandas", "polars"])
def test_a_short_float_has_lost_digits(kind):
    arrow = pytest.importorskip("pyarrow")
    games = arrow.table({"moves": arrow.array([4455667.0, 44556123.0], arrow.float32())})
    if kind == "parquet":
        pytest.importorskip("pyarrow.parquet").write_table(games, games := io.BytesIO())
        games.seek(0)
    elif kind != "arrow":
        library = pytest.importorskip(kind)
        games = games.to_pandas() if kind == "pandas" else library.from_arrow(games)
    good, bad = outcomes(games)
    assert (good, "loses digits" in bad) == ("4455667", True)


@pytest.mark.parametrize("header", [[["id", "moves", "note"], [1, "03", "two\nlines"]], [["03"]]])
def test_a_number_in_a_sheet_may_have_lost_a_leading_zero(header):
    book = pytest.importorskip("openpyxl").Workbook()
    rows = [[33, "33", ""], [3, 334, ""]] if len(header) > 1 else [["33"], [334]]
    for row in header + rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    *good, bad = outcomes(io.BytesIO(file.getvalue()), zero_based=True)
    assert (good, "leading 0" in bad) == (["14", "44"], True)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Red,Yellow,First,moves\nAnn,Bob,Y,47", ""),
        ("Player1,Player2,First,moves\nAnn,Bob,Player2,47", ""),
        ("Player1,Player2,First,moves\nAnn,Bob,2,47", "'2' is taken to mean"),
        ("Red,Yellow,First,moves\nAnn,Bob,Bobb,47", "'Bobb' is taken to mean 'Bob'"),
        ("Red,Yellow,First,moves\nBob,Ann,Zed,47", "'Zed' is neither player"),
        ("Player1,Player2,Started,moves\nBob,Ann,2026-01-02,47", ""),
        ("Away,Home,moves\nAnn,Bob,47", "Home is taken to have moved first"),
        ("Home,Away,First,moves\nAnn,Bob,away,47", ""),
        ("Second,First,moves\nAnn,Bob,47", ""),
        ("Black,White,moves\nAnn,Bob,47", "White is taken to have moved first"),
        ("players,moves\nBob vs Ann,47", "listed in order"),
        ('{"players": ["Bob", "Ann"], "moves": "47"}', "listed in order"),
        ('{"players": [{"name": "Bob"}, {"name": "Ann"}], "moves": "47"}', "listed in order"),
        ('{"players": {"red": "Ann", "yellow": "Bob"}, "first": "y", "moves": "47"}', ""),
        ('{"players": ["Ann", "Bob"], "moves": [{"player": "Bob", "col": 7}]}', ""),
        ("game,player1,player2,player,col\n1,Ann,Bob,Bob,4\n1,Ann,Bob,Ann,7", ""),
    ],
)
def test_who_moved_first(text, note):
    (record,), notes = noted(text)
    assert (record.player_name(1), record.player_name(2)) == ("Bob", "Ann")
    assert note in notes if note else not notes


def test_the_player_who_began_may_have_no_name():
    (record,), _ = noted("Player1,Player2,First,moves\nAnn,,2,47")
    assert (record.player_name(1), record.player_name(2)) == (None, "Ann")


@pytest.mark.parametrize(
    "member", ['"players": true', '"players": 2', '"rules": {"rows": 6}', '"meta": {"name": "Go"}']
)
def test_fields_that_change_nothing(member):
    (record,), notes = noted(f'{{{member}, "moves": "47"}}')
    assert (record.game(), record.player_name(1), notes) == (ff.Game(moves="47"), None, "")


def test_a_winner_follows_the_exchanged_seats():
    (record,), _ = noted("Player1,Player2,First,Winner,moves\nAnn,Bob,P2,P2,47")
    assert (record.player_name(1), record.result) == ("Bob", "1-0")


def test_unknown_winners_are_noted_but_only_a_few():
    rows = " ".join(f"Ann,Bob,Zed{number},47" for number in range(9))
    records, notes = noted(table("player1,player2,winner,moves", rows))
    assert (records[0].result, records[0].tags["winner"]) == ("*", "Zed0")
    assert notes.count("does not show which player won") == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ann,Bob,4455667\nBob,Ann,4453\n", "no header"),
        ("Zoe,Ruth,4 4 5 5\nRuth,Zoe,4 4 5 3\n", "no header"),
        ("<!DOCTYPE html>\n<html>\n" + "<p>Some games, 4453</p>\n" * 50, "HTML"),
    ],
)
def test_a_file_of_another_kind_gives_one_error(text, cause):
    with pytest.raises(ff.NotationError, match=cause):
        outcomes(text)


@pytest.mark.parametrize("text", ["4 4 pop4", "......./......./......./......./......./xxx.... o"])
def test_popout_that_is_read_as_classic_names_the_option(text):
    assert outcomes(text)[0].endswith("give --variant popout")
    assert outcomes(text, variant="popout") in (["44 pop4"], ["4 4 pop4"], [""])


@pytest.mark.parametrize(
    ("heading", "winner", "is_advised"),
    [("Result", "Red", True), ("winner", "Bob", True), ("Result", "0-1", False)],
)
def test_a_finished_game_shows_that_the_other_colour_began(heading, winner, is_advised):
    text, notes, errors = f"Yellow,Red,{heading},Moves\nAnn,Bob,{winner},4455667\n", [], []
    assert parse(text, on_note=notes.append, on_error=errors.append) == []
    assert "contradicts the final position" in errors[0].cause
    assert any("--players Red,Yellow" in note for note in notes) == is_advised
    if is_advised:
        (record,) = parse(text, players=["Red", "Yellow"])
        assert (record.tags["Player1"], record.result) == ("Bob", "1-0")
