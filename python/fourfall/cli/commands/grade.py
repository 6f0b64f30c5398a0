"""`fourfall grade`: how often a seat gives up the result, against proven values."""

from __future__ import annotations

import contextlib
import json
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any

import click

from fourfall.agents import grading
from fourfall.agents.grading import Grade, Question, Tally
from fourfall.agents.protocol import ForfeitError, cause_of
from fourfall.agents.seats.loading import load, parts_of
from fourfall.cli import options as shared
from fourfall.cli.competing.options import SeatOptions
from fourfall.cli.console import print_error, printable
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.numbers import WholeNumber
from fourfall.cli.progress import progress_bar
from fourfall.cli.seats import ENGINES, open_pool, variant_for
from fourfall.errors import FourfallError
from fourfall.evaluation import Limit
from fourfall.variant import Move, Variant

_CAUSES_SHOWN = 5


@dataclass(frozen=True)
class GradeOptions(SeatOptions):
    """The options of `fourfall grade`."""

    seat: str = argument(shell_complete=shared.completing(ENGINES))
    positions: int = option(
        "--positions",
        type=WholeNumber(min=1),
        default=grading.POSITIONS,
        metavar="N",
        show_default=True,
        help="How many to ask from each phase.",
    )
    proof_nodes: int | None = option(
        "--proof-nodes",
        type=WholeNumber(0, 2**63 - 1),
        metavar="N",
        help="The limit for proving each position.  [default: none in classic 7x6, else 50,000]",
    )
    batched: bool = option(
        "--batched",
        is_flag=True,
        help="The seat is a policy that takes all the positions at once.",
    )


def _questions(options: GradeOptions, variant: Variant) -> list[Question]:
    limit = None if options.proof_nodes is None else Limit(nodes=options.proof_nodes)
    with progress_bar("positions proven") as report:
        asked = grading.questions(variant, options.positions, options.seed, None, limit, report)
    if not asked:
        raise FourfallError(f"no position of {variant} could be proven; raise --proof-nodes")
    return asked


def _grade_seat(options: GradeOptions, variant: Variant) -> Grade:
    """To the seat, each position is a new game."""
    settings, workers = options.settings([options.seat], variant, options.positions)
    with open_pool([options.seat], settings, workers) as pool:
        asked = _questions(options, variant)

        def ask(index: int) -> tuple[int, Move | str]:
            with pool.player(options.seat, index) as player:
                return index, grading.answer_of(player, asked[index])

        answers: dict[int, Move | str] = {}
        with progress_bar("positions asked") as report:
            for index, answer in pool.run(ask, range(len(asked))):
                answers[index] = answer
                report(len(answers), len(asked))
    return grading.tallied((question, answers[index]) for index, question in enumerate(asked))


def _grade_policy(options: GradeOptions, variant: Variant) -> Grade:
    """It is called once, in this process."""
    source, name, _ = parts_of(options.seat)
    if not source or not name:
        raise click.UsageError("a batched policy is module:callable or file.py:callable")
    with contextlib.redirect_stdout(sys.stderr):
        try:
            policy = load(source, name)
        except ForfeitError as error:
            raise click.UsageError(printable(str(error))) from None
        asked = _questions(options, variant)
        try:
            answers = grading.policy_answers(policy, asked)
        except (Exception, SystemExit) as error:
            raise FourfallError(f"{options.seat}: {cause_of(error)}") from None
    return grading.tallied(zip(asked, answers, strict=True))


def _tally_json(tally: Tally) -> dict[str, Any]:
    names = ("positions", "mistakes", "blunders", "forfeits", "rate", "rate_interval")
    return {name: getattr(tally, name) for name in names}


def _print_table(found: Grade) -> None:
    print("\n         positions  mistakes  blunders  forfeits    rate  (95% interval)")
    for name, tally in {**found.phases, "all": found}.items():
        low, high = tally.rate_interval
        rate = (
            "none proven" if tally.rate is None else f"{tally.rate:6.1%}  ({low:.1%} to {high:.1%})"
        )
        print(
            f"{name:7}  {tally.positions:9}  {tally.mistakes:8}  {tally.blunders:8}  "
            f"{tally.forfeits:8}  {rate}"
        )


@click.command()
@takes(GradeOptions)
def grade(options: GradeOptions) -> None:
    """Count how often a seat gives up a proven win or draw, by phase of the game.

    The seat is as in `fourfall match`, and --time and --nodes are for it, not for the proofs.

    \b
    Example:
      fourfall grade club --positions 20
    """
    variant = variant_for([options.seat], options.variant)
    found = (_grade_policy if options.batched else _grade_seat)(options, variant)
    causes = Counter(error.cause for error in found.errors if error.cause)
    for cause, count in causes.most_common(_CAUSES_SHOWN):
        print_error(f"{options.seat} forfeits {count} of the positions: {cause}")
    if options.as_json:
        phases = {name: _tally_json(tally) for name, tally in found.phases.items()}
        summary = {"seat": options.seat, "variant": str(variant), **_tally_json(found)}
        print(json.dumps(summary | {"phases": phases}))
    else:
        print(f"{printable(options.seat)} in {variant}, against perfect play")
        _print_table(found)
