import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.rules.loot import find_loot, mentions, read_loot, without_secrets
from crawltracker.rules.refusal import Refusal

RATES = {"pp": 5, "gp": 1, "ep": 0.5, "sp": 0.1, "cp": 0.01}


def read(text, *faces):
    dice = iter(faces)
    return read_loot(text, RATES, lambda sides: next(dice))


@pytest.mark.parametrize(
    ("text", "worth", "finds"),
    [
        ("300 sp, 125 gp, 2 pp, a jade comb [cursed] worth 25 gp, a map", 190, 5),
        ("1,200 gp,50sp", 1205, 2),
        ("300sp 20GP", 50, 1),
        ("30 silver and 4 gold pieces", 7, 2),
        ("3 silver rings", 0, 1),
        ("3 garnets worth 50 gp each", 150, 1),
        ("2 gems at 100 gp", 200, 1),
        ("2 gems valued at 100 gp", 100, 1),
        ("2 chests at 10 feet with 300 gp", 300, 1),
        ("three garnets (50 gp each)", 150, 1),
        ("3 garnets worth 50 gp", 50, 1),
        ("a comb, worth 25 gp", 25, 1),
        ("Treasure: 14 sp; 2 x jasper (50 gp), Potion of Climbing (common, dmg 187)", 101.4, 3),
        ("10 pp;\nWand (27 of 50 charges) (2430 gp);\nhoard total 2530 gp", 2480, 2),
        ("a potion that heals 1d6", 0, 1),
        ("70 (2d6x10) gp", 70, 1),
        ("2k gp, 1.5 gp", 2001.5, 2),
        ("fifty gold pieces, a hundred gp, twenty-five sp", 152.5, 3),
        ("two thousand three hundred and fifty gp", 2350, 1),
        ("200 gp and two gems worth 50 gp each", 300, 2),
        ("one gold ring, a two-handed sword", 0, 2),
        ("3 50gp gems, three fifty gp pearls, 2 500 gp rubies", 1300, 3),
        ("1 000 gp, 2 500 sp in a sack", 1250, 2),
        ("half a dozen pearls worth 10 gp each, a pair of earrings worth 30 gp each", 120, 2),
        ("a pair of boots worth 30 gp", 30, 1),
        ("4 gems @ 25 gp, opals x3 50gp each", 250, 2),
        ("3 gems, 50 gp each", 150, 1),
        ("a chest with 3 gems worth 10 gp each", 30, 1),
        ("3 gems worth 10, 50 and 100 gp", 160, 1),
        ("4 gems (10, 10, 50, 100 gp)", 170, 1),
        ("5 gems (50 gp each) in a box (10 gp)", 260, 1),
        ("6 bottles (5 gp per bottle)", 30, 1),
        ("10 pounds of spice (5 gp per pound)", 50, 1),
        ("1/2 gp, 1 1/2 gp, 2½ gp", 4.5, 3),
        ("3 sacks (100 gp, 2 opals 50 gp each, a tin cup 5 gp)", 205, 1),
        ("3 statues 2 feet tall worth 50 gp each", 150, 1),
        ("3 bags each with 5 gp and 10 sp", 18, 1),
        ("3 bags with 5 gp and 10 sp each", 18, 1),
        ("two 100-gp gems, an opal (50 gp) x3", 350, 2),
        ("3 gems worth 10 gp, 50 gp, 100 gp (160 gp total)", 160, 3),
        ("300 old silver coins", 30, 1),
        ("500 sp (50 gp)", 50, 1),
        ("3 gems worth 150 gp (50 gp each)", 150, 1),
        ("3 gems worth 50 gp each (150 gp total)", 150, 1),
        ("100 gp, a ring worth 50 gp, total 150 gp", 150, 2),
        ("gp 50, 20g, 30s, 2 plat, a ring worth 7", 90, 5),
    ],
)
def test_what_loot_is_worth(text, worth, finds):
    found = read(text)
    assert (float(sum(find.worth for find in found)), len(found)) == (worth, finds)
    assert all(find.sure for find in found)


@pytest.mark.parametrize(
    "text",
    [
        "50 gp each",
        "+2 arrows worth 10 gp each",
        "10-40 gp",
        "100 + 50 gp",
        "some gp",
        "1,5 gp",
        "2 x 3 gems worth 5 gp each",
        "a crown worth a fortune",
        "a vase worth 50 gp, or 10 gp if broken",
        "a necklace worth 750 gp (1,000 gp to its owner)",
        "2 bags of 10 gems worth 5 gp each",
        "3 sacks of 100 gp",
        "4 gems worth 10, 50 and 100 gp",
        "6 bottles (5 gp per pint)",
        "3 gems worth 50 gp each (200 gp total)",
        "a chest with 100 gp [false bottom: 500 gp]",
    ],
)
def test_a_price_that_can_be_read_in_two_ways_gives_no_number(text):
    assert [(find.worth, find.sure) for find in read(text)] == [(0, False)]


@pytest.mark.parametrize(
    ("text", "worth", "seen"),
    [
        ("a ring worth 5 gp [really 500 gp]", 500, 5),
        ("a ring worth 500 gp [a fake worth 1 gp]", 1, 500),
        ("a ring (5 gp) [cursed, worth 500 gp]", 500, 5),
        ("100 gp [and a gem worth 500 gp]", 600, 100),
        ("3 gems worth 50 gp each [really 5 gp each]", 15, 150),
    ],
)
def test_a_hidden_value_counts_beside_a_visible_one(text, worth, seen):
    assert [(find.worth, find.seen_worth) for find in read(text)] == [(worth, seen)]


def test_loot_below_nothing_is_refused():
    with pytest.raises(Refusal, match="-20 gp"):
        read("5 sp, -20 gp")


def test_too_many_dice_are_refused():
    with pytest.raises(Refusal, match="10,000 dice"):
        read_loot(", ".join(["1000d6 gp"] * 1300), RATES, lambda sides: 1)


def test_dice_are_rolled_in_order():
    found = read("2d6x10 ep, 1d4 opals worth 10 gp each", 3, 4, 2)
    assert [(find.text, find.worth) for find in found] == [("70 ep", 35), ("2 opals worth 10 gp each", 20)]


def test_a_worth_in_square_brackets_is_a_secret():
    (ring,) = read("a ring [invisibility, worth 500 gp]")
    assert (ring.worth, ring.seen_worth, without_secrets(ring.text)) == (500, 0, "a ring")
    assert without_secrets("a ring [cursed [badly], and") == "a ring"


def test_coins_in_a_rooms_text():
    text = (
        "Two silver mirrors face east. Under the bed is a sack of 300 sp and 12 gp. The idol wears a torc worth 90 gp."
    )
    assert find_loot(text, RATES) == ["300 sp", "12 gp", "[a torc worth] 90 gp"]


@pytest.mark.parametrize(
    ("text", "worths"),
    [
        ("Four bandits dice here. Each wears a torc worth 20 gp.", [80]),
        ("Each of the three guards carries 5 gp and 10 sp.", [15, 3]),
        ("Six guards sit on two benches. They carry 5 gp each.", [30]),
        ("Two orcs stand guard. Each has 10 sp.\n6 Orcs: AC 14, HD 1, #At 2 claws", [6]),
        ("Four orc sentries sit with two wolves. Each orc wears a torc worth 20 gp.", [80]),
        ("Goblins sleep on 3 beds. Each has 5 gp.", [None]),
        ("It has two red gems for eyes (each worth 250 gp).", [500]),
        ("There are 3 opals worth 50 gp\neach.", [150]),
        ("A chest holds 200 gp and a ruby worth 100 gp.\n\n**Treasure:** 200 gp, ruby (100 gp)", [200, 100]),
        ("A sack holds 100 gp. Here is a ring worth 50 gp. Total: 150 gp.", [100, 50]),
        ("A sack holds 100 gp. Total: 150 gp.", [100, None]),
        ("A ruby worth 100 gp is in its eye. The ruby (100 gp) is cursed.", [100]),
        ("A purse of 50 gp hangs here. The purse of 50 gp is trapped.", [50]),
        ("The north chest holds 50 gp. The south chest holds 50 gp.", [50, 50]),
        ("The coffer holds 100 gp and 200 sp (total value 120 gp).", [100, 20]),
        ("A chest contains 500 gp. In all, the room's treasure is worth 500 gp.", [500]),
        ("Three statues stand here. Each has two ruby eyes worth 50 gp each.", [300]),
        ("The owner will pay 1,000 gp for it.", [None]),
    ],
)
def test_what_a_rooms_treasure_is_worth(text, worths):
    finds = read(", ".join(find_loot(text, RATES)))
    assert [find.worth if find.sure else None for find in finds] == worths


def test_each_owner_has_a_roll_of_their_own():
    assert find_loot("Six orcs sleep here. Each has 1d6 sp.", RATES) == ["6d6 sp"]


def test_magic_items_are_finds_with_no_value():
    text = (
        "On a shelf is an idol worth 25gp, and a sword +1. A vial holds a Potion of Stone to Flesh. A ring of "
        "mushrooms grows by a +2 war hammer.\nOgre: AC 5, HD 4, Att club +3 (1d10)"
    )
    found = ["[an idol worth] 25gp", "[sword +1]", "[Potion of Stone to Flesh]", "[+2 war hammer]"]
    assert find_loot(text, RATES) == found


WORDS = "1 20 500 1/2 1/0 d1 gp sp gold worth each x and k per total really has of a or Treasure: gems"
SOME_WORDS = st.lists(st.sampled_from([*WORDS.split(), *",.;()[]"]), max_size=10)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(SOME_WORDS.map(" ".join))
def test_an_offer_is_worth_what_its_words_were_read_as(text):
    for mention in mentions(text, RATES):
        finds = read_loot(mention.item, RATES, lambda sides: 1)
        assert mention.worth in (None, sum(find.worth for find in finds))


@settings(derandomize=True, deadline=None)
@given(SOME_WORDS.map(" ".join))
def test_any_words_are_loot(text):
    assert all(find.text and find.worth >= 0 for find in read_loot(text, RATES, lambda sides: 1))


def test_any_dice_notation_and_a_chance():
    assert read("d8+2d4-1 gp, 2d6kh1x100 sp", 5, 1, 2, 3, 6)[0].text == "7 gp"
    found = read("2-in-6 opal worth 50 gp, 2-in-6 ruby worth 90 gp", 2, 3)
    assert [(find.worth, without_secrets(find.text)) for find in found] == [(50, "opal worth 50 gp"), (0, "")]


def test_a_bare_price_in_a_long_list_is_shown_with_the_thing_before_it():
    text = "The sarcophagus holds a golden bird with ruby eyes, 500gp, a ceremonial rod of a deep judge, 300gp."
    assert mentions(text, RATES)[-1].near == "…a ceremonial rod of a deep judge, 300gp"
