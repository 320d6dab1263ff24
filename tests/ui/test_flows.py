"""Evenings played by keys and clicks."""

import time

import pytest
from textual import events

from crawltracker.campaign import library
from crawltracker.campaign.campaign import Campaign
from crawltracker.rules.refusal import Refusal
from crawltracker.session import machine
from crawltracker.settings import remembered
from crawltracker.ui import real_time
from crawltracker.ui.app import CrawlApp
from crawltracker.views.status import status
from tests.game import new_campaign
from tests.ui.driving import DELVING, evening, sit

PANES = ("Calamity", "Torches", "Marching order", "Room log")


@evening("", (80, 24))
async def test_the_first_launch_is_one_form(gm):
    text = await gm.type("Ada, Bo and Zoë the Red⏎Barrow⏎bo⏎p⏎")
    now = status(gm.state)
    assert (now["order"], now["dungeon"], now["lights"][0]["holder"]) == (
        [["Ada"], ["Bo"], ["Zoë the Red"]],
        "Barrow",
        "Bo",
    )
    assert gm.state.luck.mode == "players"
    assert all(title in text for title in PANES)


@evening("")
async def test_a_mistake_in_the_first_form_changes_nothing_and_it_can_be_skipped(gm):
    assert "'Eve'" in await gm.type("Ada Bo⏎⏎Eve⏎⏎")
    assert not gm.state.party.members
    await gm.type("⎋mCrypt⏎")
    assert gm.state.room.name == "Crypt"


@evening(f"{DELVING}; calamity 1; timer 5h Bless; secret Lever", (80, 24))
async def test_a_banner_blocks_no_key_and_goes_when_play_moves_on(gm):
    text = await gm.type("i")
    assert all(part in text for part in ("CALAMITY", "10 min of the search left: space goes on", "Bless", *PANES))
    assert "CALAMITY" in await gm.type("nHm⏎")
    assert "CALAMITY" not in await gm.type(" ")
    assert status(gm.state)["room"]["state"] == "investigated"
    assert "Undone: continue" in await gm.type("u")


@evening()
async def test_text_stays_text(gm):
    text = await gm.type("m[Trap] [/]⏎n[b]bold[/b] 竜⏎a5m [red]⏎")
    assert all(part in text for part in ("2 [Trap] [/]", "[b]bold[/b] 竜", "[red] 5 min"))
    await gm.type("n")
    await gm.send(events.Paste("one\ntwo \x1b[2J"))
    assert "one two [2J" in await gm.type("⏎")


@evening()
async def test_lights_by_number(gm):
    await gm.type("t3td1tp21tx3tk2")
    held = [(gm.state.party.name_of(light.holder), light.kind, light.lit) for light in gm.state.lights]
    assert held == [("Ada", "torch", False), ("Ada", "torch", True), (None, "torch", True), ("Bo", "lantern", True)]


@evening()
async def test_arranging_the_order(gm):
    await gm.type("o↓↓3↑s")
    assert (gm.state.party.marching(), gm.state.party.in_default_order) == ((("Bo",), ("Ada", "Cy")), True)
    await gm.type("o↓⏎or")
    assert gm.state.party.in_default_order


@evening(f"{DELVING}; dice manual")
async def test_real_dice(gm):
    text = await gm.type("i")
    assert all(name in text for name in ("Ada's torch, d6", "Bo's torch, d6", "Calamity die, d8"))
    assert "cannot show 7" in await gm.type("7")
    await gm.type("⎋")
    assert gm.state.clock.elapsed == 600
    assert "Calamity die, again" in await gm.type("i↓2↑↑⌫n8⏎")
    await gm.type("3⏎")
    assert ([light.die for light in gm.state.lights], gm.state.calamity.value) == ([6, 4], 9)
    assert gm.game.campaign.log.search("check")[0].text.endswith("Ada's torch holds; Bo's torch burns down to d4 (2)")


@evening("party add Ada; dice players; stage 9 forest off-path")
async def test_a_player_calls_out_a_total(gm):
    assert "Temperature" not in await gm.type(" ")
    await gm.type("t23⏎")
    assert "Ada's Survival: 23 against 15" in gm.game.campaign.log.search("course")[0].text


@evening(f"{DELVING}; calamity 9")
async def test_the_prompt_previews_completes_and_remembers(gm):
    assert "30 min · 1 check · 13% calamity" in await gm.type(":wait 30m")
    assert gm.state.clock.elapsed == 600
    await gm.type("⎋:lig⇥c⇥⏎:↑ candle⏎")
    assert [light.kind for light in gm.state.lights if light.holder == gm.state.party.named("Cy").id] == [
        "torch",
        "candle",
    ]
    assert "did you mean 'wait'" in await gm.type(":wiat⏎")


@evening()
async def test_the_palette_asks_for_values(gm):
    await gm.type(["ctrl+p", *"explore a chamber⏎"])
    assert "Explore 100 ft across: 15 min" in await gm.type("100")
    await gm.type("⏎")
    assert gm.state.clock.elapsed == 1500


@evening()
async def test_a_name_that_may_be_new_is_completed_only_on_request(gm):
    await gm.type("sarat⏎1⏎arati→⏎2⏎")
    assert status(gm.state)["supplies"] == {"rat": 1, "rations": 2}


@evening()
async def test_typing_replaces_a_number_that_a_form_came_with(gm):
    await gm.type("p⏎")
    await gm.type("⇥" * [field.name for field in gm.game.dialog.fields].index("speed") + "25⏎⏎")
    assert gm.state.party.named("Ada").speed == 25


@evening(f"{DELVING}; move Crypt of kings; secret Lever; reveal; move")
async def test_a_room_is_completed_a_find_taken_back_and_a_new_room_called_off(gm):
    await gm.type("mcry⇥⏎va⎋e↓↓↓↓r")
    assert (gm.state.room.key, len(gm.state.index.rooms), gm.state.visit("1", "2").found) == ("2", 3, ())


@evening()
async def test_banners_never_pile_up_and_enter_dismisses_one(gm):
    assert (await gm.type(":calamity 0⏎:calamity 0⏎")).count("CALAMITY 08:10") == 1
    assert "CALAMITY" not in await gm.type("⏎")


@evening("party add Ada; stage 3 hill to=Old Mine; travel")
async def test_a_journeys_end_is_offered_as_a_dungeon(gm):
    await gm.type("e⏎")
    assert gm.state.dungeon.name == "Old Mine"


@evening()
async def test_notes_are_found_edited_pinned_and_struck(gm):
    assert "★ Bo lies badly" in await gm.type("nBo lies⏎nOther⏎/LIES⏎e badly⏎⏎p⎋")
    assert "Bo lies badly" in await gm.type("/badly")
    await gm.type("⎋")
    await gm.click("Other")
    await gm.type("s")
    assert gm.state.revisions["2"].struck


@evening()
async def test_the_mouse(gm):
    await gm.click("turn 10 min")
    await gm.click("Ada torch")
    await gm.click("3 Cy")
    assert (gm.state.clock.elapsed, len(gm.state.lights)) == (1200, 3)


@evening()
async def test_a_plain_delve_shows_no_room_pane_and_a_room_can_be_written_by_keys(gm):
    assert "─ Room ─" not in gm.text and "─ Map ─" not in gm.text
    await gm.type("ve↓⏎A **cold** hall.⏎Wet.⎋tPit⇥Dust⇥12⏎⏎xVault⏎e⏎l⏎⏎⎋l⎋")
    room = gm.state.room
    assert (room.description, room.secrets[0].dc, room.secrets[0].trap) == ("A **cold** hall.\nWet.", 12, True)
    assert all(part in gm.text for part in ("A cold hall. Wet.", "e 2? (locked)", "looted", "─ Map ─"))


@evening(None)
async def test_a_typo_makes_no_room_in_imported_prep(gm):
    assert "did you mean 'Furnace'" in await gm.type("mFurnase⏎")
    assert (len(gm.state.index.rooms), gm.state.room.key) == (13, "6")
    await gm.type("↓⏎")
    assert gm.state.room.title == "14 Furnase"


@evening(None)
async def test_a_far_room_is_one_undo_step_and_the_map_takes_clicks(gm):
    await gm.type(":calamity off⏎")
    assert "2 Hall of mourners · investigated · 2 rooms · 20 min" in await gm.click("[2]")
    await gm.type("m")
    assert gm.state.room.key == "2"
    await gm.type("u")
    assert gm.state.room.key == "6"


@evening("party add Ada; hex at 1010; dungeon add Mine hex=1209", (80, 24))
async def test_hexes_into_a_dungeon_and_out(gm):
    await gm.type("mne r⏎")
    assert "tonight: +1 exhaustion" in await gm.type("xhm⏎⏎")
    assert "Room log" in await gm.type("e⏎m⏎")
    assert "Hex map" in await gm.type("ee")
    assert (gm.state.wilds.hex, gm.state.hex("1110").going) == ("1209", "road")


@evening("party add Ada; supply food 1")
async def test_planning_and_running_a_journey(gm):
    text = await gm.type("ja24⏎for⏎Keep⏎⏎a9⇥hi⏎⏎[cob⇥Rockfall⏎⏎")
    assert all(part in text for part in ("33 miles to go", "Day 2 · 11:00", "1 short"))
    assert "Obstacle: Rockfall" in await gm.type(" ")
    await gm.type("  ")
    assert [(stage.terrain, stage.done) for stage in gm.state.stages] == [("hill", True), ("forest", True)]


@evening()
async def test_a_table_is_made_edited_put_to_use_rolled_and_removed(gm):
    await gm.type("TaVermin⏎⏎")
    assert "Rats" in await gm.type("eaRats⏎⏎aBats⏎⏎")
    await gm.type("⌫⎋fenc⏎⏎")
    assert ([row.text for row in gm.state.tables["vermin"].rows], gm.state.dungeon.uses) == (
        ["Rats"],
        {"encounters": "Vermin"},
    )
    await gm.type("⏎")
    assert "Rats" in gm.game.campaign.log.search("vermin")[0].text
    await gm.type("Tx")
    assert not gm.state.tables


@evening("")
async def test_names_come_in_lists_and_with_roles(gm):
    await gm.type("Dee (hireling) Ada⏎⏎⏎⏎paZoë the Red, Mule (mount)⏎")
    roles = {member.name: member.role for member in gm.state.party.members}
    assert roles == {"Dee": "hireling", "Ada": "character", "Zoë the Red": "character", "Mule": "mount"}


@evening(f"{DELVING}; douse Bo; light Ada magical; douse Ada torch; wait 10m; dice manual")
async def test_a_die_that_repeats_is_typed_straight_on(gm):
    await gm.type(" 83⏎")
    assert gm.state.calamity.last == (8, 3)


@evening(f"{DELVING}; calamity off; light Cy magical")
async def test_over_an_hour_is_shown_before_it_is_spent(gm):
    assert "23 h 50" in await gm.type("c")
    await gm.type("⎋")
    assert gm.state.clock.elapsed == 600
    await gm.type("cc")
    assert gm.state.clock.elapsed == 86400
    assert "enter do it" in await gm.type(":leave⏎i")
    assert gm.state.clock.elapsed == 86400


@evening(f"{DELVING}; calamity off; light Cy magical")
async def test_keys_end_on_a_mark_and_commands_keep_their_time(gm):
    for keys in ("mCrypt⏎", "i", "b"):
        await gm.type(f":wait 1m⏎{keys}")
        assert gm.state.clock.elapsed % 600 == 0
    await gm.type(":wait 1m⏎:move 2⏎")
    assert gm.state.clock.elapsed % 600 == 60


@evening(f"{DELVING}; note Bo spits here; move Crypt; " + "tell Drip; " * 40)
async def test_a_room_shows_the_notes_made_in_it(gm):
    assert "Bo spits here" not in gm.text
    assert "Bo spits here" in await gm.type("b")


@evening("party add Ada")
async def test_a_guess_is_confirmed_by_one_key_and_sharing_shows_what_goes_out(gm):
    key = "# Cellar\n\n## 1. Stair\n\nDamp steps. An arch leads east to room 2.\n\nGold lies below.\n\n"
    key += "## 2. Vault\n\nDry.\n"
    (gm.folder / "key.md").write_text(key)
    assert "(a guess)" in await gm.type("Ikey.md⏎em1⏎")
    assert "(a guess)" not in await gm.type("g")
    preview = (await gm.type("vs")).partition("The players will see:")[2]
    assert "Damp steps" in preview and "Gold" not in preview
    await gm.type("⏎")
    assert "Damp steps" in gm.state.visit("1", "1").text_shared and "Gold" not in gm.state.visit("1", "1").text_shared
    assert "Gold lies below" in await gm.type("sa")
    await gm.type("⏎")
    assert "Gold lies below" in gm.state.visit("1", "1").text_shared


@evening()
async def test_ctrl_c_while_typing_keeps_the_text(gm):
    await gm.type([*"nHalf a thought", "ctrl+c", *" more⏎ve↓⏎Cold", "ctrl+c", "⎋"])
    assert (gm.game.campaign.log.notes([1])[0].text, gm.state.room.description) == ("Half a thought more", "Cold")


@evening("enter Deep; calamity off; rule check.every 300d; " + "move; " * 120)
async def test_a_far_room_shows_its_cost_once_it_is_chosen(gm):
    assert "far off" in await gm.type("m1")
    assert "19 h 50" in await gm.type("⏎")
    await gm.type("⏎")
    assert gm.state.room.key == "1"


@evening(rules="bx")
async def test_panes_help_and_settings_follow_the_rules(gm):
    assert "encounter on 1" in gm.text
    await gm.type(",encounters.every⏎40m⏎⎋")
    assert "40 min" in (await gm.type("?r")).partition("The rules in force")[2]


@evening()
async def test_taking_turns_shows_who_has_waited_longest(gm):
    text = await gm.type("pt1tp3h")
    assert ("Ada (torch, study)" in text, text.count("◂ next"), "Bo (torch) ◂ next" in text) == (True, 1, True)


@evening(f"{DELVING}; timer 8s Fuse")
async def test_real_time_is_one_action_skips_sleep_and_stops_at_an_interruption(gm):
    now, game = [0.0], gm.game
    gm.monkeypatch.setattr(real_time, "monotonic", lambda: now[0])
    before = game.campaign.actions
    await gm.type("R")
    for seconds in (2, 3, 5000):
        now[0] += seconds
        game.service(real_time.RealTime).ticker.tick()
    assert (gm.state.clock.elapsed, game.campaign.actions) == (605, before + 1)
    now[0] += 3
    game.service(real_time.RealTime).ticker.tick()
    assert not game.real_time
    await gm.type("u")
    assert (gm.state.clock.elapsed, len(gm.state.timers)) == (600, 1)


@evening("party add Ada")
async def test_importing_with_completion_a_preview_and_one_undo(gm):
    (gm.folder / "cellar key.md").write_text("# Cellar\n\n## 1. Stair\n\nDamp.\n\n## 2. Vault\n\nDry.\n")
    assert "Dungeon Cellar: 2 rooms" in await gm.type("Icel⇥⏎")
    assert not gm.state.dungeons
    await gm.type("em⏎")
    assert gm.state.room.name == "Stair"
    await gm.type("uuu")
    assert (gm.state.dungeons, gm.state.rooms) == ({}, {})


@evening()
async def test_switching_renaming_and_removing_campaigns(gm):
    assert "Welcome" in await gm.type("CaSecond⏎⏎")
    await gm.type("⎋CrAnother⏎↓x")
    assert [path.stem for path in library.campaigns()] == ["Another"]
    assert "Test restored" not in gm.text and "Barrow" in await gm.type("b⏎")


@evening()
async def test_a_fault_is_logged_and_play_goes_on(gm):
    with gm.monkeypatch.context() as patch:
        patch.setattr(machine, "run", lambda *arguments: 1 / 0)
        assert "errors.log" in await gm.type(" ")
    log = gm.game.campaign.path.parent.parent / "errors.log"
    assert "ZeroDivisionError" in log.read_text()
    log.unlink()
    await gm.type(" ")
    assert gm.state.clock.elapsed == 1200


@evening()
async def test_an_action_that_cannot_be_saved_is_not_shown(gm):
    gm.game.campaign._file.store.database.execute("PRAGMA query_only = ON")
    text = await gm.type(" ")
    assert ("NOT SAVED" in text, "read-only" in text, "08:10" in gm.rows[0]) == (True, True, True)


def test_a_return_after_weeks(monkeypatch):
    campaign = new_campaign(
        f"{DELVING}; note Old oath; pin 1; note A; note B; note C; note Last; exit Vault direction=e; timer 2h Bless"
    )
    later = time.time() + 20 * 86400
    monkeypatch.setattr(time, "time", lambda: later)

    async def back(gm):
        recalled = "\n".join(row[46:] for row in gm.rows).replace("\xa0", " ").partition("1 Hall ─")[0]
        assert all(part in recalled for part in ("Previously", "Old oath", "Last", "Bless 2 h", "1 → 2 (e)"))
        text = await gm.type("nAgain⏎")
        assert "Previously" not in text and "Game night" in text

    sit(campaign, back)


def test_keys_can_be_rebound_and_the_theme_is_remembered(home):
    (home / "config.toml").write_text('[Keys]\nturn = ["t", "F2"]\n', "utf-16")

    async def play(gm):
        assert "t turn 10 min" in gm.text
        await gm.type(["t", "f2", " ", *",theme⏎textual-light⏎"])
        assert gm.state.clock.elapsed == 1800

    sit(new_campaign(f"{DELVING}; calamity off"), play)
    with Campaign(library.last_used()) as campaign:
        assert CrawlApp(campaign).theme == "textual-light"


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ('[keys]\ntrun = "z"', "'turn'"),
        ('[keys]\nturn = "z"\nmove = "z"', "both"),
        ('[keys]\nturn = "hyper"', "'hyper'"),
        ("[keys]\nturn = 5", "quotes"),
    ],
)
def test_a_wrong_config_names_the_file_and_the_cause(home, config, cause):
    (home / "config.toml").write_text(config)
    with new_campaign() as campaign, pytest.raises(Refusal, match=f"config.toml.*{cause}"):
        CrawlApp(campaign)


@evening(f"{DELVING}; calamity off")
async def test_undo_names_a_move_without_what_the_key_added(gm):
    assert "Undone: move Crypt  " in await gm.type("mCrypt⏎u")


@evening(f"{DELVING}; calamity off")
async def test_a_search_names_no_hex_for_a_party_that_has_been_in_none(gm):
    text = await gm.type("/joins")
    assert "Ada joins" in text and "Hex" not in text


@evening()
async def test_the_prompt_recalls_commands_at_once_and_keeps_them_for_the_next_launch(gm):
    await gm.type(":roll 1d4⏎:roll 2d6⏎:roll 1d4⏎:↑↑")
    assert gm.game.dialog.entry == "roll 2d6"
    await gm.pilot.pause()
    assert remembered.recall().history == ("roll 2d6", "roll 1d4")
