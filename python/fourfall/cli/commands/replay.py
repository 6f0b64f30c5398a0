"""`fourfall replay`: one game, shown move by move."""

from __future__ import annotations

import contextlib
import sys
from dataclasses import dataclass

import click

from fourfall import notation, render
from fourfall.cli import options as shared
from fourfall.cli.console import drawing, obeys_escape_codes, print_error, printable
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import check_output
from fourfall.cli.keyboard import key_reader
from fourfall.cli.numbers import WholeNumber
from fourfall.errors import FourfallError, NotationError
from fourfall.notation import Record
from fourfall.notation.pgn_text import note_text
from fourfall.output import atomic_write
from fourfall.render.words import counted

_HELP = "right or space: next   left: back   home: start   end: last move   q: quit"
_QUIT_KEYS = {"q", "Q", "\x1b", "\x04"}  # the last two are Escape and Ctrl-D
_FAR = 10**9
# How many moves each key steps, with the escape sequences of common terminals and of Windows.
_STEPS = {
    **dict.fromkeys((" ", "n", "l", "\r", "\n", "\x1b[C", "\x1bOC", "\x1b[B", "\xe0M"), 1),
    **dict.fromkeys(("p", "b", "h", "\x7f", "\x1b[D", "\x1bOD", "\x1b[A", "\xe0K"), -1),
    **dict.fromkeys(("g", "\x1b[H", "\x1bOH", "\x1b[1~", "\xe0G"), -_FAR),
    **dict.fromkeys(("G", "\x1b[F", "\x1bOF", "\x1b[4~", "\xe0O"), _FAR),
}


class _Cursor:
    """A place in a record's main line."""

    def __init__(self, record: Record, ascii_only: bool) -> None:
        self._record = record
        self._ascii_only = ascii_only
        self._moves = record.moves
        self.game = record.game()
        self.ply = self.length = len(self._moves)

    def go_to(self, ply: int) -> None:
        """Move to the position after `ply` moves, or to the nearer end of the game."""
        ply = max(0, min(ply, self.length))
        for _ in range(ply, self.ply):
            self.game.undo()
        self.game.play(self._moves[self.ply : ply])
        self.ply = ply

    def heading(self) -> str:
        """The game's number, variant and tags."""
        tags = [printable(f"{name}: {text}") for name, text in self._record.other_tags().items()]
        return "\n".join([f"Game {self._record.number}: {self._record.variant}", *tags])

    def frame(self) -> str:
        """The last move with its notes, and the board."""
        caption = (
            f"Move {self.ply} of {self.length}: {self._moves[self.ply - 1]}"
            if self.ply
            else "Start"
        )
        if note := self._record.notes.get(self.ply):
            caption += printable(note_text(note, self.ply > 0))
        ending = f"\nResult: {self._record.result}" if self.ply == self.length else ""
        return f"{caption}\n{drawing(self.game, self._ascii_only)}{ending}"


def _pick(path: str, number: int, options: shared.FileOptions) -> Record:
    """Game `number` of a file. Bad records count too, so that numbers match those in errors."""
    seen = 0

    def on_error(error: FourfallError) -> None:
        nonlocal seen
        seen += 1
        if seen == number:
            raise error

    for record in notation.read(path, on_error=on_error, **options.read_arguments()):
        seen += 1
        if seen == number:
            return record
    raise NotationError(f"there is no game {number}: the file has {counted(seen, 'game')}").at(path)


def _step_through(cursor: _Cursor) -> None:
    """Show one position at a time, and follow the keys until one of them quits."""
    with key_reader() as next_keys, contextlib.suppress(EOFError):
        while True:
            if obeys_escape_codes():
                click.clear()
            print(cursor.heading(), cursor.frame(), _HELP, sep="\n\n", flush=True)
            keys = next_keys()
            if not keys or _QUIT_KEYS.intersection(keys):
                return
            for key in keys:
                cursor.go_to(cursor.ply + _STEPS.get(key, 0))


@dataclass(frozen=True)
class ReplayOptions(shared.FileOptions, shared.AsciiOptions):
    """The options of `fourfall replay`."""

    file: str = argument(type=shared.INPUT_FILE)
    number: int = option(
        "--game",
        type=WholeNumber(min=1),
        default=1,
        metavar="N",
        help="Which game of the file.",
        show_default=True,
    )
    ply: int | None = option(
        "--ply", type=WholeNumber(min=0), metavar="N", help="Show the position after N moves."
    )
    svg: str | None = option(
        "--svg",
        type=shared.OUTPUT_FILE,
        help="Draw that position, or the last, to an .svg file.",
    )


@click.command()
@takes(ReplayOptions)
def replay(options: ReplayOptions) -> int:
    """Show a game move by move: with the arrow keys on a terminal, or all at once in a pipe.

    \b
    Examples:
      fourfall replay games.pgn --game 3
      fourfall replay games.pgn --ply 12 --svg position.svg
    """
    file, number, ply, svg = options.file, options.number, options.ply, options.svg
    if svg is not None:
        check_output(svg, [file], ["svg"])
    cursor = _Cursor(_pick(file, number, options), options.ascii_only)
    if ply is not None and ply > cursor.length:
        print_error(f"game {number} has only {counted(cursor.length, 'move')}")
        return 1
    if svg is not None:
        cursor.go_to(cursor.length if ply is None else ply)
        with atomic_write(svg) as stream:
            stream.write(render.svg(cursor.game) + "\n")
    elif sys.stdout.isatty() and sys.stdin.isatty():
        cursor.go_to(ply or 0)
        _step_through(cursor)
    else:
        print(cursor.heading())
        for each in range(cursor.length + 1) if ply is None else [ply]:
            cursor.go_to(each)
            print(f"\n{cursor.frame()}")
    return 0
