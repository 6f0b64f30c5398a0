"""A small process that ends the seats' processes if the match itself is killed.

It reads "+ID" when one starts and "-ID" when one has been ended. Its input closes when the match
ends, however that happens, and it then ends those that are left. It is run as a plain script, so
it imports nothing from Fourfall. Windows needs none, since its job objects do the same.
"""

import contextlib
import os
import signal
import sys


def kill_tree(process_id: int) -> None:
    """End a process and those that it started. It must lead its own process group."""
    if sys.platform != "win32":
        # macOS refuses a group that holds only dead processes.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process_id, signal.SIGKILL)


def main() -> None:
    running: set[int] = set()
    for line in sys.stdin:
        (running.add if line[0] == "+" else running.discard)(int(line[1:]))
    for process_id in running:
        kill_tree(process_id)


if __name__ == "__main__":
    main()
