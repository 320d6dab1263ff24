"""The page in Chromium, as a phone and as a TV."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from crawltracker.campaign.demo import open_demo
from crawltracker.settings import tokens
from tests.game import new_campaign, play
from tests.web.serving import PHONE, TV, chromium, served

HOSTILE = "<img src=x onerror=alert(1)>"
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    if chromium() is None:
        missing = pytest.fail if os.environ.get("CRAWLTRACKER_NEEDS_BROWSER") else pytest.skip
        missing("No browser to test the players' page in: install Chromium, or set CRAWLTRACKER_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium())


@pytest.fixture(params=[PHONE, TV], ids=["phone", "tv"])
def page(browser, request):
    """No test may leave a script error or a breach of the content security policy."""
    page, errors = browser.new_page(**request.param, reduced_motion="reduce"), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield page
    page.close()
    assert errors == []


@pytest.fixture
def campaign():
    with new_campaign("party add Ada; party add Bo; enter Barrow; light Ada 1h; calamity 900; move Hall") as campaign:
        yield campaign


def test_it_follows_play_and_undo(page, campaign):
    with served(campaign.path) as address:
        page.goto(address)
        for command, where, words in (
            ("move Crypt", "h1", "Crypt"),
            ("wait 10m", "#lights", "30 min"),
            ("tell A cold draught", "#log", "A cold draught"),
            ("loot 40 gp", "#spoils", "40"),
            ("calamity 0", "#alarm", "Calamity"),
            ("douse Ada", "#alarm", "Darkness"),
            ("foe 2 rats hp 4; fight start", "#fight", "round 1"),
        ):
            play(campaign, command)
            expect(page.locator(where)).to_contain_text(words)
            play(campaign, "undo")
            expect(page.locator(where)).not_to_contain_text(words)
            play(campaign, "redo" if where != "#alarm" else "")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth && !document.getAnimations().length")
        play(campaign, "flee; leave; hex n")
        expect(page.locator("#map")).to_contain_text("1009")


def test_it_says_when_the_gm_is_lost_and_comes_back(page, campaign):
    with served(campaign.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Hall")
    expect(page.get_by_role("status")).to_contain_text("out of reach")
    play(campaign, "move Crypt")
    with served(campaign.path, urlsplit(address).port):
        expect(page.locator("h1")).to_have_text("Crypt")
        expect(page.locator("#connection")).to_be_empty()
        with page.expect_request("**/events"):  # As when a phone wakes.
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_renewed_token_shuts_the_old_page(page, campaign):
    with served(campaign.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Hall")
        token = tokens.renew(campaign.path, campaign.identity)
        play(campaign, "move Crypt")
        expect(page.get_by_role("status")).to_contain_text("no longer works")
        expect(page.locator("h1")).to_be_hidden()
        assert "Crypt" not in page.content()
        page.goto(f"{address.rsplit('/', 2)[0]}/{token}/")
        expect(page.locator("h1")).to_have_text("Crypt")


def test_users_text_stays_text(page, campaign):
    name = "<img src=x onerror=a()>"  # Short enough for a label on the map.
    play(campaign, f"party add <img>; light <img>; move {name}; tell {HOSTILE}; loot {name}")
    play(campaign, f"describe **Bold** {HOSTILE} [link](javascript:alert(1)) ![picture](x.png); share room all")
    with served(campaign.path) as address:
        page.goto(address)
        for where in ("h1", "#log", "#here", "#spoils", "#map"):
            expect(page.locator(where)).to_contain_text("<img src=x onerror=")
        for where in ("#lights", "#party"):  # A member's name can hold no equals sign.
            expect(page.locator(where)).to_contain_text("<img>")
        expect(page.locator("#here strong")).to_have_text("Bold")
        assert page.locator("img, a").count() == 0


def test_the_plan_is_panned_and_zoomed_and_finds_the_party_again(page, tmp_path):
    with open_demo(tmp_path) as campaign, served(campaign.path) as address:
        page.goto(address)
        chart, find = page.locator("#map"), page.get_by_role("button", name="Find the party")
        expect(chart.locator(".squares")).to_be_attached()
        following = chart.get_attribute("viewBox")
        page.mouse.move(200, 300)
        page.mouse.down()
        page.mouse.move(120, 260)
        page.mouse.up()
        panned = chart.get_attribute("viewBox").split()
        assert float(panned[0]) > float(following.split()[0])
        touch = page.context.new_cdp_session(page)
        for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 80), ("touchEnd", 0)):
            fingers = [{"x": 190 + side * apart, "y": 300} for side in (-1, 1) if apart]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        assert float(chart.get_attribute("viewBox").split()[2]) < float(panned[2]) / 1.5
        find.click()
        expect(chart).to_have_attribute("viewBox", following)


def test_the_earlier_story_and_the_far_map_are_fetched_on_request(page, campaign):
    play(campaign, "tell The first word;" + "move direction=e;" * 45)
    with served(campaign.path) as address:
        page.goto(address)
        expect(page.locator("#map .room")).to_have_count(6)
        expect(page.locator("#log")).not_to_contain_text("first word")
        page.get_by_role("button", name="Earlier").click()
        expect(page.locator("#log")).to_contain_text("first word")
        page.get_by_role("button", name="Zoom out").click()
        expect(page.locator("#map .room")).to_have_count(46)
