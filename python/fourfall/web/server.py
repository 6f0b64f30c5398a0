"""The server's addresses, its limits, and its life from start to Ctrl-C."""

from __future__ import annotations

import asyncio
import contextlib
import functools
import io
import socket
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from fourfall import core, notation
from fourfall.errors import FourfallError, NotationError
from fourfall.evaluation import Limit
from fourfall.extras import MissingExtraError
from fourfall.notation import Record
from fourfall.render import board
from fourfall.solver import Solver
from fourfall.variant import Variant, as_variant
from fourfall.web import guard, positions, studies
from fourfall.web.channel import Channel
from fourfall.web.jobs import OPPONENTS, Jobs
from fourfall.web.listing import Listing
from fourfall.web.message import Message
from fourfall.web.search_queue import SearchQueue

MOST_REQUEST_BYTES = 2 << 20
MOST_MESSAGE_BYTES = 256 << 10
MOST_TABS = 32

_STATIC_FOLDERS = (Path(__file__).with_name("static"), board.STATIC)
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@web.middleware
async def _bad_input_as_400(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (FourfallError, MissingExtraError) as error:
        return web.json_response({"error": str(error)}, status=400)


def _static(path: Path) -> Handler:
    """Serves a file that is read now, so that no request ever leads to the file system."""
    content = path.read_bytes()

    async def handle(_: web.Request) -> web.Response:
        return web.Response(body=content, content_type=_CONTENT_TYPES[path.suffix], charset="utf-8")

    return handle


def _json_call(function: Callable[[Message], object]) -> Handler:
    """Serves a function from a JSON request to a JSON answer."""

    async def handle(request: web.Request) -> web.Response:
        return web.json_response(function(Message.parse(await request.read())))

    return handle


def _variant(request: Message) -> dict[str, Any]:
    """What decides the choices for a new game."""
    variant = as_variant(request.required("variant", str))
    fills = variant.target is not None
    return {"players": variant.players, "tiles": variant.is_quatro, "fills": fills}


def _start(request: Message) -> dict[str, Any]:
    """A study of a new game, or of some moves from a position."""
    return studies.study_of(Record.from_game(positions.new_game_in(request)))


def _open(request: Message) -> dict[str, Any]:
    """The study of one game of a listing."""
    records = notation.parse(request.required("text", str), format="pgn")
    if len(records) != 1:
        raise NotationError(f"expected one game, not {len(records)}")
    return studies.study_of(records[0])


def _save(request: Message) -> dict[str, Any]:
    """A study in the notation, for the browser to download. The server writes no file."""
    return {"text": str(studies.record_of(request))}


def _position(request: Message) -> dict[str, Any]:
    """The position after some moves, and those of them that come after the `known` ones."""
    game = positions.game_in(request)
    viewer = request.optional("viewer", int)
    if viewer is not None and not 1 <= viewer <= game.variant.players:
        raise NotationError(f"the players are 1 to {game.variant.players}")
    known = min(max(0, request.optional("known", int) or 0), game.ply)
    return {"steps": positions.steps_of(game, known), **positions.position_of(game, viewer)}


class Server:
    """The analysis board, with the games that it was given and the variant that it starts in."""

    def __init__(
        self, solver: Solver, limit: Limit | None, variant: Variant, games: Listing
    ) -> None:
        self._queue = SearchQueue(solver)
        self._jobs = Jobs(self._queue, limit)
        self._variant = variant
        self._games = games
        self._sockets: set[web.WebSocketResponse] = set()
        self._reading = asyncio.Lock()

    def application(self) -> web.Application:
        application = web.Application(
            middlewares=[guard.only_own_page, _bad_input_as_400],
            client_max_size=MOST_REQUEST_BYTES,
        )
        files = [path for folder in _STATIC_FOLDERS for path in folder.iterdir()]
        application.add_routes(
            [
                web.get("/", _static(_STATIC_FOLDERS[0] / "index.html")),
                *(web.get(f"/{f.name}", _static(f)) for f in files if f.suffix in _CONTENT_TYPES),
                web.get("/api/setup", self._setup),
                web.get("/api/searches", self._searches),
                web.post("/api/read", self._read),
                web.post("/api/variant", _json_call(_variant)),
                web.post("/api/start", _json_call(_start)),
                web.post("/api/open", _json_call(_open)),
                web.post("/api/save", _json_call(_save)),
                web.post("/api/position", _json_call(_position)),
            ]
        )
        application.on_response_prepare.append(guard.add_headers)
        application.on_shutdown.append(self._close_sockets)
        application.cleanup_ctx.append(self._run_searches)
        return application

    async def _setup(self, _: web.Request) -> web.Response:
        """What a page needs to know at its start."""
        return web.json_response(
            {
                "variant": str(self._variant),
                "variants": [
                    {"name": e.name, "description": e.description} for e in core.variants()
                ],
                "levels": OPPONENTS,
                "files": self._games.to_json(),
            }
        )

    async def _read(self, request: web.Request) -> web.Response:
        """Lists the games of an uploaded file. One at a time, so that their memory is bounded."""
        async with self._reading:
            file = io.BytesIO(await request.read())
            file.name = request.query.get("name", "text")[:100]  # only a label for messages
            variant, games = request.query.get("variant"), Listing()
            read = functools.partial(notation.read, file, variant=variant, on_note=games.note)
            await asyncio.to_thread(games.read, lambda reject: read(on_error=reject))
            return web.json_response(games.to_json())

    async def _searches(self, request: web.Request) -> web.StreamResponse:
        if len(self._sockets) >= MOST_TABS:
            raise web.HTTPServiceUnavailable(text=f"at most {MOST_TABS} tabs can search at once")
        tab = web.WebSocketResponse(max_msg_size=MOST_MESSAGE_BYTES, compress=False)
        self._sockets.add(tab)
        try:
            await tab.prepare(request)
            await Channel(tab, self._jobs).listen()
        finally:
            self._sockets.discard(tab)
        return tab

    async def _close_sockets(self, _: web.Application) -> None:
        for tab in list(self._sockets):
            await tab.close(code=WSCloseCode.GOING_AWAY, drain=False)

    async def _run_searches(self, _: web.Application) -> AsyncIterator[None]:
        searches = asyncio.create_task(self._queue.serve())
        yield
        searches.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await searches

    def run(self, listener: socket.socket) -> None:
        """Serves on a listening socket until Ctrl-C or SIGTERM."""
        web.run_app(
            self.application(), sock=listener, print=None, access_log=None, shutdown_timeout=1
        )
