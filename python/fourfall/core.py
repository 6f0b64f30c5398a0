"""Stands in for the compiled module that suits this processor.

Set FOURFALL_CORE to `baseline` or `avx2` to choose one.
"""

import importlib
import os
import sys

from fourfall._cpu import has_avx2


def _instruction_set() -> str:
    available = ("baseline", "avx2") if has_avx2() else ("baseline",)
    wanted = os.environ.get("FOURFALL_CORE") or available[-1]
    if wanted not in available:
        raise ImportError(
            f"FOURFALL_CORE is {wanted!r}, but this processor runs only {' or '.join(available)}"
        )
    return wanted


sys.modules[__name__] = importlib.import_module(f"fourfall._core_{_instruction_set()}")
