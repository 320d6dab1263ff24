"""The built-in monsters, against their published numbers."""

import re
from typing import get_args

import pytest

from crawltracker.rules.dice import parse_roll
from crawltracker.rules.monsters import fighting
from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.books import srd
from crawltracker.rules.monsters.books.entries import data_file
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.records import SAVES, BookName, Monster

BOOKS = [book for book in get_args(BookName) if book != "names"]


def usual(monster):
    return [
        (each.count, each.name, each.bonus, each.damage) for each in fighting.attacks_of(monster) if not each.routine
    ]


@pytest.mark.parametrize("book", BOOKS)
def test_every_monster_has_hit_points_and_attacks_that_can_be_rolled(book):
    bestiary = Bestiary(book=book)
    monsters = list(map(bestiary.named, bestiary.names()))
    assert all(monsters) and len(monsters) >= 233
    for monster in monsters:
        assert monster.hp or parse_hit_dice(monster.hit_dice), monster.name
        assert monster.saves, monster.name
        assert all(parse_roll(attack.damage).highest > 0 for attack in monster.attacks if attack.damage), monster.name
        assert not re.search(r"\[\[|&Ref|@\w", repr(monster)), monster.name


@pytest.mark.parametrize("book", BOOKS)
def test_the_commonest_names_have_numbers_in_every_game(book):
    assert all(Bestiary(book=book).named(name).saves for name in data_file("classic")["lines"])


def test_the_commonest_keep_their_names():
    names = list(data_file("classic")["lines"])
    assert [Bestiary().named(name).name for name in names] == names


@pytest.mark.parametrize(
    ("name", "ac", "hit_dice", "morale", "xp"),
    [("gargoyle", "5 [14]", "4", 11, 75), ("orc", "6 [13]", "1", 6, 10), ("wolves", "7 [12]", "2+2", 6, 25)],
)
def test_the_classics_have_the_numbers_of_their_source(name, ac, hit_dice, morale, xp):
    monster = Bestiary().named(name)
    assert (monster.ac, monster.hit_dice, monster.morale, monster.xp) == (ac, hit_dice, morale, xp)


@pytest.mark.parametrize(
    ("name", "called", "ac", "hp", "attacks"),
    [
        ("goblins", "Goblin Warrior", "15", 10, [(1, "Scimitar", 4, "1d6+2")]),
        ("owlbear", "Owlbear", "13", 59, [(2, "Rend", 7, "2d8+5")]),
        ("young red dragon", "Young Red Dragon", "18", 178, [(3, "Rend", 10, "2d6+1d6+6")]),
        ("hydra", "Hydra", "15", 184, [(5, "Bite", 8, "1d10+5")]),
        ("werewolves", "Werewolf", "15", 71, [(2, "Scratch", 5, "2d6+3")]),
        ("will-o'-wisp", "Will-o'-Wisp", "19", 27, [(1, "Shock", 4, "2d8+2")]),
    ],
)
def test_the_srds_monsters(name, called, ac, hp, attacks):
    monster = Bestiary(book="srd").named(name)
    assert (monster.name, monster.ac, monster.hp, usual(monster)) == (called, ac, hp, attacks)


def test_a_breath_is_given_in_plain_words():
    breath = Bestiary(book="srd").named("young red dragon").attacks[-1]
    assert (breath.automatic, breath.damage) == (True, "16d6")
    assert "DC 17" in breath.effect and "30-foot Cone" in breath.effect


def test_a_monster_that_stands_in_says_so():
    assert "B/X" in Bestiary(book="ascending").named("troll").stats
    assert "B/X" in Bestiary(book="cairn").named("orc").notes
    assert "Tough" in Bestiary(book="srd").named("orc").notes


def test_the_campaigns_own_replaces_the_books_under_either_name():
    own = Monster(name="Goblin Warrior", hp=99)
    assert Bestiary({"goblin warrior": own}, "srd").named("goblin") == own


def test_everyday_words_are_no_monsters_to_a_wary_reader():
    assert Bestiary().named("shadows") and not Bestiary(wary=True).named("shadows")
    assert Bestiary(wary=True).named("goblins")


@pytest.mark.parametrize(
    ("hit_dice", "bonus", "spells"),
    [("1-1", 0, 18), ("1", 0, 16), ("2+1", 2, 16), ("8", 7, 12), ("9+1", 8, 12), ("30", 14, 2)],
)
def test_what_a_line_lacks_follows_from_its_hit_dice(hit_dice, bonus, spells):
    monster = Monster(name="Imp", hit_dice=hit_dice)
    assert (usual(monster), fighting.saves_of(monster, SAVES)["spells"]) == ([(1, "attack", bonus, "1d6")], spells)


def test_a_monster_saved_with_only_its_stat_line_still_fights():
    ghoul = Monster(
        name="Ghoul", hit_dice="2*", stats="AC 6 [13], HD 2*, Att 2 claws, bite (1d3, paralysis), MV 30', ML 9"
    )
    assert (usual(ghoul), fighting.feet_a_round(ghoul)) == ([(2, "claw", 1, "1d3"), (1, "bite", 1, "1d3")], 30)
    assert fighting.is_undead(ghoul) and not fighting.is_undead(Bestiary().named("giant vampire bat"))


def test_our_corrections_reach_the_monster():
    assert "DC 27" in repr(Bestiary(book="srd").named("tarrasque").specials)


def test_a_monsters_spells_come_with_their_rules_in_plain_words():
    bestiary = Bestiary(book="srd")
    fireball = srd.spells_of(bestiary.named("mage"))["Fireball"]
    assert all(words in fireball for words in ("range 150 ft", "20-foot sphere", "8d6"))
    assert not srd.spells_of(bestiary.named("ogre"))
    for monster in map(bestiary.named, bestiary.names()):
        texts = (monster.notes, *(each.text for each in monster.specials), *srd.spells_of(monster).values())
        assert not re.search(r"[{}@]|\[\[| -foot", " ".join(texts)), monster.name
