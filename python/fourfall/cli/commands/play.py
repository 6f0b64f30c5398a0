"""`fourfall play`."""

from __future__ import annotations

import contextlib
import os
from typing import Any

import click
from click.core import ParameterSource

from fourfall import notation
from fourfall.cli import options as shared
from fourfall.cli.files import check_output
from fourfall.cli.playing import saving
from fourfall.cli.playing.screen import Screen
from fourfall.cli.playing.sitting import Sitting, saved_seats
from fourfall.cli.playing.turns import QuitError, Turns
from fourfall.cli.seats import BUILT_IN, HUMAN, fitted, search_for, seats_from
from fourfall.errors import FourfallError, NotationError
from fourfall.notation import Record
from fourfall.render.words import counted

DEFAULT_OPPONENT = "club"


def _records_up_to(path: str, number: int | None, options: shared.Options) -> list[Record]:
    """The game to go on from, after the good ones before it."""
    entries: list[Record | FourfallError] = []
    for record in notation.read(path, on_error=entries.append, **shared.reading(options)):
        entries.append(record)
    if len(entries) < (number or 1):
        raise NotationError(f"the file has {counted(len(entries), 'game')}").at(path)
    *earlier, chosen = entries[:number]
    if isinstance(chosen, FourfallError):
        raise chosen
    return [*(entry for entry in earlier if isinstance(entry, Record)), chosen]


def _sitting(kinds: list[str], options: shared.Options) -> Sitting:
    source = options["source"]
    if source is None and options["game"]:
        raise click.UsageError("--game needs --from")
    records = [] if source is None else _records_up_to(source, options["game"], options)
    variant = records[-1].variant if records else fitted(options["variant"], len(kinds))
    if records:
        given = click.get_current_context().get_parameter_source("variant")
        if given != ParameterSource.DEFAULT and options["variant"] != variant:
            raise click.UsageError(f"the game in {source} is {variant}, not {options['variant']}")
        kinds = kinds or saved_seats(records[-1])
    if len(kinds) > variant.players:
        raise click.UsageError(f"{variant} has {variant.players} players, not {len(kinds)}")
    if not kinds:
        mover = (records and records[-1].game().turn) or 1
        kinds = [DEFAULT_OPPONENT] * (mover - 1) + [HUMAN]
    kinds += [DEFAULT_OPPONENT if HUMAN in kinds else HUMAN] * (len(kinds) < variant.players)
    kinds += [DEFAULT_OPPONENT] * (variant.players - len(kinds))
    seats = seats_from(kinds, variant, options, other_engines=1)
    sitting = Sitting(variant, seats, options["first_to"], options["seed"])
    if records:
        sitting.go_on_from(records[-1], records[:-1])
    return sitting


@click.command()
@click.argument("seats", nargs=-1, shell_complete=shared.completing(BUILT_IN))
@click.option(
    "--from",
    "--continue",
    "source",
    type=click.Path(exists=True, dir_okay=False),
    help="Go on from the last game in this file.",
)
@click.option("--game", type=click.IntRange(min=1), metavar="N", help="Or from its Nth game.")
@click.option(
    "--first-to",
    type=click.IntRange(min=1),
    metavar="N",
    help="Play until a seat has won N games.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False),
    help="Save to this new .pgn or .jsonl file at the end.",
)
@click.option("--seed", type=int, help="For the engines and Quatro's tiles.  [default: random]")
@shared.variant_options
@shared.file_options
@shared.engine_options
@shared.ascii_option
def play(seats: tuple[str, ...], output: str | None, **options: Any) -> None:
    """Play at the terminal. The first seat moves first.

    A seat is human, random, beginner, casual, club, expert, best, or your own module:callable. By
    default you play club. The limits and the book are for best and for hints.

    \b
    Examples:
      fourfall play
      fourfall play expert human --variant popout --first-to 3
    """
    if output is not None:
        check_output(output, [], saving.KINDS)
        if os.path.isfile(output):
            raise click.UsageError(f"{output!r} exists already; choose another name")
    sitting = _sitting(list(seats), options)
    screen = Screen(sitting, options["ascii_only"])
    saver = saving.Saver(sitting, output)
    adviser = search_for(
        sitting.game.variant, options, 1 + sum(seat.kind == "best" for seat in sitting.seats)
    )
    if sitting.people:
        print("Type a move, or help.")
    try:
        Turns(sitting, screen, saver, adviser).run()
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
        wanted = output is not None or sitting.people or not sitting.is_finished
        if not saved and wanted and saver.has_unsaved_work:
            saver.offer()
