"""`fourfall verify`: checking a proof with the rules alone."""

from __future__ import annotations

import json
from dataclasses import dataclass

import click

from fourfall import proofs
from fourfall.cli import options as shared
from fourfall.cli.declaring import argument, takes
from fourfall.render.scene import player_name


@dataclass(frozen=True)
class VerifyOptions(shared.JsonOptions):
    """The options of `fourfall verify`."""

    file: str = argument(type=shared.EXISTING_FILE)


@click.command()
@takes(VerifyOptions)
def verify(options: VerifyOptions) -> None:
    """Check a proof from `solve --proof` against every reply, by the rules alone.

    \b
    Example:
      fourfall solve 4455 --proof win.jsonl
      fourfall verify win.jsonl
    """
    proof = proofs.verify(options.file)
    if options.as_json:
        print(json.dumps(proof.to_json()))
        return
    winner = player_name(proof.variant, proof.winner)
    print(f"The proof holds: {winner} wins {proof.variant} from {proof.position}")
    print(f"Positions: {proof.positions:,}. Moves in the longest game: {proof.longest}.")
