"""Foes' attacks and saves, turning undead, and the chase."""

import pytest

from crawltracker.rules.record import replace
from crawltracker.session.state import Change
from tests.game import Game

DEN = "enter Caves; rule encounters.on false; move Hall; move Den"


def fight(members, foes, rules="bx"):
    return Game(f"party add {members}; {DEN}; foe {foes}; fight start", rules)


def test_a_hit_needs_the_ac_and_then_rolls_its_damage():
    game = fight("Ada hp=20 ac=4", "goblin; foe ghoul")
    assert game["encounter.foes.0.attacks"] == [{"name": "weapon", "count": 1, "bonus": 0, "damage": "1d6"}]
    game.do("attack 1 Ada", [14])
    game.do("attack 1 Ada", [15, 4])
    assert game["party.0.hp"] == 16
    assert "paralysis. For 2d4 turns" in game.do("attack 2 Ada", [14, 2, 13, 20, 3])
    game.do("party set Ada ac=15; attack 1 Ada", [15, 1])
    assert (game["party.0.hp"], game["party.0.ac"]) == (10, 15)


def test_a_20_always_hits_and_a_1_never():
    game = fight("Ada hp=20 ac=-9; party add Bo hp=9 ac=9", "goblin; foe dragon turtle")
    game.do("attack 1 Ada; attack 2 Bo with=bite", [20, 3, 1])
    assert (game["party.0.hp"], game["party.1.hp"]) == (17, 9)


def test_with_no_ac_it_says_what_was_hit_and_deals_nothing():
    game = fight("Ada hp=20", "ogre")
    assert "hits AC 3 [16]" in game.do("attack 1 Ada", [12])
    assert game["party.0.hp"] == 20


def test_a_typed_line_attacks_by_its_hit_dice():
    game = fight("Ada hp=20 ac=5", "Vat imp, AC 7, HD 3 (9hp), Att 1 × ladle (1d6+1), ML 7")
    game.do("attack 1 Ada; attack 1 Ada", [11, 12, 2])
    assert game["party.0.hp"] == 17


def test_a_tougher_goblin_hits_and_saves_as_its_own_size():
    game = fight("Ada", "Goblin, HD 4")
    assert (game["encounter.foes.0.attacks.0.bonus"], game["encounter.foes.0.saves.spells"]) == (3, 14)


def test_foes_are_dealt_out_among_several_members():
    game = fight("Ada hp=9 ac=9; party add Bo hp=9 ac=9", "3 goblins")
    game.do("attack goblins Ada, Bo", [15, 1, 15, 2, 15, 4])
    assert (game["party.0.hp"], game["party.1.hp"]) == (6, 5)


def test_a_critical_hit_doubles_the_dice_and_an_edge_is_only_named():
    game = fight("Ada hp=60 ac=16", "goblin; foe owlbear", "5e")
    game.do("attack 2 Ada; attack 1 Ada", [8, 9, 3, 4, 20, 1, 6])
    assert game["party.0.hp"] == 39
    assert "plus 1d4" in game.do("attack 1 Ada with=shortbow advantage", [2, 12, 1])
    game.do("attack 1 Ada disadvantage", [19, 3])
    assert game["party.0.hp"] == 36


def test_a_breath_is_rolled_and_left_for_the_player_to_save_against():
    game = fight("Ada hp=60 ac=16", "hell hound", "5e")
    assert "5 damage rolled" in game.do("attack 1 Ada with=fire breath", [1] * 5)
    assert game["party.0.hp"] == 60


def test_in_cairn_only_the_highest_die_counts_and_in_mausritter_each():
    cairn, mice = fight("Ada hp=6 ac=1", "3 goblins", "cairn"), fight("Ada hp=9 ac=1", "2 rats", "mausritter")
    cairn.do("attack 1-3 Ada", [2, 5, 4])
    mice.do("attack all Ada", [2, 5])
    assert (cairn["party.0.hp"], mice["party.0.hp"], cairn["encounter.foes.0.attacks.0.bonus"]) == (2, 4, None)


def test_saves_by_the_table():
    game = fight("Ada", "2 Goblin, hp 9")
    assert "failed" in game.do("save 1 spells", [17])
    assert "fail" not in game.do("save 1 poison", [14])
    game.do("save all spells damage=7", [18, 2])
    assert [foe["hp"] for foe in game["encounter.foes"]] == [6, 2]


def test_saves_against_a_dc():
    game = fight("Ada", "goblin; foe owlbear", "5e")
    game.do("save 1-2 dexterity dc=14 damage=9", [12, 12])
    assert [foe["hp"] for foe in game["encounter.foes"]] == [6, 50]
    assert "DC" in game.refusal("save 1 dex")
    assert "'spells'" in game.refusal("save 1 spells dc=10")


def test_a_shadowdark_foe_adds_half_its_hit_dice():
    game = fight("Ada", "troll", "shadowdark")
    assert (game["encounter.foes.0.ac"], game["encounter.foes.0.saves.cha"]) == ("15", 3)


def test_in_cairn_a_1_saves_and_a_20_fails_whatever_the_score():
    game = fight("Ada", "skeleton; foe Titanid, 9 HP, 20 STR, 9 DEX, 9 WIL", "cairn")
    assert "saved" in game.do("save 1 wil", [1])
    assert "failed" in game.do("save 2 str", [20])


@pytest.mark.parametrize(
    ("level", "foes", "dice", "fates"),
    [
        (1, "4 skeletons", [3, 3], "----"),
        (1, "4 skeletons", [3, 4, 1, 2], "TTT-"),
        (1, "wraith", [], "-"),
        (2, "3 skeletons", [1, 1], "TT-"),
        (4, "zombie; foe 2 skeletons; foe orc", [2, 2], "TDD-"),
        (3, "2 wights", [5, 5, 1, 1], "T-"),
        (1, "zombie; foe ghoul", [5, 5, 6, 6], "T-"),
    ],
)
def test_turning_undead(level, foes, dice, fates):
    game = fight(f"Ada level={level}", foes)
    game.do("turn undead Ada", dice)
    assert "".join("D" if foe["state"] == "dead" else "-T"[foe["broken"]] for foe in game["encounter.foes"]) == fates


def test_turning_needs_a_level_and_undead():
    assert "level" in fight("Ada", "skeleton").refusal("turn undead Ada")
    assert "undead" in fight("Ada level=1", "orc").refusal("turn undead Ada")


def test_fleeing_says_who_can_keep_up():
    assert "outruns" in fight("Ada", "goblin").do("flee")
    told = fight("Ada", "goblin; foe 2 wolves").do("flee")
    assert "2 wolves can keep up" in told and "Dropped food" in told
    assert "keep up" not in fight("Ada", "wolf", "revolver").do("flee")


def test_a_stocked_foe_keeps_the_numbers_that_it_was_stocked_with():
    game = Game(f"party add Ada; {DEN}; foe 2 goblins room=Hall", "bx")
    ((key, site),) = game.state.sites.items()
    ((book, goblin),) = site.stocked
    earlier_release = replace(site, stocked=((book, replace(goblin, morale=3)),))
    game.state = game.state.changed([Change("sites", key, earlier_release)])
    game.do("back")
    assert game["encounter.foes.0.morale"] == 3


def test_too_many_foes_from_a_result_are_refused():
    assert "500" in Game(f"party add Ada; {DEN}", "bx").refusal("foe from-result 400 giant rats and 400 kobolds")


def test_some_attacks_ignore_armor_or_spare_strength():
    cairn = fight("Ada hp=6 ac=2", "unicorn", "cairn")
    cairn.do("attack 1 Ada", [4])
    mice = fight("Ada hp=2 strength=9", "spider", "mausritter")
    assert "take 3 off their DEX" in mice.do("attack 1 Ada", [5])
    assert (cairn["party.0.hp"], mice["party.0.strength"]) == (2, 9)
