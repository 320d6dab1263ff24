import pytest

from crawltracker.language.commands import parse
from crawltracker.session import machine
from crawltracker.session.dice import DiceWanted, RealDice
from tests.game import Game

DEN = "party add Ada; party add Bo; enter Caves; rule encounters.on false; move Hall; move Den"
IMPS = "foe 4 Vat imp, AC 7, HD 1 (4hp), ML 7"


def den(script="", rules="bx"):
    return Game(f"{DEN}; {script}", rules)


def each(game, field):
    return [foe[field] for foe in game["encounter.foes"]]


def test_the_dice_are_the_count_and_then_each_ones_hit_dice():
    game = den()
    game.do("foe 1d4 Vat imp, AC 7 [12], HD 1-1, ML 7", [3, 5, 1, 8])
    game.do("foe 2 Lime eel: AC 14, HD 1, hp 6, 2; foe A thing in the dark", [])
    assert each(game, "hp") == [4, 1, 7, 6, 2, None]
    assert (game["encounter.round"], game["encounter.foes.0.ac"], game["encounter.foes.0.xp"]) == (0, "7 [12]", 5)


def test_given_hit_points_can_be_rolled_anyway():
    game = den("rule foes.roll_hp true")
    game.do("foe 2 Vat imp, HD 1 (4hp)", [7, 2])
    assert each(game, "hp") == [7, 2]


def test_a_fight_to_the_rout():
    game = den(IMPS)
    game.do("fight start", [2, 5])
    assert (game["encounter.round"], game["encounter.initiative"]) == (1, ["foes", "party"])
    game.do("hit 2 3")
    assert game["encounter.morale"] == "steady"
    game.do("hit 2 5")
    assert (game["encounter.foes.1.state"], game["encounter.morale"]) == ("dead", "due")
    game.do("morale; fight round", [3, 4, 6, 6])
    assert (game["encounter.morale"], game["encounter.simultaneous"]) == ("steady", True)
    game.do("hit 1,3 2; heal 3 9; hit 1 2")
    assert (game["encounter.foes.2.hp"], game["encounter.morale"]) == (4, "due")
    game.do("morale", [4, 4])
    assert (game["encounter.morale"], game["haul.xp"]) == ("broken", 0)
    assert "Fought 4 vat imps, 2 rounds: 2 dead, 2 fled" in game.do("fight end")
    assert (game["encounter"], game["haul.xp"], game["time"]) == (None, 40, "08:30")


def test_morale_is_not_due_for_the_fearless_or_after_two_passes():
    game = den("foe 2 Hide golem, hp 4, ML 12; fight start; hit 1 4")
    assert game["encounter.morale"] == "steady"
    game = den(f"{IMPS}; fight start")
    game.do("morale; morale; hit 1 4", [1, 1, 1, 1])
    assert game["encounter.morale"] == "steady"


def test_one_morale_roll_breaks_each_kind_whose_score_it_is_over():
    game = den("foe Imp, hp 4, ML 7; foe Ogre, hp 9, ML 10; fight start")
    game.do("morale", [4, 5])
    assert each(game, "broken") == [True, False]


@pytest.mark.parametrize(("last", "rounds"), [("", "2 rounds"), ("hit 1 1", "3 rounds")])
def test_the_round_under_way_counts_only_if_something_happened(last, rounds):
    assert rounds in den(f"{IMPS}; fight start; fight round; fight round; {last}").do("fight end")


def test_with_no_foes_a_fight_rolls_nothing():
    assert den().takes("fight start; fight round; fight end", []) == 600


def test_a_whole_fight_rolls_nothing_and_defeats_the_foes():
    game = den(IMPS)
    game.do("fight 4", [])
    assert (game["encounter"], game["haul.xp"]) == (None, 40)


def test_the_last_death_does_not_end_a_fight_but_a_move_does():
    game = den(f"{IMPS}; fight start; hit 1-4 9")
    assert (game["encounter.round"], game["haul.xp"]) == (1, 0)
    game.do("back")
    assert (game["encounter"], game["haul.xp"]) == (None, 40)


def test_a_surprised_side_loses_the_first_round():
    game = den(IMPS)
    game.do("surprise; fight start", [3, 2])
    assert (game["encounter.surprised"], game["encounter.initiative"]) == (["foes"], ["party"])
    game.do("fight round", [1, 2])
    assert game["encounter.initiative"] == ["foes", "party"]


def test_stealth_halves_the_partys_chance_of_surprise():
    game = den(f"stealth on; {IMPS}")
    game.do("surprise", [2, 2])
    assert game["encounter.surprised"] == ["foes"]


def test_one_by_one():
    game = den("party set Ada initiative=3; foe 2 Tunnel rat. Armor Class 12, Hit Points 7 (2d6), CR 1/4", "5e")
    game.do("fight start", [9, 15, 13])
    assert game["encounter.initiative"] == ["Bo", "Tunnel rat", "Ada"]
    game.do("hit 1 7; fight next; foe Bat, hp 1, Init +30", [])
    assert (game["encounter.initiative.0"], game["encounter.acting"]) == ("Bat", "Tunnel rat")
    game.do("fight next; fight next", [])
    assert (game["encounter.round"], game["encounter.acting"], game["encounter.morale"]) == (2, "Bat", "steady")


def test_armor_comes_off_damage_and_the_rest_goes_to_strength():
    game = den("foe 2 Lurker, 4 HP, 1 Armor, 12 STR, 10 DEX, 9 WIL; fight start", "cairn")
    assert "STR 9" in game.do("hit 1 8")
    game.do("hit 1 10")
    assert (each(game, "state"), game["encounter.morale"]) == (["dead", "up"], "due")
    game.do("morale; fight end", [10])
    assert (game["encounter"], game["haul.xp"]) == (None, 0)


def test_morale_as_a_wisdom_test_at_half():
    game = den("foe 4 Cultist, AC 12, HP 4, W +2, LV 1; fight start; hit 1 4", "shadowdark")
    assert game["encounter.morale"] == "steady"
    game.do("hit 2 4; morale", [13])
    assert game["encounter.morale"] == "steady"
    assert "near" in game.do("morale; distance", [12, 4])
    assert game["encounter.morale"] == "broken"


def test_conditions_end_by_themselves():
    game = den(f"{IMPS}; fight start; condition 1, Ada asleep 2 rounds; condition 1 exhaustion 2; fight round")
    assert game["encounter.foes.0.conditions"] == ["asleep", "exhaustion 2"]
    assert "no longer asleep" in game.do("fight round")
    assert (game["encounter.foes.0.conditions"], game.state.party.named("Ada").condition) == (["exhaustion 2"], "")
    game.do("condition end 1")
    assert game["encounter.foes.0.conditions"] == []


def test_a_member_at_0_is_down_and_not_dead():
    game = den("party set Ada hp=9; hit Ada 4")
    assert "Ada is down" in game.do("hit Ada 9")
    assert (game["party.0.hp"], game["party.0.presence"]) == (0, "here")
    game.do("heal Ada 20")
    assert game["party.0.hp"] == 9


def test_numbers_never_change():
    game = den(f"{IMPS}; foe remove 2,4; foe rename 3 to Snag; foe wolf; hit 1-3 1; hit Snag 1")
    assert (each(game, "number"), each(game, "hp")[:2]) == ([1, 3, 5], [3, 2])
    assert "'2'" in game.refusal("hit 2 3")
    assert "500" in game.refusal("foe 498 goblins")


def test_missing_numbers_are_typed_once_and_the_tally_comes_off():
    game = den("foe 2 Mist hag (cr 2, mm 12); hit 1 5; foe stats 1 AC 13, hp 20; foe Mist hag (cr 2, mm 12)", "5e")
    assert (each(game, "hp"), each(game, "ac"), each(game, "xp")) == ([15, 20, 20], ["13"] * 3, [450] * 3)


def test_a_tougher_goblin_does_not_change_all_goblins():
    assert den("foe goblin; foe stats 1 AC 2, hp 20")["bestiary"] == 0


def test_a_stat_line_can_be_saved_edited_and_removed():
    game = den(f"{IMPS}; foe save 1; foe clear; monster edit vat imp stats=HD 2, hp 9; foe 2 vat")
    assert each(game, "hp") == [9, 9]
    game.do("monster remove Vat imp")
    assert game["bestiary"] == 0


def test_fleeing_is_not_rounded_up_and_leaves_the_foes():
    game = den(f"{IMPS}; fight start; hit 1 4; hit 2 1; fight round")
    assert game.takes("flee") == 120
    assert (game["room.name"], game["encounter"], game["haul.xp"]) == ("Hall", None, 10)
    game.do("back")
    assert (each(game, "number"), each(game, "hp")) == ([2, 3, 4], [3, 4, 4])


def test_real_dice_are_asked_for_together():
    state = den(IMPS).state
    with pytest.raises(DiceWanted) as wanted:
        machine.run(state, parse("fight start", state), RealDice(players_only=False))
    assert [(ask.sides, ask.players) for ask in wanted.value.asks] == [(6, True), (6, False)]


def test_blows_struck_by_a_second_group_belong_to_the_fight_in_its_room():
    game = den("foe 2 Vat imp, HD 1 (4hp); fight start; split Bo; kill 1-2")
    assert game["haul.xp"] == 0
    assert "Fought 2 vat imps, 1 round: 2 dead" in game.do("group Ada; fight end")
    assert game["haul.xp"] == 20


def test_a_second_fight_leaves_out_those_who_fell_in_the_first():
    game = den(f"{IMPS}; fight start; kill 1-2; morale steady; fight end; fight start; hit 3 1")
    assert game["encounter.morale"] == "steady"
    game.do("kill 3")
    assert game["encounter.morale"] == "due"
    assert "Fought 2 vat imps, 1 round: 2 dead" in game.do("kill 4; fight end")
    assert game["haul.xp"] == 40


@pytest.mark.parametrize("text", ["prone, blind", "held (web, DC 12)", "prone,blind,", "1,000 cuts", "slowed 2"])
def test_a_condition_with_a_comma_ends(text):
    game = den(f"foe orc; condition 1,Ada cursed; condition 1,Ada {text} 2 rounds; fight start; fight round")
    assert game.state.party.named("Ada").condition != "cursed"
    game.do("fight round")
    assert (game.state.party.named("Ada").condition, each(game, "conditions")) == ("cursed", [["cursed"]])


def test_a_stat_line_that_begins_with_a_number_is_no_target():
    game = den("foe 8 Lime eel; foe stats 1 8 HP, 14 STR", "cairn")
    assert (each(game, "hp")[0], each(game, "strength")[0]) == (8, 14)


def test_healing_raises_a_killed_foe_that_has_no_hit_points():
    game = den("foe 2 Lime eel; kill 1")
    assert (game.do("heal 1 3"), each(game, "state")) == ("Healed Lime eel 1 by 3: up again", ["up", "up"])


def test_members_have_no_morale():
    assert "Ada is no foe" in den(IMPS).refusal("morale broken Ada")


def test_a_misspelt_setting_is_no_part_of_a_name():
    game = Game("party add Ada; enter Caves; move Hall; room add Den", "bx")
    assert "'hpp' is not a setting" in game.refusal("foe Orc hpp=3")
    assert "'hpp' is not a setting" in game.refusal("foe 2 orcs hpp=3 room=Den")
    game.do("foe Orc hp=3")
    assert (game["encounter.foes.0.name"], game["encounter.foes.0.hp"]) == ("Orc", 3)


def test_the_log_says_that_a_tie_is_simultaneous():
    game = Game("party add Ada; enter Caves; move Hall; foe Orc hp 3", "bx")
    assert "simultaneous" in game.do("fight start", [3, 3])
    assert "simultaneous" not in game.do("fight round", [3, 4])


def test_the_players_story_ends_with_the_fight_under_way(cli):
    cli("new", "Caves", "--rules", "bx")
    cli("do", "party add Ada", "enter Caves", "move Hall", "foe 3 Vat imp, hp 4")
    assert "Facing" not in cli("export", "--players")
    cli("do", "fight start", "hit 1 4", "hit 2 1")
    assert cli("export", "--players").endswith("\n\n**Facing** 3 foes: 1 hurt, 1 down\n")
    cli("do", "share foes")
    assert cli("export", "--players").endswith("**Facing** 3 vat imps: 1 hurt, 1 down\n")
