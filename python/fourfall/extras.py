"""Optional libraries, which are imported only when they are needed."""

from __future__ import annotations

import importlib
import os
import shlex
import sys


class MissingExtraError(ImportError):
    """Its message holds the command that installs what is missing."""


def require(module: str, extra: str, purpose: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError as error:
        python = sys.executable if os.name == "nt" else shlex.quote(sys.executable)
        raise MissingExtraError(
            f"{purpose} needs {module}, which cannot be imported ({error}); install it with: "
            f'{python} -m pip install "fourfall[{extra}]"',
            name=module,
        ) from None
