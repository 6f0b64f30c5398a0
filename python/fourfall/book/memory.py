"""The memory that work on a book takes beside the search's table, checked before it starts.

That memory follows from the grid and the depth, and cannot be traded for time as the table can.
"""

from __future__ import annotations

from fourfall import core
from fourfall.errors import BookError
from fourfall.machine import usable_memory
from fourfall.variant import Variant

_MB = 1 << 20
# A solver's default memory. Whoever asks for less is short of it, and work is then held to this.
_DEFAULT_MB = 256
# While a book is written and read back, its bytes are held this many times over.
BOOK_COPIES = 4


def check_memory(work: str, needed: int, memory_mb: float = _DEFAULT_MB) -> None:
    """Raise BookError if `work` needs more bytes than the machine or `memory_mb` allows."""
    problem = f"{work} may take {needed / _MB:,.0f} MB beside the search"
    if needed > (available := usable_memory()):
        raise BookError(f"{problem}, but this machine has {available / _MB:,.0f} MB")
    if memory_mb < _DEFAULT_MB < needed / _MB:
        raise BookError(
            f"{problem}, which is too much for a memory of {memory_mb:g} MB; to allow it, give "
            f"--memory (memory_mb) of {_DEFAULT_MB} or more"
        )


def new_frontier(
    variant: Variant, depth: int, memory_mb: float = _DEFAULT_MB, *, for_shard: bool = False
) -> core.Frontier:
    """List a book's frontier, if there is the memory for it and, unless `for_shard`, the book."""
    frontier_bytes, book_bytes = core.Frontier.most_bytes(variant.native, depth)
    check_memory(
        f"{'a shard of ' if for_shard else ''}a book of {variant} to {depth} moves",
        frontier_bytes + (0 if for_shard else BOOK_COPIES * book_bytes),
        memory_mb,
    )
    return core.Frontier(variant.native, depth)
