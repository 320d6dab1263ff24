"""A split party and the calendar, by keys alone."""

from crawltracker.session.encounters import sites
from crawltracker.views.status import status
from tests.game import play
from tests.ui.driving import DELVING, evening

SMALL = (80, 24)
APART = f"{DELVING}; calamity off; split Cy; move Crypt"
FIVE_GROUPS = (
    "party add-all Ada, Bo, Cyrielle, Dee, Eli, Fay; enter Barrow; calamity off; light Ada; light Dee; move Hall;"
    " split Bo; move Crypt; group Ada; split Cyrielle; move Well; group Ada; split Dee; move Guardroom of the kings;"
    " fight start; group Ada; split Eli, Fay; rush Stair"
)


def groups(gm):
    return [group["members"] for group in status(gm.state)["groups"]]


def row_with(gm, words):
    return gm.rows[gm.find(words)[1]]


@evening()
async def test_a_scout_splits_off_in_three_keys_and_tab_goes_round(gm):
    assert "Marching order" in gm.text
    assert "regroup" not in gm.text
    await gm.type("S3⏎")
    assert groups(gm) == [["Ada", "Bo"], ["Cy"]]
    assert "▸ Cy" in gm.text
    assert "▸ Ada, Bo" in await gm.type("⇥")
    assert "▸ Cy" in await gm.type(["shift+tab"])
    assert "Marching order" in await gm.type("Sr")
    await gm.type("u")
    assert groups(gm) == [["Ada", "Bo"], ["Cy"]]


@evening()
async def test_the_list_says_who_would_have_no_light_and_stays_open_after_a_refusal(gm):
    assert "No light of their own: Cy" in await gm.type("S3")
    assert "whole group" in await gm.type("12⏎")
    await gm.type("1⏎")
    assert groups(gm) == [["Ada"], ["Bo", "Cy"]]


@evening("party add Ada; party add Bo")
async def test_outside_the_key_says_why_not(gm):
    assert "only in a dungeon" in await gm.type("S")


@evening(FIVE_GROUPS, SMALL)
async def test_five_groups_can_be_read_on_a_small_screen_under_a_banner(gm):
    assert gm.game.alarms
    shown = [" ".join(row[1:33].split()) for row in gm.rows]
    first = next(index for index, row in enumerate(shown) if "Groups" in row) + 1
    assert shown[first : first + 5] == [
        "Ada 1 Hall 10 min",
        "Bo 2 Crypt DARK",
        "Cyrielle 3 Well DARK",
        "Dee 4 Gua… fight",
        "▸ Eli, Fay 5 Stair DARK 8 min",
    ]


@evening(APART)
async def test_the_log_names_the_group_and_a_click_turns_to_one(gm):
    assert any("2 Crypt" in row and "Cy │" in row for row in gm.rows)
    assert "10 min in hand" in await gm.click("Ada, Bo")
    assert gm.state.room.name == "Hall"


@evening(f"{APART}; tables add Wanderers results=2 goblins; tables use Wanderers for encounters; encounter")
async def test_an_encounter_is_handed_over_in_two_keys(gm):
    await gm.type("Sh")
    assert (gm.state.room.name, len(sites.standing(gm.state))) == ("Hall", 2)


@evening(f"{APART}; dice manual")
async def test_real_dice_are_asked_for_once_for_time_that_two_groups_share(gm):
    await gm.type("i")
    assert "Ada's torch" in gm.text
    await gm.type("4⏎4⏎")
    assert (gm.game.dialog, status(gm.state)["time"]) == (None, "08:50")
    await gm.type("⇥i")
    assert (gm.game.dialog, status(gm.state)["time"], status(gm.state)["room"]["state"]) == (
        None,
        "08:50",
        "investigated",
    )


@evening(APART)
async def test_previously_says_where_the_others_are(gm):
    gm.game.show_previously = True
    assert "elsewhere  Ada, Bo (1 Hall," in await gm.type("z")


@evening(f"{DELVING}; party set Ada hp=9; party set Bo hp=6 next=2000; hit Ada 4; hit Bo 6; condition Cy blind")
async def test_hit_points_and_conditions_show_in_the_order_and_the_party_list(gm):
    assert "5/9 ▆▆▆▁▁" in row_with(gm, "▲ Ada")
    assert "0/6 ▁▁▁▁▁" in gm.text and "down" in gm.text
    assert "blind" in row_with(gm, "│   Cy ")
    await gm.type("p")
    assert "0/6" in row_with(gm, "0 of 2,000 XP")
    await gm.type("↓↓⏎⇥8⏎⏎")
    assert gm.state.party.named("Cy").max_hp == 8


@evening()
async def test_a_calendar_is_chosen_and_set_by_keys(gm):
    await gm.type("A")
    await gm.click("Golarion")
    await gm.type("d3 Rova 4724⏎w2m1")
    date = status(gm.state)["date"]
    assert date == {"year": 4724, "month": "Rova", "day": 3, "weekday": "Toilday", "moons": {"Somal": "full"}}
    await gm.type("t5 Rova Rent⏎")
    assert "Toilday 3 Rova 4724 AR" in gm.rows[0]
    assert "Rent 1 d 23 h 50" in gm.rows[1]
    assert "Day 1" in await gm.type("Acn⎋")


@evening(
    "party add Ada; enter The Bellfounder's Barrow; move Hall; stealth on; calendar harptos;"
    " date Feast of the Moon 1492; fight start",
    SMALL,
)
async def test_a_long_date_gives_way_to_the_time_and_the_marks(gm):
    for words in ("Feast o", "08:10", "stealthy", "DARK", "FIGHT round 0", "saved"):
        assert words in gm.rows[0]
    play(gm.game.campaign, "fight end; stealth off; light Ada")
    await gm.type("⎋")
    assert "The Bellfounder's Barrow · Feast of the Moon 1492 DR" in gm.rows[0]


@evening("calendar harptos; date 30 Flamerule 1492; note Before; skip 1; note After")
async def test_the_log_divides_the_days_by_their_dates(gm):
    assert "── Midsummer 1492 DR (Selûne" in gm.text
