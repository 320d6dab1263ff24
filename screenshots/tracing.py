"""Photograph the tracing page, part of the way through the demo's map: python -m screenshots.tracing"""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from crawltracker.campaign import demo
from crawltracker.tracing.pictures import picture_from
from tests.game import new_campaign
from tests.tracing.serving import tracing_page
from tests.tracing.test_page import Gm
from tests.web.serving import chromium

CLICKED = "1234567"


def take(path: Path) -> None:
    pins = json.loads(demo.TRACINGS.read_bytes())["1"]["sketch"]["pins"]
    picture = picture_from(demo.picture_file(1).read_bytes(), "map")
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["CRAWLTRACKER_HOME"] = home
        browser = playwright.chromium.launch(executable_path=chromium())
        with (
            new_campaign(f"import {demo.KEY}") as campaign,
            tracing_page(campaign, picture, "The Bellfounder's Barrow") as address,
        ):
            gm = Gm(browser.new_page(viewport={"width": 1280, "height": 800}))
            gm.open(address)
            for key in CLICKED:
                gm.click(pins[key])
            gm.sees("#tally", f"{len(CLICKED)} rooms")
            gm.page.wait_for_selector("#message:empty", state="attached")
            gm.page.screenshot(path=path)


if __name__ == "__main__":
    take(Path(__file__).with_name("tracing.png"))
