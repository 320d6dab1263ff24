"""What both of our servers do alike. Every page loads nothing from elsewhere, and is framed by nothing."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
POLICY = "Content-Security-Policy"
HEADERS = {
    POLICY: "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
    "Server": "",
}


@asynccontextmanager
async def answering(
    app: web.Application, answer: Handler, listening: socket.socket, **options: Any
) -> AsyncIterator[None]:
    """While the block runs, every request goes to `answer`. The `options` are those of aiohttp's runner."""
    # What aiohttp would print is about malformed requests, such as a browser's try at HTTPS.
    logging.getLogger("aiohttp").addHandler(logging.NullHandler())
    app.router.add_route("*", "/{path:.*}", answer)
    app.on_response_prepare.append(_add_headers)
    runner = web.AppRunner(app, access_log=None, **options)
    await runner.setup()
    try:
        await web.SockSite(runner, listening).start()
        yield
    finally:
        await runner.cleanup()


async def _add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS | {POLICY: response.headers.get(POLICY, HEADERS[POLICY])})


def files_in(folder: Path) -> dict[str, Path]:
    """A page's own files, by the names that they have in an address."""
    return {path.name.removesuffix("index.html"): path for path in folder.iterdir() if path.suffix in _TYPES}


def file_response(path: Path) -> web.Response:
    return web.Response(body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8")
