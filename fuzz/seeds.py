"""Writes a starting corpus for each harness under the folder that it is given."""

import bz2
import gzip
import io
import json
import lzma
import random
import sys
import zipfile
from pathlib import Path

import fourfall as ff

FORMS = Path(__file__).parents[1] / "tests" / "data" / "forms"
# As in harness.hpp, where the first byte of an input chooses among them.
VARIANTS = [
    "classic", "classic:size=3x2,connect=3", "classic:size=16x7", "five:size=3x2",
    "popout:size=2x2,full=choice", "popout+five+powerup:size=3x2", "powerup:size=12x3",
    "pop10:size=3x2,connect=3,target=2", "quatro",
    "quatro:players=4,tiles=R1.R1.R1m.G1.G2s.G2s.G7.Y2p.Y7.Y7m.B9.B9.B1p.B2",
]  # fmt: skip
NOTATION = (
    '[White "A\\""]\n[Variant "popout"]\n\n1. 4! {a\\}} 4 $14 (1... 3 (5)) 2. p4 ; b\n1-0\n\n1) '
    "D1 d2 *"
)
STEPS = [
    [{"status": "ACTIVE"}, {"status": "INACTIVE"}],
    [{"status": "DONE", "action": 3}, {"status": "DONE"}],
]
FILES = [
    NOTATION,
    "4453\n-\n[4, 4]\n4453.0\n4.4E+15\n1. d 2. e 1-0\n",
    "4453 -2\n3302 0\n0011 1\n",
    'title\n\nid,moves,rows,cols,result,position\n1,"4,4",9,9,*,\n,,\n2,88,6,8,R,"a\nb"\n',
    '{"moves": [4, "4"], "tags": {"a": "b"}, "annotated": "4 {c} 4", "variant": "five"}\n'
    '{"moves": 4}\n',
    json.dumps({"games": [{"moves": "44"}, [4, 4], "45"], "n": 1}, indent=1),
    json.dumps(
        {
            "configuration": {"rows": 6},
            "steps": STEPS,
            "rewards": [0, None],
            "info": {"TeamNames": ["a"]},
        }
    ),
    json.dumps({"board": [0] * 41 + [1], "score": 2, "move score": [1, -99]}),
    "x,o," + "b," * 40 + "win\n",
]


def zipped(text: str) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("games.csv", text)
    return content.getvalue()


def main(folder: Path) -> None:
    corpora: dict[str, list[bytes]] = {
        "variants": [name.encode() for name in VARIANTS],
        "scanner": [NOTATION.encode()],
        "moves": [b"\x001. D1 d2 2) e 3... [3]"],
        "positions": [],
    }
    corpora["records"] = [
        *(text.encode() for text in FILES),
        *(path.read_bytes() for path in sorted(FORMS.iterdir())),
        str(ff.Game("five+powerup", "4 wall3")).encode(),
        gzip.compress(FILES[1].encode("utf-16")),
        bz2.compress(FILES[1].encode()),
        lzma.compress(FILES[1].encode()),
        zipped(FILES[3]),
    ]
    rng = random.Random(0)
    for choice, variant in enumerate(VARIANTS * 3):
        game, first = ff.Game(variant, chance="manual"), bytes([choice % len(VARIANTS)])
        while game.outcome is None and len(game.moves) < 50:
            game.play(rng.choice(game.legal_moves()))
            corpora["positions"] += [
                first + each.position.encode() for each in (game, game.view(1))
            ]
        corpora["moves"].append(first + game.move_text.encode())
    for name, inputs in corpora.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(inputs):
            (folder / name / f"seed{number}").write_bytes(content)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
