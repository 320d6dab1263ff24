"""What the players' page says, in Chromium."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from crawltracker.campaign import campaign as campaigns
from crawltracker.campaign.demo import open_demo
from crawltracker.language.commands import parse
from crawltracker.session.dice import GivenDice
from crawltracker.settings import tokens
from tests.game import play
from tests.web.serving import served

HOSTILE = "<img src=x onerror=alert(1)>"
CHATTER = "".join(f"tell Line {number};" for number in range(45))  # More than a page of the story.


def test_it_follows_play_and_undo(page, table, watch):
    watch(table)
    for command, where, words in (
        ("move Crypt", "h1", "Crypt"),
        ("wait 10m", "#lights", "30 min"),
        ("tell A cold draught", "#log", "A cold draught"),
        ("loot 40 gp", "#spoils", "40"),
        ("calamity 0", "#alarm", "Calamity"),
        ("douse Ada", "#alarm", "Darkness"),
        ("foe 2 rats hp 4; fight start", "#fight", "round 1"),
    ):
        play(table, command)
        expect(page.locator(where)).to_contain_text(words)
        play(table, "undo")
        expect(page.locator(where)).not_to_contain_text(words)
        play(table, "redo" if where != "#alarm" else "")
    assert page.evaluate("document.getAnimations().length") == 0


def test_it_says_when_the_gm_is_lost_and_comes_back(page, table):
    with served(table.path) as address:
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Hall")
    expect(page.get_by_role("status")).to_contain_text("out of reach")
    play(table, "move Crypt")
    with served(table.path, urlsplit(address).port):
        expect(page.locator("h1")).to_have_text("Crypt")
        expect(page.locator("#connection")).to_be_empty()
        with page.expect_request("**/events"):  # As when a phone wakes.
            page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_an_old_address_and_a_removed_campaign_show_nothing_of_it(page, table, watch, cli):
    def expect_it_shut():
        expect(page.locator("body")).to_contain_text("ask your GM for the new address")
        assert not re.search("Barrow|Hall|Ada|Test", page.content())

    address = watch(table)
    token = tokens.renew(table.path, table.identity)
    expect_it_shut()
    page.goto(address)
    expect_it_shut()
    page.goto(f"{address.rsplit('/', 2)[0]}/{token}/")
    expect(page.locator("h1")).to_have_text("Hall")
    table.close()
    cli("remove", "Test")
    expect_it_shut()


def test_what_is_taken_back_goes_from_earlier_pages_and_the_far_map(page, table, watch):
    play(table, "tell Whisper; secret Lever; reveal 1; loot a Sceptre;" + "move direction=e;" * 7 + CHATTER)
    watch(table)
    page.get_by_role("button", name="Earlier").click()
    page.locator("#farther").dispatch_event("click")
    expect(page.locator("#map")).to_contain_text("Hall")
    for command, word in {
        "strike 1": "Whisper", "unreveal 1 room=1": "Lever", "loot remove 1": "Sceptre",
        "unshare room name room=1": "Hall", "unshare dungeon": "Barrow",
    }.items():  # fmt: skip
        expect(page.locator("#log")).to_contain_text(word)
        play(table, command)
        expect(page.locator("html")).not_to_contain_text(word)
    assert not re.search("Whisper|Lever|Sceptre|Hall|Barrow", page.content())
    expect(page.locator("#log")).to_contain_text("Ada joins")
    expect(page.locator("#map .room")).to_have_count(8)


def test_foes_keep_the_gms_numbers_and_a_tie_is_a_tie(page, table, watch):
    watch(table)
    play(table, "foe 5 rats hp 4")
    table.perform(parse("fight start", table.state), GivenDice([3, 3]))
    play(table, "foe remove 1; hit 3 4; hit 4 1; defeat 2 fled; defeat 5")
    expect(page.locator(".foes li")).to_have_text(["2 fled", "3 down", "4 hurt", "5 defeated"])
    expect(page.locator(".turns")).to_have_text("Both sides act at once")


def test_the_heading_says_where_they_are(page, table, watch):
    watch(table)
    for command, heading in {
        "leave": "The wildsHex 1010",
        "town 2": "At restTown",
        "hex n": "The wildsHex 1009",
        "stage 6 grassland to=Stonebridge; travel uneventful": "Arrived atStonebridge",
        "town 1": "In townStonebridge",
    }.items():
        play(table, command)
        expect(page.locator("#where")).to_have_text(heading)


def test_the_exits_are_those_on_the_map(page, watch, tmp_path):
    with open_demo(tmp_path) as demo:
        watch(demo)
        expect(page.locator("#exits li")).to_have_text(["north door", "east door", "west"])
        # The door from the Ossuary is at the far end of the passage, and the lock on the eastern one does not show.
        play(demo, "move 3")
        expect(page.locator("#exits li")).to_have_text(["east door", "south", "west door"])


def test_shared_markdown_is_rendered_and_html_stays_text(page, table, watch):
    name = "<img src=x onerror=a()>"  # Short enough for a label on the map.
    text = (
        f"**Bold** *and* {HOSTILE} [link](javascript:alert(1)) ![picture](x.png)\n\n- One\n- Two\n\n|A|B|\n|-|-|\n|1|2|"
    )
    play(table, f"party add <img>; light <img>; move {name}; tell **Run** {HOSTILE}; loot {name}")
    play(table, f"describe {text}; share room all")
    watch(table)
    for where in ("h1", "#log", "#here", "#spoils", "#map"):
        expect(page.locator(where)).to_contain_text("<img src=x onerror=")
    for where in ("#lights", "#party"):  # A member's name can hold no equals sign.
        expect(page.locator(where)).to_contain_text("<img>")
    expect(page.locator("#here :is(strong, em, li, th, td)")).to_have_text(["Bold", "and", "One", "Two", *"AB12"])
    expect(page.locator("#log strong")).to_have_text("Run")
    assert page.locator("img, a").count() == 0


def test_the_story_goes_by_night_and_holds_still_while_it_is_read(page, table, watch, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(campaigns, "NIGHT_GAP", -1)
        play(table, "tell Next week")
    play(table, "".join(f"tell Line {number};" for number in range(25)))
    watch(table)
    expect(page.locator("#log h3")).to_contain_text(["Game night 2", "Game night 1"])
    line = page.locator("#log").get_by_text("Line 5", exact=True)
    line.evaluate("line => line.scrollIntoView({block: 'center'})")
    before = line.bounding_box()["y"]
    play(table, f"loot 9 gp; {CHATTER.replace('Line', 'News')} tell The end")
    expect(page.locator("#log")).to_contain_text("The end")
    assert abs(line.bounding_box()["y"] - before) < 2


def test_earlier_keeps_what_it_has_until_the_gm_can_be_reached(page, table, watch):
    play(table, f"tell The first word; {CHATTER} tell The middle; {CHATTER}")  # Three pages.
    watch(table)
    earlier, log = page.locator("#earlier"), page.locator("#log")
    expect(log).not_to_contain_text("The middle")
    earlier.click()
    expect(log).to_contain_text("The middle")
    page.route("**/log?*", lambda route: route.abort())
    with page.expect_event("requestfailed"):
        earlier.click()
    expect(earlier).to_have_text("Asking the GM…")
    expect(log).to_contain_text("The middle")
    page.unroute_all()
    expect(log).to_contain_text("The first word")


def test_a_list_that_is_cut_says_how_many_more_there_are(page, table, watch):
    play(table, "".join(f"timer {number}h Spell {number} shared=yes; loot gem {number};" for number in range(1, 8)))
    watch(table)
    expect(page.locator(".more")).to_have_text(["and 4 more", "and 4 more"])
    page.locator("#counts").get_by_role("button").click()
    expect(page.locator("#counts").get_by_text("Spell 7")).to_be_visible()
