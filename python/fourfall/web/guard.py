"""Keeps other web sites away from the server.

It listens on loopback only, but any page in the user's browser can send requests there. Such a
request names a foreign `Origin` or, if a name was pointed at 127.0.0.1, a foreign `Host`.
"""

from __future__ import annotations

from aiohttp import web
from aiohttp.typedefs import Handler

LOOPBACK = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _own_hosts(request: web.Request) -> list[str]:
    _, port = request.get_extra_info("sockname", (LOOPBACK, 0))
    endings = [f":{port}", ""] if port == 80 else [f":{port}"]
    return [name + ending for name in (LOOPBACK, "localhost") for ending in endings]


@web.middleware
async def only_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses a request that is meant for another host, or that another site has made."""
    host = request.headers.get("Host", "").lower()
    if host not in _own_hosts(request):
        raise web.HTTPForbidden(text=f"this server answers only at {_own_hosts(request)[0]}")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise web.HTTPForbidden(text="this server answers only its own page")
    return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    """Tells the browser to run only the server's scripts, and to let no other site embed them."""
    response.headers.update(_HEADERS)
