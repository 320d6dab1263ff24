"""Running the server: for `crawltracker players --web`, and for the GM's screen, which runs that in the background."""

import asyncio
import gc
import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import rich
from aiohttp import web
from rich.text import Text

from crawltracker.web import addresses
from crawltracker.web.qr_code import qr_cells
from crawltracker.web.server import Server
from crawltracker.web.source import Source


async def serve(source: Source, listening: socket.socket, on_watchers: Callable[[int], object]) -> None:
    """Until it is cancelled."""
    server = Server(source, on_watchers)
    runner = web.AppRunner(server.app, access_log=None, handler_cancellation=True, shutdown_timeout=0.02)
    await runner.setup()
    try:
        await web.SockSite(runner, listening).start()
        await server.follow()
    finally:
        await runner.cleanup()


def run(path: Path, lan: bool, port: int | None, renew: bool, for_the_screen: bool) -> None:
    """For the GM's screen it prints the number of watchers as that changes, and ends when its input does."""
    hosts = addresses.hosts(lan)
    # What aiohttp would print is about malformed requests, such as a browser's try at HTTPS.
    logging.getLogger("aiohttp").addHandler(logging.NullHandler())
    with closing(Source(path)) as source, addresses.listen(lan, port) as listening:
        if renew:
            source.renew_token()
        first, *others = (addresses.address(host, listening.getsockname()[1], source.token) for host in hosts)
        gc.freeze()
        gc.enable()
        if for_the_screen:
            if sys.platform != "win32":
                os.nice(5)  # On a busy computer the GM's keys come first.
            Thread(target=_end_with_the_screen, daemon=True).start()
            print(first, flush=True)
            asyncio.run(serve(source, listening, lambda count: print(count, flush=True)))
            return
        _announce(first, others, lan)
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(source, listening, lambda count: None))


def _end_with_the_screen() -> None:
    """However the screen ends, even by a kill, its end of the pipe closes. A server has nothing to save."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _announce(first: str, others: list[str], lan: bool) -> None:
    print(first)
    for other in others:
        print(f"or {other}")
    if not lan:
        print("Only this computer can open it; --lan opens it to the room's network. Ctrl+c stops.")
    else:
        print("Anyone on this network who has the address sees what the players see. Ctrl+c stops.")
        if sys.stdout.isatty():
            for cells in qr_cells(first, margin=2):
                rich.print(Text.assemble(*cells))
    sys.stdout.flush()
