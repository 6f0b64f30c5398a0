"""Keeps users' text from being run as a formula when a CSV file is opened in a spreadsheet.

The signs and the remedy, an apostrophe, are those of OWASP's page on CSV injection.
"""

from __future__ import annotations

import functools
import re

# What starts a formula: = + - @ or their full-width forms, which blanks and quotes may precede.
_FORMULA = r"[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20]"
_UNSAFE_START = re.compile(rf"[\t\r\n]|{_FORMULA}")
# Where semicolons separate cells, our quotes count for nothing, so each of these starts a cell.
_BREAK_BEFORE_FORMULA = re.compile(rf"[;\t\r\n](?={_FORMULA})")


@functools.lru_cache(maxsize=1024)  # every row of a game repeats its names
def spreadsheet_text(text: str) -> str:
    """The text with an apostrophe wherever a cell could begin with a formula."""
    # One apostrophe covers all leading blanks, unless a semicolon could end a formula after them.
    covered = 0 if ";" in text else len(text) - len(text.lstrip())
    safe = text[:covered] + _BREAK_BEFORE_FORMULA.sub(r"\g<0>'", text[covered:])
    return ("'" + safe if _UNSAFE_START.match(text) else safe).replace("\0", "\ufffd")
