"""Searching, traps, hirelings, rests and checks, as each game has them."""

import pytest

from tests.game import Game

HALL = "enter Caves; rule encounters.on false; move Hall"


def test_a_search_under_bx_can_fail_and_finds_one_thing_for_each_success():
    game = Game(f"party add Ada; party add Bo search=2; party add Mule mount; order Bo, Ada; {HALL}", "bx")
    game.do("secret A loose brick; secret A lever")
    assert "brick" not in game.do("investigate", [3, 2])
    found = game.do("investigate", [2, 2])
    assert "brick" in found and "lever" not in found
    assert "lever" in game.do("investigate", [1, 1])
    assert "nothing found" in game.do("investigate", [1, 1])


def test_a_trap_under_bx_is_rolled_for_each_in_turn():
    game = Game(f"party add Ada; party add Bo; {HALL}", "bx")
    assert game.do("trap", [1]).startswith("Ada springs")
    assert game.do("trap", [5, 2]).startswith("Bo springs")
    assert game.do("trap", [3, 6]).startswith("Nobody")


def test_a_hireling_leaves_on_a_roll_over_their_loyalty():
    game = Game("party add Ada; party add Dee hireling; party add Eli hireling loyalty=9; enter Caves", "bx")
    assert "loyalty of Dee and Eli" in game.do("leave")
    game.do("loyalty Dee; loyalty Eli", [4, 4, 4, 5])
    assert [member["presence"] for member in game["party"]] == ["here", "away", "here"]


def test_each_day_in_town_heals_1d3_under_bx():
    game = Game("party add Ada hp=12; party add Bo hp=5; party add Cy hp=4; hit Ada 9; hit Bo 1", "bx")
    game.do("town 2", [2, 3, 3])
    assert [member["hp"] for member in game["party"]] == [8, 5, 4]


@pytest.mark.parametrize(
    ("rules", "rest", "dice", "hp"),
    [
        ("revolver", "rest long", [], 1),
        ("bx", "camp", [], 1),
        ("5e", "rest", [], 1),
        ("5e", "rest regained=Ada 5", [], 6),
        ("5e", "rest long", [], 8),
        ("5e", "camp", [], 8),
        ("shadowdark", "rest", [], 1),
        ("shadowdark", "rest long", [], 8),
        ("shadowdark", "supply rations 0; rest long", [], 1),
        ("cairn", "rest", [], 8),
        ("mausritter", "rest", [2], 4),
        ("mausritter", "rest long", [], 8),
    ],
)
def test_what_a_rest_restores(rules, rest, dice, hp):
    game = Game("party add Ada hp=8; hit Ada 7", rules)
    game.do(rest, dice)
    assert game["party.0.hp"] == hp


def test_a_long_rest_under_5e_does_nothing_at_0_hit_points():
    game = Game("party add Ada hp=8; party set Ada hp=0; rest long", "5e")
    assert game["party.0.hp"] == 0


def test_a_rest_under_shadowdark_takes_the_days_one_ration():
    assert Game("party add Ada; supply rations 3; rest long; camp", "shadowdark")["supplies"] == {"rations": 2}


@pytest.mark.parametrize(("level", "checks"), [("unsafe", 2), ("risky", 4), ("deadly", 8)])
def test_a_long_rest_under_shadowdark_is_checked_by_the_hour(level, checks):
    game = Game(f"party add Ada; enter Caves; light Ada none; move Hall; danger {level}", "shadowdark")
    assert game.takes("rest long", [2] * checks) == 8 * 3600


def test_a_second_light_may_share_the_first_ones_time():
    game = Game("party add Ada; party add Bo; light Ada; wait 25m; light Bo shares=Ada", "shadowdark")
    assert [light["remaining_seconds"] for light in game["lights"]] == [2100, 2100]


def test_exhaustion_under_5e_slows_and_hinders():
    game = Game("party add Ada perception=3; exhaustion 2 Ada", "5e")
    assert game["party.0.speed"] == 20
    assert "11 against 12, a failure" in game.do("check perception Ada dc=12", [12])


def test_checks_under_5e_are_its_own():
    game = Game("party add Ada dexterity=3 perception=14; party add Bo perception=+14", "5e")
    assert "13 against 25, a failure" in game.do("check dex Ada dc=25", [10])
    assert "Acrobatics: 13" in game.do("check acrobatics Ada", [10])
    assert game.do("check perception", [1, 1]).splitlines() == ["Ada's Perception: 5", "Bo's Perception: 15"]
    assert "agility" in game.refusal("check agility Ada dc=25")
    assert "+3" in game.refusal("party set Ada wisdom=16")
    assert "abilities" in game.refusal("party set Ada brawn=12")


@pytest.mark.parametrize(("dice", "rations"), [([13, 1, 6], 1), ([12, 6], 0)])
def test_foraging_under_5e_is_survival_against_the_dc(dice, rations):
    game = Game("party add Ada survival=2", "5e")
    game.do("forage", dice)
    assert game["supplies"] == {"rations": rations}


def test_a_stat_takes_no_dc():
    assert "no DC" in Game("party add Ada").refusal("check agility Ada dc=25")


def test_the_dark_says_who_cannot_see():
    game = Game(f"party add Ada darkvision=yes; party add Bo; {HALL}; light Bo", "5e")
    assert "Bo cannot see" in game.do("douse Bo")
