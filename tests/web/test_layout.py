"""Where things are on the players' page, in Chromium."""

import pytest
from playwright.sync_api import expect

from crawltracker.campaign.demo import open_demo
from tests.game import new_campaign, play
from tests.web.conftest import NINE

LONG_TEXT = "Soot hangs in ropes from a vault too high for your torches, and the floor is warm through your boots. " * 7
CROWDED = (
    f"move The hall of the thousand weeping bellfounders of old; describe {LONG_TEXT}The end.; share room all;"
    " timer 2h Protection from evil and good shared=yes; timer 20m Haste shared=yes; share calamity; supply rations 9;"
    " loot 300 sp, a comb; foe 5 Greater spotted cave goblin hp 9; foe 3 wolves hp 9; share foes; fight start; hit 2 5"
)
# The words that are smaller than so many pixels, leaving out the map's, which grow with it.
SMALL_WORDS = """least => [...document.querySelectorAll("main *:not(svg *, button)")]
    .filter(each => each.checkVisibility() && [...each.childNodes].some(node => node.data?.trim()))
    .filter(each => parseFloat(getComputedStyle(each).fontSize) < least).map(each => each.textContent)"""


def is_a_tv(page):
    return page.viewport_size["width"] == 1920


def expect_whole_in_view(page, selector):
    assert page.locator(selector).count(), selector
    for each in page.locator(selector).all():
        expect(each).to_be_in_viewport(ratio=0.98)


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] + 1 < other[at] + other[size] and other[at] + 1 < one[at] + one[size] for at, size in sides)


def test_a_crowded_fight_fits(page, table, watch):
    watch(play(table, CROWDED))
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    chart = page.locator("#chart").bounding_box()
    assert not any(overlap(chart, each.bounding_box()) for each in page.locator("#counts li, #lights li").all())
    expect_whole_in_view(page, "h1, #time, #counts li, #map .party")
    if is_a_tv(page):
        expect_whole_in_view(
            page, ".member, .foes li, #lights li, #here p, #log ol:first-of-type .line:nth-child(-n+3)"
        )
        # At 22 pixels, a capital on a 55-inch screen is 9 mm high, which is twice what normal sight reads at 3 m.
        assert page.evaluate(SMALL_WORDS, 22) == []
        assert page.locator(".hp b").first.evaluate("b => parseFloat(getComputedStyle(b).fontSize)") > 40
    else:
        for button in page.locator("button:visible").all():
            box = button.bounding_box()
            assert min(box["width"], box["height"]) >= 44 and not overlap(chart, box)
        is_beside_the_map = page.locator("#fight").bounding_box()["x"] >= chart["width"]
        assert is_beside_the_map == (page.viewport_size["width"] == 844)


def test_news_is_seen_without_scrolling(page, table, watch):
    watch(play(table, "tell Chatter;" * 30))
    for command, words in {
        "tell A cold draught": "A cold draught",
        f"describe Soot everywhere.\n\n{LONG_TEXT}; share room all": "Soot everywhere.",
        f"tell A letter says: {LONG_TEXT}": "A letter says:",
        f"describe The soot is gone.\n\n{LONG_TEXT}; share room all": "The soot is gone.",
        "loot a silver comb": "Loot: a silver comb",
    }.items():
        play(table, command)
        page.wait_for_function(
            """words => [...document.querySelectorAll("main p")].some(p => {
                const { x, y } = p.getBoundingClientRect();
                return p.textContent.startsWith(words) && p.contains(document.elementFromPoint(x + 8, y + 8));
            })""",
            arg=words,
        )
        page.evaluate("scrollTo(0, 1e5)")


def test_nothing_lies_under_a_phones_notch_or_its_bar(page, table, watch):
    if is_a_tv(page):
        pytest.skip("A TV has neither.")
    width, height = page.viewport_size.values()
    top, side = (47, 0) if height > width else (0, 47)
    session = page.context.new_cdp_session(page)
    insets = {"top": top, "left": side, "right": side, "bottom": 30}
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    watch(table)
    for selector in ("#region", "#time", "#latest", "#nearer"):
        box = page.locator(selector).bounding_box()
        assert side <= box["x"] <= width - side - box["width"] and top <= box["y"] <= height - 30 - box["height"]
    session.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    session.detach()


def test_every_group_is_on_the_map_and_a_waiting_ones_darkness_is_plain(page, watch):
    party = "".join(f"party add {name};" for name in NINE)
    apart = "split Bo, Cy;" + "move direction=e;" * 8 + "group Ada; move direction=s"
    with new_campaign(f"{party} enter Barrow; light Ada magical; calamity off; move Hall; {apart}") as campaign:
        watch(campaign)
        expect(page.locator("#map .party")).to_have_count(2)
        expect_whole_in_view(page, "#map .party, #alarm")
        expect(page.locator("#map .party.waiting")).to_contain_text("in the darkBo, Cy")
        expect(page.locator("#alarm")).to_have_text("Darkness for Bo, Cy")
        expect(page.locator(".group.unlit h4")).to_have_text(["Bo", "Cy"])


@pytest.mark.parametrize(("rules", "words"), [("5e", "Dying"), ("shadowdark", "Dying"), ("bx", "Down")])
def test_a_fallen_companion_stands_out(page, watch, rules, words):
    with new_campaign("party add Ada hp=9 max-hp=9; enter Barrow; move Hall; hit Ada 9", rules=rules) as campaign:
        watch(campaign)
        expect(page.locator(".plight")).to_have_text(words)


def test_zooming_keeps_the_party_and_panning_can_find_it_again(page, watch, tmp_path):
    with open_demo(tmp_path) as demo:
        watch(demo)
        chart = page.locator("#map")
        following = chart.get_attribute("viewBox")
        for _ in range(4):
            page.locator("#nearer").dispatch_event("click")
        expect_whole_in_view(page, "#map .party")
        zoomed = chart.get_attribute("viewBox").split()
        assert float(zoomed[2]) < float(following.split()[2]) / 2
        box = chart.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 80, y)
        page.mouse.up()
        assert float(chart.get_attribute("viewBox").split()[0]) > float(zoomed[0])
        touch = page.context.new_cdp_session(page)
        for kind, apart in (("touchStart", 80), ("touchMove", 40), ("touchMove", 20), ("touchEnd", 0)):
            fingers = [{"x": x + side * apart, "y": y} for side in (-1, 1) if apart]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.wait_for_function("span => map.viewBox.baseVal.width > span", arg=float(zoomed[2]) * 1.5)
        page.get_by_role("button", name="Find the party").click()
        expect(chart).to_have_attribute("viewBox", following)


NOTE_THE_FOG = """() => {
    const note = () => { window.sawFog ||= document.querySelector("#map .art mask") !== null };
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
}"""


def test_the_fog_lifts_from_the_art_and_an_undo_brings_it_back(page, watch, tmp_path):
    def tiles():
        return sorted(page.locator("#map image").evaluate_all("all => all.map(each => each.getAttribute('href'))"))

    page.emulate_media(reduced_motion="no-preference")
    with open_demo(tmp_path) as demo:
        watch(demo)
        fog = page.locator("#map .art mask")
        expect(page.locator("#map image")).not_to_have_count(0)
        expect(fog).to_have_count(0)  # It lifts when the page opens too.
        before = tiles()
        # A wave passes in under two seconds, so the page itself notes it, and a slow test cannot miss it.
        page.evaluate(NOTE_THE_FOG)
        play(demo, "move 7")
        page.wait_for_function("() => window.sawFog")
        expect(fog).to_have_count(0)
        assert set(tiles()) - set(before)
        play(demo, "undo")
        expect(page.locator("#map image")).to_have_count(len(before))
        assert tiles() == before
