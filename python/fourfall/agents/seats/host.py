"""The program that runs a Python agent in a process of its own.

Requests come as pickles: first the seat's name and settings, then a seed for each new game and a
view for each move. Each gets one line of JSON in reply, so that the match never unpickles what an
agent's process wrote.
"""

from __future__ import annotations

import io
import json
import os
import pickle
import random
import sys
from typing import IO

from fourfall.agents.protocol import Agent, answer_text, cause_of
from fourfall.agents.seats.loading import AgentMaker, agent_maker
from fourfall.agents.seats.player import Settings
from fourfall.game import View

_LONGEST_ANSWER = 1000


def _take_over_streams() -> tuple[io.BufferedReader, IO[str]]:
    """The pipes to the match. From now on the agent reads nothing, and prints to standard error,
    even from compiled code or from a program that it starts."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    return requests, replies


def _seed_generators(seed: int) -> None:
    """Agents that use Python's or NumPy's global generator then repeat too."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


class _Host:
    """Holds the agent between requests."""

    _make_agent: AgentMaker
    _agent: Agent

    def answer(self, request: tuple[str, Settings] | int | View) -> object:
        if isinstance(request, View):
            return answer_text(self._agent(request))[:_LONGEST_ANSWER]
        if isinstance(request, int):
            _seed_generators(request)
            self._agent = self._make_agent(request)
            return None
        kind, settings = request
        _seed_generators(settings.seed)
        self._make_agent, is_kaggle = agent_maker(kind, settings)
        return is_kaggle


def main() -> None:
    requests, replies = _take_over_streams()
    host = _Host()
    while requests.peek(1):
        request = pickle.load(requests)
        try:
            reply = {"answer": host.answer(request)}
        except Exception as error:
            reply = {"error": cause_of(error)}
        except KeyboardInterrupt:
            reply = {"interrupt": True}
        print(json.dumps(reply), file=replies, flush=True)
