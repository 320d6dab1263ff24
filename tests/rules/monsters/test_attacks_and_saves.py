import pytest

from crawltracker.rules.monsters.stats import read_stats

FIFTH = """Armor Class 15 Hit Points 7 (2d6) Speed 30 ft., fly 60 ft.
STR 8 (-1) DEX 14 (+2) CON 10 (+0) INT 10 (+0) WIS 8 (-1) CHA 8 (-1)
Saving Throws Dex +4
Challenge 1/4 (50 XP)
Multiattack. The imp makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing
damage plus 2 (1d4) fire damage.
Claw. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 1 slashing damage, and it clings.
Dart. Ranged Attack Roll: +5, range 20 ft. 4 (1d4 + 2) Piercing damage, plus 2 (1d4) damage if it had Advantage.
"""


def routines(stats):
    told = {}
    for each in read_stats("Imp", stats).attacks:
        parts = (each.count, each.name, each.bonus is not None and f"{each.bonus:+}", each.damage, each.effect)
        told.setdefault(each.routine, []).append(" ".join(map(str, filter(None, parts))))
    return [", ".join(routine) for routine in told.values()]


@pytest.mark.parametrize(
    ("stats", "expected"),
    [
        ("HD 2, Att 2 × claw (1d3 + paralysis), 1 × bite (1d4), ML 9", ["2 claw 1d3 paralysis, 1 bite 1d4"]),
        ("HD 7, Att [2 × claw (1d4+1), 1 × bite (2d10)] or breath", ["2 claw 1d4+1, 1 bite 2d10", "1 breath"]),
        ("HD 1, Att 1 x weapon (1d6 or by weapon), THAC0 19 [0]", ["1 weapon 1d6"]),
        ("HD 3, #At 2 claws, 1 bite, Dam 1d6 bite, 1d4 claw, Mv 50'", ["2 claw 1d4, 1 bite 1d6"]),
        ("HD 3, Attacks 2 claws/1 bite, Damage 1d4/1d4/1d8", ["2 claw 1d4, 1 bite 1d8"]),
        ("(HD 2; hp 9; #AT 3; D 1-3/1-3/1-6; ML 9)", ["2 attack 1d3, 1 attack 1d6"]),
        ("HD 3, #At 3 claws, 1 bite, 1 tail, Dam 1d4, 1d6", ["3 claw, 1 bite, 1 tail"]),
        ("HP 4, ATK 1 club +0 (1d4) or 1 bow (far) +1 (1d6), MV near", ["1 club +0 1d4", "1 bow +1 1d6"]),
        ("6 HP, 14 STR, 12 DEX, 14 WIL, claws (d6+d6) or spit (d4, _blast_)", ["1 claws 2d6kh1", "1 spit d4 blast"]),
        ("8hp, STR 10, DEX 12, WIL 8\nAttacks: d6 swipe, d8 bite", ["1 swipe d6", "1 bite d8"]),
        ("HD 1, #At 1 bite, Dam 1d4 + 1d4/round", ["1 bite 1d4 1d4 a round"]),
        ("HD 1 (1d4 hp), NA 1d6 (2d6). It attacks at dusk.", []),
        (
            FIFTH,
            ["1 Bite +4 1d6+1d4+2, 2 Claw +3 1 it clings", "1 Dart +5 1d4+2 plus 2 (1d4) damage if it had Advantage"],
        ),
    ],
)
def test_attacks_in_each_games_style(stats, expected):
    assert routines(stats) == expected


@pytest.mark.parametrize(
    ("stats", "bonus"), [("THAC0 18 [+1]", 1), ("THAC0 13", 6), ("HD 11 (+9)", 9), ("HD 2, AB +2", 2), ("2 HD", None)]
)
def test_the_bonus_to_hit(stats, bonus):
    assert read_stats("Imp", stats).attack_bonus == bonus


@pytest.mark.parametrize(
    ("stats", "saves", "level"),
    [
        ("SV D12 W13 P14 B15 S16 (2), ML 9", "death 12 wands 13 paralysis 14 breath 15 spells 16", None),
        ("HD 2; Save 16; Move 12", "death 16 wands 16 paralysis 16 breath 16 spells 16", None),
        ("HD 3, Sv F3, ML 8", "", 3),
        ("HD 1, Save As: Normal Man", "", 0),
        ("HP 4, S +0, D +1, C +0, I -1, W -1, Ch -2, LV 1", "str 0 dex 1 con 0 int -1 wis -1 cha -2", None),
        ("4 HP, 12 STR, 10 DEX, 9 WIL", "str 12 dex 10 wil 9", None),
        ("CR 1, Str 8 -1 -1, Dex 15 +2 +4, Con 12", "str -1 dex 4 con 1", None),
        (FIFTH, "str -1 dex 4 con 0 int 0 wis -1 cha -1", None),
    ],
)
def test_saves(stats, saves, level):
    monster = read_stats("Imp", stats)
    assert (" ".join(f"{name} {number}" for name, number in monster.saves), monster.saves_as) == (saves, level)


@pytest.mark.parametrize(
    ("stats", "speed"),
    [("MV 90' (30'), ML 8", "90' (30')"), ("(HD 1; MV (30'))", "(30')"), (FIFTH, "30 ft., fly 60 ft.")],
)
def test_speed_is_kept_as_written(stats, speed):
    assert read_stats("Imp", stats).speed == speed
