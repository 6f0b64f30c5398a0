"""`fourfall variants`: the list of games and their options."""

from __future__ import annotations

import json

import click

from fourfall import core
from fourfall.cli import options as shared
from fourfall.cli.declaring import takes


@click.command()
@takes(shared.JsonOptions)
def variants(options: shared.JsonOptions) -> None:
    """List the variants and their options, defaults first.

    \b
    Example:
      fourfall variants
    """
    entries = core.variants()
    if options.as_json:
        listed = [
            {
                "name": entry.name,
                "description": entry.description,
                "options": entry.options | entry.grid_options,
                "combines_with": entry.combines_with,
            }
            for entry in entries
        ]
        print(json.dumps(listed))
        return
    for entry in entries:
        print(f"{entry.name:8} {entry.description}")
        for option, values in entry.options.items():
            print(f"{'':11}{option}={values}")
        if entry.combines_with:
            print(f"{'':11}combines with {', '.join(entry.combines_with)}")
    without_grid = " and ".join(entry.name for entry in entries if not entry.grid_options)
    print(f"\nEvery game but {without_grid} also takes:")
    for option, values in entries[0].grid_options.items():
        print(f"  {option}={values}")
    print("\nJoin games with +, and give options after a colon:")
    print("  --variant popout+five+powerup:size=6x5,strips=xx")
