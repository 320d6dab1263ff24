"""Photograph the players' page on a TV and a phone, side by side: python -m screenshots.browser"""

import os
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from crawltracker.campaign.demo import open_demo
from tests.game import play
from tests.web.serving import PHONE, TV, chromium, served

SCENE = (
    "share room text; share calamity; party set Ada hp=7 max-hp=9; party set Bo hp=2 max-hp=6;"
    " loot 300 sp, a silver comb worth 25 gp; foe 3 skeletons AC 7 HD 1 hp 6; share foes; fight start;"
    " tell The bell begins to swing by itself"
)
FRAMES = """
<body style="margin: 0; padding: 28px; display: flex; gap: 28px; background: #26211c">
  <img src="data:image/png;base64,{}" style="height: 720px; border: 9px solid #000; border-radius: 12px">
  <img src="data:image/png;base64,{}" style="height: 720px; border: 9px solid #000; border-radius: 30px">
"""


def photograph(browser: Browser, address: str, **device: object) -> str:
    page = browser.new_page(**device, reduced_motion="reduce")  # type: ignore[arg-type]
    page.goto(address)
    page.wait_for_selector("#map image", state="attached")
    page.wait_for_timeout(1500)  # For every tile of the art.
    return b64encode(page.screenshot()).decode()


def take(path: Path) -> None:
    with TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["CRAWLTRACKER_HOME"] = home
        browser = playwright.chromium.launch(executable_path=chromium())
        with play(open_demo(Path(home)), SCENE) as campaign, served(campaign.path) as address:
            first, second, _ = sorted(foe.number for foe in campaign.state.foes.values())[-3:]
            play(campaign, f"hit {first} 6; hit {second} 4")
            pictures = photograph(browser, address, **TV), photograph(browser, address, **PHONE, device_scale_factor=2)
        page = browser.new_page(viewport={"width": 1733, "height": 794})
        page.set_content(FRAMES.format(*pictures))
        page.screenshot(path=path)


if __name__ == "__main__":
    take(Path(__file__).with_name("browser.png"))
