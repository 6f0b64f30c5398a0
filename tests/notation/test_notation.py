"""Fourfall's own notation, and writing in every format."""

import copy
import gzip
import io
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fourfall as ff
from fourfall.notation import Note, Record, Variation, parse, read, write
from helpers import EVERY_VARIANT, open_game, random_game

pytestmark = pytest.mark.any_module

EXAMPLE = """[Event "Club night"]
[Variant "popout+powerup"]
[Player1 "North"]
[Player2 "South"]
[Result "*"]

1. 4 4 2. double3 5 2 {the only defence?} 3. pop3 (3. 6) *
"""
# st.characters would first spend seconds on tables of Unicode.
ANY_CHARACTER = (st.integers(0, 0xD7FF) | st.integers(0xE000, 0x10FFFF)).map(chr)
AWKWARD = st.lists(
    st.sampled_from('\\"{}[]();$\n\r\t nr*1.é\ufeff\x00\u2028') | ANY_CHARACTER, max_size=12
).map("".join)
TAG_NAMES = st.sampled_from(
    ["Event", "Player1", "White", "Date", "moves", "rows", "tags", "Équipe", "a.b-c"]
)


def outcomes(text, **options):
    """Each record's moves, or its error."""
    found = []
    for record in read(io.StringIO(text), on_error=found.append, **options):
        found.append(record.game().move_text)
    return found


def random_notes(data, rng, game, length, depth):
    """Notes for the last `length` moves of the game."""
    notes = {}
    for ply in sorted({rng.randint(0, length) for _ in range(rng.randrange(3))}):
        note = Note(
            data.draw(st.lists(st.integers(0, 255), max_size=2)),
            data.draw(st.lists(AWKWARD, min_size=1, max_size=2)),
        )
        for _ in range(rng.randrange(3) if ply and depth else 0):
            branch = game.copy()
            for _ in range(length - ply + 1):
                branch.undo()
            moves = []
            while branch.outcome is None and rng.random() < 0.75:
                moves.append(rng.choice(branch.legal_moves()))
                branch.play(moves[-1])
            note.variations.append(
                Variation(moves, random_notes(data, rng, branch, len(moves), depth - 1))
            )
        notes[ply] = note
    return notes


def random_record(data, variant):
    rng = random.Random(data.draw(st.integers(0, 2**32)))
    start = open_game(variant, rng, 9).position if rng.random() < 0.4 else None
    game = random_game(variant, rng, rng.choice([0, 1, 12, 100]), position=start)
    tags = data.draw(st.dictionaries(TAG_NAMES, AWKWARD, max_size=3))
    if game.outcome is None and rng.random() < 0.5:
        tags["Result"] = rng.choice(["1/2-1/2", "0-" * (game.variant.players - 1) + "1"])
    return Record.from_game(game, tags, random_notes(data, rng, game, len(game.moves), 2))


@pytest.mark.parametrize("variant", EVERY_VARIANT)
@settings(max_examples=12)
@given(data=st.data())
def test_writing_then_reading_gives_the_same_records(variant, tmp_path_factory, data):
    records = [random_record(data, variant) for _ in range(2)]
    folder = tmp_path_factory.mktemp("records")
    for name in ("games.pgn", "games.jsonl", "games.pgn.gz"):
        assert write(records, folder / name) == 2
        again = list(read(folder / name))
        assert again == records
        assert [record.tags for record in again] == [record.tags for record in records]
    assert pickle.loads(pickle.dumps(records)) == copy.deepcopy(records) == records


def test_the_example():
    (record,) = parse(EXAMPLE)
    assert record.tags["Event"] == "Club night"
    assert record.game() == ff.Game("popout+powerup", "4 4 double3 5 2 pop3")
    assert record.notes == {
        5: Note(comments=["the only defence?"]),
        6: Note(variations=[Variation([ff.Move("6", 5)])]),
    }
    assert str(record).endswith(EXAMPLE.split("\n\n")[1])


def test_glyphs_comments_and_nested_variations():
    (record,) = parse(
        "{intro} 1. 4! $14 4?! (1... 3 {a \\} b} (1... 5??) 2. 3) ; to the end\n2. 5 {C:\\games} "
        "1-0 {resigned}"
    )
    assert record.notes[0].comments == ["intro"]
    assert (record.notes[1].glyphs, record.notes[2].glyphs, record.notes[2].comments) == (
        [1, 14],
        [6],
        ["to the end"],
    )
    (variation,) = record.notes[2].variations
    assert (variation.notes[1].comments, variation.notes[1].variations[0].notes[1].glyphs) == (
        ["a } b"],
        [4],
    )
    assert (record.notes[3].comments, record.result) == (["C:\\games", "resigned"], "1-0")


def test_rounds_are_numbered_in_every_game():
    def movetext(*arguments, **options):
        return str(Record.from_game(ff.Game(*arguments, **options))).split("\n\n")[1].strip()

    assert (
        movetext("classic", "345", position=ff.Game("classic", "4").position) == "1... 3 2. 4 5 *"
    )
    deal = "+R0 +R2 +R4 +G1 +G2 +G3 +Y1 +Y2 +Y3"
    assert (
        movetext("quatro:players=3", f"{deal} R0@1 +B0 G1@3 +B1 Y1@5 +B3 R2@7", chance="manual")
        == f"1. {deal} R0@1 +B0 G1@3 +B1 Y1@5 +B3 2. R2@7 *"
    )


def test_white_and_black_are_the_players():
    (record,) = parse('[white "A"] [Black "B"] [VARIANT "five"] 4 *')
    assert (record.player_name(1), record.player_name(2), str(record.variant)) == ("A", "B", "five")


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ('[Event "a"]\n\n\n[Site "b"]\n\n\n1. 4\n\n\n4 2. 5\n\n\n*\n\n', ["445"]),
        ('[Event "a"]\n1. 4 *\n[Event "b"]\n1. 5 *', ["4", "5"]),
        ('[Event "a"]\n1. 4\n[Event "b"]\n1. 5', ["4", "5"]),
        ('[Event "a"] 4 * [Event "b"] 5 1-0 6 0-1', ["4", "5", "6"]),
        ('[Event "a"]\n1. 4 4\n2. 5\n1. 3 3\n\n1) D1 d2', ["445", "33", "44"]),
        ('[Event "a"]\n\n[Event "b"]\n\n1. 4 *', ["", "4"]),
        ('[Event "a"]\n[Event "b"]\n[Event "c"]', ["", "", ""]),
        ('[Event "a"]\n*\n*\n[Event "b"]\n4', ["", "", "4"]),
        ('; my games\n[Event "a"]\n4 *\n{between}\n[Event "b"]\n5 *\n{at the end}', ["4", "5"]),
        ('[Event "a"]\n1. 4 {over\n\ntwo lines} 1... 4 2. [5, 3] 3. ½-½', ["4453"]),
        ("1. 4 4\n2. 5 3\n\n1. 3 3\n2. 3", ["4453", "333"]),
    ],
)
def test_games_are_neither_split_merged_nor_lost(text, games):
    assert outcomes(text) == games


def test_a_game_without_moves_keeps_its_own_tags():
    first, second = parse('[Event "a"]\n[Site "s"]\n\n[Round "2"]\n[Event "b"]\n1. 4 *')
    assert (first.tags, second.tags) == ({"Event": "a", "Site": "s"}, {"Round": "2", "Event": "b"})


@pytest.mark.parametrize(
    ("movetext", "line", "error", "cause"),
    [
        ("1. 4 {oops 4\n2. 5 *", 3, ff.NotationError, "no closing '}'"),
        ("1. 4 4\n2. 5\n 9 *", 5, ff.IllegalMoveError, "move 4, '9'"),
        ("1. 4 (1. 3\n3 {é} é) *", 4, ff.NotationError, "move 3, 'é'"),
        ("1. 4 (1. 3 *", 3, ff.NotationError, "')' is missing"),
        ("1. 4 (1. 3", 1, ff.NotationError, "')' is missing"),
        ("1. 4 (1. 3 1-0) 3 *", 3, ff.NotationError, "cannot have a result"),
        ("1. d) *", 3, ff.NotationError, "closes nothing"),
        ("(1. 4) *", 3, ff.NotationError, "must follow the move"),
        ("1. 4 $x *", 3, ff.NotationError, "number from 0 to 255"),
        ("1. 4 4 1. 3 *", 3, ff.NotationError, "start again"),
        ("1212121 0-1", 1, ff.NotationError, "contradicts the final position"),
        ("4 0-0-1", 1, ff.NotationError, "not one of 1-0, 0-1"),
        ('[Result "1-0"]\n4 0-1', 1, ff.NotationError, "Result tag says"),
        ('[Site "open]\n4 *', 3, ff.NotationError, "tag 'Site' is malformed"),
        ("[Site home]\n4 *", 3, ff.NotationError, "tag 'Site' is malformed"),
        ('[Variant "popuot"]\n4 *', 1, ff.VariantError, "did you mean"),
        ('[Position "x"]\n4 *', 1, ff.PositionError, "6 rows"),
    ],
)
def test_an_error_says_where_and_reading_goes_on(movetext, line, error, cause):
    bad, good = outcomes(f'[Event "bad"]\n\n{movetext}\n\n[Event "good"]\n\n1. 7 {{fine}} *\n')
    assert (type(bad), bad.line, bad.game, good) == (error, line, 1, "7")
    assert str(bad).startswith(f"<file>:{line}: game 1: ")
    assert cause in str(bad)


@pytest.mark.parametrize("rest", ["", "\n1. 7 {fine} *"])
def test_an_unclosed_comment_is_reported_without_tags_too(rest):
    bad, *good = outcomes("1. 4 {oops 4 *" + rest, format="pgn")
    assert "no closing" in str(bad)
    assert good == (["7"] if rest else [])


def test_the_scanner_does_not_depend_on_where_blocks_end():
    text = EXAMPLE + "{a\nb} 4 4 *\n" + EXAMPLE

    def scan(size):
        scanner = ff.core.Scanner()
        return [
            record
            for start in range(0, len(text), size)
            for record in scanner.feed(text[start : start + size])
        ] + scanner.finish()

    assert scan(1) == scan(7) == scan(len(text))


MIB = 1 << 20


@pytest.mark.parametrize(
    ("bad", "limit"),
    [
        (
            lambda: '[Event "a"]\n' + "4" * (MIB + 1) + " *",
            "token is longer than the limit of 1 MiB",
        ),
        (
            lambda: '[Event "a"]\n{' + "long\n" * (MIB // 4) + "} *",
            "comment is longer than the limit of 1 MiB",
        ),
        (lambda: '[Event "' + "a" * (MIB + 1) + '"]\n*', "tag is longer than the limit of 1 MiB"),
        (lambda: '[Event "a"]\n' + ("{" + "a" * 1000 + "}\n") * 68_000 + "*", "limit of 64 MiB"),
        (lambda: '[Event "a"]\n' + " " * (64 * MIB + 1) + "4\n*", "limit of 64 MiB"),
        (
            lambda: '[Event "a"]\n4 ' + "(4 " * 201 + ")" * 201 + " *",
            "deeper than the limit of 200",
        ),
    ],
    ids=["token", "comment", "tag", "record", "line", "depth"],
)
def test_limits_are_refused_by_name_also_in_gzip(file_of, bad, limit):
    errors = []
    path = file_of(gzip.compress((bad() + '\n[Event "b"]\n7 *\n').encode(), 1))
    assert [record.game().move_text for record in read(path, on_error=errors.append)] == ["7"]
    (error,) = errors
    assert limit in str(error)


def test_the_deepest_variations_allowed_are_read_written_and_pickled():
    (record,) = parse("4 " + "(4 " * 200 + ")" * 200 + " *")
    assert pickle.loads(pickle.dumps(record)) == record


def test_a_game_has_at_most_a_million_moves():
    """Endless PopOut: no line fits on this grid, and its columns soon hold unrepeated patterns."""
    rng, game = random.Random(0), ff.Game("popout:size=7x7,connect=8").native
    while missing := 1_000_000 - game.length:
        for choice in rng.randbytes(min(missing, 1000)):
            if not (legal := game.legal_actions()):
                break
            game.play_action(legal[choice % len(legal)])
        if game.outcome:
            game.rewind(game.length - 2)
    text = f'[Variant "popout:size=7x7,connect=8"]\n{game.joined_moves(" ")} 4 *'
    with pytest.raises(ff.IllegalMoveError, match="limit of 1,000,000 moves"):
        parse(text)


@pytest.mark.parametrize(
    ("game", "loss"),
    [
        (ff.Game("popout", "4"), "variant popout"),
        (ff.Game("classic:size=8x7"), "variant"),
        (ff.Game(position=ff.Game("classic", "4").position), "start position"),
    ],
)
def test_one_game_a_line_refuses_what_it_would_lose(tmp_path, game, loss):
    with pytest.raises(ff.NotationError, match=f"would lose the {loss}"):
        write([ff.Game("classic", "4"), game], tmp_path / "games.txt")
    assert list(tmp_path.iterdir()) == []


def test_one_game_a_line(tmp_path):
    write([ff.Game("classic", "4453"), ff.Game()], tmp_path / "games.txt")
    assert (tmp_path / "games.txt").read_text() == "4453\n-\n"
    write([ff.Game("popout", "4 4 pop4")], tmp_path / "games.txt", variant="popout")
    assert (tmp_path / "games.txt").read_text() == "4 4 pop4\n"


def test_an_interrupted_write_leaves_the_old_file(file_of, tmp_path):
    def games():
        yield from [ff.Game()] * 5000
        raise KeyboardInterrupt

    path = file_of("old", "games.pgn")
    with pytest.raises(KeyboardInterrupt):
        write(games(), path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("tags", "notes", "cause"),
    [
        ({"Two words": "a"}, {}, "tag name"),
        ({"a": "1", "A": "2"}, {}, "letter case"),
        ({"Result": "won"}, {}, "not one of"),
        ({"Event": "a" * (MIB + 1)}, {}, "1 MiB"),
        ({}, {2: Note(comments=["late"])}, "moves 0 to 1"),
        ({}, {1: Note(glyphs=[256])}, "glyph"),
        ({}, {1: Note(variations=[Variation([ff.Move("1", 0)] * 7)])}, "column 1 is full"),
    ],
)
@pytest.mark.parametrize("format", ["pgn", "jsonl"])
def test_what_could_not_be_read_back_is_not_written(tags, notes, cause, format):
    with pytest.raises(ff.FourfallError, match=cause):
        write(
            [Record.from_game(ff.Game("classic", "4"), tags, notes)], io.StringIO(), format=format
        )


def test_a_record_is_independent_of_its_games():
    game = ff.Game("quatro", seed=1)
    record = Record.from_game(game)
    game.play(game.legal_moves()[0])
    record.game().undo()
    assert (len(record.moves), record.game().seed) == (6, None)


def test_one_game_can_be_written_alone(tmp_path):
    game = ff.Game("classic", "44")
    assert ff.notation.write(game, tmp_path / "one.pgn") == 1
    assert [record.game() for record in ff.notation.read(tmp_path / "one.pgn")] == [game]


def test_a_tag_that_is_not_text_is_refused_at_once():
    with pytest.raises(TypeError, match="'Round': 1"):
        ff.notation.Record.from_game(ff.Game(), {"Round": 1})
