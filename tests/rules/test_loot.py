import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.rules.loot import find_loot, read_loot, without_secrets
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
        ("100 sp, 50 gp each", 60, 2),
        ("a chest with 3 gems worth 10 gp each", 30, 1),
        ("+2 arrows worth 10 gp each", 10, 1),
        ("gp 50, 20g, 30s, 2 plat, a ring worth 7", 90, 5),
    ],
)
def test_what_loot_is_worth(text, worth, finds):
    found = read(text)
    assert (float(sum(find.worth for find in found)), len(found)) == (worth, finds)


def test_loot_below_nothing_is_refused():
    with pytest.raises(Refusal, match="-20 gp"):
        read("5 sp, -20 gp")


def test_dice_are_rolled_in_order():
    found = read("2d6x10 ep, 1d4 opals worth 10 gp each", 3, 4, 2)
    assert [(find.text, find.worth) for find in found] == [("70 ep", 35), ("2 opals worth 10 gp each", 20)]


def test_a_worth_in_square_brackets_is_a_secret():
    (ring,) = read("a ring [invisibility, worth 500 gp]")
    assert (ring.worth, ring.secret_worth, without_secrets(ring.text)) == (500, True, "a ring")
    assert without_secrets("a ring [cursed [badly], and") == "a ring"


def test_coins_in_a_rooms_text():
    text = (
        "Two silver mirrors face east. Under the bed is a sack of 300 sp and 12 gp. The idol wears a torc worth 90 gp."
    )
    assert find_loot(text, RATES) == ["300 sp", "12 gp", "[a torc worth] 90 gp"]


WORDS = "1 20 gp sp gold worth each x and k"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS.split(), *" ,.;()[]"]), max_size=8).map("".join))
def test_any_words_are_loot(text):
    assert all(find.text and find.worth >= 0 for find in read(text))


def test_any_dice_notation_and_a_chance():
    assert read("d8+2d4-1 gp, 2d6kh1x100 sp", 5, 1, 2, 3, 6)[0].text == "7 gp"
    found = read("2-in-6 opal worth 50 gp, 2-in-6 ruby worth 90 gp", 2, 3)
    assert [(find.worth, without_secrets(find.text)) for find in found] == [(50, "opal worth 50 gp"), (0, "")]
