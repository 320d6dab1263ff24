"""The screen's rows go to what the GM reads, at every size."""

import re

import pytest

from tests.game import new_campaign
from tests.ui.driving import DELVING, sit

SIZES = [(80, 24), (120, 36), (200, 50)]
at_every_size = pytest.mark.parametrize("size", SIZES, ids=str)

NAMES = ["Ada", "Bo", "Cyrielle", "Dee", "Eli", "Fay", "Gorm", "Hild", "Ivo"]
NINE = "; ".join(f"party add {name} hp={20 + n} ac={10 + n}" for n, name in enumerate(NAMES))
FIGHT = (
    f"{NINE}; enter Caves; light Ada; move Mouth; move Den; describe Thick with smoke.; foe 5 goblins; foe 2 wolves;"
    " foe bugbear; fight start; hit Bo 15; condition 6 prone; condition Dee poisoned"
)
KEYED = f"{DELVING}; move Crypt; describe > Water drips from the vault."


def look(script, size, rules="revolver", previously=False):
    """The screen's text, and each pane's rows and place by the name of its class."""
    seen = {}

    async def play(gm):
        gm.game.show_previously = previously
        gm.app.update_view()
        seen["screen"] = await gm.send()
        for pane, region in gm.game.pane_regions.items():
            name = type(pane).__name__.removesuffix("Pane")
            seen[name] = "\n".join(row.plain for row in pane.lines[: pane.rows_in_view]).replace("\u00a0", " ")
            seen[name, "region"] = region

    sit(new_campaign(script, rules=rules), play, size)
    return seen


@at_every_size
def test_a_new_delve_shows_its_four_panes(size):
    screen = look(DELVING, size)["screen"]
    assert re.findall(r"╭─ ([\w ]+) ", screen) == ["Calamity", "Room log", "Torches", "Marching order"]


@at_every_size
def test_the_rooms_text_has_the_widest_column_and_what_is_read_aloud_is_set_apart(size):
    seen = look(KEYED, size)
    assert seen["Room", "region"].width > size[0] / 2
    assert "▎ Water drips from the vault." in seen["Room"]


@at_every_size
def test_neither_the_map_nor_the_log_takes_rows_from_a_long_text(size):
    seen = look(f"{DELVING}; move Crypt; describe {'Dust and bones. ' * 400}", size)
    room = seen["Room", "region"]
    assert (room.height, room.right) == (size[1] - 4, size[0])
    assert "Log" in seen


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
def test_the_rows_below_the_marching_order_go_to_the_map_or_the_log(size):
    seen = look(KEYED, size)
    assert seen["Order", "region"].height == 5 and "DungeonMap" in seen and "Log" in seen


@at_every_size
def test_a_large_fight_shows_every_fighter_with_their_numbers(size):
    seen = look(FIGHT, size, "5e")
    party, foes = seen["Order"], seen["Foes"]
    for n, name in enumerate(NAMES):
        assert re.search(rf"{name} +\d+/{20 + n} [▆▁]{{5}} AC {10 + n}", party)
        assert re.search(rf"{name} -?\d+", foes), "an initiative total"
    assert "6/21 ▆▁▁▁▁" in party and "poisoned" in party
    assert len(re.findall(r"\d+/\d\d", foes)) == 8 and "prone" in foes and "*" not in foes
    assert all(attack in foes for attack in ("Scimitar +4", "Bite +4", "Light Hammer +4"))


def test_the_dying_are_in_view_on_the_smallest_screen():
    party = look(f"{FIGHT}; hit Bo 6; hit Ivo 28; death Ivo total=5", SIZES[0], "5e")["Order"]
    assert "dying ✓0 ✗0" in party and "dying ✓0 ✗1" in party


def test_no_hit_points_is_not_called_down_where_the_rules_go_on_to_strength():
    party = look("party add Ada hp=3 strength=12; enter Barrow; move Hall; hit Ada 3", SIZES[0], "cairn")["Order"]
    assert "Ada 0/3 ▁▁▁▁▁" in party and "down" not in party


@at_every_size
@pytest.mark.parametrize("rules", ["revolver", "bx"])
def test_danger_keeps_one_line_in_a_fight(size, rules):
    assert look(f"{DELVING}; foe 2 orcs; fight start", size, rules)["Danger", "region"].height == 3


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_a_split_party_keeps_its_hit_points_and_ac(size):
    seen = look("party add Ada; party add Bo hp=4 ac=9; enter Barrow; light Bo; move Hall; split Bo; move Crypt", size)
    assert "Bo 4/4 ▆▆▆▆▆ AC 9" in seen["Groups"] and "1 Hall" in seen["Groups"]


def test_the_log_wraps_what_matters_and_gives_routine_one_line():
    words = "under the third flagstone from the door, behind the altar and the font"
    seen = look(
        f"{DELVING}; party set Ada perception=15; room add Crypt; secret A key {words} dc=20 room=Crypt; move Crypt;"
        f" timer 1h Label {words}",
        SIZES[1],
    )
    assert f"Ada would notice: A key {words} (DC 20)" in " ".join(seen["Log"].split())
    assert re.search(r"Timer Label [\w, ]+… │", seen["screen"]) and "Timer Label" in seen["Log"].split("\n")[-1]


@at_every_size
def test_previously_says_how_to_go_on_and_hides_no_foe(size):
    seen = look(f"{FIGHT}; timer 2h Bless; exit Pit direction=n; loot 40 gp", size, "5e", previously=True)
    told = " ".join(seen["Previously"].split())
    facts = ("2 Den, in Caves", "Bo 6/21", "Dee poisoned", "a fight, in round 1", "Bless 2 h", "2 → 3 (n)", "40 gp")
    assert [fact for fact in facts if fact not in told] == []
    assert len(re.findall(r"\d+/\d\d", seen["Foes"])) == 8


def test_no_running_time_counts_seconds_beside_hours():
    screen = look(f"{DELVING}; calamity off; light Cy magical; timer 7h Curse; wait 612s", SIZES[1])["screen"]
    assert "Curse 6 h 50" in screen and not re.search(r"\d h \d+( min)? \d+ s", screen)
    assert "Cy lights a magical light" in screen


@at_every_size
def test_long_and_wide_names_leave_the_numbers_and_borders_whole(size):
    name = "竜之介の長い名前の侍 Featherstonehaugh"
    seen = look(f"party add {name} hp=104 ac=3; {DELVING}; foe Gibbering {name} of the deep, AC 5, HD 2", size, "bx")
    assert "104/104 ▆▆▆▆▆ AC 3" in seen["Order"] and "AC 5" in seen["Foes"].partition("attack")[0]
    assert all(row[0] in "│╭╰" and row[-1] in "│╮╯" for row in seen["screen"].split("\n")[2:-2])
