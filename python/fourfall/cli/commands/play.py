"""`fourfall play`."""

from __future__ import annotations

import contextlib
import os
from dataclasses import dataclass

import click
from click.core import ParameterSource

from fourfall import notation
from fourfall.cli import options as shared
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.files import check_output
from fourfall.cli.playing import saving
from fourfall.cli.playing.screen import Screen
from fourfall.cli.playing.session import Session, saved_seats
from fourfall.cli.playing.turns import QuitError, Turns
from fourfall.cli.seats import BUILT_IN, HUMAN, fitted, search_for, seats_from
from fourfall.errors import FourfallError, NotationError
from fourfall.notation import Record
from fourfall.render.words import counted

DEFAULT_OPPONENT = "club"


@dataclass(frozen=True)
class PlayOptions(shared.FileOptions, shared.SearchOptions, shared.AsciiOptions):
    """The options of `fourfall play`."""

    seats: tuple[str, ...] = argument(nargs=-1, shell_complete=shared.completing(BUILT_IN))
    source: str | None = option(
        "--from",
        "--continue",
        type=shared.EXISTING_FILE,
        help="Go on from the last game in this file.",
    )
    game: int | None = option(
        "--game", type=click.IntRange(min=1), metavar="N", help="Or from its Nth game."
    )
    first_to: int | None = option(
        "--first-to",
        type=click.IntRange(min=1),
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


def _session(kinds: list[str], options: PlayOptions) -> Session:
    source = options.source
    if source is None and options.game:
        raise click.UsageError("--game needs --from")
    records = [] if source is None else _records_up_to(source, options.game, options)
    variant = records[-1].variant if records else fitted(options.variant, len(kinds))
    if records:
        given = click.get_current_context().get_parameter_source("variant")
        if given != ParameterSource.DEFAULT and options.variant != variant:
            raise click.UsageError(f"the game in {source} is {variant}, not {options.variant}")
        kinds = kinds or saved_seats(records[-1])
    if len(kinds) > variant.players:
        raise click.UsageError(f"{variant} has {variant.players} players, not {len(kinds)}")
    if not kinds:
        mover = (records and records[-1].game().turn) or 1
        kinds = [DEFAULT_OPPONENT] * (mover - 1) + [HUMAN]
    kinds += [DEFAULT_OPPONENT if HUMAN in kinds else HUMAN] * (len(kinds) < variant.players)
    kinds += [DEFAULT_OPPONENT] * (variant.players - len(kinds))
    seats = seats_from(kinds, variant, options, other_engines=1)
    session = Session(variant, seats, options.first_to, options.seed)
    if records:
        session.go_on_from(records[-1], records[:-1])
    return session


@click.command()
@takes(PlayOptions)
def play(options: PlayOptions) -> None:
    """Play at the terminal. The first seat moves first.

    A seat is human, random, beginner, casual, club, expert, best, or your own module:callable. By
    default you play club. The limits and the book are for best and for hints.

    \b
    Examples:
      fourfall play
      fourfall play expert human --variant popout --first-to 3
    """
    output = options.output
    if output is not None:
        check_output(output, [], saving.KINDS)
        if os.path.isfile(output):
            raise click.UsageError(f"{output!r} exists already; choose another name")
    session = _session(list(options.seats), options)
    screen = Screen(session, options.ascii_only)
    saver = saving.Saver(session, output)
    adviser = search_for(
        session.game.variant, options, 1 + sum(seat.kind == "best" for seat in session.seats)
    )
    if session.people:
        print("Type a move, or help.")
    try:
        Turns(session, screen, saver, adviser).run()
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
        wanted = output is not None or session.people or not session.is_finished
        if not saved and wanted and saver.has_unsaved_work:
            saver.offer()
