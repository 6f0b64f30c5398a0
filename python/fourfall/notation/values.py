"""The words in which a batch states a value: a score, win:N, loss:N or draw."""

import re

from fourfall.patterns import lazy_pattern

UNKNOWN = "?"
FULL_COLUMN = "-1000"
VALUE = lazy_pattern(
    r"(?P<number>[-+]?\d{1,4})(?:\.0+)?|(?P<result>win|loss|draw)(?::(?P<distance>\d{1,9}))?",
    re.IGNORECASE,
)
