"""Stat lines as they are jotted down: a leader with no capital, and damage with no label."""

import pytest

from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.lines import read_foes
from crawltracker.rules.monsters.stats import read_stats


@pytest.mark.parametrize(
    ("line", "foes"),
    [
        ("8 Kobolds (AC 7, HD 1/2, hp 2) plus chief (AC 5, HD 2, hp 9)", [("8", "Kobold", 2), ("1", "chief", 9)]),
        ("4 orcs (hp 4 each), leader (hp 8)", [("4", "Orc", 4), ("1", "leader", 8)]),
        ("5 bandits and their leader", [("5", "Bandit", None), ("1", "leader", None)]),
        ("2 gnolls and the gnoll chief", [("2", "Gnoll", None), ("1", "gnoll chief", None)]),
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
        ("HD 2, AC 6, 2d6 gp", []),
        ("HD 2, AC 6, 1d4 appear", []),
        ("AC 13, Hit Points 7 (2d6)", []),
        ("AC 13, hp 2d8", []),
    ],
)
def test_damage_needs_no_label(stats, attacks):
    assert [(each.name, each.count, each.damage) for each in read_stats("Eel", stats).attacks] == attacks
