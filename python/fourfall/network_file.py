"""The networks that steer proofs, as files. networks/README.md says how they are made."""

from __future__ import annotations

import functools
import os
import zlib

from fourfall import core
from fourfall.errors import FourfallError
from fourfall.variant import Variant

FOLDER = os.path.join(os.path.dirname(__file__), "networks")


def path_of(variant: Variant) -> str:
    """Where the variant's network is, if it has one. Options but the grid's share a network."""
    rules = "+".join(variant.native.parts)
    return os.path.join(
        FOLDER, f"{rules}_{variant.columns}x{variant.rows}_{variant.connect}.network"
    )


@functools.lru_cache(maxsize=64)
def network_for(variant: Variant) -> core.Network | None:
    """The variant's network, read on first use. The file is its weights, compressed by zlib."""
    path = path_of(variant)
    try:
        with open(path, "rb") as file:
            return core.Network(variant.native, zlib.decompress(file.read()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, zlib.error) as error:
        message = f"the network cannot be read ({error}); install Fourfall again"
        raise FourfallError(message).at(path) from None
