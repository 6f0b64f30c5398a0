"""The options that several commands share."""

from __future__ import annotations

import contextlib
import math
import os
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

import click

from fourfall.cli.catalogue import VARIANTS
from fourfall.errors import NotationError, VariantError
from fourfall.evaluation import Limit, default_limit
from fourfall.game import Game
from fourfall.solver import Solver
from fourfall.variant import Variant

Options = Mapping[str, Any]
_Command = TypeVar("_Command", bound=Callable[..., Any])

INPUT_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)
FORMATS = ("pgn", "lines", "csv", "tsv", "json", "jsonl", "kaggle", "pons", "uci", "boards")


def _as_variant(_: click.Context, __: click.Parameter, text: str) -> Variant:
    try:
        return Variant(text)
    except VariantError as error:
        raise click.BadParameter(str(error)) from None


def _a_number(_: click.Context, __: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):
        raise click.BadParameter("nan is not a number")
    return value


def completing(
    words: Collection[str],
) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _, __, typed: [word for word in words if word.startswith(typed)]


def _together(*decorators: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def apply(command: _Command) -> _Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


variant_option = click.option(
    "--variant",
    default="classic",
    metavar="NAME",
    callback=_as_variant,
    shell_complete=completing(VARIANTS),
    help="The game, such as popout or classic:size=8x7. See `fourfall variants`.",
)
variant_options = _together(
    variant_option,
    click.option(
        "--zero-based",
        is_flag=True,
        help="Columns in the input count from 0. Output always counts from 1.",
    ),
)
position_options = _together(
    click.argument("moves", nargs=-1),
    click.option("--position", metavar="TEXT", help="Start from this position text."),
)
file_options = _together(
    click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="The input's format, if its content does not tell.",
    ),
    click.option("--column", metavar="NAME", help="The field of a table that holds the moves."),
)
seed_option = click.option(
    "--seed",
    type=int,
    help="For Quatro: its sampling, and the chance events that the moves leave out.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
ascii_option = click.option(
    "--ascii", "ascii_only", is_flag=True, help="Draw with letters in place of shapes."
)
machine_options = _together(
    click.option(
        "--threads",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="Threads to use.  [default: every core]",
    ),
    click.option(
        "--memory",
        type=click.FloatRange(0, 2**30, min_open=True),
        default=256,
        metavar="MB",
        callback=_a_number,
        help="Memory for the search, in all.",
        show_default=True,
    ),
)
limit_options = _together(
    click.option(
        "--time",
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        callback=_a_number,
        help="The limit for each position; inf lifts the default.",
    ),
    click.option(
        "--nodes",
        type=click.IntRange(0, 2**63 - 1),
        metavar="N",
        help="The limit for each position, in place of the default time.",
    ),
)
book_options = _together(
    click.option("--book", type=click.Path(exists=True, dir_okay=False), help="An opening book."),
    click.option("--no-book", is_flag=True, help="Use no opening book."),
)
engine_options = _together(machine_options, limit_options, book_options)
solver_options = _together(
    machine_options,
    limit_options,
    click.option("--weak", is_flag=True, help="Prove only win, draw or loss."),
    book_options,
    seed_option,
)


@dataclass(frozen=True)
class Search:
    """A solver, and what the options ask of it."""

    solver: Solver
    weak: bool
    limit: Limit | None  # None leaves it to each variant's default

    @classmethod
    def from_options(cls, options: Options) -> Search:
        if options["book"] and options["no_book"]:
            raise click.UsageError("--book and --no-book cannot go together")
        solver = Solver(
            options["threads"],
            options["memory"],
            options["book"] or not options["no_book"],
            seed=options["seed"] or 0,
        )
        limit = Limit(options["time"], options["nodes"])
        return cls(solver, options["weak"], None if limit == Limit() else limit)

    def limit_for(self, variant: Variant, default_seconds: float) -> Limit:
        return self.limit or default_limit(variant, default_seconds)


def reading(options: Options) -> dict[str, Any]:
    """The arguments for `notation.read`."""
    return {name: options[name] for name in ("variant", "zero_based", "format", "column")}


def game_from(options: Options) -> Game:
    """Without a seed, Quatro's chance events must be among the moves."""
    moves = " ".join(options["moves"])
    seed = options.get("seed")
    try:
        return Game(
            options["variant"],
            moves,
            position=options["position"],
            seed=seed,
            chance="manual" if seed is None else "seeded",
            zero_based=options["zero_based"],
        )
    except NotationError as error:
        if hint := _what_it_may_be(moves, options):
            raise NotationError(f"{error}; {hint}") from None
        raise


def _what_it_may_be(moves: str, options: Options) -> str | None:
    """For text that was given as moves, but is not."""
    if os.path.isfile(moves):
        return "a file of positions follows --batch" if "batch" in options else None
    if moves.count("/") > 1:
        return "a position text follows --position"
    with contextlib.suppress(VariantError):
        return f"for that game, give --variant {Variant(moves.partition(' ')[0])}"
    return None
