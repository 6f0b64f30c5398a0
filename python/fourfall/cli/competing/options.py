"""The options of the commands that run seats."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import click

from fourfall import notation
from fourfall.agents.openings import Opening
from fourfall.agents.seats.player import Settings
from fourfall.cli import options as shared
from fourfall.cli.declaring import argument, option
from fourfall.cli.numbers import Amount, WholeNumber
from fourfall.cli.seats import ENGINES, HUMAN, search_for
from fourfall.errors import NotationError
from fourfall.variant import Variant

_LONGEST_OPENING = 1000


def _as_opening(
    _: click.Context, __: click.Parameter, text: str | None
) -> int | Literal["balanced"] | None:
    if text is None:
        return None
    if text.lower() == "balanced":
        return "balanced"
    with contextlib.suppress(ValueError):
        if 0 <= int(text) <= _LONGEST_OPENING:
            return int(text)
    raise click.BadParameter(f"{text!r} is neither balanced nor from 0 to {_LONGEST_OPENING}")


@dataclass(frozen=True)
class SeatOptions(shared.VariantOptions, shared.SearchOptions, shared.JsonOptions):
    """How seats are run."""

    move_time: float | None = option(
        "--move-time",
        type=Amount("seconds", "1 or 0.5", min=0, min_open=True),
        metavar="SECONDS",
        help="A seat that takes longer over a move forfeits.  [default: 65, for your own seats]",
    )
    seed: int = option(
        "--seed", type=int, default=0, show_default=True, help="For the positions and the agents."
    )

    def settings(self, kinds: Sequence[str], variant: Variant, jobs: int) -> tuple[Settings, int]:
        """The seats' settings, and how many of the jobs run side by side.

        Each job gets a core. Only when there are fewer jobs than cores does `best` get several.
        """
        if HUMAN in kinds:
            raise click.UsageError("this is for programs; people use `fourfall play`")
        cores = self.search().solver.threads
        workers = max(1, min(cores, jobs))
        engines = workers * max(1, kinds.count("best"))
        search = search_for(variant, replace(self, threads=cores // workers), engines)
        return Settings(variant, search.solver, search.limit, self.move_time, self.seed), workers


@dataclass(frozen=True)
class GamesOptions(SeatOptions):
    """The options of `match` and `tournament`."""

    seats: tuple[str, ...] = argument(
        nargs=-1, required=True, shell_complete=shared.completing(ENGINES)
    )
    games: int = option(
        "--games",
        type=WholeNumber(min=1),
        default=100,
        metavar="N",
        show_default=True,
        help="How many to play; in a tournament, for each pair.",
    )
    opening: int | Literal["balanced"] | None = option(
        "--opening",
        metavar="N|balanced",
        callback=_as_opening,
        help="Random moves at the start of each game, or 4 that leave it undecided.  "
        "[default: 4; 0 in Quatro, and with a Kaggle or CodinGame seat]",
    )
    openings: str | None = option(
        "--openings", type=shared.EXISTING_FILE, help="Start from the games in this file, in turn."
    )
    output: str | None = option(
        "-o",
        "--output",
        type=shared.OUTPUT_FILE,
        help="Save each game as it ends, in a .pgn or .jsonl file.",
    )

    @property
    def is_repeatable(self) -> bool:
        """Whether no clock has a say, so that the same seed must give the same records."""
        untimed = self.time is None and self.move_time is None
        return self.threads == 1 and self.nodes is not None and untimed

    def chosen_opening(self, variant: Variant) -> Opening | None:
        """None leaves it to the default."""
        if self.openings is None:
            return self.opening
        if self.opening is not None:
            raise click.UsageError("--opening and --openings cannot go together")
        if records := list(notation.read(self.openings, variant=variant)):
            return records
        raise NotationError("the file holds no opening").at(self.openings)
