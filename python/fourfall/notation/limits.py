"""The sizes beyond which a record is refused, so that no file can exhaust the memory."""

from fourfall import core
from fourfall.errors import NotationError

MAX_TOKEN = core.MAX_TOKEN_BYTES
MAX_RECORD = core.MAX_RECORD_BYTES
MAX_DEPTH = core.MAX_VARIATION_DEPTH
MAX_VALUES = 4_000_000  # in one JSON record, or in one row of a table


def over_limit(message: str) -> NotationError:
    error = NotationError(message)
    error.kind = "limit"
    return error


def token_too_long(what: str) -> NotationError:
    return over_limit(f"{what} is longer than the limit of 1 MiB")


def record_too_long() -> NotationError:
    return over_limit("the record is longer than the limit of 64 MiB")


def too_many_values() -> NotationError:
    return over_limit(
        "the record holds more values than the limit of 4,000,000, which is ample for a game's "
        "1,000,000 moves"
    )
