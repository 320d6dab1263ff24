import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.experience import experience
from crawltracker.rules.monsters.hit_dice import parse_hit_dice
from crawltracker.rules.monsters.lines import read_foes
from crawltracker.rules.monsters.names import counted, plural_of, singular_of
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.monsters.stats import read_stats

NAMES_ONLY = Bestiary(book="names")


def kinds(bands):
    return [f"{band.how_many} {band.monster.name}" for band in bands]


@pytest.mark.parametrize(
    ("stats", "ac", "hit_dice", "hp", "morale", "xp"),
    [
        ("AC 6 [13], HD 1–1 (3hp), Att 1 × weapon (1d6), SV D14 W15 P16 B17 S18, ML 7, XP 5", "6 [13]", "1-1", 3, 7, 5),
        ("AC 14, HD 1, #At 1, Dam 1d8, Ml 8", "14", "1", None, 8, 10),
        ("(AL:C, AC:6, HD:2+1, HP:9)", "6", "2+1", 9, None, 25),
        ("AC 12, HP 4, ATK 1 club +0 (1d4), LV 1", "12", "1", 4, None, 10),
        ("4 HP, 1 Armor, 12 STR, 10 DEX, 9 WIL", "1", "", 4, None, None),
        ("4 HP 1 Armor 12 STR 10 DEX 9 WIL", "1", "", 4, None, None),
        ("3hp, STR 12, DEX 8, WIL 8, Armour 1", "1", "", 3, None, None),
        ("Armor Class 15 (hide) Hit Points 7 (2d6) Challenge 1/4 (50 XP)", "15", "2d6", 7, None, 50),
        ("**Armor Class** 12, **Hit Points** 22 (4d8 + 4), **CR** ½", "12", "4d8+4", 22, None, 100),
        ("CR 1/8; HD 1/4 d8; hp 1; Init +2; AC 14 (+2 size), touch 14", "14", "1/4d8", 1, None, 25),
        ("**AC** -2 [21], **HD** 11** (49hp), **ML** 10, **XP** 2,300", "-2 [21]", "11**", 49, 10, 2300),
        ("AC 4, HD 6+3*, regains 3 hp a round", "4", "6+3*", None, None, 650),
        ("HD 2; AC 7[12]; Move 12; Save 16; CL/XP 3/60", "7[12]", "2", None, None, 60),
        ("HD 1d4 hp; Challenge Level/XP: A/5", "", "1d4hp", None, None, 5),
        ("A.C. 7, H.D. 3*+1, H.P. 9, M: 8", "7", "3+1*", 9, 8, 75),
        ("HP 12/12, M: 40', ML 2d6, XP 1 250", "", "", 12, None, 1250),
        ("AC7 HD1 hp4 ML7", "7", "1", 4, 7, 10),
        ("HD 2 MV 30 HP 9 ML 8", "", "2", 9, 8, 20),
        ("Armor Class 20, Hit Points 1,350", "20", "", 1350, None, None),
        ("`AC 14, HD 1, Att bite (1d4), ML 8`", "14", "1", None, 8, 10),
        ("hp 7, 2 claws", "", "", 7, None, None),
        ("AC 9, HD 1d4 hp", "9", "1d4hp", None, None, 5),
        ("2 HD, AC as leather, 75 xp", "as leather", "2", None, None, 75),
        ("large and cross", "", "", None, None, None),
    ],
)
def test_each_way_to_write_a_stat_line(stats, ac, hit_dice, hp, morale, xp):
    monster = read_stats("Imp", stats)
    assert (monster.ac, monster.hit_dice, monster.hp, monster.morale) == (ac, hit_dice, hp, morale)
    assert (experience(monster), monster.stats) == (xp, stats)


def test_modifiers_and_scores():
    dark = read_stats("Imp", "AC 12, HP 4, MV near, S +1, D -1, C +0, I -1, W +2, Ch +0, AL L, LV 1")
    assert (dark.initiative, dark.wisdom) == (-1, 2)
    cairn = read_stats("Imp", "4 HP, 1 Armor, 12 STR, 10 DEX, 9 WIL")
    assert (cairn.armor, cairn.strength, cairn.will, cairn.initiative) == (1, 12, 9, None)


@pytest.mark.parametrize(
    ("stats", "points"),
    [
        ("AC 6, hp 6, 2, 5", (6, 2, 5)),
        ("HD 1 (4hp), hp 6, 2 and 5, ML 7", (6, 2, 5)),
        ("AC 14, HD 1, Ml 8\nHP 4 ☐☐☐☐\nHP 6 ☐☐☐☐☐ ☐", (4, 6)),
        ("AC 14, HD 1, Ml 8 HP 4 ☐☐☐☐ 2 ☐☐ 1 ☐", (4, 2, 1)),
        ("HD 1 (3, 4, 8 hp)", (3, 4, 8)),
        ("HD 20, hp 98,104", (98, 104)),
    ],
)
def test_a_list_of_hit_points_is_one_each(stats, points):
    (band,) = read_foes(f"Lime eel: {stats}", NAMES_ONLY)
    assert (band.hit_points, band.how_many) == (points, str(len(points)))


@pytest.mark.parametrize(
    ("text", "faces", "points", "sides"),
    [("1-1", [1], 1, 8), ("2+1", [3, 6], 10, 8), ("1/2", [4], 4, 4), ("3d10+2", [1, 2, 3], 8, 10), ("1hp", [], 1, 8)],
)
def test_hit_dice(text, faces, points, sides):
    asked = []
    assert parse_hit_dice(text).roll(lambda die: asked.append(die) or faces[len(asked) - 1], 8) == points
    assert asked == [sides] * len(faces)


@pytest.mark.parametrize(
    ("size", "xp"),
    {
        "HD ½": 5, "HD 1-1*": 6, "HD 1+1": 15, "HD 2+1*": 35, "HD 3-1": 35, "HD 4**": 175, "HD 7+1": 450,
        "HD 10+2": 900, "HD 16*": 2300, "HD 21": 2500, "HD 23*": 5500, "CR 0": 10, "CR ⅛": 25, "CR 1": 200,
        "CR 17": 18000, "CR 30": 155000,
    }.items(),
)  # fmt: skip
def test_experience(size, xp):
    assert experience(read_stats("Imp", size)) == xp


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("3 Vat imp, AC 7 [12], HD 1-1, Att 1 bite and 2 claws", ["3 Vat imp"]),
        ("1d2 Hide golem (AC:5, HD:2+1*, ML:12)", ["1d2 Hide golem"]),
        ("2 Tunnel rat. Armor Class 12, Hit Points 7 (2d6), CR 1/4", ["2 Tunnel rat"]),
        ("8 Orcs: AC 14, HD 1", ["8 Orc"]),
        ("A thing in the dark", ["1 A thing in the dark"]),
        ("4 gob", ["4 Goblin"]),
        ("2-8 WOLVES", ["2d4 Wolf"]),
        ("2d4kh1 goblins", ["2d4kh1 Goblin"]),
        ("d6! orcs", ["d6! Orc"]),
        ("goblin x3", ["3 Goblin"]),
        ("Skeletons (2d4)", ["2d4 Skeleton"]),
        ("three orcs and an ogre", ["3 Orc", "1 Ogre"]),
        ("2 orcs, 3 goblins", ["2 Orc", "3 Goblin"]),
        ("Orc with 2 axes", ["1 Orc with 2 axes"]),
        ("5 x 1st Level Warrior Goblin; hunting for food", ["5 1st Level Warrior Goblin"]),
        ("Imp: AC 7, HD 1, ML 7; 2 Lime eels: AC 5, HD 2", ["1 Imp", "2 Lime eel"]),
        ("Imp: AC 7 (AC 5 with a shield), HD 1", ["1 Imp"]),
        ("6 kobolds, 2 giant rats and Yip, HD 2, 9 hp", ["6 Kobold", "2 Giant rat", "1 Yip"]),
        ("6 kobolds, AC 7, hp 2, led by Yip, HD 2", ["6 Kobold", "1 Yip"]),
        ("3 orcs, Yip, HD 2", ["3 Orc", "1 Yip"]),
        ("3 orcs, Chaotic, HD 2", ["3 Orc"]),
        ("2 orcs (hp 3, 4) and their leader (HD 2)", ["2 Orc", "1 leader"]),
        ("3 lime eels, 2 vat imps", ["3 lime eel", "2 vat imp"]),
        ("4 orcs, 2 with bows", ["4 Orc"]),
        ("3 black and white cats", ["3 black and white cat"]),
        ("Rat, Giant x3", ["3 Giant rat"]),
        ("AC 7, HD 1", ["1 Foe"]),
        ("4 HP, 12 STR", ["1 Foe"]),
    ],
)
def test_counts_and_names(line, expected):
    assert kinds(read_foes(line, Bestiary())) == expected


@pytest.mark.parametrize("bestiary", [Bestiary(), NAMES_ONLY])
def test_donjon_gives_the_experience_of_them_all(bestiary):
    bands = read_foes("Orc Shaman (cr 2, mm 247) and 2 x Orc (cr 1/2, mm 246); easy, 650 xp", bestiary)
    assert kinds(bands) == ["1 Orc Shaman", "2 Orc"]
    assert [experience(band.monster) for band in bands] == [450, 100]


def test_what_a_line_lacks_comes_from_the_bestiary():
    (band,) = read_foes("Goblin, hp 2", Bestiary())
    assert (band.monster.hp, band.monster.ac, band.monster.morale, experience(band.monster)) == (2, "6 [13]", 7, 5)
    assert read_foes("Goblin", NAMES_ONLY)[0].monster.ac == ""


def test_the_campaigns_own_monsters_come_first():
    own = {name.casefold(): read_stats(name, "HD 9") for name in ("Goblin", "Goblin Boss", "Rat, Dire", "Drake (Red)")}
    bestiary = Bestiary(own)
    assert bestiary.starting("gob").hit_dice == "9"
    assert bestiary.starting("g") is None
    assert bestiary.starting("giant") is None
    assert kinds(read_foes("2 dire rats", bestiary) + read_foes("Drake (Red)", bestiary)) == [
        "2 Rat, Dire",
        "1 Drake (Red)",
    ]


@pytest.mark.parametrize(
    ("one", "many"),
    [("Wolf", "Wolves"), ("Harpy", "Harpies"), ("Zombie", "Zombies"), ("Lizard Man", "Lizard Men"), ("Lich", "Liches"),
     ("Shaman", "Shamans"), ("Eye of Dread", "Eyes of Dread"), ("Lizardfolk", "Lizardfolk")],
)  # fmt: skip
def test_plurals(one, many):
    assert (plural_of(one), singular_of(many), singular_of(one)) == (many, one, one)


def test_counting_in_a_sentence():
    assert (counted(4, "Vat imp"), counted(1, "Orc Shaman")) == ("4 vat imps", "1 Orc Shaman")


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("The roof drips", []),
        ("7 (2d6) gp in a boot", []),
        ("2 (1d4) torches go out", []),
        ("Tracks of a wolf", []),
        ("A skeleton of a horse", []),
        ("A dead goblin", []),
        ("Goblin graffiti on the wall", []),
        ("Falling rocks: lose 2 hp", []),
        ("3 (1d4) vat imps", ["3 vat imp"]),
        ("2 (1d3) lime eels. Bite +3 (2d4), then 1d6 burning each round", ["2 lime eel"]),
        ("5 (2d4) vat imps. AC 7 [12], HD 1, SV D12 W13", ["5 vat imp"]),
        ("1 hide golem. AC 5 [14], HD 3d8", ["1 hide golem"]),
        ("3 Vat imp, AC 7, HD 1 (4hp), ML 7", ["3 Vat imp"]),
        ("4 (1d6) hungry goblins arguing with an ogre", ["4 Goblin", "1 Ogre"]),
        ("Goblins (3 (1d4))", ["3 Goblin"]),
        ("2 (1d4) dead apprentices, hauling charcoal. AC 7 [12], HD 1, ML 12", ["2 dead apprentice"]),
        ("The foreman, counting heads. AC 4 [15], HD 4*", ["1 The foreman"]),
        ("Skeleton", ["1 Skeleton"]),
        ("3 guards", ["3 guard"]),
        ("Rat, Giant (2d6)", ["2d6 Giant rat"]),
        ("A [[Troll]] looking for its dinner", ["1 Troll"]),
        ("1 x Wererat (lycanthrope); wandering senselessly", ["1 Wererat"]),
        ("Mist Hag (cr 2, mm 242); easy, 450 xp, scavenging", ["1 Mist Hag"]),
    ],
)
def test_foes_in_an_encounter_tables_result(result, expected):
    assert kinds(find_foes(result, Bestiary(), expected=True)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Four pillars. An iron door (AC 19, 27 hp).", []),
        (
            "Dust lies thick. Behind the 2 vats crouch **3 vat imps** (AC 7, HD 1, ML 7). They hate water.",
            ["3 vat imp"],
        ),
        ("A cold cell.\n\n### Hide golem\n\nAC 5, HD 3\n\nIt sleeps.", ["1 Hide golem"]),
        ("Bunks.\n\n2 Orcs: AC 14, HD 1\nHP 4 ☐☐☐☐\nHP 2 ☐☐\n\n- Lime eel: AC 12, HD 2", ["2 Orc", "1 Lime eel"]),
        ("A mallet swings down (it attacks as a 2 HD creature).", []),
        ("Two orc sentries doze here.", ["2 orc sentry"]),
        ("An orc guards the door, by 3 goblin skulls.", ["1 Orc"]),
        ("A ghoul crouches by a goblin mask.", ["1 Ghoul"]),
        ("Three lime imps stir the pit. Lime imp: AC 7 [12], HD 1 (4hp), ML 7.", ["3 Lime imp"]),
        ("Five goblins serve Yip.\nYip: AC 5, HD 3", ["5 Goblin", "1 Yip"]),
        ("6 Imps: AC 14, HD 1, #At 1 spear or\n1 sling, Dam 1d6, ML 7\nHP 3 ☐☐☐", ["6 Imp"]),
        ("Six skeletons rise from the floor.", ["6 Skeleton"]),
    ],
)
def test_foes_in_a_rooms_text(text, expected):
    assert kinds(find_foes(text, Bestiary())) == expected


def test_a_monster_whose_name_is_also_a_verb():
    assert kinds(find_foes("3 guards", Bestiary(book="srd"), expected=True)) == ["3 Guard"]


def test_a_job_keeps_a_monsters_numbers_but_a_leaders_are_not_guessed():
    sentries, chief = find_foes("Two orc sentries and an orc chief sleep here.", Bestiary())
    assert (sentries.monster.hit_dice, chief.monster.hit_dice) == ("1", "")
    assert sentries.words == "Two orc sentries and an orc chief sleep here."


WORDS = "Att Dam SV MV D12 1d6 or S Bite Melee Attack: "
WORDS += "AC HD hp HP ML XP CR LV Armor STR Init and x d 1 2 0 10 999999999 1/2 1/0 ½ ² ٣ goblins"
PIECES = [*WORDS.split(), *" ,.:;()[]*+-–/☐\n", "  "]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.one_of(
        st.text(), st.lists(st.sampled_from(PIECES)).map("".join), st.lists(st.sampled_from(PIECES)).map(" ".join)
    )
)
def test_any_text_is_a_foe(text):
    bands = read_foes(text, Bestiary())
    assert bands
    for band in bands + find_foes(text, Bestiary(), expected=True):
        assert band.monster.name
        assert (experience(band.monster) or 0) >= 0
        assert not band.monster.hit_dice or parse_hit_dice(band.monster.hit_dice).roll(lambda sides: 1, 8) >= 1


def test_a_long_line_that_cannot_be_read_is_not_cut():
    text = "a shape that " + "twists and " * 200 + "waits"
    (band,) = read_foes(text, Bestiary())
    assert band.monster.stats == text


def test_hit_points_that_several_share_in_a_list():
    (band,) = read_foes("Imps AC 6; HD 1; hp 5, 4 (x2), 3; #AT 1", NAMES_ONLY)
    assert (band.how_many, band.hit_points) == ("4", (5, 4, 4, 3))
