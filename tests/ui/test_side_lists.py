"""The lists and keys that an evening needs only now and then."""

import asyncio
from threading import Event

from crawltracker.ui import app
from tests.ui.driving import DELVING, evening

GOBLINS = f"{DELVING}; party set Ada hp=30 max-hp=30 ac=12; foe 4 goblins; fight start"


def last_said(gm):
    return " | ".join(logged.text for logged in gm.game.campaign.log.of_last_action())


@evening(f"{DELVING}; dungeon add Mill")
async def test_the_reader_lists_the_dungeons_to_read_or_remove(gm):
    assert "1 room" in await gm.type("vd")
    assert "0 rooms" in await gm.type("↓⏎")
    await gm.type("d↓x")
    assert [each.name for each in gm.state.dungeons.values()] == ["Barrow"]


@evening(f"{DELVING}; move Crypt")
async def test_the_reader_follows_an_exit_and_goes_there(gm):
    await gm.type("v")
    await gm.click("1 Hall")
    await gm.type("m")
    assert gm.state.room.name == "Hall" and not gm.game.dialogs


@evening(f"{DELVING}; loot 40 gp; loot a comb worth 5 gp; leave")
async def test_a_find_is_removed_from_the_haul(gm):
    await gm.type("$")
    assert "a comb" in await gm.click("Correct the haul")
    await gm.type("x⎋")
    assert [loot.text for loot in gm.state.loot.values()] == ["a comb worth 5 gp"]


@evening(f"{DELVING}; loot a Sword +1; leave; bank")
async def test_a_kept_find_is_crossed_off(gm):
    await gm.type("$")
    await gm.click("Cross off a kept find")
    await gm.type("⏎")
    assert not gm.state.purse.kept


@evening(GOBLINS, rules="5e")
async def test_some_foes_attack_with_another_weapon(gm):
    assert "2 Goblin" in await gm.type("w#1,3")
    await gm.type("⏎⇥1")
    assert last_said(gm).startswith("Foes 1, 3 against Ada") and "Shortbow" in last_said(gm)


@evening(GOBLINS, rules="5e")
async def test_a_click_selects_a_foe_and_a_second_opens_its_menu(gm):
    await gm.click("3 Goblin")
    assert "▸3" in gm.text and not gm.game.dialogs
    assert "Correct its hit points" in await gm.click("3 Goblin")


@evening(f"{GOBLINS}; hit Ada 30", rules="5e")
async def test_a_dying_member_is_made_stable_from_the_death_save(gm):
    await gm.type("y")
    assert "the face of their d20" in await gm.click("Ada: death save")
    await gm.type("s")
    assert "stable" in last_said(gm)


@evening(f"{DELVING}; foe 3 skeletons", rules="bx")
async def test_turning_asks_for_a_level_once(gm):
    await gm.type("Y12⏎")
    assert gm.state.party.named("Ada").level == 2 and "Ada" in last_said(gm)
    await gm.type("u")
    assert gm.state.party.named("Ada").level is None


@evening()
async def test_the_prompt_completes_a_path(gm):
    (gm.folder / "Barrow key.md").write_text("## 1 Hall")
    await gm.type(":import bar⇥")
    assert gm.game.dialog.entry == "import Barrow key.md"


@evening(f"{DELVING}; dice manual")
async def test_one_key_has_the_app_roll_every_die_that_is_left(gm):
    await gm.type(":rest⏎a")
    assert not gm.game.dialogs and gm.state.clock.elapsed > 600


@evening(f"{DELVING}; note Whisper;" + "tell Chatter;" * 60)
async def test_a_line_that_was_found_is_shown_in_the_log(gm):
    assert "Whisper" not in gm.text
    text = await gm.type("/Whisper⏎l")
    assert "Whisper" in text and "end returns" in text


@evening()
async def test_a_pause_in_play_makes_a_backup(gm):
    gm.monkeypatch.setattr(app, "_QUIET_SECONDS", 0.01)
    backed_up = Event()
    gm.monkeypatch.setattr(gm.game.campaign, "back_up", backed_up.set)
    await gm.type(" ")
    assert await asyncio.to_thread(backed_up.wait, 30)
