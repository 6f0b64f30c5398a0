"""The exchange of proven facts, which gives workers much of the use of one shared table."""

from __future__ import annotations

import collections
import itertools

import numpy as np

_FACT_BYTES = 40  # the last is the binary logarithm of the fact's cost in nodes
_LEAST_WORK = 9
_MOST_BYTES = 2**27


class FactExchange:
    """The latest facts of every worker, and how many of them each worker has been sent."""

    def __init__(self) -> None:
        self._blocks: collections.deque[tuple[str | None, bytes]] = collections.deque()
        self._bytes = 0
        self._dropped = 0
        self._sent: collections.Counter[str] = collections.Counter()

    def add(self, facts: bytes, source: str | None = None, workers: int = 1) -> None:
        """Each fact goes to every other worker, so with more of them it must be costlier."""
        table = np.frombuffer(facts, np.uint8).reshape(-1, _FACT_BYTES)
        costly = table[table[:, -1] >= _LEAST_WORK + workers.bit_length()].tobytes()
        if costly:
            self._blocks.append((source, costly))
        self._bytes += len(costly)
        while self._bytes > _MOST_BYTES:
            self._bytes -= len(self._blocks.popleft()[1])
            self._dropped += 1

    def news_for(self, worker: str) -> list[bytes]:
        count = self._dropped + len(self._blocks)
        unseen = itertools.islice(reversed(self._blocks), count - self._sent[worker])
        self._sent[worker] = count
        return [facts for source, facts in unseen if source != worker]
