"""Stat lines as they are jotted down: a leader with no capital, and damage with no label."""

import pytest

from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.lines import read_foes
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.stats import read_stats


@pytest.mark.parametrize(
    ("line", "foes"),
    [
        ("8 Kobolds (AC 7, HD 1/2, hp 2) plus chief (AC 5, HD 2, hp 9)", [("8", "Kobold", 2), ("1", "chief", 9)]),
        ("4 orcs (hp 4 each), leader (hp 8)", [("4", "Orc", 4), ("1", "leader", 8)]),
        ("5 bandits and their leader", [("5", "Bandit", None), ("1", "leader", None)]),
        ("2 gnolls and the gnoll chief", [("2", "Gnoll", None), ("1", "gnoll chief", None)]),
        ("2 ogres, Snik the goblin, hp 3", [("2", "Ogre", None), ("1", "Snik the goblin", 3)]),
        ("2 ghouls, an ogre, troll", [("2", "Ghoul", None), ("1", "Ogre", None), ("1", "Troll", None)]),
        ("Grok, ogre", [("1", "Grok", None)]),
    ],
)
def test_a_leader_is_a_foe_of_their_own(line, foes):
    bands = read_foes(line, Bestiary(book="classic"))
    assert [(band.how_many, band.monster.name, band.monster.hp) for band in bands] == foes


@pytest.mark.parametrize(
    ("stats", "attacks"),
    [
        ("HD1 AC6 1d8", [("attack", 1, "1d8")]),
        ("HD1 AC6 1d8 bite", [("bite", 1, "1d8")]),
        ("HD 2, AC 6, 2 claws 1d4, bite 1d8, ML 7", [("claw", 2, "1d4"), ("bite", 1, "1d8")]),
        ("AC 3, HD 2, ML 7, pincers 2d6", [("pincers", 1, "2d6")]),
        ("AC 7, HD 1, sting 1d4 + poison, ML 8", [("sting", 1, "1d4")]),
        ("HD 2, AC 6, 2d6 gp", []),
        ("HD 2, AC 6, 1d4 appear", []),
        ("AC 13, Hit Points 7 (2d6)", []),
        ("AC 13, hp 2d8", []),
    ],
)
def test_damage_needs_no_label(stats, attacks):
    assert [(each.name, each.count, each.damage) for each in read_stats("Eel", stats).attacks] == attacks


def test_a_kind_after_a_comma_may_be_part_of_one_name():
    assert [band.monster.name for band in read_foes("Zombie, Ogre", Bestiary(book="srd"))] == ["Ogre Zombie"]


def test_counted_guards_are_foes_with_no_numbers_where_the_game_has_none():
    (band,) = find_foes("3 guards play dice, and an idol guards the door.", Bestiary(book="classic"))
    assert (band.how_many, band.monster.name, band.monster.ac) == ("3", "guard", "")
    assert not find_foes("3 guards shout far away.", Bestiary(book="classic", wary=True))


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("10 monks (HD1 AC8 1d6) guard the hall, the alms (about 650gp), and the ashes of Anne (priceless).", ["monk"]),
        ("4 orcs (HD1 AC6 1d6) and their chief.", ["orc", "chief"]),
        ("An orc and a bandit (actually a werewolf) are talking.", ["orc", "werewolf"]),
        ("4 orcs (AC 6, HD 1) and Snik, hp 3", ["orc", "snik"]),
        ("4 orcs (HD 1, AC 6) and 2 snarlers.", ["orc", "snarler"]),
        ("A cistern, guarded by angry nixie.", ["nixie"]),
        ("A goblin scavenger picks through the bins.", ["goblin scavenger"]),
    ],
)
def test_prose_names_its_foes_and_nothing_else(text, foes):
    assert [band.monster.name.lower() for band in find_foes(text, Bestiary())] == foes


@pytest.mark.parametrize(
    ("line", "effect"),
    [
        ("HD4 AC5 1d10 (requires silver to hit)", ""),
        ("HD2 AC8 1d10 (attaches to victim)", "attaches to victim"),
        ("(HD1 AC8 1d10) guarding the hall, the alms (about 650gp)", ""),
    ],
)
def test_bare_damage_is_read_whatever_follows_it(line, effect):
    assert [(each.name, each.damage, each.effect) for each in read_stats("It", line).attacks] == [
        ("attack", "1d10", effect)
    ]


def test_a_modules_monster_with_no_morale_has_the_books():
    assert Bestiary({"orc": read_stats("Orc", "HD1 AC6 1d6")}).named("orcs").morale == Bestiary().named("orc").morale
    assert Bestiary({"orc": read_stats("Orc", "HD1 AC6 ML 11")}).named("orcs").morale == 11
