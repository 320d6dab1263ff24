"""Serving the tracing page: on this computer only, under a token of its own, and only until the GM is done."""

import asyncio
import secrets
import subprocess
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path

import msgspec
from aiohttp import web

from crawltracker.rules.dungeon.tracings import Point, Sketch
from crawltracker.rules.record import replace
from crawltracker.rules.refusal import Refusal
from crawltracker.settings import crashes
from crawltracker.tracing.jobs import Job, Result
from crawltracker.tracing.pictures import MOST_BYTES, Picture
from crawltracker.web import addresses
from crawltracker.web.pages import answering, file_response, files_in
from crawltracker.web.tracing.workbench import Workbench

_PAGE = Path(__file__).with_name("page")


class _Change(msgspec.Struct):
    sketch: Sketch
    pins: list[tuple[str, Point]]


async def serve(job: Job, on_ready: Callable[[str], object], save: Callable[[Result], object]) -> bool:
    """Give `on_ready` the page's address, and run until the GM is done (True) or leaves the rest for later.

    If `save` refuses, the page shows why and stays open.
    """
    bench = await asyncio.to_thread(Workbench, job)
    with addresses.listen(lan=False, port=0) as listening:
        page = _Page(bench, "{}:{}".format(*listening.getsockname()), save)
        async with answering(web.Application(client_max_size=MOST_BYTES), page.answer, listening, shutdown_timeout=1):
            on_ready(page.address)
            return await page.ended


def open_in_browser(address: str) -> None:
    """In a process apart, since a browser may print to the terminal, or be one that would take the terminal over."""
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-I", "-m", "webbrowser", "-t", address]
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


class _Page:
    def __init__(self, bench: Workbench, host: str, save: Callable[[Result], object]) -> None:
        self._bench, self._host, self._save = bench, host, save
        self._token = secrets.token_urlsafe(12)
        self.address = f"http://{host}/{self._token}/"
        self.ended: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._files = files_in(_PAGE)
        self._changes: dict[str, Callable[[bytes], Awaitable[None]]] = {
            "sketch": self._change,
            "undo": lambda _: bench.step(-1),
            "redo": lambda _: bench.step(1),
            "settle": lambda _: bench.settle(),
            "players-version": bench.set_players_version,
            "done": self._finish,
            "later": self._leave,
        }

    async def answer(self, request: web.Request) -> web.StreamResponse:
        token, slash, name = request.match_info["path"].partition("/")
        is_ours = secrets.compare_digest(token.encode(errors="replace"), self._token.encode())
        if not is_ours or request.headers.get("Host") != self._host or self.ended.done():
            raise web.HTTPNotFound
        if not slash:
            raise web.HTTPFound(self.address)
        if request.method == "GET":
            return self._read(name)
        if request.method != "POST" or request.headers.get("Origin") != f"http://{self._host}":
            raise web.HTTPForbidden
        if name not in self._changes:
            raise web.HTTPNotFound
        try:
            await self._changes[name](await request.read())
        except web.HTTPRequestEntityTooLarge:
            return web.json_response({"refusal": f"The limit is {MOST_BYTES // 1_000_000} MB."}, status=400)
        except (Refusal, msgspec.DecodeError) as refusal:
            return web.json_response({"refusal": str(refusal)}, status=400)
        except Exception as error:
            return web.json_response({"refusal": crashes.record(error)}, status=500)
        return self._read("state")

    def _read(self, name: str) -> web.Response:
        if name == "state":
            return web.Response(body=msgspec.json.encode(self._bench.shown()), content_type="application/json")
        if name in self._files:
            return file_response(self._files[name])
        own = self._bench.job.picture
        picture = {"picture": own, "players-version": Picture(own.size, self._bench.players_version)}.get(name)
        if not (picture and picture.data):
            raise web.HTTPNotFound
        return web.Response(body=picture.data, content_type=picture.media_type)

    async def _change(self, body: bytes) -> None:
        change = msgspec.json.decode(body, type=_Change)
        await self._bench.change(replace(change.sketch, pins=dict(change.pins)))

    async def _finish(self, _body: bytes) -> None:
        result = await self._bench.result()
        if not self.ended.done():  # A second click on Done must not make a second undo step.
            self._save(result)
            self._bench.discard_draft()
            self.ended.set_result(True)

    async def _leave(self, _body: bytes) -> None:
        self.ended.set_result(False)
