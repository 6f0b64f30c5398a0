"""One tab's WebSocket, over which it asks for searches and gets their answers.

A message is {"job": NAME, "id": N, ...}, and each answer repeats its `id`. A tab has at most one
job of each name: a new one replaces it, a message without an `id` just ends it, and so does the
closing of the socket.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable

from aiohttp import WSCloseCode, WSMsgType, web

from fourfall.errors import FourfallError, NotationError
from fourfall.web.jobs import Answers, Jobs
from fourfall.web.message import Message


class Channel:
    """The jobs of one tab."""

    def __init__(self, socket: web.WebSocketResponse, jobs: Jobs) -> None:
        self._socket = socket
        self._jobs: dict[str, Callable[[Message], Answers]] = {
            "values": jobs.values,
            "review": jobs.review,
            "attempt": jobs.review,  # of one move, while the whole game's review may go on
            "reply": jobs.reply,
        }
        self._running: dict[str, asyncio.Task[None]] = {}

    async def listen(self) -> None:
        """Serves the tab until it goes, or sends what the page never would."""
        try:
            async for received in self._socket:
                if received.type != WSMsgType.TEXT:
                    break
                self._start(Message.parse(received.data))
        except FourfallError as error:
            await self._socket.send_json({"error": str(error)})
            await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            for task in self._running.values():
                task.cancel()

    def _start(self, request: Message) -> None:
        name = request.required("job", str)
        if name not in self._jobs:
            raise NotationError(f"the jobs are {', '.join(self._jobs)}")
        if name in self._running:
            self._running.pop(name).cancel()
        if (number := request.optional("id", int)) is not None:
            self._running[name] = asyncio.create_task(self._answer(name, number, request))

    async def _answer(self, name: str, number: int, request: Message) -> None:
        with contextlib.suppress(ConnectionError):  # the tab has gone
            try:
                async for answer in self._jobs[name](request):
                    await self._socket.send_json({"id": number, **answer})
            except (FourfallError, MemoryError) as error:
                await self._socket.send_json({"id": number, "error": str(error) or "out of memory"})
