"""The words in which a batch states a value: a score, win:N, loss:N or draw."""

import re

UNKNOWN = "?"
FULL_COLUMN = "-1000"
VALUE = re.compile(
    r"(?P<number>[-+]?\d{1,4})(?:\.0+)?|(?P<result>win|loss|draw)(?::(?P<distance>\d{1,9}))?",
    re.IGNORECASE,
)
