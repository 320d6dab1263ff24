"""The tracing page in Chromium, with a mouse."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from crawltracker.tracing.pictures import picture_from
from tests.game import new_campaign
from tests.tracing.maps import JOINS, PINS, SIZE, drawn, encoded, holds
from tests.tracing.serving import tracing_page
from tests.web.conftest import browser  # noqa: F401 (a fixture)

MARKUP = "<script>alert(1)</script>"
ON_SCREEN = """([x, y]) => {
    const point = new DOMPoint(x, y).matrixTransform(document.getElementById("world").getScreenCTM());
    return [point.x, point.y];
}"""


class Gm:
    """Works the page with the mouse, at points of the picture."""

    def __init__(self, page):
        self.page, self.gestures = page, 0

    def open(self, address):
        self.page.goto(address)
        expect(self.page.locator("#level")).to_contain_text("Level")

    def click(self, point):
        self.gestures += 1
        self.page.mouse.click(*self.page.evaluate(ON_SCREEN, point))

    def drag(self, first, *onward):
        self.gestures += 1
        self.page.mouse.move(*self.page.evaluate(ON_SCREEN, first))
        self.page.mouse.down()
        for point in onward:
            self.page.mouse.move(*self.page.evaluate(ON_SCREEN, point), steps=3)
        self.page.mouse.up()

    def press(self, words, within="body"):
        self.gestures += 1
        self.page.locator(within).get_by_role("button", name=words).first.click()

    def sees(self, where, words):
        expect(self.page.locator(where)).to_contain_text(words)

    def finish(self):
        self.press("Done")
        self.sees("#end", "has its map")


@pytest.fixture
def gm(browser):  # noqa: F811
    """No test may leave a script error or a breach of the content security policy."""
    page, errors = browser.new_page(viewport={"width": 1280, "height": 760}), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Content Security" in message.text and errors.append(message.text))
    yield Gm(page)
    page.close()
    assert errors == []


@pytest.fixture
def campaign():
    with new_campaign(
        f"dungeon add Barrow; room add Gatehouse dungeon=Barrow; room add {MARKUP} dungeon=Barrow"
    ) as made:
        yield made


def picture(image=None):
    return picture_from(encoded(image or drawn()), "map")


def exits(campaign):
    return {(room.key, way.to): way for room in campaign.state.index_of("1").ordered() for way in room.exits}


def test_a_map_is_pinned_mended_and_saved(gm, campaign, tmp_path):
    before = campaign.actions
    with tracing_page(campaign, picture()) as address:
        gm.open(address)
        for key, prompt in zip("123", ("Click in 1 Gatehouse", f"2 {MARKUP}", "Every room of the key"), strict=True):
            gm.sees("#prompt", prompt)
            gm.click(PINS[key])
        for key in "456":
            gm.click(PINS[key])
        gm.sees("#tally", "6 rooms · 5 exits")
        gm.drag(PINS["6"], (650, 380))

        gm.press("Mend the floors")
        gm.drag((100, 90), (30, 150))
        gm.press("Cut away")
        gm.press("Brush")
        gm.drag((90, 280), (180, 280))
        gm.sees("#tally", "4 exits")
        gm.press("Undo")
        gm.sees("#tally", "5 exits")

        gm.press("Exits")
        gm.click((300, 135))
        gm.press("Secret door", within="#menu")
        gm.click((375, 260))
        gm.press("Remove", within="#menu")
        gm.drag((180, 450), (300, 450))
        gm.sees("#options", "Confirm all 3 guesses")

        gm.press("Way in and stairs")
        gm.click((90, 480))
        gm.press("Stairs down")
        gm.click((730, 390))

        gm.press("What players see")
        drawn("painted").resize((420, 300)).save(tmp_path / "theirs.png")
        with gm.page.expect_file_chooser() as chooser:
            gm.press("A players' version")
        chooser.value.set_files(tmp_path / "theirs.png")
        gm.sees("#hint", "This version")
        gm.finish()

    assert campaign.actions == before + 1
    tracing, ways = campaign.state.tracings["1/1"], exits(campaign)
    assert holds(tracing.outlines["1"], (40, 130))
    assert tracing.sketch.pins["6"] == pytest.approx((650, 380), abs=2)
    assert {frozenset(pair) for pair in ways if pair[1]} == JOINS - {frozenset("25")} | {frozenset("45")}
    assert [(ways[pair].kind, ways[pair].guessed) for pair in (("1", "2"), ("4", "5"), ("1", "4"), ("6", ""))] == [
        ("secret", False), ("door", False), ("open", True), ("stairs", False),
    ]  # fmt: skip
    assert [room.key for room in campaign.state.index_of("1").ordered() if room.entrance] == ["4"]
    assert campaign.picture(tracing.players_picture) == picture(drawn("painted").resize((420, 300))).data


def test_a_page_that_is_printed_sideways_is_cropped_and_turned(gm, campaign):
    sheet = drawn().crop((-300, -200, SIZE[0] + 300, SIZE[1] + 200)).rotate(90, expand=True)
    with tracing_page(campaign, picture(sheet)) as address:
        gm.open(address)
        gm.press("Turn, crop, grid")
        gm.drag((210, 310), (790, 1130))
        gm.press("Right")
        gm.press("Set the grid")
        gm.drag((260, 1080), (320, 1020))
        gm.press("Rooms")
        for x, y in PINS.values():
            gm.click((y + 200, SIZE[0] + 300 - x))
        gm.sees("#tally", "6 rooms · 5 exits")
        gm.finish()
    assert (exits(campaign)["1", "2"].direction, exits(campaign)["1", "4"].direction) == ("e", "s")
    assert campaign.state.tracings["1/1"].sketch.grid.size == pytest.approx(60, abs=2)
    assert not campaign.state.tracings["1/1"].players_picture


def test_twelve_rooms_are_drawn_on_graph_paper_in_thirty_gestures(gm, campaign):
    corners = [
        (100 + 400 * column, 100 + 400 * row) for row in range(3) for column in range(4)[:: -1 if row == 1 else 1]
    ]
    with tracing_page(campaign, None) as address:
        gm.open(address)
        for x, y in corners:
            gm.drag((x, y), (x + 180, y + 150))
        expect(gm.page.locator(".floor")).to_have_count(12)
        gm.press("Exits")
        for (x, y), (u, v) in pairwise(corners):
            gm.drag((x + 90, y + 70), (u + 90, v + 70))
        gm.finish()
    assert gm.gestures <= 30
    level = campaign.state.plans["1"].levels[0]
    assert (len(level.rooms), level.outline("1").squares, len(exits(campaign))) == (12, 30, 22)
    assert all(level.floor.route(*pair) and not way.guessed for pair, way in exits(campaign).items())


def test_closing_the_page_half_way_loses_no_clicks(gm, campaign):
    with tracing_page(campaign, picture()) as address:
        gm.open(address)
        for key in "123":
            gm.click(PINS[key])
        expect(gm.page.locator(".floor")).to_have_count(3)
    gm.click(PINS["4"])
    gm.sees("#end", "Your clicks are kept")
    assert not campaign.state.tracings
    with tracing_page(campaign, picture()) as address:
        gm.open(address)
        gm.sees("#message", "Your earlier clicks are back")
        gm.sees("#tally", "3 rooms · 2 exits")
        gm.press("Undo")
        gm.sees("#tally", "0 rooms")
