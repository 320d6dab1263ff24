"""The routes, under the campaign's token: the page, `events`, `log`, `map` and `art/`."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from aiohttp import web

from crawltracker.rules.refusal import Refusal
from crawltracker.web.headers import HEADERS, TYPES
from crawltracker.web.source import Source

MOST_WATCHERS = 100
HEARTBEAT_SECONDS = 10.0
STALLED_SECONDS = 20.0  # A watcher who takes nothing for this long is dropped. The page connects again by itself.
_LOOK_EVERY = 0.01

_PAGE = Path(__file__).with_name("page")
_POLICY = "Content-Security-Policy"


def _not_found() -> web.Response:
    """One answer for every wrong address. It can load no stylesheet, so its policy names its own styles by hash."""
    page = _PAGE.with_name("gone.html").read_text("utf-8")
    styles = b64encode(sha256(page.partition("<style>")[2].partition("</style>")[0].encode()).digest()).decode()
    policy = HEADERS[_POLICY].replace("style-src 'self'", f"style-src 'sha256-{styles}'")
    return web.Response(status=404, text=page, content_type="text/html", headers={_POLICY: policy})


class Server:
    def __init__(self, source: Source, on_watchers: Callable[[int], object]) -> None:
        self._source, self._on_watchers = source, on_watchers
        self._files = {path.name: path for path in _PAGE.iterdir() if path.suffix in TYPES}
        self._files[""] = self._files.pop("index.html")
        self._watchers: set[asyncio.Event] = set()  # Each is set when there may be something to send.
        self._watched = asyncio.Event()
        self.app = web.Application()
        self.app.router.add_route("*", "/{path:.*}", self._answer)
        self.app.on_response_prepare.append(self._add_headers)

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS | {_POLICY: response.headers.get(_POLICY, HEADERS[_POLICY])})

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

    async def _answer(self, request: web.Request) -> web.StreamResponse:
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
        if name == "log":
            return self._earlier(request.query.get("before", ""))
        if name == "map":
            return web.Response(body=self._source.whole_map(), content_type="application/json")
        if name.startswith("art/"):
            return self._tile(name)
        if path := self._files.get(name):
            return web.Response(body=path.read_bytes(), content_type=TYPES[path.suffix], charset="utf-8")
        return _not_found()

    def _tile(self, name: str) -> web.Response:
        try:
            tile = self._source.art.image(name)
        except Refusal:
            raise web.HTTPServiceUnavailable from None
        return web.Response(body=tile, content_type="image/webp") if tile else _not_found()

    def _earlier(self, before: str) -> web.Response:
        bookmark = re.fullmatch("([0-9]{1,15}),([0-9]{1,9})", before)
        if bookmark is None:
            raise web.HTTPBadRequest(text="`before` takes the two numbers of a view's `earlier`, as in 600,2.")
        try:
            body = self._source.earlier((int(bookmark[1]), int(bookmark[2])))
        except Refusal:
            raise web.HTTPServiceUnavailable from None
        return web.Response(body=body, content_type="application/json")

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
