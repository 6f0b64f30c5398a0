"""The sizes beyond which a record is refused, so that no file can exhaust the memory.

The core holds the same limits for the notation, and those on moves and variations.
"""

from fourfall.errors import NotationError

MAX_TOKEN = 1 << 20
MAX_RECORD = 64 << 20
MAX_DEPTH = 200


def token_too_long(what: str) -> NotationError:
    return NotationError(f"{what} is longer than the limit of 1 MiB")


def record_too_long() -> NotationError:
    return NotationError("the record is longer than the limit of 64 MiB")
