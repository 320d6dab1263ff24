import pytest

from crawltracker.rules.wilderness import hexgrid
from tests.game import Game

HOUR = 3600


@pytest.fixture
def game():
    return Game("party add Ada mind=12; party add Bo mind=9")


@pytest.mark.parametrize(
    ("name", "around"), [("1010", "1009 1110 1111 1011 0911 0910"), ("0507", "0506 0606 0607 0508 0407 0406")]
)
def test_even_columns_sit_lower(name, around):
    assert [hexgrid.neighbour(name, side) for side in hexgrid.SIDES] == around.split()


@pytest.mark.parametrize(("going", "seconds"), [("average", 4 * HOUR), ("difficult", 8 * HOUR), ("road", 9600)])
def test_entering_a_hex_and_it_remembers_its_terrain(game, going, seconds):
    assert game.takes(f"hex n {going}") == seconds
    assert game.takes("hex s; camp; hustle on") and game.takes("hex n") == seconds // 2


def test_the_party_camps_when_the_day_is_spent(game):
    game.do("supply rations 10; hex s; hex s difficult")
    assert (game["day"], game["time"], game["supplies.rations"]) == (2, "12:00", 8)


@pytest.mark.parametrize("face", range(1, 7))
def test_the_chances_in_six(game, face):
    told = game.do("hex n", [face, face])
    assert ("Discovered" in told, "Event:" in told) == (face <= 3, face == 1)
    told = game.do("hustle on; hex n", [face])
    assert ("Discovered" in told, "Event:" in told) == (False, face == 1)
    told = game.do("investigate", [face])
    assert ("Discovered, hidden" in told, "Event:" in told) == (face <= 3, True)
    told = game.do("forage Ada", [12, face, face])
    assert (f"Ada {2 if face <= 2 else 1}" in told, "Event:" in told) == (True, face <= 3)


def test_keyed_points_come_before_suggestions(game):
    game.do("point 1009 Well; point 1009 Tower; point 1009 Mill; point 1009 Cache hidden=yes")
    assert game.do("hex n", [1, 6]).endswith("Discovered: Well")
    told = game.do("investigate", [3])
    assert [line.split(": ")[1] for line in told.splitlines() if "Discovered" in line] == ["Tower", "Mill", "Cache"]
    assert (game["day"], game["time"]) == (3, "08:00")
    assert "Discovered" not in game.do("hex s; hex n", [6, 6, 1, 6])


def test_hustling_costs_more_each_day_in_a_row(game):
    game.do("hustle on; hex n; camp; hex s; camp; hex s; camp")
    assert game["party.0.exhaustion"] == 6
    game.do("camp; hex s; camp; exhaustion -2 Bo")
    assert [member["exhaustion"] for member in game["party"]] == [7, 5]


def test_finds_are_added_before_the_day_is_settled(game):
    game.do("party add Cy; forage", [12, 2, 10, 4, 3, 4])
    assert (game["day"], game["time"], game["supplies"]) == (2, "08:00", {"rations": 0})
    assert [entry.event.short for entry in game.log if entry.event.kind == "consumed"] == [()]


def test_a_shortfall_is_named_and_the_absent_do_not_eat(game):
    assert "Short today: Cy" in game.do("party add Cy; party away Bo; supply rations 1; camp")
    assert game["supplies.rations"] == 0


def test_a_fight_at_dawn_does_not_cost_another_day(game):
    game.do("timer 1439m Wolves; camp; fight 20; continue")
    assert (game["day"], game["time"]) == (2, "08:01")


def test_a_dungeon_belongs_to_its_hex(game):
    game.do("hex at 0507; enter Mine; leave; hex at 2020; enter Mine; leave")
    assert game["hex"] == "0507"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("hex e", "'e'"),
        ("hex n lava", "lava"),
        ("hex at 0001", "0001"),
        ("hex at 0101; hex n", "map ends"),
        ("enter A; hex n", "underground"),
        ("enter A; forage", "underground"),
    ],
)
def test_mistakes(game, script, cause):
    assert cause in game.refusal(script)


def test_a_forager_renamed_during_the_day_still_forages():
    game = Game("party add Ada; timer 1h Lunch; forage totals=Ada 1; party rename Ada to Adah")
    assert "Adah 2" in game.do("continue", [1, 6])


def test_the_loss_of_the_last_light_interrupts_outside_too():
    game = Game("party add Ada; light Ada 1h; wait 3h")
    assert (game["time"], game["unfinished_seconds"], game["dark"]) == ("09:00", 7200, False)


def test_two_groups_camp_through_the_same_night():
    game = Game("party add Ada; party add Bo; enter Barrow; calamity off; move Hall; split Bo; camp; group Ada; camp")
    assert (game["day"], game["time"], game["groups.0.behind_seconds"]) == (2, "08:00", 0)
