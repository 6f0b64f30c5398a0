"""Runs the command line as a whole process, and measures it. For Linux."""

from __future__ import annotations

import os
import resource
import signal
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass
class Run:
    seconds: float  # from the start, or from the interrupt if there was one
    peak_mb: float
    status: int
    errors: str


def run(
    *arguments: object, interrupt_after: float | None = None, cap_bytes: int | None = None
) -> Run:
    def cap() -> None:
        if cap_bytes is not None:
            resource.setrlimit(resource.RLIMIT_AS, (cap_bytes, cap_bytes))
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background shell would have it ignored

    command = [sys.executable, "-m", "fourfall", *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=cap
    ) as process:
        if interrupt_after is not None:
            time.sleep(interrupt_after)
            start = time.perf_counter()
            process.send_signal(signal.SIGINT)
        assert process.stderr is not None
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    return Run(seconds, usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), errors)
