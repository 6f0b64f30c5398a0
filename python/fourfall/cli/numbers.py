"""The types of numeric options. Click's own would say only "not a valid float range"."""

from __future__ import annotations

import math
from typing import Any

import click


class WholeNumber(click.IntRange):
    """An integer within a range."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            number = int(value)
        except ValueError:
            self.fail(f"{value!r} is not a whole number in plain digits", param, ctx)
        return super().convert(number, param, ctx)


class Amount(click.FloatRange):
    """A number of some unit, within a range. It refuses nan, which would pass any range."""

    def __init__(self, unit: str, example: str, **bounds: Any) -> None:
        super().__init__(**bounds)
        self._advice = f"give {unit} without a unit, such as {example}"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            number = float(value)
        except ValueError:
            number = math.nan
        if math.isnan(number):
            self.fail(f"{value!r} is not a number; {self._advice}", param, ctx)
        return super().convert(number, param, ctx)
