"""The calls to Windows that Python's library lacks. Only Windows can import this."""

from __future__ import annotations

import contextlib
import ctypes
import msvcrt
import sys
from collections.abc import Iterator
from ctypes import byref
from ctypes.wintypes import DWORD, HANDLE

assert sys.platform == "win32"  # type checkers for other systems stop here

CREATE_SUSPENDED = 0x4

_VIRTUAL_TERMINAL_PROCESSING = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
_KILL_ON_JOB_CLOSE = 0x2000
_RIGHTS_TO_ADOPT = 0x1 | 0x100 | 0x800  # to terminate, to set quotas, and to resume

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
_ntdll = ctypes.WinDLL("ntdll")


class _MemoryStatus(ctypes.Structure):
    """MEMORYSTATUSEX."""

    _fields_ = (
        ("length", DWORD),
        ("load", DWORD),
        ("physical_bytes", ctypes.c_uint64),
        ("other_sizes", ctypes.c_uint64 * 6),
    )


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 64-bit Windows lays it out."""

    _fields_ = (
        ("time_limits", ctypes.c_int64 * 2),
        ("flags", DWORD),
        ("other_limits", ctypes.c_uint64 * 15),
    )


def _checked(result: int | None) -> int:
    """The result of a call that gives zero when it fails."""
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def _handle_of(descriptor: int) -> HANDLE:
    return HANDLE(msvcrt.get_osfhandle(descriptor))


def physical_memory() -> int:
    """In bytes."""
    status = _MemoryStatus(length=ctypes.sizeof(_MemoryStatus))
    _checked(_kernel.GlobalMemoryStatusEx(byref(status)))
    return int(status.physical_bytes)


def bytes_in_pipe(descriptor: int) -> int:
    """How much can be read without waiting. Raises OSError if the pipe has ended, or is none."""
    count = DWORD()
    _checked(_kernel.PeekNamedPipe(_handle_of(descriptor), None, 0, None, byref(count), None))
    return count.value


def enable_escape_codes(descriptor: int) -> bool:
    """Ask a console to obey escape codes, which it would print. Returns whether it agreed."""
    console, mode = _handle_of(descriptor), DWORD()
    return bool(
        _kernel.GetConsoleMode(console, byref(mode))
        and _kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING)
    )


@contextlib.contextmanager
def _opened_process(process_id: int) -> Iterator[HANDLE]:
    process = HANDLE(_checked(_kernel.OpenProcess(_RIGHTS_TO_ADOPT, False, process_id)))
    try:
        yield process
    finally:
        _kernel.CloseHandle(process)


class Job:
    """A process and all that it starts. They end when this is closed, or when our process dies."""

    def __init__(self, process_id: int) -> None:
        """Take a process that was made with CREATE_SUSPENDED, and let it run.

        One that ran already might have started another, which would be left out.
        """
        self._handles = [HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))]
        (job,), limits = self._handles, _JobLimits(flags=_KILL_ON_JOB_CLOSE)
        try:
            _checked(
                _kernel.SetInformationJobObject(
                    job, _EXTENDED_LIMIT_INFORMATION, byref(limits), ctypes.sizeof(limits)
                )
            )
            with _opened_process(process_id) as process:
                _checked(_kernel.AssignProcessToJobObject(job, process))
                # `subprocess` does not keep the handle that ResumeThread would need.
                if status := _ntdll.NtResumeProcess(process):
                    raise ctypes.WinError(_ntdll.RtlNtStatusToDosError(status))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """Any thread may call this, any number of times: only one can take the handle."""
        with contextlib.suppress(IndexError):
            _kernel.CloseHandle(self._handles.pop())
