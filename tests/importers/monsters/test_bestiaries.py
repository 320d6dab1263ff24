import json

import pytest

from crawltracker.importers.monsters.reading import is_bestiary
from crawltracker.importers.monsters.structured import from_json
from crawltracker.importers.reading import read
from crawltracker.importers.report import ImportReport
from crawltracker.rules.refusal import Refusal

FIFTH = """# Beasts
## Vat Imp
*Small fiend*

**Armor Class** 13 (hide)
**Hit Points** 7 (2d6)

| STR | DEX | CON |
|---|---|---|
| 8 (-1) | 14 (+2) | 10 (+0) |

**Challenge** 1/4 (50 XP)
### Actions
***Web.*** The webbing can be cut (AC 10; hp 5).
"""
NOTE = """---
tags: [monster]
---
```statblock
name: Vat Imp
ac: 13
hit_dice: 1-1
hp: 7
moral: "7 or see below"
```
Lives in vats.
"""
FILES = {
    "headings.md": "# Beasts\n\n## Vat Imp\n\n7 HP, 13 Armor, 8 STR\n\n- Lives in vats.\n",
    "rated.md": "## Vat Imp (LV 1)\nAC 13, HP 7, ATK 1 ladle +0\n",
    "fifth.md": FIFTH,
    "quoted.md": "___\n> ## Vat Imp\n> - **Armor Class** 13\n> - **Hit Points** 7 (2d6)\n",
    "sideways.md": "# Vat Imp\n\n| Armor Class | 13 |\n|---|---|\n| Hit Dice | 2 (7hp) |\n| Morale | 7 |\n",
    "table.md": "| Name | AC | HP |\n|---|---|---|\n| Vat Imp | 13 | 7 |\n",
    "Vat Imp.md": "AC 13, HD 2 (7hp)\n",
    "matter.md": "---\nname: Vat Imp\nac: 13\nhp: 7\n---\nLives in vats.\n",
    "note.md": NOTE,
    "sheet.csv": "My beasts;;\nNAME;Armour Class;Hit Points\n\nVat Imp;13;7\n",
    "lines.csv": 'name,stat line\nVat Imp,"AC 13, hp 7"\n',
    "database.json": json.dumps([{"name": "Vat Imp", "armor_class": [{"type": "dex", "value": 13}], "hit_points": 7}]),
    "open5e.json": json.dumps([{"fields": {"name": "Vat Imp", "armor_class": 13, "hit_points": 7}, "pk": "imp"}]),
    "page.json": json.dumps({"count": 1, "results": [{"name": "Vat Imp", "armor_class": 13, "hit_points": 7}]}),
}


def imported(folder, name, text, wanted=None):
    (folder / name).write_text(text, encoding="utf-8")
    return read(folder / name, wanted)


@pytest.mark.parametrize("name", FILES)
def test_a_bestiary_is_known_by_its_content(tmp_path, name):
    prep = imported(tmp_path, name, FILES[name])
    assert [(each.name, each.ac, each.hp) for each in prep.monsters] == [("Vat Imp", "13", 7)]
    assert (prep.dungeon, prep.tables) == (None, ())


def test_a_5e_block_keeps_its_actions_and_gives_initiative(tmp_path):
    (imp,) = imported(tmp_path, "a.md", FIFTH).monsters
    assert (imp.initiative, imp.xp, imp.hit_dice) == (2, 50, "2d6")
    assert "webbing" in imp.notes


def test_a_folder_of_notes(tmp_path):
    for name in ("Imp", "Eel", "Hound"):
        (tmp_path / f"{name}.md").write_text(NOTE.replace("Vat Imp", name), encoding="utf-8")
    (tmp_path / "README.md").write_text("My monsters.", encoding="utf-8")
    prep = read(tmp_path)
    assert [(each.name, each.hit_dice, each.morale) for each in prep.monsters] == [
        (name, "1-1", 7) for name in ("Eel", "Hound", "Imp")
    ]
    assert "README.md" in prep.warnings[0]


def test_a_column_for_each_variety(tmp_path):
    text = "# Bear\n\n| | Black | Cave |\n|---|---|---|\n| Armor Class: | 14 | 15 |\n| Hit Dice: | 4 | 7 |\n"
    bears = imported(tmp_path, "a.md", text).monsters
    assert [(each.name, each.hit_dice) for each in bears] == [("Bear, Black", "4"), ("Bear, Cave", "7")]


def test_monsters_of_one_name_are_both_kept(tmp_path):
    prep = imported(tmp_path, "a.md", "Imp: AC 7, HD 1\nImp: AC 5, HD 2\nImp: AC 5, HD 2\n")
    assert [each.name for each in prep.monsters] == ["Imp", "Imp 2"]


@pytest.mark.parametrize(
    "text",
    [
        "# Vats\n## 1. Hall\nImp: AC 7, HD 1\n## 2. Den\nEel: AC 5, HD 2\n",
        "# Wanderers\n| d2 | Encounter |\n|---|---|\n| 1 | Imp. AC 7, HD 1 |\n| 2 | Eel. AC 5, HD 2 |\n",
        "# Vats\n## Hall\n2 imps (AC 7, HD 1)\n## Den\nEel: AC 5, HD 2\n## Stair\nWet.\nExits: Hall\n",
        "# Wanderers (d2)\n1. Imp: AC 7, HD 1\n2. Eel: AC 5, HD 2\n",
    ],
)
def test_a_key_or_a_table_with_stat_lines_is_no_bestiary(tmp_path, text):
    assert not is_bestiary(text, tmp_path / "a.md")


def test_asking_for_monsters_where_there_are_none(tmp_path):
    with pytest.raises(Refusal, match="no monster was found"):
        imported(tmp_path, "a.md", "# Imp\nA small pest.", "monsters")


def one_from_json(**fields):
    (monster,) = from_json([{"name": "Vat Imp", **fields}], ImportReport())
    return monster


def test_hit_dice_and_attacks_that_are_given_in_parts():
    claws = {"attacks": [{"name": "claw", "count": 2, "damage": "1d4"}, {"name": "bite", "count": 1, "damage": "1d8"}]}
    imp = one_from_json(ac=7, hit_dice={"asterisks": 1, "count": 2, "die": 8, "modifier": -1}, attacks=[claws])
    assert (imp.hit_dice, imp.stats) == ("2-1*", "AC 7, HD 2-1*, Att 2 × claw (1d4), bite (1d8)")
    assert one_from_json(ac=7, hit_dice={"count": 0, "die": 8, "fixed_hp": 1}).hit_dice == "1hp"


def test_abilities_under_their_short_names():
    imp = one_from_json(level=2, ac=12, hp=9, stats={"DEX": "+2", "wis": "-1"})
    assert (imp.initiative, imp.wisdom) == (2, -1)
    assert one_from_json(cr=1, hp=9, ability_scores={"dex": 16}).initiative == 3


def test_lists_that_are_kept_as_json_text():
    ladle = [{"name": "Ladle", "desc": "Melee Weapon Attack: +3 to hit. Hit: 4 (1d4 + 2) damage."}]
    imp = one_from_json(cr=1, hit_points=9, actions_json=json.dumps(ladle), speed_json='{"swim": 30}', skills_json="{")
    assert imp.stats == "HP 9, Att 1 × Ladle +3 (1d4+2), MV swim 30 ft., CR 1"
    assert imp.notes.startswith("**Ladle.**")


def test_a_spreadsheets_decimal_point_is_dropped(tmp_path):
    (tmp_path / "imps.csv").write_text("Name,AC,HD,XP\nImp,2.0,3.0,35.0\nMite,7.0,0.5,5.0\n", "utf-8")
    imp, mite = read(tmp_path / "imps.csv").monsters
    assert (imp.stats, imp.xp, mite.hit_dice) == ("AC 2, HD 3, XP 35", 35, "1/2")


def told(monster):
    attacks = [(each.count, each.name, each.bonus, each.damage) for each in monster.attacks]
    return monster.name, monster.hp, monster.speed, monster.initiative, dict(monster.saves).get("dex"), attacks


LADLE = "Melee Weapon Attack: +3 to hit, reach 5 ft. Hit: 4 (1d4 + 2) fire damage."
TWICE = "The imp makes two Ladle attacks."
SCORES = {"Str": 8, "Dex": 14, "Con": 10, "Int": 10, "Wis": 10, "Cha": 10}
IMP = ("Vat Imp", 7, "30 ft., fly 60 ft.", 4, 5, [(2, "Ladle", 3, "1d4+2")])
IMPROVED = {
    "Name": "Vat Imp", "HP": {"Value": 7, "Notes": "(2d6)"}, "AC": {"Value": 13, "Notes": "(hide)"}, "Challenge": "1",
    "Speed": ["30 ft.", "fly 60 ft."], "Abilities": SCORES, "InitiativeModifier": 2,
    "Saves": [{"Name": "Dex", "Modifier": 5}],
    "Actions": [{"Name": "Multiattack", "Content": TWICE}, {"Name": "Ladle", "Content": LADLE}],
}  # fmt: skip
TOOLS = SCORES | {
    "name": "Vat Imp", "ac": [13], "hp": {"average": 7, "formula": "2d6"}, "speed": {"walk": 30, "fly": 60}, "cr": "1",
    "initiative": {"proficiency": 1}, "save": {"dex": "+5"},
    "action": [
        {"name": "Multiattack", "entries": [TWICE]},
        {"name": "Ladle", "entries": ["{@atkr m} {@hit 3}, reach 5 ft. {@h}4 ({@damage 1d4 + 2}) Fire damage."]},
    ],
}  # fmt: skip
PASTED = f"""Vat Imp
Small fiend (devil), lawful evil
Armor Class 13
Hit Points 7 (2d6)
Speed 30 ft., fly 60 ft.
Initiative +4
STR DEX CON
8 (-1) 14 (+2) 10 (+0)
Saving Throws Dex +5
Challenge 1 (200 XP)
Actions
Multiattack. {TWICE}
Ladle. {LADLE}
"""
WHOLE = {
    "5etools.json": json.dumps({"_meta": {}, "monster": [TOOLS]}),
    "improved.json": json.dumps({"Spells.a": {"Name": "Light"}, "Creatures.b": IMPROVED}),
    "older.json": json.dumps({"ImprovedInitiative.Creatures.b": json.dumps(IMPROVED)}),
    "pasted.txt": PASTED,
}


@pytest.mark.parametrize("name", WHOLE)
def test_speed_initiative_saves_and_attacks_in_each_format(tmp_path, name):
    assert list(map(told, imported(tmp_path, name, WHOLE[name]).monsters)) == [IMP]


def test_pasted_blocks_keep_their_own_names(tmp_path):
    prep = imported(tmp_path, "a.txt", PASTED + "\n" + PASTED.replace("Vat Imp", "Lime Eel"))
    assert list(map(told, prep.monsters)) == [IMP, ("Lime Eel", *IMP[1:])]


def test_actions_in_files_beside_their_creatures(tmp_path):
    imp = {"name": "Vat Imp", "armor_class": 13, "hit_points": 7, "walk": 30, "fly": 60, "swim": None}
    imp |= {"challenge_rating": "1.000", "initiative_bonus": 4, "saving_throw_dexterity": 5}
    actions = [
        {"name": name, "desc": text, "parent": "imp"} for name, text in [("Multiattack", TWICE), ("Ladle", LADLE)]
    ]
    (tmp_path / "Creature.json").write_text(json.dumps([{"fields": imp, "pk": "imp"}]))
    (tmp_path / "CreatureAction.json").write_text(json.dumps([{"fields": each, "pk": "x"} for each in actions]))
    for path in (tmp_path, tmp_path / "Creature.json"):
        prep = read(path)
        assert (list(map(told, prep.monsters)), prep.warnings) == ([IMP], ())


def test_numbers_under_a_stat_block_and_what_is_missing_from_them(tmp_path):
    bear = {"armor_class": "14 | 15", "hit_dice": "4 | 7", "no_of_attacks": "2 claws", "damage": "1d4 | 1d8"}
    entries = [{"name": "Bear", "stat_block": bear | {"save_as": "Fighter: 4"}}, {"name": "Ooze", "stat_block": {}}]
    prep = imported(tmp_path, "a.json", json.dumps(entries))
    bear = prep.monsters[0]
    assert (bear.ac, bear.hit_dice, bear.saves_as, told(bear)[-1]) == ("14", "4", 4, [(2, "claw", None, "1d4")])
    assert "HD 4 | 7" in bear.notes
    assert ["Bear" in prep.warnings[0], "Ooze" in prep.warnings[1]] == [True, True]


def test_a_statblock_that_changes_another(tmp_path):
    fences = ["name: Imp\nac: 13\nhp: 7", "name: Big Imp\nextends: Imp\nhp: 20", "monster: Ogre\nname: Gog"]
    fences += ["name: Lost\nextends: Nobody", "name: A\nextends: B", "name: B\nextends: A"]
    prep = imported(tmp_path, "a.md", "".join(f"```statblock\n{fence}\n```\n" for fence in fences))
    numbers = [(each.name, each.ac, each.hp) for each in prep.monsters]
    assert numbers[:4] == [("Imp", "13", 7), ("Big Imp", "13", 20), ("Gog", "11", 68), ("Lost", "", None)]
    assert any("not found" in warning and "Lost" in warning for warning in prep.warnings)


def test_headings_under_a_monster_are_part_of_it(tmp_path):
    entry = "## {}\n3hp, STR 9, DEX 9, WIL 9\nAttacks: d6 bite\n### Wants\nCheese.\n### Kinds\nBig ones.\n"
    prep = imported(tmp_path, "a.md", "".join(map(entry.format, ("Cat", "Owl", "Rat"))))
    assert [(each.name, each.attacks[0].damage) for each in prep.monsters] == [
        ("Cat", "d6"),
        ("Owl", "d6"),
        ("Rat", "d6"),
    ]


def test_a_fence_that_is_no_yaml_keeps_its_own_name(tmp_path):
    text = "```statblock\nname: Imp\nac: [14] or 5\nhp: 7\nactions:\n  - name: Bite\n```\n"
    assert [each.name for each in imported(tmp_path, "a.md", text).monsters] == ["Imp"]


def test_a_cell_that_holds_no_number_is_reported(tmp_path):
    prep = imported(tmp_path, "a.csv", "Name,AC,HP\nImp,#REF!,4\nEel,７,4\n")
    assert ([each.ac for each in prep.monsters], "'Imp'" in prep.warnings[0]) == (["", "7"], True)


def test_a_statblock_adds_actions_with_a_plus(tmp_path):
    action = '- name: Stomp\n  desc: "Melee Weapon Attack: +6 to hit. Hit: 7 (2d6) bludgeoning damage."'
    fences = [f"name: Gog\nmonster: Ogre\nactions+:\n{action}", f"name: Magog\nmonster: Ogre\nactions:\n{action}"]
    gog, magog = imported(tmp_path, "a.md", "".join(f"```statblock\n{fence}\n```\n" for fence in fences)).monsters
    assert [(each.name, each.routine) for each in gog.attacks] == [("Greatclub", 0), ("Javelin", 1), ("Stomp", 2)]
    assert [each.name for each in magog.attacks] == ["Stomp"]
