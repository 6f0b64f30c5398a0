"""The networks, as files: their weights, compressed by zlib.

Cost and line networks steer proofs, and a value network guesses where there is none.
networks/README.md says how they are made.
"""

from __future__ import annotations

import functools
import os
import zlib
from collections.abc import Callable
from typing import Literal, TypeVar

from fourfall import core
from fourfall.errors import FourfallError
from fourfall.variant import Variant

FOLDER = os.path.join(os.path.dirname(__file__), "networks")

# The value network for grids that have none of their own, and the rules that it has learnt.
ANY_GRID = "any"
_ANY_GRID_RULES = {"classic", "popout", "five", "powerup"}

Kind = Literal["cost", "line", "value"]
_Network = TypeVar("_Network")


def name_of(variant: Variant) -> str:
    """The name of the variant's own networks. Options but the grid's share a network."""
    return f"{'+'.join(variant.native.parts)}_{variant.columns}x{variant.rows}_{variant.connect}"


def path_of(kind: Kind, name: str) -> str:
    return os.path.join(FOLDER, kind, f"{name}.network")


def _read(
    make: Callable[[core.Variant, bytes], _Network], variant: Variant, path: str
) -> _Network | None:
    try:
        with open(path, "rb") as file:
            return make(variant.native, zlib.decompress(file.read()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, zlib.error) as error:
        message = f"the network cannot be read ({error}); install Fourfall again"
        raise FourfallError(message).at(path) from None


@functools.lru_cache(maxsize=64)
def cost_network_for(variant: Variant) -> core.CostNetwork | None:
    return _read(core.CostNetwork, variant, path_of("cost", name_of(variant)))


@functools.cache
def _classic_line_network() -> core.LineNetwork | None:
    classic = Variant("classic")
    return _read(core.LineNetwork, classic, path_of("line", name_of(classic)))


def line_network_for(variant: Variant) -> core.LineNetwork | None:
    """That of classic 7x6, which also serves the games that can turn into it."""
    return _classic_line_network() if variant.native.drop_game_name == "classic" else None


@functools.lru_cache(maxsize=16)
def value_network_for(variant: Variant) -> core.ValueNetwork | None:
    """The variant's own network, or else that for any grid, if it has learnt the rules."""
    # The pie rule changes one move, after which the game is classic.
    own = name_of(variant).replace("pie_", "classic_")
    network = _read(core.ValueNetwork, variant, path_of("value", own))
    if network is None and set(own.partition("_")[0].split("+")) <= _ANY_GRID_RULES:
        return _read(core.ValueNetwork, variant, path_of("value", ANY_GRID))
    return network
