"""Resting, dying, exhaustion and a change of rules, each together with another."""

import pytest

from tests.game import Game

IN_A_FIGHT = "party add Ada hp=6 constitution=2; party add Bo hp=5; enter Barrow; move Hall; foe goblin; fight start"


def test_ending_a_fight_leaves_time_to_help_the_dying():
    game = Game(IN_A_FIGHT, "shadowdark")
    game.do("hit Ada 9", [1])
    assert game.takes("kill 1; fight end") == 0
    assert game["party.0.dying"] == {"rounds": 3}
    game.do("heal Ada 2; turn")
    assert game["party.0.presence"] == "here"


def test_nobody_is_asked_to_roll_as_they_die():
    game = Game(f"{IN_A_FIGHT}; initiative Bo", "shadowdark")
    game.do("hit Bo 9", [1])
    said = game.do("fight round")
    assert "Bo dies" in said
    assert "must roll" not in said


def test_an_untended_foe_dies():
    game = Game("party add Ada; rule encounters.on false; enter Barrow; move Hall; foe 2 rats; hit 1 5", "mausritter")
    game.do("save 1 str", [20])
    game.do("wait 1h")
    assert [foe["state"] for foe in game["encounter.foes"]] == ["dead", "up"]


def test_exhaustion_lowers_a_death_save_only_if_the_app_rolls_it():
    game = Game("party add Ada hp=6; exhaustion 1; hit Ada 6", "5e")
    game.do("death Ada", [11])
    game.do("death Ada total=11")
    assert game["party.0.dying"] == {"successes": 1, "failures": 1}


def test_exhaustion_leaves_a_passive_score_alone():
    game = Game(
        "party add Ada perception=14; exhaustion 2; enter Barrow; room add Hall; secret Lever dc=14 room=Hall", "5e"
    )
    game.do("move Hall")
    assert "noticed" in game.kinds


def test_each_group_is_healed_by_its_own_camp():
    game = Game("party add Ada hp=9; party add Bo hp=9; enter Barrow; move Hall; hit party 5; split Bo; camp", "5e")
    assert (game["party.0.hp"], game["party.1.hp"]) == (4, 9)
    game.do("group Ada; camp")
    assert game["party.0.hp"] == 9


@pytest.mark.parametrize(
    ("rules", "script", "reason"),
    [
        ("5e", "hit Ada 9; town 9", "needs 1 hit point"),
        ("5e", "hit Ada 9; rest regained=Ada 3", "needs 1 hit point"),
        ("5e", "hit Ada 2; wait 18h; camp", "the camp lasted 6 h"),
        ("shadowdark", "supply rations 0; hit Ada 2; rest long", "a ration"),
    ],
)
def test_a_rest_that_heals_nothing_says_why(rules, script, reason):
    assert Game("party add Ada hp=9", rules).do(script).count(reason) == 1


def test_a_week_in_town_may_pass_a_day_at_a_time():
    game = Game("party add Ada hp=2 strength=10; hit Ada 6; town 4; enter Barrow; leave; town 3; town 3", "cairn")
    assert game["party.0.strength"] == 6
    game.do("town")
    assert game["party.0.strength"] == 10


def test_foes_with_only_a_name_take_the_numbers_of_new_rules():
    script = "rule foes.monsters names; party add Ada; enter Barrow; move Hall; foe wolf; move Den; foe goblin; hit 1 3"
    game = Game(script, "5e")
    assert game["encounter.foes.0.hp"] is None
    game.do("rule foes.monsters srd")
    assert (game["encounter.foes.0.hp"], game["encounter.foes.0.attacks.0.bonus"]) == (7, 4)
    game.do("back")
    assert game["encounter.foes.0.hp"] == 11


def test_a_condition_is_logged_in_rounds():
    assert "asleep for 2 rounds" in Game(IN_A_FIGHT, "5e").do("condition 1 asleep 2 rounds")
