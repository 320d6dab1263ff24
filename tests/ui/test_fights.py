import re

from crawltracker.views.status import status
from tests.ui.driving import DELVING, evening

QUIET = f"{DELVING}; calamity off"
IMPS = f"{QUIET}; foe 4 Vat imp, AC 7, HD 1 (4hp), ML 7"


def foes(gm, field):
    return [foe[field] for foe in status(gm.state)["encounter"]["foes"]]


@evening(f"{QUIET}; foe 12 Hobgoblin, AC 6 [13], HD 1+1 (10hp), Att 1 × weapon (1d8), ML 8, XP 15", size=(80, 24))
async def test_twelve_foes_and_a_whole_stat_line_fit_the_smallest_screen(gm):
    text = await gm.type("f7 3⏎")
    assert all(re.search(rf"\b{number} Hobgoblin +(10|7)/10", text) for number in range(1, 13))
    assert "XP 15" in text and "weapon 1d" in text


@evening(f"{QUIET}; foe 500 Rat, hp 3", size=(80, 24))
async def test_a_horde_shows_the_page_of_the_foe_that_is_hit(gm):
    assert re.search(r"▸437 +2/3", await gm.type("f437 1⏎"))


@evening(f"{IMPS}; party set Ada hp=9")
async def test_all_that_a_foes_number_begins(gm):
    await gm.type("f1-3 2⏎1 +1⏎2 asleep 2 rounds⏎3 fled⏎4 dead⏎had 4⏎")
    assert (foes(gm, "hp"), foes(gm, "state")) == ([3, 2, 2, 0], ["up", "up", "defeated", "dead"])
    assert all(words in gm.text for words in ("2 Vat imp  asleep 2 rounds", "5/9", "Morale is due"))
    assert "Morale is due" not in await gm.type("l2 -asleep⏎")
    assert foes(gm, "conditions")[1] == []
    assert "There is no foe '9'" in await gm.type("9 1⏎")
    await gm.type("⎋1⏎rSnag⏎")
    assert foes(gm, "name")[0] == "Snag"


@evening(f"{QUIET}; foe 2 Mist hag (cr 2, mm 12)", rules="5e")
async def test_missing_numbers_are_typed_once_and_space_goes_one_by_one(gm):
    await gm.type("=20⏎13⏎⏎⏎f⏎")
    assert (foes(gm, "hp"), foes(gm, "ac")) == ([20, 20], ["13", "13"])
    assert "Round 1" in await gm.type("   ")
    assert gm.state.clock.rounds == 0
    await gm.type(" ")
    assert gm.state.clock.rounds == 1


@evening(f"{QUIET}; describe By the vat crouch 2 vat imps (AC 7, HD 1), with a sack of 300 sp.")
async def test_from_a_rooms_text_to_town(gm):
    assert "Fight 2 vat imps" in await gm.type("f")
    assert "take the loot" in await gm.type("fhall 9⏎f")
    await gm.type("$⏎$10 gp⏎")
    assert "banks it: 20 XP each" in await gm.type("el")
    await gm.type("$⏎$⏎7⏎")
    now = status(gm.state)
    assert (now["banked_gp"], now["party"][0]["xp"], now["day"]) == (40, 20, 8)


@evening(f"{QUIET}; move Den; foe wolf")
async def test_fleeing_is_one_key_and_is_undone_by_one(gm):
    assert "Wolf" not in await gm.type("fX")
    assert gm.state.room.name == "Hall"
    assert "Round 1" in await gm.type("u")


@evening(f"{IMPS}; dice manual")
async def test_real_dice_for_initiative(gm):
    assert "Initiative: the foes" in await gm.type("f")
    assert "The foes first" in await gm.type("2 5⏎")


@evening(IMPS)
async def test_the_menu_overrules_the_card(gm):
    assert "the foes are surprised" in await gm.type("Esf")
    assert "alone: surprise" in await gm.type("f")


@evening(f"{QUIET}; monster add Lime eel, AC 14, HD 1")
async def test_the_bestiary(gm):
    assert "AC 14, HD 1" in await gm.type("Blime")
    await gm.type("⏎a⏎")
    assert foes(gm, "ac") == ["14"]


@evening(QUIET)
async def test_with_no_foes_a_fight_only_counts_rounds(gm):
    assert "A fight with whom?" in await gm.type("f")
    assert "Foes" not in await gm.type("⏎  ")
    assert "A fight of 2 rounds" in await gm.type("f")


@evening(f"{IMPS}; fight 2; loot a jade comb; party dead Cy; foe 2 wolves; move Den; back")
async def test_a_room_remembers_its_fights_deaths_and_loot(gm):
    text = await gm.type("v")
    assert all(words in text for words in ("Fought 4 vat imps", "jade comb", "Cy is dead", "2 wolves"))


@evening(f"{QUIET}; foe 2 Lime eel")
async def test_hit_points_are_set_from_the_same_line(gm):
    await gm.type("f1 =6⏎hBo =8⏎hBo 3⏎")
    assert (foes(gm, "hp"), status(gm.state)["party"][1]["hp"]) == ([6, None], 5)


@evening(f"{QUIET}; foe 2 Lime eel, hp 3")
async def test_morale_with_no_score_asks_the_gm(gm):
    assert "no score for 1 lime eel" in await gm.type("f1 3⏎l")
    await gm.type("b")
    assert foes(gm, "broken") == [False, True]


@evening(f"{QUIET}; describe Green water.; foe Lime eel, AC 7, {'a long tail, ' * 30}ML 9", size=(80, 24))
async def test_a_long_stat_line_leaves_room_for_the_rooms_text_until_the_fight(gm):
    assert "Green water." in gm.text
    assert "tail, ML 9" in " ".join(
        re.findall(r"[\w,]+", " ".join(row[34:] for row in (await gm.type("f")).split("\n")))
    )


@evening(
    f"{QUIET}; describe Treasure: 30 sp, a cup of carved horn with a lid, a tall candlestick worth 12 gp", size=(80, 24)
)
async def test_an_offer_of_treasure_is_shown_in_full(gm):
    assert "[a tall candlestick worth] 12 gp" in await gm.type("$↓↓↓")


@evening("party add Ada")
async def test_an_encounter_with_nobody_named_offers_to_add_the_foes(gm):
    assert "F add the foes" in await gm.type("Ee")
    await gm.type("F2 wolves⏎")
    assert status(gm.state)["encounter"]["distance"]


@evening(IMPS)
async def test_foes_parted_by_spaces_get_no_condition(gm):
    assert "Several foes take commas" in await gm.type("f1 2 3 2⏎")
    assert not any(foes(gm, "conditions"))


@evening(f"{QUIET}; describe Rows of urns. **2 ghouls** lurk behind them.")
async def test_the_fight_key_offers_monsters_that_the_text_only_names(gm):
    assert "Fight 2 ghouls" in await gm.type("f")
    await gm.type("f")
    assert len(foes(gm, "hp")) == 2


@evening(QUIET)
async def test_a_key_that_cannot_act_says_so(gm):
    assert "Hit or heal: there is nothing to use it on just now" in await gm.type("h")
