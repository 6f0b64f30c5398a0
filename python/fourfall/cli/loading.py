"""Imports without the garbage collector, which would slow each command's start and exit."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def loading() -> Iterator[None]:
    """What the block loads stays to the end, so the collector need never look it over."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
