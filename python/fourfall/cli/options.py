"""The groups of options that several commands share. A command inherits those that it takes.

Every command loads them all, so they go without `__eq__` and `__repr__`, which are slow to make,
and the solver is imported only where it is needed.
"""

from __future__ import annotations

import contextlib
import functools
import os
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypedDict

import click

from fourfall import core
from fourfall.cli.console import print_note
from fourfall.cli.declaring import argument, option
from fourfall.cli.numbers import Amount, WholeNumber
from fourfall.errors import NotationError, VariantError
from fourfall.game import Game
from fourfall.grids import CELL_ORDERS
from fourfall.variant import Variant

if TYPE_CHECKING:
    from fourfall.evaluation import Limit
    from fourfall.solver import Solver

INPUT_FILE = click.Path(exists=True, allow_dash=True)  # or a folder of them
EXISTING_FILE = click.Path(exists=True, dir_okay=False)
OUTPUT_FILE = click.Path(dir_okay=False)
_LONGEST_POSITION = 1 << 16  # bytes


class _FormatChoice(click.Choice[str]):
    """The formats that can be read. The readers list them, and are loaded only when asked."""

    def __init__(self) -> None:
        self.case_sensitive = False

    @functools.cached_property
    def choices(self) -> Sequence[str]:  # type: ignore[override]
        from fourfall.notation.importers.choosing import FORMATS

        return [name for name in FORMATS if name != "pons-protocol"]  # that one is `solve --pons`


def _as_variant(_: click.Context, __: click.Parameter, text: str) -> Variant:
    """A click callback that parses a variant's name."""
    try:
        return Variant(text)
    except VariantError as error:
        raise click.BadParameter(str(error)) from None


def completing(
    words: Collection[str],
) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """A shell completion that offers these words."""
    return lambda _, __, typed: [word for word in words if word.startswith(typed)]


@dataclass(frozen=True, eq=False, repr=False)
class JsonOptions:
    """Output for programs."""

    as_json: bool = option("--json", is_flag=True, help="Print JSON.")


@dataclass(frozen=True, eq=False, repr=False)
class ClusterOptions:
    """Where the search is done."""

    scheduler: str | None = option(
        "--scheduler", metavar="ADDRESS", help="Search on the workers of a Dask cluster."
    )


@dataclass(frozen=True, eq=False, repr=False)
class AsciiOptions:
    """How boards are drawn."""

    ascii_only: bool = option("--ascii", is_flag=True, help="Draw with letters in place of shapes.")


@dataclass(frozen=True, eq=False, repr=False)
class SeedOptions:
    """The seed. A command that uses it for more declares it again, with its own help."""

    seed: int | None = option(
        "--seed",
        type=int,
        help="For Quatro: its sampling, and the chance events that the moves leave out.",
    )


@dataclass(frozen=True, eq=False, repr=False)
class VariantOptions:
    """Which game is meant."""

    variant: Variant = option(
        "--variant",
        default="classic",
        metavar="NAME",
        callback=_as_variant,
        shell_complete=completing([entry.name for entry in core.variants()]),
        help="The game, such as popout or classic:size=8x7. See `fourfall variants`.",
    )


@dataclass(frozen=True, eq=False, repr=False)
class NotationOptions(VariantOptions):
    """How moves are read."""

    zero_based: bool = option(
        "--zero-based",
        is_flag=True,
        help="Columns in the input count from 0. Output always counts from 1.",
    )


class ReadArguments(TypedDict):
    """The arguments of `notation.read` that come from the command line."""

    variant: Variant
    zero_based: bool
    format: str | None
    column: str | None
    players: Sequence[str] | None
    cell_order: str | None
    on_note: Callable[[str], object]


@dataclass(frozen=True, eq=False, repr=False)
class FileOptions(NotationOptions):
    """How files of games are read."""

    format: str | None = option(
        "--format",
        type=_FormatChoice(),
        help="The input's format, if its content does not tell.",
    )
    column: str | None = option(
        "--column", metavar="NAME", help="The field of a table that holds the moves."
    )
    players: str | None = option(
        "--players",
        metavar="A,B",
        help="The fields that hold the players' names, in order of play.",
    )
    cell_order: str | None = option(
        "--cell-order",
        type=click.Choice(CELL_ORDERS),
        help="The order of a board's cells, if its discs do not tell.",
    )

    @functools.cached_property
    def _print_note_once(self) -> Callable[[str], object]:
        """Some commands read a file twice."""
        return functools.cache(print_note)

    def read_arguments(self) -> ReadArguments:
        """The arguments for `notation.read`."""
        return ReadArguments(
            variant=self.variant,
            zero_based=self.zero_based,
            format=self.format,
            column=self.column,
            players=self.players.split(",") if self.players else None,
            cell_order=self.cell_order,
            on_note=self._print_note_once,
        )


@dataclass(frozen=True, eq=False, repr=False)
class PositionOptions(SeedOptions, NotationOptions):
    """One position, given on the command line."""

    moves: tuple[str, ...] = argument(nargs=-1)
    position: str | None = option(
        "--position",
        metavar="TEXT",
        help="Start from this position text or drawn grid; - reads one from standard input.",
    )

    @functools.cached_property
    def _position_text(self) -> str | None:
        text = self.position
        if text is None:
            return None
        from fourfall import slips

        if text == "-":
            if sys.stdin is None:
                raise click.UsageError("--position - needs standard input, which is closed")
            text = sys.stdin.buffer.read(_LONGEST_POSITION).decode("utf-8-sig", "replace")
        if slips.is_drawing(text, self.variant):
            return slips.position_of_drawing(text, self.variant, print_note)
        return text

    def game(self, hint_for_file: str | None = None) -> Game:
        """The game that the options describe.

        Without a seed, Quatro's chance events must be among the moves. `hint_for_file` is added to
        the error if the moves are really the name of a file.
        """
        moves = " ".join(self.moves)
        try:
            return Game(
                self.variant,
                moves,
                position=self._position_text,
                seed=self.seed,
                chance="manual" if self.seed is None else "seeded",
                zero_based=self.zero_based,
            )
        except NotationError as error:
            if hint := hint_for_file if os.path.isfile(moves) else _misplaced_text_hint(moves):
                raise NotationError(f"{error}; {hint}") from None
            raise


def _misplaced_text_hint(text: str) -> str | None:
    """Advice for a position or a variant that was given in place of moves."""
    if text.count("/") > 1:
        return "a position text follows --position"
    with contextlib.suppress(VariantError):
        return f"for that game, give --variant {Variant(text.partition(' ')[0])}"
    return None


@dataclass(frozen=True, eq=False, repr=False)
class MachineOptions:
    """How much of the machine a search may use."""

    threads: int | None = option(
        "--threads",
        type=WholeNumber(1, 1024),
        metavar="N",
        help="Threads to use.  [default: every core]",
    )
    memory: float = option(
        "--memory",
        type=Amount("megabytes", "4096 for 4 GB", min=0, max=2**30, min_open=True),
        default=256,
        metavar="MB",
        help="Memory for the search, in all.",
        show_default=True,
    )


@dataclass(frozen=True, eq=False, repr=False)
class SearchOptions(SeedOptions, MachineOptions):
    """A solver's resources, limits and book."""

    time: float | None = option(
        "--time",
        type=Amount("seconds", "1 or 0.5", min=0),
        metavar="SECONDS",
        help="The limit for each position; inf lifts the default.",
    )
    nodes: int | None = option(
        "--nodes",
        type=WholeNumber(0, 2**63 - 1),
        metavar="N",
        help="The limit for each position, in place of the default time.",
    )
    book: str | None = option("--book", type=EXISTING_FILE, help="An opening book.")
    no_book: bool = option("--no-book", is_flag=True, help="Use no opening book.")

    def search(self, sharers: int = 1) -> Search:
        """A new solver with its limit. It takes one of `sharers` equal parts of the memory."""
        from fourfall.evaluation import Limit
        from fourfall.solver import Solver

        if self.book and self.no_book:
            raise click.UsageError("--book and --no-book cannot go together")
        book = self.book or not self.no_book
        solver = Solver(self.threads, self.memory / sharers, book, seed=self.seed or 0)
        limit = Limit(self.time, self.nodes)
        return Search(solver, None if limit == Limit() else limit)


@dataclass(frozen=True, eq=False, repr=False)
class ProofOptions(SearchOptions):
    """The options of a search, and how much it is to prove."""

    weak: bool = option("--weak", is_flag=True, help="Prove only win, draw or loss.")


class Search(NamedTuple):
    """A solver, and the limit that the options set for it."""

    solver: Solver
    limit: Limit | None  # None leaves it to each variant's default

    def limit_for(self, variant: Variant, default_seconds: float) -> Limit:
        """The limit that was given, or else the variant's default."""
        from fourfall.evaluation import default_limit

        return self.limit or default_limit(variant, default_seconds)
