"""Decides who takes each seat, from the seats that were named and the game to go on from."""

from __future__ import annotations

from collections.abc import Sequence

import click

from fourfall.cli.options import SearchOptions
from fourfall.cli.seats import BUILT_IN, HUMAN, Seat, seat_names, seats_from
from fourfall.game import Game
from fourfall.notation import Record
from fourfall.variant import Variant

# Someone at a real table of Quatro, whose tiles are hidden and whose moves are typed in.
TABLE = "table"
KINDS = (*BUILT_IN, TABLE)
DEFAULT_OPPONENT = "club"


def saved_kinds(record: Record) -> list[str]:
    """The seats that a record was saved with, if all are built in: a file must never name code."""
    kinds = record.tags.get("Seats", "").split()
    usable = len(kinds) == record.variant.players and all(kind in KINDS for kind in kinds)
    return kinds if usable else []


def needs_a_deal(kinds: Sequence[str], start: Game) -> bool:
    """Whether a hidden hand has been given to a seat that must know its tiles to play them."""
    return any(kind != TABLE for n, kind in enumerate(kinds, 1) if n in start.hidden_players)


def completed(kinds: Sequence[str], variant: Variant, start: Game | None) -> list[str]:
    """A kind of seat for every player. By default a person moves next, against `club`."""
    kinds = list(kinds)
    if len(kinds) > variant.players:
        raise click.UsageError(f"{variant} has {variant.players} players, not {len(kinds)}")
    hidden = start.hidden_players if start else []
    if hidden:
        rest = range(len(kinds) + 1, variant.players + 1)
        kinds += [TABLE if player in hidden else HUMAN for player in rest]
    elif not kinds:
        kinds = [DEFAULT_OPPONENT] * (((start and start.turn) or 1) - 1) + [HUMAN]
    if HUMAN not in kinds and len(kinds) < variant.players:
        kinds.append(HUMAN)
    kinds += [TABLE if TABLE in kinds else DEFAULT_OPPONENT] * (variant.players - len(kinds))
    at_table = [player for player, kind in enumerate(kinds, 1) if kind == TABLE]
    if at_table and not variant.is_quatro:
        raise click.UsageError(f"the seat {TABLE} is for --variant quatro; here, use {HUMAN}")
    if len(at_table) == len(kinds):
        raise click.UsageError(f"some hand must be known, so not every seat can be {TABLE}")
    if start and at_table != hidden:
        raise click.UsageError(f"the seats that are {TABLE} must be those with hidden hands")
    return kinds


def seats_for(kinds: Sequence[str], variant: Variant, options: SearchOptions) -> list[Seat]:
    """The seats of these kinds. Hints need an engine too, which gets its share of the memory."""
    typed_in = [HUMAN if kind == TABLE else kind for kind in kinds]
    seats = seats_from(typed_in, variant, options, other_engines=1)
    named = zip(kinds, seat_names(kinds), seats, strict=True)
    return [Seat(kind, name, seat.agent) for kind, name, seat in named]
