"""Attacks, saves and dying by keys."""

from crawltracker.views.status import status
from tests.ui.driving import evening

DEN = "enter Caves; rule encounters.on false; light Ada magical; move Den"
OLD_SCHOOL = f"party add Ada hp=90 ac=4; party add Bo hp=8 ac=15 level=2; {DEN}"
FIFTH = f"party add Ada hp=9 ac=16; party add Bo hp=30 ac=12; party add Cy; {DEN}"


def last(gm):
    return [logged.entry.event for logged in gm.game.campaign.log.of_last_action()]


def member(gm, place):
    return status(gm.state)["party"][place]


@evening(f"{OLD_SCHOOL}; foe 6 goblins; foe ghoul; fight start", rules="bx", size=(80, 24))
async def test_the_pane_has_every_kinds_numbers_on_the_smallest_screen(gm):
    wanted = ("AC 6 [13]", "20'", "weapon 1d6", "THAC0 19", "hits Ada 15+, Bo 15+", "claw 1d3", "Paralysis", "90/90")
    assert [words for words in wanted if words not in gm.text] == []


@evening(f"{OLD_SCHOOL}; foe 6 goblins; fight start; condition 2 asleep", rules="bx")
async def test_a_foe_or_its_whole_kind_attacks_in_three_keys_and_one_step(gm):
    before = gm.game.campaign.actions
    await gm.type("w31")
    assert (last(gm)[0].by, last(gm)[0].who) == ("Goblin 3", "Ada")
    await gm.type("wg1")
    assert (last(gm)[0].by, len(last(gm)[0].swings)) == ("foes 1, 3–6", 5)
    assert gm.game.campaign.actions == before + 2


@evening(f"{OLD_SCHOOL}; foe 3 goblins; fight start; dice manual", rules="bx")
async def test_real_dice_are_asked_for_damage_only_after_a_hit(gm):
    assert "Damage" not in await gm.type("wg1")
    text = await gm.type("150320⏎")
    assert "Damage: Goblin 1" in text and "Damage: Goblin 3" in text and "Damage: Goblin 2" not in text
    await gm.type("42⏎")
    assert member(gm, 0)["hp"] == 84


@evening(f"{FIFTH}; foe 6 goblins; fight start", rules="5e")
async def test_a_fireball_in_nine_keys(gm):
    await gm.type("ygd15 28⏎")
    assert last(gm)[0].save == "DEX save, DC 15"
    assert {foe["state"] for foe in status(gm.state)["encounter"]["foes"]} == {"dead"}


@evening(f"{FIFTH}; foe ogre", rules="5e")
async def test_the_players_totals_are_asked_for_in_one_line(gm):
    assert "Initiative: Ada, Bo, Cy" in await gm.type("f")
    text = await gm.type("31 - 30⏎")
    assert "Ada 31" in text and "Cy 30" in text
    await gm.type("ufbo 40⏎")
    assert status(gm.state)["encounter"]["acting"] == "Bo"


@evening(f"{FIFTH}; foe ogre; fight start totals=Bo 40, Ada 39; hit Ada 9", rules="5e")
async def test_a_death_save_is_asked_for_on_their_turn(gm):
    assert "y save due!" in await gm.type(" ")
    assert "dying ✓1 ✗0" in await gm.type("y12⏎")
    assert "the save!" not in gm.text


@evening(OLD_SCHOOL, rules="bx")
async def test_the_fight_key_asks_who_the_foes_are(gm):
    assert "Round 1" in await gm.type("f4 skeletons⏎")
    await gm.type("Y2")
    assert status(gm.state)["encounter"]["foes"][0]["broken"]


@evening(f"{OLD_SCHOOL}; foe Vat imp, hp 30; fight start", rules="bx")
async def test_damage_is_halved_or_doubled_as_it_is_typed(gm):
    await gm.type("1 9/2⏎1 3x2⏎")
    assert status(gm.state)["encounter"]["foes"][0]["hp"] == 20


@evening(f"party add Ada hp=4; {DEN}; foe goblin; fight start; hit Ada 4", rules="shadowdark")
async def test_ending_a_fight_does_not_run_out_a_timer_unasked(gm):
    assert "Still dying: Ada" in await gm.type("f")
    await gm.type("s")
    assert (member(gm, 0)["presence"], member(gm, 0)["dying"], gm.state.clock.rounds) == ("here", None, None)


@evening(f"{OLD_SCHOOL}; party add Cy; foe Toad, AC 14, HD 1; condition 1 blinded; fight start", rules="bx")
async def test_the_choice_of_a_target_recalls_conditions_and_takes_a_missing_ac(gm):
    assert "AC 5 [14]" in gm.text
    text = await gm.type("w1")
    assert "1 is blinded" in text and "advantage" not in text
    await gm.type("↓↓=7⏎")
    assert gm.state.party.named("Cy").ac == 7


@evening(f"{FIFTH}; foe Monk, HD 1, AC 8", rules="5e")
async def test_under_5e_an_old_modules_ac_is_converted_and_a_conditions_rule_is_found(gm):
    assert "AC 11 (8 descending)" in gm.text
    assert "The rules: paralyzed" in await gm.type(";paralyzed")
