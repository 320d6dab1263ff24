"""Who may use the tracing page's server, and how it is opened from the app and from the command line."""

import asyncio
import subprocess

import pytest

from crawltracker.tracing.pictures import picture_from
from crawltracker.ui.prep.tracing import TracingPage
from crawltracker.web.tracing import server
from tests.game import new_campaign
from tests.importers.pdf.adventure import write_adventure
from tests.terminal.terminal import CRAWLTRACKER
from tests.tracing.maps import PINS, drawn, encoded
from tests.tracing.serving import ask, pinned, tracing_page
from tests.ui.driving import evening


@pytest.fixture(autouse=True)
def no_browser(monkeypatch):
    monkeypatch.setattr(server, "open_in_browser", lambda address: None)


@pytest.fixture
def address():
    with new_campaign() as campaign, tracing_page(campaign, picture_from(encoded(drawn()), "map")) as address:
        yield address


def test_only_its_own_page_can_read_or_change_it(address):
    assert address.startswith("http://127.0.0.1:")
    change = pinned(PINS)
    assert ask(address[:-2] + "/", "picture", method="GET")[0] == 404
    assert ask(address, "picture", method="GET", Host="elsewhere.example")[0] == 404
    assert ask(address, "sketch", change, Host="elsewhere.example", Origin="http://elsewhere.example")[0] == 404
    assert ask(address, "sketch", change, Origin="http://elsewhere.example")[0] == 403
    assert ask(address, "sketch", change, Origin="")[0] == 403
    assert ask(address, "../server.py", method="GET")[0] == 404
    assert ask(address, "state", method="GET")[1]["pins"] == []
    assert len(ask(address, "sketch", change)[1]["outlines"]) == 6


def test_a_bad_request_is_told_why_and_changes_nothing(address):
    for name, body, cause in (
        ("sketch", b"[", "object"),
        ("sketch", pinned({"a b": (5, 5)}), "cannot be a room's key"),
        ("sketch", pinned({"1": (1e9, 5)}), "outside the picture"),
        ("sketch", pinned({}, grid={"size": 0}), "cannot be that size"),
        ("sketch", pinned({}, strokes=[{"points": []}]), "stroke is empty"),
        ("players-version", b"words", "not a picture"),
        ("players-version", encoded(drawn().resize((400, 400))), "must have the same shape"),
        ("done", None, "no rooms"),
    ):
        status, answer = ask(address, name, body)
        assert (status, cause in answer["refusal"]) == (400, True), answer
    assert not ask(address, "state", method="GET")[1]["canUndo"]


def test_the_command_prints_the_address_and_ends_when_the_gm_is_done(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")
    drawn().save(tmp_path / "Old mill.png")
    command = [*CRAWLTRACKER, "trace", tmp_path / "Old mill.png"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout.readline().strip()
            ask(address, "sketch", pinned(PINS))
            ask(address, "done")
            assert "the map of Old mill, level 1, with 6 rooms" in process.communicate(timeout=60)[0]
        finally:
            process.kill()
    assert process.returncode == 0
    with pytest.raises(ConnectionError):
        ask(address, "state", method="GET")


async def opened_page(gm):
    page = gm.game.service(TracingPage)
    while page.is_open and not page.address:
        await asyncio.sleep(0.02)
    assert page.address in await gm.send()
    return page.address


@evening("party add Ada")
async def test_a_picture_is_imported_traced_and_mended_from_the_app(gm):
    drawn().save("Old mill.png")
    assert "Trace Old mill.png" in await gm.open_review("Old mill.png")
    await gm.type("⏎")
    address = await opened_page(gm)
    assert "tracing" in (await gm.type("⎋")).splitlines()[0]
    await asyncio.to_thread(ask, address, "sketch", pinned(PINS))
    await asyncio.to_thread(ask, address, "done")
    assert "Prepared the map of Old mill" in await gm.wait_for_work()

    assert "Mend Old mill, level 1" in await gm.type("#")
    await gm.type("↓↓⏎")
    _, shown = await asyncio.to_thread(ask, await opened_page(gm), "state", method="GET")
    assert len(shown["outlines"]) == 6
    await gm.type("su")
    assert not gm.state.dungeons


@evening("party add Ada")
async def test_the_review_of_a_pdf_goes_on_to_its_map(gm):
    write_adventure(gm.folder / "book.pdf")
    assert "map on page 4" in await gm.open_review("book.pdf")
    await gm.type("m")
    _, shown = await asyncio.to_thread(ask, await opened_page(gm), "state", method="GET")
    assert len(shown["job"]["rooms"]) == 9


@evening("party add Ada")
async def test_a_damaged_picture_gets_one_message_in_the_app(gm):
    (gm.folder / "map.png").write_bytes(encoded(drawn())[:2000])
    await gm.type("#tmap.png⏎⏎")
    assert "'map.png' is damaged or cut short" in await gm.wait_for_work()
    assert not gm.game.dialogs


@evening("party add Ada")
async def test_a_key_joins_the_map_that_was_traced_before_it(gm):
    drawn().save("Old mill.png")
    await gm.type("#tOld mill.png⏎⏎")
    address = await opened_page(gm)
    await asyncio.to_thread(ask, address, "sketch", pinned(PINS))
    await asyncio.to_thread(ask, address, "done")
    await gm.wait_for_work()
    write_adventure(gm.folder / "book.pdf")
    await gm.open_review("book.pdf")
    await gm.type("⏎")
    assert len(gm.state.dungeons) == 1 and gm.state.index_of("1").rooms["1"].name == "Weighing Porch"


@evening("party add Ada")
async def test_the_map_key_offers_the_pdf_that_was_imported(gm):
    write_adventure(gm.folder / "book.pdf")
    await gm.open_review("book.pdf")
    assert "Trace the map in book.pdf" in await gm.type("⏎#")
