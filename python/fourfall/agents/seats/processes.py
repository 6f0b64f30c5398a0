"""Child processes that are not trusted to answer, to keep quiet or to end.

Threads do the reading and the writing, because Windows cannot wait on a pipe with a timeout.
"""

from __future__ import annotations

import contextlib
import functools
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import IO, Any

from fourfall.agents.protocol import ForfeitError
from fourfall.agents.seats import guard

MOST_OUTPUT = 2**20  # bytes on both streams together, from one request to the next
_EXIT_SECONDS = 2.0  # for a process to end by itself
_POLL_SECONDS = 0.25


def _spawn(
    command: Sequence[str], output: int
) -> tuple[subprocess.Popen[bytes], Callable[[], None]]:
    """A process that Ctrl-C does not reach, and a function that ends it and all that it starts."""

    def start(**apart: Any) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, **apart
        )

    if sys.platform == "win32":
        from fourfall import windows

        child = start(creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED)
        try:
            return child, windows.Job(child.pid).close
        except BaseException:
            with child:
                child.kill()
            raise
    else:
        child = start(start_new_session=True)
        return child, functools.partial(guard.kill_tree, child.pid)


class Process:
    """A program that is sent requests and answers in lines. Each failure is a ForfeitError."""

    def __init__(self, command: Sequence[str], log: Callable[[str], object]) -> None:
        """`log` is given each line of the program's standard error."""
        try:
            self._child, self._kill_tree = _spawn(command, subprocess.PIPE)
        except OSError as error:  # no forfeit, since this machine may only be short of something
            raise OSError(error.errno, f"cannot run {command[0]}: {error.strerror}") from None
        self.id = self._child.pid
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        # Each line comes with its time of arrival. None says that no more will come.
        self._lines: queue.SimpleQueue[tuple[str, float] | None] = queue.SimpleQueue()
        self._output_bytes = 0
        self._flooded = False
        self._asked_at = time.perf_counter()
        self._threads = [
            threading.Thread(target=work, args=arguments, daemon=True)
            for work, *arguments in (
                (self._write, self._child.stdin),
                (self._read_answers, self._child.stdout),
                (self._read, self._child.stderr, log),
            )
        ]
        for thread in self._threads:
            thread.start()

    @property
    def is_sound(self) -> bool:
        return not self._flooded and self._child.poll() is None

    def send(self, request: bytes) -> None:
        """Starts the clock and the count of output again."""
        self._output_bytes = 0
        self._asked_at = time.perf_counter()
        self._requests.put(request)

    def receive(self, limit: float) -> tuple[str, float]:
        """The next line and the seconds since the last request, which may be at most `limit`."""
        while True:
            left = self._asked_at + limit - time.perf_counter()
            try:
                arrival = self._lines.get(timeout=min(max(left, 0), _POLL_SECONDS))
            except queue.Empty:
                if left <= 0:
                    break
                if self._child.poll() is not None:
                    self._kill_tree()  # its children may be holding the pipe open
                continue
            if arrival is None or self._flooded:
                raise ForfeitError(self._why_it_stopped())
            line, arrived_at = arrival
            if arrived_at - self._asked_at > limit:
                break
            return line, max(0, arrived_at - self._asked_at)
        raise ForfeitError(f"it gave no answer within {limit:g} s")

    def close_input(self) -> None:
        self._requests.put(None)

    def wait(self, seconds: float) -> int | None:
        """The exit status, if the process ends within that time."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            return self._child.wait(seconds)
        return None

    def kill(self) -> None:
        self._kill_tree()
        self._child.wait()
        self.close_input()
        for thread in self._threads:
            thread.join(_EXIT_SECONDS)  # so that its last words are logged

    def _why_it_stopped(self) -> str:
        if self._flooded:
            return f"it flooded its output, with over {MOST_OUTPUT:,} bytes for one move"
        if (status := self.wait(_EXIT_SECONDS)) is None:
            return "it closed its output"
        return f"it exited with status {status}" if status >= 0 else f"it died of signal {-status}"

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:  # a process that has gone is noticed by reading
            for request in iter(self._requests.get, None):
                pipe.write(request)
                pipe.flush()

    def _read_answers(self, pipe: IO[bytes]) -> None:
        self._read(pipe, lambda line: self._lines.put((line, time.perf_counter())))
        self._lines.put(None)

    def _read(self, pipe: IO[bytes], deliver: Callable[[str], object]) -> None:
        with pipe:
            while line := pipe.readline(MOST_OUTPUT + 1):
                self._output_bytes += len(line)
                if self._output_bytes > MOST_OUTPUT:
                    self._flooded = True
                    self._lines.put(None)
                    self._kill_tree()
                    return
                deliver(line.decode(errors="replace").rstrip("\r\n"))


class Processes:
    """Starts processes, and sees that none is left when it closes or this process is killed."""

    def __init__(self, log: Callable[[str], object]) -> None:
        self._log = log
        self._lock = threading.Lock()
        self._running: set[Process] = set()
        self._closed = False
        self._guard: subprocess.Popen[bytes] | None = None
        if sys.platform != "win32":
            command = [sys.executable, "-I", "-S", guard.__file__]
            self._guard, _ = _spawn(command, subprocess.DEVNULL)

    def start(self, command: Sequence[str]) -> Process:
        with self._lock:
            if self._closed:
                raise ForfeitError("the match is over")
            process = Process(command, self._log)
            self._running.add(process)
            self._tell_guard(f"+{process.id}")
        return process

    def end(self, process: Process) -> None:
        with self._lock:
            if process in self._running:
                process.kill()
                self._running.remove(process)
                self._tell_guard(f"-{process.id}")

    def close(self, gently: bool = False) -> None:
        """With `gently`, each first gets a moment to end by itself, as to save its files."""
        with self._lock:
            if self._closed:
                return
            self._closed = True
            running = list(self._running)
        try:
            if gently:
                deadline = time.perf_counter() + _EXIT_SECONDS
                for process in running:
                    process.close_input()
                for process in running:
                    process.wait(max(0, deadline - time.perf_counter()))
        finally:
            for process in running:
                self.end(process)
            if self._guard is not None:
                self._guard.communicate()

    def _tell_guard(self, line: str) -> None:
        if self._guard is None:
            return
        assert self._guard.stdin is not None
        with contextlib.suppress(OSError):  # the match can do without it
            self._guard.stdin.write(f"{line}\n".encode())
            self._guard.stdin.flush()
