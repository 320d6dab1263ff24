"""Chromium as a phone, a phone held sideways and a TV, watching a party of one and a party of nine."""

import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.game import new_campaign
from tests.web.serving import PHONE, SIDEWAYS, TV, chromium, served

NINE = ["Ada", "Bo", "Cy", "Dee", "Bartholomew Featherstonehaugh III", "Wolfeschlegelsteinhausen", "Gil", "Hob", "Ix"]
expect.set_options(timeout=10_000)


@pytest.fixture(scope="module")
def browser():
    if chromium() is None:
        missing = pytest.fail if os.environ.get("CRAWLTRACKER_NEEDS_BROWSER") else pytest.skip
        missing("No browser to test the pages in: install Chromium, or set CRAWLTRACKER_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture(scope="module", params=[PHONE, SIDEWAYS, TV], ids=["phone", "sideways", "tv"])
def device(browser, request):
    """Tests share it, since opening one takes longer than most of them."""
    page, errors = browser.new_page(**request.param, reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield page, errors
    page.close()


@pytest.fixture
def page(device):
    """No test may leave a script error or a breach of the content security policy."""
    page, errors = device
    errors.clear()
    yield page
    page.unroute_all()
    page.emulate_media(reduced_motion="reduce")
    page.goto("about:blank")
    assert errors == []


@pytest.fixture(params=[1, 9], ids=["one", "nine"])
def table(request):
    """A campaign in the first room of a dungeon."""
    party = "".join(f"party add {name} hp=23 max-hp=31;" for name in NINE[: request.param])
    with new_campaign(f"{party} enter Barrow; light Ada 1h; calamity 900; move Hall") as campaign:
        yield campaign


@pytest.fixture
def watch(page):
    """Serve a campaign until the test ends, open it in the page, and give the address."""
    with ExitStack() as stack:

        def start(campaign):
            page.goto(address := stack.enter_context(served(campaign.path)))
            page.wait_for_selector("#log .line", state="attached")
            return address

        yield start
