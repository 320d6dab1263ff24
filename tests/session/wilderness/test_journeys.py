import pytest

from crawltracker.rules.wilderness import travel
from crawltracker.views import journey
from tests.game import Game

CLEAR = [1, 1, 1]


@pytest.fixture
def game():
    return Game("party add Ada survival=2 wisdom=1; party add Bo")


@pytest.mark.parametrize(
    ("terrain", "top", "dice", "sides", "forage", "navigate", "search"),
    [
        ("arctic", "normal", 6, 6, 20, 10, 10), ("arctic skis", "fast", 6, 6, 20, 10, 10),
        ("coastal", "normal", 2, 10, 10, 5, 15), ("desert", "normal", 6, 6, 20, 10, 10),
        ("forest", "normal", 2, 8, 10, 15, 15), ("grassland", "fast", 6, 6, 15, 5, 15),
        ("hill", "normal", 2, 10, 15, 10, 15), ("mountain", "slow", 4, 10, 20, 15, 20),
        ("swamp", "slow", 2, 8, 10, 15, 20), ("underdark", "normal", 2, 6, 20, 10, 20),
        ("urban", "normal", 2, 6, 20, 15, 15), ("waterborne vehicle=2", None, 6, 6, 15, 10, 15),
    ],
)  # fmt: skip
def test_the_terrain_table(game, terrain, top, dice, sides, forage, navigate, search):
    game.do(f"stage 30 {terrain} pace=fast off-path")
    assert game["stages.0.pace"] == top
    assert f"{dice * sides * 10} ft away" in game.do("encounter", [sides] * dice)
    assert f"cannot show {sides + 1}" in game.refusal("encounter", [sides + 1] * dice)
    assert f"against {forage}," in game.do("gather Ada totals=0", [])
    assert f"against {search}," in game.do("search total=0", [])
    assert f"against {search}," in game.do("track total=0", [])
    assert f"against {navigate}," in game.do("travel totals=30", CLEAR)


@pytest.mark.parametrize(
    ("stage", "pace", "hours"),
    [
        ("96 grassland", "normal", 32), ("20 grassland pace=fast", "fast", 5), ("30 grassland pace=fast", "fast", 8),
        ("18 mountain pace=fast", "slow", 8), ("17 swamp", "slow", 8), ("27 mountain road pace=fast", "normal", 9),
        ("34 forest road pace=fast", "fast", 9), ("64 forest speed=80", "normal", 8),
        ("42 forest speed=80 pace=slow", "slow", 8), ("85 swamp speed=80 pace=fast flying", "fast", 8),
        ("8 forest speed=80", "normal", 1), ("25 waterborne vehicle=2.5", None, 10),
        ("60 forest hours=10", "normal", 20),
    ],
)  # fmt: skip
def test_pace_and_time(game, stage, pace, hours):
    game.do(f"stage {stage}")
    assert (game["stages.0.pace"], game["stages.0.travel_hours"]) == (pace, hours)


def test_feet_a_minute():
    assert {name: row.feet_a_minute for name, row in travel.PACES.items()} == {"slow": 200, "normal": 300, "fast": 400}


def test_the_gm_is_told_what_holds_the_pace_back(game):
    assert "mountain allows no fast pace" in game.do("stage 9 mountain pace=fast")
    assert "Bo, at half speed or worse" in game.do("party set Bo speed=15; stage 9 grassland road")


@pytest.mark.parametrize(
    ("pace", "totals"), [("fast", (3, 3, 3)), ("normal", (None, None, 3)), ("slow", (17, 17, None))]
)
def test_pace_gives_advantage_and_disadvantage(game, pace, totals):
    game.do(f"stage 9 grassland pace={pace}")
    for skill, total in zip(("perception", "survival", "stealth"), totals, strict=True):
        assert game.do(f"check {skill} Bo", [3, 17] if total else [9]).endswith(f": {total or 9}")


@pytest.mark.parametrize(
    ("dice", "weather"),
    [
        ([14, 12, 12], "seasonal, no wind, no rain"), ([15, 4, 13, 13], "40 °F colder, light wind, light rain"),
        ([17, 1, 17, 17], "10 °F colder, light wind, light rain"),
        ([18, 2, 18, 18], "20 °F hotter, strong wind, heavy rain"),
    ],
)  # fmt: skip
def test_weather(game, dice, weather):
    assert weather in game.do("stage 96 grassland; travel", dice)
    assert (game["day"], game["time"], game["stages.0.done"]) == (4, "16:00", True)


def test_chosen_weather_and_an_uneventful_stage_roll_nothing(game):
    game.do("stage 3 hill weather=sleet; stage 3 hill off-path; challenge 2 encounter; travel; travel uneventful", [])
    assert game["time"] == "10:00"


def test_getting_lost_lengthens_the_stage(game):
    told = game.do("stage 15 forest off-path helper=Bo; travel", [*CLEAR, 5, 12, 4])
    assert ("40% longer" in told, "Ada's Survival, with advantage: 14" in told, game["time"]) == (True, True, "15:00")


def test_getting_lost_on_the_way(game):
    game.do("stage 12 forest; challenge 1 navigation; travel; navigate total=3; continue", [*CLEAR, 5])
    assert game["time"] == "14:00"


def test_pushing_on(game):
    told = game.do("stage 30 forest hours=10; travel", [*CLEAR, 11, 10, 11, 12])
    assert ("DC 11" in told, "DC 12" in told, game["time"]) == (True, True, "18:00")
    assert [member["exhaustion"] for member in game["party"]] == [1, 1]


def test_a_challenge_stops_the_journey_and_its_settling_keeps_it(game):
    game.do("stage 48 hill; challenge 1 obstacle Rockfall mile=6; travel", CLEAR)
    assert (game["time"], game["unfinished_seconds"] > 0) == ("10:00", True)
    game.do("delay 1d4h; exhaustion 1d4 Bo; fight; continue", [3, 2])
    assert (game["day"], game["time"], game["party.1.exhaustion"]) == (2, "16:00", 2)


def test_a_dropped_journey_is_taken_up_where_it_was_at_a_new_pace(game):
    game.do("stage 12 hill; challenge 1 other; travel; wait 1h; pace slow; travel", CLEAR)
    assert game["time"] == "14:00"


@pytest.mark.parametrize("change", ["pace slow", "party set Bo speed=15", "rule terrain.hill.top_pace slow"])
def test_a_change_at_a_challenge_slows_what_remains(game, change):
    game.do(f"stage 12 hill; challenge 1 other; travel; {change}; continue", CLEAR)
    assert (game["time"], game["stages.0.done"], "dropped" in game.kinds) == ("13:00", True, False)


def test_a_challenge_can_be_added_on_the_way_and_removing_the_stage_drops_it(game):
    game.do("stage 12 hill; challenge 1 other; travel; challenge 1 obstacle mile=9; continue", CLEAR)
    assert game["time"] == "11:00"
    assert "dropped" in game.do("stage remove 1")
    assert game["unfinished_seconds"] == 0


@pytest.mark.parametrize(("to", "hex"), [("0507", "0507"), ("fen", "0203"), ("Mine", "1111"), ("Keep", "1010")])
def test_a_stage_ends_in_the_hex_that_its_end_stands_for(game, to, hex):
    game.do(f"hex key 0203 name=Fen; dungeon add Mine hex=1111; stage 6 hill to={to}; travel")
    assert game["hex"] == hex


def test_food_and_water_go_by_size(game):
    game.do(
        "party add Imp size=tiny; party add Mule mount; party add Oliphaunt mount size=huge; supply food 30;"
        " supply water 6"
    )
    told = game.do("camp")
    assert game["supplies"] == {"food": 7.75, "water": 0}
    assert "Mule and Oliphaunt, at risk of dehydration" in told


def test_foraging_is_once_a_stage_and_feeds_each_day(game):
    game.do("supply food 0; supply water 0; stage 72 forest; gather", [8, 4, 2, 9])
    assert game["supplies"] == {"food": 15, "water": 9}
    assert "already" in game.refusal("gather Ada")


def test_short_stages_allow_foraging_once_a_day(game):
    game.do("stage 3 forest; stage 3 forest; gather; travel")
    assert "today" in game.refusal("gather")
    assert "Survival" in game.do("camp; gather")


def test_the_plan_adds_up_to_what_happens(game):
    game.do("supply food 5; stage 40 forest; stage 20 mountain; stage 9 hill; stage move 3 to 1")
    totals = journey.totals(game.state)
    assert "no food" in game.do("travel; travel; travel")
    game.do("continue")
    assert (totals.miles, totals.days, totals.needs[0], totals.arrival) == (69, 4, ("food", 8, 5), game.state.clock.now)


def test_wandering_and_uneventful_days(game):
    game.do("wander 6; skip 5")
    assert (game["stages.0.done"], game["day"], game["time"]) == (True, 6, "08:00")


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("stage 10 lava", "lava"),
        ("stage 0 hill", "'0'"),
        ("stage 9 waterborne", "vehicle"),
        ("travel", "No stage"),
        ("stage 9 hill; enter A; travel", "underground"),
        ("stage 99999 hill", "year"),
    ],
)
def test_mistakes(game, script, cause):
    assert cause in game.refusal(script)
