"""The signals that a command treats as Ctrl-C."""

from __future__ import annotations

import signal

# A plain kill, a closed terminal and Ctrl-Break, of which each system has only some.
ENDING_SIGNALS: list[signal.Signals] = [
    getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]
