"""A server in a thread, a watcher of its events, and a browser. All of it stays on this computer."""

import asyncio
import json
import os
import shutil
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from crawltracker.web import addresses
from crawltracker.web.serving import serve
from crawltracker.web.source import Source

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
TV = {"viewport": {"width": 1920, "height": 1080}}


def chromium():
    """The path of a browser to test in, or None."""
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CRAWLTRACKER_BROWSER") or next(filter(None, map(shutil.which, names)), None)


@contextmanager
def served(path, port=0, on_watchers=lambda count: None):
    """Gives the address."""

    def run():
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(task)

    with closing(Source(path)) as source, addresses.listen(False, port) as listening:
        address = addresses.address(*listening.getsockname(), source.token)
        with closing(asyncio.new_event_loop()) as loop:
            task = loop.create_task(serve(source, listening, on_watchers))
            (thread := Thread(target=run)).start()
            try:
                yield address
            finally:
                loop.call_soon_threadsafe(task.cancel)
                thread.join()


def request(address, method="GET"):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.netloc, timeout=10)
    connection.request(method, f"{parts.path}?{parts.query}".rstrip("?"), headers={"Connection": "close"})
    return connection.getresponse()


def fetched(address):
    with request(address) as response:
        assert response.status == 200
        return response.read()


class Watcher:
    def __init__(self, address):
        self.response = request(f"{address}events")
        self.close = self.response.close

    def event(self):
        """The next one's line, or nothing at the end of the stream."""
        line = self.response.readline()
        self.response.readline()
        return line

    def view(self):
        while (line := self.event()).startswith(b":"):
            pass
        return json.loads(line.removeprefix(b"data: "))
