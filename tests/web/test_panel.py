"""W in the GM's screen, in a real terminal."""

import asyncio
import re
from contextlib import closing

import psutil
import pytest
import segno

from crawltracker.campaign.demo import open_demo
from crawltracker.ui.web.server import WebServer
from crawltracker.web import addresses
from tests.game import new_campaign
from tests.terminal.terminal import CRAWLTRACKER, Terminal
from tests.ui.driving import evening, sit
from tests.web.serving import Watcher, request


@pytest.fixture
def terminal():
    new_campaign("party add Ada; enter Barrow; light Ada; move Hall").close()
    with Terminal(CRAWLTRACKER, (80, 24)) as terminal:
        terminal.wait_for("Hall")
        yield terminal


def address_on(terminal):
    return re.search(r"http://\S+/", terminal.wait_for("http://127.0.0.1:"))[0]


def servers(terminal):
    return psutil.Process(terminal.process.pid).children()


def test_w_shows_a_code_and_the_board_counts_the_watchers(terminal):
    assert not servers(terminal)
    terminal.send("W")
    address = address_on(terminal)
    code = [[bool(dark) for dark in row] for row in segno.make(address, error="L", boost_error=False).matrix]
    drawn = []
    for cells in terminal.cells:
        drawn.append([cell.bg == "000000" for cell in cells])
        drawn.append([(cell.fg if cell.data == "▄" else cell.bg) == "000000" for cell in cells])
    drawn = [row for row in drawn if any(row)]
    left = drawn[0].index(True)
    assert [row[left : left + len(code)] for row in drawn] == code
    with closing(Watcher(address)) as watcher:
        assert watcher.view()["time"] == "08:10"
        terminal.send("\r ")
        assert watcher.view()["time"] == "08:20"
        terminal.wait_for("web 1 watching")
        terminal.send("Wry")
        terminal.settle(0.3)  # The app cannot go on while its output is unread.
        assert watcher.event() == b""
    terminal.wait_for("web 0 watching")
    with request(address_on(terminal)) as response:
        assert response.status == 200
    (server,) = servers(terminal)
    terminal.send("s")
    assert "watching" not in terminal.wait_for("is off")
    server.wait(10)


@pytest.mark.parametrize("killed", [False, True])
def test_the_server_ends_with_the_screen(terminal, killed):
    terminal.send("W")
    with closing(Watcher(address_on(terminal))) as watcher:
        watcher.view()
        if killed:
            terminal.process.kill()
        else:
            terminal.send("\rq")
            assert terminal.wait_for_the_end() == 0 and terminal.left_tidy()
        assert watcher.event() == b""


@evening()
async def test_one_key_opens_it_to_the_network_and_another_campaign_stops_it(gm):
    """The network is pretended: the server is always started without --lan."""
    asked, servers, start = [], [], asyncio.create_subprocess_exec

    async def on_loopback(*command, **options):
        asked.append("--lan" in command)
        servers.append(await start(*(word for word in command if word != "--lan"), **options))
        return servers[-1]

    async def shows(words):
        async with asyncio.timeout(30):
            while words not in await gm.send():
                await asyncio.sleep(0.05)

    gm.monkeypatch.setattr(asyncio, "create_subprocess_exec", on_loopback)
    gm.monkeypatch.setattr(addresses, "hosts", lambda lan: ["192.0.2.1", "192.0.2.2"] if lan else ["127.0.0.1"])
    await gm.type("W")
    await shows("http://127.0.0.1:")
    await gm.type("n")
    await shows("http://192.0.2.1:")
    text = await gm.type("a")
    assert "http://192.0.2.2:" in text and "LAN 0 watching" in text and asked == [False, True]
    assert "watching" not in await gm.type("⎋CaOther⏎⏎")
    assert gm.game.campaign.name == "Other" and not gm.game.service(WebServer).is_on
    async with asyncio.timeout(30):
        await asyncio.gather(*(server.wait() for server in servers))


def test_the_screen_waits_for_its_server_before_it_ends(tmp_path):
    webs = []

    async def play(gm):
        await gm.type("W")
        webs.append(gm.game.service(WebServer))
        async with asyncio.timeout(30):
            while gm.game.service(WebServer).port is None:
                await asyncio.sleep(0.02)

    sit(open_demo(tmp_path), play)
    assert webs[0]._process.returncode is not None
