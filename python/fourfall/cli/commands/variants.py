"""`fourfall variants`: the list of games and their options."""

from __future__ import annotations

import json

import click

from fourfall.cli import options as shared
from fourfall.cli.catalogue import COMBINING, GRID_OPTIONS, VARIANTS
from fourfall.cli.declaring import takes


@click.command()
@takes(shared.JsonOptions)
def variants(options: shared.JsonOptions) -> None:
    """List the variants and their options, defaults first.

    \b
    Example:
      fourfall variants
    """
    if options.as_json:
        listed = [
            {
                "name": name,
                "description": description,
                "options": settings | ({} if name == "quatro" else GRID_OPTIONS),
            }
            for name, (description, settings) in VARIANTS.items()
        ]
        print(json.dumps(listed))
        return
    for name, (description, settings) in VARIANTS.items():
        print(
            f"{name:9}{description}",
            *(f"{'':11}{option}={values}" for option, values in settings.items()),
            sep="\n",
        )
    print(
        "\nEvery game but quatro also takes:",
        *(f"  {option}={values}" for option, values in GRID_OPTIONS.items()),
        sep="\n",
    )
    print(f"\n{COMBINING}")
