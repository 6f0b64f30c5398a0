"""Regular expressions that are compiled on first use.

The readers have dozens, of which one file needs few. Compiling them all would add a tenth to the
time that a command takes to start.
"""

from __future__ import annotations

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, text: str, flags: int) -> None:
        self._arguments = text, flags

    def __getattr__(self, name: str) -> Any:
        """The compiled pattern's method, which is kept so that later calls go straight to it."""
        method = getattr(re.compile(*self._arguments), name)
        setattr(self, name, method)
        return method


def lazy_pattern(text: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, for a pattern that is used only through its methods."""
    return cast("re.Pattern[str]", _LazyPattern(text, flags))
