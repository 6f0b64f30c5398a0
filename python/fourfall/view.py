"""Where stored pickles look for `View`. It is defined beside `Game`, since each makes the other."""

from fourfall.game import View

__all__ = ["View"]
