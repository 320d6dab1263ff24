import pytest

from crawltracker.views import journey, status
from tests.game import Game


def fifth(script):
    return Game(f"party add Ada; {script}", rules="5e")


def test_nobody_eats_twice():
    game = fifth("supply rations 5; supply food 2; skip 3")
    assert game["supplies"] == {"rations": 4, "food": 0}
    assert "Short" not in fifth("party add Bo; supply rations 5; supply food 1.5").do("camp")


def test_a_shortage_is_reported_once_both_have_run_out():
    told = fifth("party add Bo; party add Cy; supply rations 1; supply food 1").do("camp")
    assert told.count("Short today") == 1 and "Short today: Cy" in told


def test_foraged_food_is_kept_beside_rations():
    game = fifth("supply rations 1; stage 48 forest weather=Fair")
    game.do("gather Ada totals=Ada 20", [4, 2])
    assert game["supplies"] == {"rations": 1, "food": 8}


def test_passengers_make_no_saves_and_their_hours_do_not_tire():
    game = fifth("stage 96 waterborne vehicle=2 hours=24 weather=Fair")
    game.do("travel uneventful", [])
    assert (game["party.0.exhaustion"], game["elapsed_seconds"]) == (0, 172800)
    game = fifth("stage 16 waterborne vehicle=2; stage 6 grassland hours=10")
    game.do("travel uneventful; travel uneventful", [])
    assert game["time"] == "18:00"


@pytest.mark.parametrize(
    ("script", "levels"),
    [
        ("camp", 2),
        ("skip 2", 1),
        ("stage 36 grassland; travel uneventful", 2),
        ("wait 23h; camp", 3),
        ("wait 1 day", 3),
        ("wait 20h; rest long", 2),
    ],
)
def test_a_whole_night_in_camp_is_a_long_rest(script, levels):
    assert fifth(f"exhaustion 3; {script}")["party.0.exhaustion"] == levels


def test_under_revolver_only_the_gm_removes_exhaustion():
    assert Game("party add Ada; exhaustion 3; camp")["party.0.exhaustion"] == 3


def test_5e_has_no_surprise_die():
    assert "in 6" not in fifth("enter Barrow").do("encounter")


@pytest.mark.parametrize("onward", ["continue", "travel", "trail; continue", "wait 1s; travel"])
def test_a_lost_trail_costs_its_hour_once_however_play_goes_on(onward):
    game = fifth("stage 12 grassland weather=Fair; challenge 1 tracking; travel; track total=1; track total=2")
    assert "1 h to pick up the trail" in status.unfinished(game.state)
    game.do(onward)
    assert (game["time"], game["stages.0.done"]) == ("13:00", True)


def test_an_encounters_staging_can_be_chosen():
    assert "a pursuit" in fifth("").do("encounter forest staging=pursuit")
    game = fifth("stage 12 hill weather=Fair; challenge 1 encounter Harpies staging=attack from above")
    assert "an attack from above" in game.do("travel")


def test_a_journey_is_dropped_only_when_it_is():
    game = fifth("stage 12 grassland weather=Fair; challenge 1 other; travel")
    assert "dropped" not in game.do("wait 1h; travel")
    assert game["time"] == "13:00"
    assert "journey is dropped" in fifth("stage 12 hill; challenge 1 other; travel").do("stage remove 1")


@pytest.mark.parametrize(("stage", "time"), [("96 grassland", "32 h on the road (4 days)"), ("20 hill", "6 h 40 on")])
def test_the_planner_the_log_and_the_pane_give_one_time(stage, time):
    game = fifth("")
    assert time in game.do(f"stage {stage}; challenge 1 other mile=0.01; challenges edit 1 1 mile=0.01")
    assert time in journey.stage_time(game.state, game.state.stage)
    assert time in game.do("travel")
    assert time in status.unfinished(game.state)


@pytest.mark.parametrize("keyed", ["empty", "name=Moor", "note=Only heather"])
def test_a_keyed_hex_gets_no_suggestions(keyed):
    game = Game(f"party add Ada; hex key 1009 {keyed}")
    assert "Discovered" not in game.do("hex n; investigate", [1, 6, 1])
    assert game["keyed_hexes"] == 1


def test_a_dungeon_is_a_plain_point_of_its_hex():
    game = Game("party add Ada; dungeon add Gull Pit hex=1009; dungeon add Eel Pit hex=1009")
    assert game.do("hex n", [1, 6]).endswith("Discovered: Gull Pit")
    told = game.do("investigate", [1])
    assert "Discovered: Eel Pit" in told and "Gull" not in told and "suggested" not in told


def test_a_stage_to_one_of_two_places_asks_which():
    game = fifth("hex key 0101 name=Ford; hex key 0202 name=Ford; stage 3 hill to=Ford")
    assert "hex 0101 and hex 0202" in game.refusal("travel")


@pytest.mark.parametrize(("start", "day", "time"), [("02:10", 1, "16:00"), ("20:00", 2, "12:00")])
def test_nobody_marches_between_midnight_and_morning(start, day, time):
    game = fifth(f"clock {start}; stage 24 grassland; travel uneventful")
    assert (game["day"], game["time"]) == (day, time)


def test_a_journey_stops_once_for_hunger_and_once_for_thirst():
    game = fifth("supply food 1; supply water 3; stage 240 grassland")
    assert "no food for Ada" in game.do("travel uneventful") and game["day"] == 3
    assert "no water for Ada" in game.do("continue") and game["day"] == 5
    game.do("continue")
    assert game["stages.0.done"]


def test_a_journey_that_ends_off_the_map_leaves_its_hex():
    game = fifth("stage 24 grassland to=Keep; travel uneventful; enter Cellars; leave")
    assert status.whereabouts(game.state).endswith("Keep") and game["dungeons.0.hex"] is None
    game.do("hex at 0507")
    assert status.whereabouts(game.state).endswith("Hex 0507")


def test_a_rest_calls_for_a_new_tracking_check():
    game = fifth("stage 48 forest; track Ada total=20")
    assert "new check" in game.do("rest")
    assert "new check" not in game.do("rest")
    assert "new check" in game.do("track Ada total=20; camp")


@pytest.mark.parametrize(("water", "feet"), [("clear", 60), ("dim", 30), ("murky", 10)])
def test_the_distance_under_water(water, feet):
    assert f"{feet} ft" in fifth("foe Eel, hp 4").do(f"distance {water} water")


def test_rules_with_no_countdown_have_none_to_share():
    assert "nothing to share" in fifth("enter Barrow").refusal("share calamity")
