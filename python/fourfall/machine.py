"""The cores and the memory that this process may use.

On Linux a control group, such as a container's, may allow less than the machine has. The limits
are read from the kernel's files, since the libraries that know them are slow to import.
"""

from __future__ import annotations

import contextlib
import math
import os
import sys
from collections.abc import Iterator

_MEMBERSHIP_FILE = "/proc/self/cgroup"
_MOUNT_POINT = "/sys/fs/cgroup"


def _read(*path: str) -> str:
    """The text of one of the kernel's files, or nothing if it is not there."""
    with contextlib.suppress(OSError), open(os.path.join(*path), "rb") as file:
        return os.fsdecode(file.read())
    return ""


def _group_folders(controller: str) -> Iterator[str]:
    """The folders of this process's control group and of those above it, whose limits all apply.

    Version 2 has one tree, listed with no controllers; version 1 has a tree for each controller.
    """
    for line in _read(_MEMBERSHIP_FILE).splitlines():
        _, controllers, group = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            names = [name for name in group.split("/") if name]
            for depth in range(len(names) + 1):
                yield os.path.join(_MOUNT_POINT, controllers and controller, *names[:depth])


def usable_cores() -> int:
    """How many threads can run at once, within the CPU affinity and any quota, rounded up."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limits = [cores or 1]
    for folder in _group_folders("cpu"):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            match " ".join(_read(folder, name) for name in names).split():
                case [quota, period] if quota.isdecimal():  # not "max" or -1, which mean no quota
                    limits.append(math.ceil(int(quota) / int(period)))
    return min(limits)


def usable_memory() -> float:
    """The bytes of memory that there are for this process; infinity if the system does not say."""
    limits = [math.inf]
    if sys.platform == "win32":
        from fourfall import windows

        limits.append(windows.physical_memory())
    elif hasattr(os, "sysconf"):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for folder in _group_folders("memory"):
        texts = (_read(folder, name).strip() for name in ("memory.max", "memory.limit_in_bytes"))
        limits += (int(text) for text in texts if text.isdecimal())
    return min(limits)
