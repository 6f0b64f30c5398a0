"""`fourfall serve` as a process, for the tests of the server and of its page."""

import contextlib
import subprocess

from helpers import FOURFALL


@contextlib.contextmanager
def served(*arguments):
    """Gives the process and its address. It must end cleanly when told to, and log nothing."""
    command = [*FOURFALL, "serve", "--no-browser", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.terminate()
            _, errors = process.communicate()
    assert errors == ""
