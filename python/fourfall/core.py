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


_name = f"fourfall._core_{_instruction_set()}"
try:
    sys.modules[__name__] = importlib.import_module(_name)
except ModuleNotFoundError as error:
    raise ImportError(
        f"{_name} is missing, as in a Fourfall that was built for one processor; "
        "`python3 scripts/dev.py install` or `pip install .` builds every module"
    ) from error
