"""The connection that `--scheduler` asks for."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Iterator
from typing import TYPE_CHECKING

from fourfall.cli.console import print_error
from fourfall.extras import require

if TYPE_CHECKING:
    from distributed import Client

_SECONDS_TO_CONNECT = 10


@contextlib.contextmanager
def connection(address: str | None) -> Iterator[Client | None]:
    """A connection to the Dask scheduler at `address`, if there is one."""
    if address is None:
        yield None
        return
    require("distributed", "dask", "--scheduler")
    from distributed import Client

    # The client logs tracebacks as it loses a scheduler, which is reported in one line anyway.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        if not client.nthreads():
            print_error(f"waiting for a worker; start one with: dask worker {address}")
        yield client
