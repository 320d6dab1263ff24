"""The tracing page's server, in a thread on this computer."""

import asyncio
import json
from concurrent.futures import Future
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

from crawltracker.campaign import tracing
from crawltracker.web.tracing.server import serve


@contextmanager
def tracing_page(campaign, picture, dungeon="Barrow"):
    """Gives the address."""

    def run():
        with suppress(asyncio.CancelledError):
            loop.run_until_complete(task)

    def save(result):
        campaign.perform(tracing.saving(campaign, job, result))

    job, address = tracing.begin(campaign, picture, dungeon), Future()
    with closing(asyncio.new_event_loop()) as loop:
        task = loop.create_task(serve(job, address.set_result, save))
        (thread := Thread(target=run)).start()
        try:
            yield address.result(60)
        finally:
            loop.call_soon_threadsafe(task.cancel)
            thread.join()


def ask(address, name, body=None, method="POST", **headers):
    """Ask as the page does. It gives the status, and the answer if that is JSON."""
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc, timeout=60)) as connection:
        headers = {name: value for name, value in ({"Origin": f"http://{parts.netloc}"} | headers).items() if value}
        connection.request(method, parts.path + name, json.dumps(body) if isinstance(body, dict) else body, headers)
        response = connection.getresponse()
        data = response.read()
        return response.status, json.loads(data) if "json" in response.getheader("Content-Type", "") else data


def pinned(pins, **sketch):
    return {"sketch": sketch, "pins": list(pins.items())}
