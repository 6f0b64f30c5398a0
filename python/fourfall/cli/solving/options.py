"""The options of `fourfall solve`."""

from __future__ import annotations

from dataclasses import dataclass

from fourfall.cli import options as shared
from fourfall.cli.declaring import option

DEFAULT_SECONDS = 10.0


@dataclass(frozen=True)
class SolveOptions(
    shared.PositionOptions,
    shared.FileOptions,
    shared.ProofOptions,
    shared.ClusterOptions,
    shared.JsonOptions,
    shared.AsciiOptions,
):
    """What is to be solved, and what is printed about it."""

    all_moves: bool = option("-a", "--all", is_flag=True, help="Score every move.")
    weak: bool = option("-w", "--weak", is_flag=True, help="Prove only win, draw or loss.")
    line: bool = option("--line", is_flag=True, help="Add the best line of play.")
    proof: str | None = option(
        "--proof",
        type=shared.OUTPUT_FILE,
        help="Write the winning strategy, which `fourfall verify` checks. Lifts the default time.",
    )
    checkpoint: str | None = option(
        "--checkpoint",
        type=shared.OUTPUT_FILE,
        help="Save what is proven in this file, and go on from it. Lifts the default time.",
    )
    batch: str | None = option(
        "--batch",
        type=shared.INPUT_FILE,
        help="Solve each position in a file, or - for standard input.",
    )
    check: bool = option(
        "--check", is_flag=True, help="Compare a batch's answers with the values that it holds."
    )
    pons: bool = option(
        "--pons", is_flag=True, help="Speak the line protocol of Pascal Pons's solver."
    )
