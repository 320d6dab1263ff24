"""The players' server: for `crawltracker players --web`, and for the GM's screen, which runs that in the background.

Its routes are under the campaign's token: the page, `events`, `log`, `map` and `art/`.
"""

import asyncio
import gc
import os
import re
import socket
import sys
from base64 import b64encode
from collections.abc import Callable
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path
from threading import Thread

import rich
from aiohttp import web
from rich.text import Text

from crawltracker.rules.refusal import Refusal
from crawltracker.web import addresses
from crawltracker.web.pages import HEADERS, POLICY, answering, file_response, files_in
from crawltracker.web.qr_code import qr_cells
from crawltracker.web.source import Source

MOST_WATCHERS = 100
HEARTBEAT_SECONDS = 10.0
STALLED_SECONDS = 20.0  # A watcher who takes nothing for this long is dropped. The page connects again by itself.
_LOOK_EVERY = 0.01
_PAGE = Path(__file__).with_name("page")


async def serve(source: Source, listening: socket.socket, on_watchers: Callable[[int], object]) -> None:
    """Until it is cancelled."""
    server = _Server(source, on_watchers)
    async with answering(web.Application(), server.answer, listening, handler_cancellation=True, shutdown_timeout=0.02):
        await server.follow()


def run(path: Path, lan: bool, port: int | None, renew: bool, for_the_screen: bool) -> None:
    """For the GM's screen it prints the number of watchers as that changes, and ends when its input does."""
    hosts = addresses.hosts(lan)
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


def _not_found() -> web.Response:
    """One answer for every wrong address. It can load no stylesheet, so its policy names its own styles by hash."""
    page = _PAGE.with_name("gone.html").read_text("utf-8")
    styles = b64encode(sha256(page.partition("<style>")[2].partition("</style>")[0].encode()).digest()).decode()
    policy = HEADERS[POLICY].replace("style-src 'self'", f"style-src 'sha256-{styles}'")
    return web.Response(status=404, text=page, content_type="text/html", headers={POLICY: policy})


class _Server:
    def __init__(self, source: Source, on_watchers: Callable[[int], object]) -> None:
        self._source, self._on_watchers = source, on_watchers
        self._files = files_in(_PAGE)
        self._watchers: set[asyncio.Event] = set()  # Each is set when there may be something to send.
        self._watched = asyncio.Event()

    async def follow(self) -> None:
        """Look at the campaign for as long as the server runs. With nobody watching, it rests."""
        while await self._watched.wait():
            await asyncio.sleep(_LOOK_EVERY if self._look() else 0.5)

    def _look(self) -> bool:
        """False if the campaign cannot be read. That is for the GM's screen to tell, so the last view stays."""
        source = self._source
        before = source.token, source.version, source.is_gone
        source.check_token()
        try:
            source.refresh()
        except Refusal:
            return False
        finally:
            if (source.token, source.version, source.is_gone) != before:
                for watcher in self._watchers:
                    watcher.set()
        return True

    async def answer(self, request: web.Request) -> web.StreamResponse:
        self._look()
        token, slash, name = request.match_info["path"].partition("/")
        if not self._source.admits(token):
            return _not_found()
        if request.method != "GET":
            raise web.HTTPMethodNotAllowed(request.method, ["GET"])
        if not slash:
            raise web.HTTPFound(f"/{token}/")
        if name == "events":
            return await self._stream(request, token)
        try:
            return self._read(name, request)
        except Refusal:
            raise web.HTTPServiceUnavailable from None

    def _read(self, name: str, request: web.Request) -> web.Response:
        if name == "log":
            bookmark = re.fullmatch("([0-9]{1,15}),([0-9]{1,9})", request.query.get("before", ""))
            if bookmark is None:
                raise web.HTTPBadRequest(text="`before` takes the two numbers of a view's `earlier`, as in 600,2.")
            body = self._source.earlier((int(bookmark[1]), int(bookmark[2])))
            return web.Response(body=body, content_type="application/json")
        if name == "map":
            return web.Response(body=self._source.whole_map(), content_type="application/json")
        if tile := self._source.art.image(name):
            return web.Response(body=tile, content_type="image/webp")
        return file_response(self._files[name]) if name in self._files else _not_found()

    async def _stream(self, request: web.Request, token: str) -> web.StreamResponse:
        if len(self._watchers) >= MOST_WATCHERS:
            sorry = f"Sorry, the table is full: {MOST_WATCHERS} are watching already. Please try again shortly."
            raise web.HTTPServiceUnavailable(text=sorry, headers={"Retry-After": "10"})
        news = asyncio.Event()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        response.force_close()
        self._count(self._watchers | {news})
        try:
            await response.prepare(request)
            await self._send(response, news, token)
        except ConnectionError, TimeoutError:
            if request.transport:
                request.transport.abort()
        finally:
            self._count(self._watchers - {news})
        return response

    async def _send(self, response: web.StreamResponse, news: asyncio.Event, token: str) -> None:
        """Only the newest view is ever sent, so nothing piles up for a slow watcher."""
        sent = 0
        while self._source.admits(token):
            news.clear()
            present, version = self._source.present, self._source.version
            async with asyncio.timeout(STALLED_SECONDS):
                await response.write(b": heartbeat\n\n" if version == sent else b"data: %b\n\n" % present)
            sent = version
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    await news.wait()

    def _count(self, watchers: set[asyncio.Event]) -> None:
        self._watchers = watchers
        if watchers:
            self._watched.set()
        else:
            self._watched.clear()
        self._on_watchers(len(watchers))
