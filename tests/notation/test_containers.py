"""Compressed files, archives, folders, workbooks, Parquet and frames, and their limits."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import zipfile

import pytest

import fourfall as ff
from fourfall.notation import parse, read
from fourfall.notation.importers.json_stream import JsonStream

pytestmark = pytest.mark.any_module

GAMES = ["4453", "1212121", "7"]
TABLE = "id,moves\n1,4453\n2,1212121\n3,7\n"
MIB = 1 << 20


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def outcomes(file, **options):
    """Each record's moves, or its error."""
    found = []
    for record in read(file, on_error=found.append, **options):
        found.append(record.game().move_text)
    return found


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def workbook(*sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def parquet(columns):
    content = io.BytesIO()
    table = pytest.importorskip("pyarrow").table(columns)
    pytest.importorskip("pyarrow.parquet").write_table(table, content, compression="zstd")
    return content.getvalue()


PACKED = {
    "bz2": lambda: bz2.compress(TABLE.encode()),
    "xz": lambda: lzma.compress(TABLE.encode("utf-16")),
    "zip": lambda: zipped({"a/games.csv.gz": gzip.compress(TABLE.encode()), "README.md": "Hi"}),
    "xlsx": lambda: workbook([["Club"], [], ["id", "moves"], [1, 4453], [2, "1212121"], [3, 7.0]]),
    "xlsx without a header": lambda: workbook([[moves] for moves in GAMES]),
    "parquet": lambda: parquet(
        {"id": [1, None, 3], "moves": [[*map(int, each)] for each in GAMES]}
    ),
    "parquet in a zip": lambda: zipped({"games": parquet({"text": GAMES})}),
}


@pytest.mark.parametrize("kind", PACKED)
def test_containers_are_known_by_content_and_damage_is_named(kind, file_of):
    content = PACKED[kind]()
    assert outcomes(file_of(content)) == outcomes(Pipe(content)) == GAMES
    with pytest.raises(ff.NotationError, match="damaged"):
        outcomes(file_of(content[: len(content) // 2]))


def test_a_bad_file_in_a_folder_costs_only_itself(cli, file_of, tmp_path):
    (tmp_path / "in" / ".git").mkdir(parents=True)
    for name, content in {
        "g10.txt": "7",
        "g2.txt": "4453",
        "g3.zip": zipped({"bad.csv": "a name,rank\nAnn,first\n", "good": "1212121"}),
        "g4.gz": b"\x1f\x8b broken",
        ".git/HEAD": "ref",
    }.items():
        file_of(content, f"in/{name}")
    first, table, second, packed, last = outcomes(tmp_path / "in")
    assert [first, second, last] == GAMES
    assert (table.source.endswith("g3.zip/bad.csv"), packed.source.endswith("g4.gz")) == (
        True,
        True,
    )
    ran = cli("convert", tmp_path / "in", "-o", tmp_path / "all.txt")
    assert (ran.status, (tmp_path / "all.txt").read_text().split()) == (1, GAMES)
    assert "also an input" in cli("convert", tmp_path / "in", "-o", tmp_path / "in/g2.txt").err


@pytest.mark.parametrize("library", ["pandas.DataFrame", "polars.DataFrame", "pyarrow.table"])
def test_frames(library):
    module, _, name = library.partition(".")
    frame = getattr(pytest.importorskip(module), name)
    records = list(read(frame({"moves": GAMES, "read": [1.5, None, 2.0]})))
    assert [(each.game().move_text, each.tags.get("read")) for each in records] == list(
        zip(GAMES, ["1.5", None, "2.0"], strict=True)
    )
    game = ff.Game("classic", "44532")
    (record,) = read(frame({"board": [game.to_numpy().tolist()]}))
    assert record.game().position == game.position
    assert "leading 0" in str(outcomes(frame({"moves": [334]}), zero_based=True))


def test_a_workbook_has_rounded_a_long_game():
    (error,) = outcomes(io.BytesIO(workbook([["moves"], [44536211223377665]])))
    assert "scientific notation" in str(error)


def test_a_long_quoted_cell_needs_no_change_to_the_csv_module(monkeypatch):
    monkeypatch.delattr(csv, "field_size_limit")
    note = "a," * 200_000
    (record,) = parse(f'moves,note\n44,"{note}"\n')
    assert record.tags["note"] == note
    with pytest.raises(csv.Error, match="field limit"):
        next(csv.reader([f'"{note}"']))


OVER_LIMIT = {
    "objects": lambda: '{"moves": "4", "a": [' + "{}," * (2 * MIB) + '"]}\\""]}',
    "text": lambda: '{"moves": "' + "4" * (65 * MIB) + '"}',
    "depth": lambda: "[" * 100_000 + "]" * 100_000,
}


@pytest.mark.parametrize("bad", OVER_LIMIT)
@pytest.mark.parametrize(
    "layout", ['[{"moves":"4"},\n%s,\n{"moves":"7"}]', '{"moves":"4"}\n%s\n{"moves":"7"}\n']
)
def test_a_json_record_past_a_limit_costs_only_itself(bad, layout):
    first, error, last = outcomes(io.StringIO(layout % OVER_LIMIT[bad]()))
    assert (first, last, error.kind, error.line) == ("4", "7", "limit", 2)


def random_json(rng, depth):
    if depth == 0 or rng.random() < 0.2:
        return "".join(rng.choices('\\"[]{},é\n', k=rng.randrange(9)))
    members = [random_json(rng, depth - 1) for _ in range(rng.randrange(4))]
    return members if rng.random() < 0.5 else {str(each)[:9]: each for each in members}


def test_skipping_by_brackets_ends_where_parsing_does():
    rng = random.Random(0)
    for _ in range(300):
        value = random_json(rng, 7)
        text, size = json.dumps(value, ensure_ascii=False) + ',"next"]', rng.choice([1, 2, 7, 999])
        stream = JsonStream(text[start : start + size] for start in range(1, len(text), size))
        assert (stream.rest_of(text[0]), stream.peek(9)) == (value, '"next"]')


def with_part(content, name, change):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    return zipped(members | {name: change(members[name])})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"a": "4" * (65 * MIB)}), "64 MiB"),
        (lambda: zipped({"a": "4"}, zipfile.ZIP_BZIP2), "deflate"),
        (
            lambda: zipped({"a": zipped({"b": zipped({"c": zipped({"d": zipped({"e": "4"})})})})}),
            "packed in each other",
        ),
        (lambda: parquet({"moves": ["4"], "note": ["a" * (2 * MIB)]}), "1 MiB"),
        (
            lambda: with_part(
                workbook([["moves"], ["44"]]),
                "xl/worksheets/sheet2.xml",
                lambda xml: xml.replace(b"</row>", b"<c/>" * (2 * MIB) + b"</row>"),
            ),
            "a row of the workbook",
        ),
    ],
    ids=["zip", "method", "nesting", "parquet", "xlsx"],
)
def test_limits_hold_inside_containers(make, cause):
    with pytest.raises(ff.NotationError, match=cause):
        list(read(io.BytesIO(make())))
