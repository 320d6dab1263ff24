"""Starts and stops the players' server for the GM's screen.

It is a process of its own, which follows the save file. So neither drawing up a large map nor any number of phones can
slow a key, and the screen never imports aiohttp.
"""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from textual.worker import Worker

import crawltracker
from crawltracker.settings import tokens
from crawltracker.ui.controller import GameController
from crawltracker.web import addresses


class WebServer:
    def __init__(self, game: GameController) -> None:
        self._game = game
        self._worker: Worker[None] | None = None
        self._process: Process | None = None
        self.lan = False
        self.hosts: list[str] = []
        self.port: int | None = None  # None until it listens.
        self.token = ""
        self.watchers = 0
        self.trouble = ""

    @property
    def is_on(self) -> bool:
        return self._worker is not None

    def start(self, lan: bool) -> None:
        """If it is running, it starts again."""
        campaign = self._game.campaign
        self.hosts, self.token = addresses.hosts(lan), tokens.token_of(campaign.path, campaign.identity)
        self.stop()
        self.lan, self.trouble = lan, ""
        self._worker = self._game.app.in_background(self._run)

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()
        self._worker, self.port, self.watchers = None, None, 0

    async def close(self) -> None:
        """Stop, and wait for the process: asyncio complains aloud about one that outlives its loop."""
        self.stop()
        if self._process:
            await self._process.wait()

    def renew(self) -> None:
        self.token = tokens.renew(self._game.campaign.path, self._game.campaign.identity)

    async def _run(self) -> None:
        if self._process:
            await self._process.wait()  # For its port.
        command = ["-m", "crawltracker", "players", "--web", "--for-the-screen", "-c", str(self._game.campaign.path)]
        if self.lan:
            command.append("--lan")
        # It must be the same crawltracker as this one, whatever is in the working folder.
        folders = filter(None, [str(Path(crawltracker.__file__).parent.parent), os.environ.get("PYTHONPATH")])
        env = os.environ | {"PYTHONPATH": os.pathsep.join(folders), "PYTHONSAFEPATH": "1"}
        try:
            process = self._process = await asyncio.create_subprocess_exec(
                sys.executable, *command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env, start_new_session=True
            )
        except OSError as error:
            self._failed(str(error.strerror))
            return
        try:
            self._failed(await self._listen_to(process))
        finally:
            await _ended(process)

    async def _listen_to(self, process: Process) -> str:
        """It prints its address, and then each new number of watchers. This gives its last words."""
        assert process.stdout and process.stderr
        async for said in process.stdout:
            if self.port is None:
                self.port = urlsplit(said.decode().strip()).port
            else:
                self.watchers = int(said)
            self._game.app.update_view()
        return (await process.stderr.read()).decode(errors="replace").strip()

    def _failed(self, why: str) -> None:
        self._worker, self.port, self.watchers = None, None, 0
        self.trouble = self._game.warning = f"The players' browser view has stopped. {why}".strip()
        self._game.app.update_view()


async def _ended(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.terminate()
    await process.communicate()
