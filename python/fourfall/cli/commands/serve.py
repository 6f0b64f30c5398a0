"""`fourfall serve`."""

from __future__ import annotations

import functools
import random
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import click

from fourfall import extras, notation
from fourfall.cli import options as shared
from fourfall.cli.console import print_error
from fourfall.cli.declaring import argument, option, takes
from fourfall.cli.numbers import WholeNumber
from fourfall.errors import FourfallError
from fourfall.notation import Record
from fourfall.web.listing import Listing

# Always the same if it is free, so that a link to a position works again another day.
USUAL_PORT = 7646


@dataclass(frozen=True)
class ServeOptions(shared.FileOptions, shared.SearchOptions):
    """The options of `fourfall serve`."""

    files: tuple[str, ...] = argument(nargs=-1, type=shared.INPUT_FILE, metavar="[FILE]...")
    port: int | None = option(
        "--port",
        type=WholeNumber(0, 65535),
        metavar="N",
        help=f"The port; 0 takes any free one.  [default: {USUAL_PORT}, or any if that is taken]",
    )
    seed: int | None = option(
        "--seed", type=int, help="For the engines and Quatro's tiles.  [default: random]"
    )
    no_browser: bool = option("--no-browser", is_flag=True, help="Only print the address.")


def _listen(address: str, port: int | None) -> socket.socket:
    try:
        return socket.create_server((address, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return socket.create_server((address, 0))
        raise OSError(error.errno, error.strerror, f"port {port}") from None


def _listing(options: ServeOptions) -> Listing:
    def records(path: str, reject: Callable[[FourfallError], None]) -> Iterator[Record]:
        return notation.read(path, on_error=reject, **options.read_arguments())

    games = Listing()
    for path in options.files:
        games.read(functools.partial(records, path))
    for notice in games.notices():
        print_error(notice)
    return games


@click.command()
@takes(ServeOptions)
def serve(options: ServeOptions) -> None:
    """Open the analysis board in a browser, with the games of any files.

    It shows the value of every move as you click, keeps variations, reviews games and plays you.
    Only this computer can reach it. It searches a position for up to 20 seconds at a stretch,
    unless --time says otherwise.

    \b
    Examples:
      fourfall serve
      fourfall serve games.pgn
      fourfall serve --variant quatro --no-browser
    """
    extras.require("aiohttp", "serve", "the analysis board")
    from fourfall.web.guard import LOOPBACK
    from fourfall.web.server import Server

    random.seed(options.seed)
    search = options.search()
    server = Server(search.solver, search.limit, options.variant, _listing(options))
    with _listen(LOOPBACK, options.port) as listener:
        address = "http://{}:{}/".format(*listener.getsockname())
        print(address, flush=True)
        if sys.stderr.isatty():
            print("The board is at this address. Press Ctrl-C to stop.", file=sys.stderr)
        if not options.no_browser:  # on a thread, since some browsers return only when closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(listener)
