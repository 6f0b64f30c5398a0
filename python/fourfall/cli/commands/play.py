"""`fourfall play`."""

from __future__ import annotations

import contextlib
import os
import random
from dataclasses import dataclass

import click
from click.core import ParameterSource

from fourfall import notation
from fourfall.cli import options as shared
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import check_output
from fourfall.cli.numbers import WholeNumber
from fourfall.cli.playing import saving, seating
from fourfall.cli.playing.advice import Adviser
from fourfall.cli.playing.screen import Screen
from fourfall.cli.playing.session import Session
from fourfall.cli.playing.turns import TABLE_HELP, QuitError, Turns
from fourfall.cli.seats import fitted, search_for
from fourfall.errors import FourfallError, NotationError
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.render.words import counted
from fourfall.starts import with_tiles_dealt


@dataclass(frozen=True)
class PlayOptions(shared.FileOptions, shared.SearchOptions, shared.AsciiOptions):
    """The options of `fourfall play`."""

    seats: tuple[str, ...] = argument(nargs=-1, shell_complete=shared.completing(seating.KINDS))
    source: str | None = option(
        "--from",
        "--continue",
        type=shared.EXISTING_FILE,
        help="Go on from the last game in this file.",
    )
    game: int | None = option(
        "--game", type=WholeNumber(min=1), metavar="N", help="Or from its Nth game."
    )
    position: str | None = option(
        "--position", metavar="TEXT", help="Start from this position text."
    )
    random_fill: bool = option(
        "--random-fill", is_flag=True, help="Start Pop 10 from a grid that is filled at random."
    )
    no_review: bool = option("--no-review", is_flag=True, help="List no mistakes after a game.")
    first_to: int | None = option(
        "--first-to",
        type=WholeNumber(min=1),
        metavar="N",
        help="Play until a seat has won N games.",
    )
    output: str | None = option(
        "-o",
        "--output",
        type=shared.OUTPUT_FILE,
        help="Save to this new .pgn or .jsonl file at the end.",
    )
    seed: int | None = option(
        "--seed", type=int, help="For the engines and Quatro's tiles.  [default: random]"
    )


def _records_up_to(path: str, number: int | None, options: PlayOptions) -> list[Record]:
    """The game to go on from, after the good ones before it."""
    entries: list[Record | FourfallError] = []
    for record in notation.read(path, on_error=entries.append, **options.read_arguments()):
        entries.append(record)
    if len(entries) < (number or 1):
        raise NotationError(f"the file has {counted(len(entries), 'game')}").at(path)
    *earlier, chosen = entries[:number]
    if isinstance(chosen, FourfallError):
        raise chosen
    return [*(entry for entry in earlier if isinstance(entry, Record)), chosen]


def _session(options: PlayOptions) -> Session:
    source, kinds = options.source, list(options.seats)
    if source is None and options.game:
        raise click.UsageError("--game needs --from")
    if sum([source is not None, options.position is not None, options.random_fill]) > 1:
        raise click.UsageError("give only one of --from, --position and --random-fill")
    records = [] if source is None else _records_up_to(source, options.game, options)
    variant = records[-1].variant if records else fitted(options.variant, len(kinds))
    start = None
    if records:
        given = click.get_current_context().get_parameter_source("variant")
        if given != ParameterSource.DEFAULT and options.variant != variant:
            raise click.UsageError(f"the game in {source} is {variant}, not {options.variant}")
        kinds, start = kinds or seating.saved_kinds(records[-1]), records[-1].game()
    elif options.position is not None:
        start = Game(variant, position=options.position, chance="manual")
    if start and seating.needs_a_deal(kinds, start):
        print("The hidden tiles are dealt at random, and the record starts from this position.")
        records, start = [], with_tiles_dealt(start, random.Random(options.seed))
    seats = seating.seats_for(seating.completed(kinds, variant, start), variant, options)
    position = start.position if start and not records else None
    session = Session(variant, seats, options.first_to, options.seed, position, options.random_fill)
    if records:
        session.go_on_from(records[-1], records[:-1])
    return session


@click.command()
@takes(PlayOptions)
def play(options: PlayOptions) -> None:
    """Play at the terminal. The first seat moves first.

    A seat is human, random, beginner, casual, club, expert, best, or your own module:callable. By
    default you play club. The limits and the book are for best and for advice. In Quatro, the
    seat table is someone at a real table: you type what they place, and the tiles that you draw.

    \b
    Examples:
      fourfall play
      fourfall play expert human --variant popout --first-to 3
      fourfall play human table --variant quatro
    """
    output = options.output
    if output is not None:
        check_output(output, [], saving.KINDS)
        if os.path.isfile(output):
            raise click.UsageError(f"{output!r} exists already; choose another name")
    session = _session(options)
    screen = Screen(session, options.ascii_only)
    saver = saving.Saver(session, output)
    search = search_for(
        session.game.variant, options, 1 + sum(seat.kind == "best" for seat in session.seats)
    )
    if session.at_table:
        print(TABLE_HELP)
    elif session.people:
        print("Type a move, or help.")
    try:
        Turns(session, screen, saver, Adviser(search), not options.no_review).run()
    except (EOFError, QuitError):
        pass
    except KeyboardInterrupt:
        with contextlib.suppress(OSError):
            print()
        raise
    finally:
        with contextlib.suppress(OSError):  # the terminal may have gone
            screen.wipe()
        saved = output is not None and saver.save()
        wanted = output is not None or session.people or session.at_table or not session.is_finished
        if not saved and wanted and saver.has_unsaved_work:
            saver.offer()
