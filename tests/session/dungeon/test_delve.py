from collections import Counter

import pytest
from pytest import approx

from tests.game import Game


@pytest.fixture
def game():
    return Game("party add Ada; party add Bo; enter Barrow")


def test_turns_and_the_check(game):
    game.do("light Ada; move Stair; move Hall", [])
    assert (game["time"], game["room"]) == ("08:20", {"key": "2", "name": "Hall", "state": "observed", "squares": None})
    game.do("move Crypt", [2, 5])
    assert (game["lights.0.die"], game["calamity.value"]) == (4, 15)
    game.do("investigate", [3, 4])
    assert (game["time"], game["room.state"], game["calamity.value"]) == ("09:00", "investigated", 11)
    game.do("rush hall")
    assert (game["time"], game["room.state"]) == ("09:02", "observed")
    game.do("rush Well; turn")
    assert (game["time"], game["room.state"]) == ("09:10", "rushed")
    game.do("leave")
    assert (game["dungeon"], game["room"], game["lights.0.lit"]) == (None, None, False)
    game.do("enter barrow; rush Crypt")
    assert (game["room.state"], game["calamity.value"]) == ("investigated", 20)


def test_an_eight_repeats_only_the_calamity_die_and_not_past_zero(game):
    game.do("light Ada; wait 30m", [6, 8, 3])
    assert game["calamity.value"] == 9
    game.do("wait 30m", [6, 8, 8])
    assert (game["calamity.value"], game["calamity.fired"], game["unfinished_seconds"]) == (20, 1, 0)


@pytest.mark.parametrize(
    ("between", "left"),
    [
        ("note Hm", 600),
        ("light Ada", 600),
        ("fight 3", 600),
        ("fight start; fight round; fight end", 600),
        ("wait 1m", 0),
        ("turn", 0),
        ("leave", 0),
    ],
)
def test_what_keeps_and_what_drops_an_interrupted_search(game, between, left):
    game.do("move Hall; calamity 4; investigate", [4])
    assert (game["time"], game["unfinished_seconds"], game["room.state"]) == ("08:30", 600, "observed")
    told = game.do(between)
    assert (game["unfinished_seconds"], "dropped" in told) == (left, not left)
    if left:
        game.do("continue")
        assert game["room.state"] == "investigated"
    else:
        assert "unfinished" in game.refusal("continue")


def test_an_interrupted_fight_is_finished_before_what_it_kept(game):
    game.do("move Hall; calamity 4; investigate; timer 30s Gas; fight", [4])
    assert game["unfinished_seconds"] == 630


def test_a_counted_fight_ends_a_spell_in_its_round_and_rounds_up(game):
    game.do("timer 2 rounds Shield; fight start; fight round")
    assert "Time is up: Shield" in game.do("fight round")
    assert game.takes("fight end") == 48
    game.do("fight start; fight round; turn")
    assert (game["time"], game.state.clock.rounds) == ("08:10", None)


def test_darkness_stops_the_clock_once_the_moment_is_resolved(game):
    game.do("light Ada d4; wait 2h", [1, 3])
    assert (game["time"], game["dark"], game["lights"], game["calamity.value"]) == ("08:30", True, [], 17)
    assert (game["unfinished_seconds"], game["dark_odds"]) == (5400, [1] * 6)


def test_one_moment_goes_timers_lights_usage_calamity_encounter():
    game = Game("party add Ada; rule encounters.on true; enter A; light Ada 30m; light Ada; timer 30m Bell; calamity 3")
    game.log.clear()
    game.do("wait 1h", [1, 3, 1])
    assert game.kinds == ["waits", "timer", "burnt_out", "check", "calamity", "encounter"]


def test_lights_roll_in_the_order_last_lit_and_are_listed_as_first_lit(game):
    game.do("light Ada; light Bo; douse Ada; light Ada; wait 30m", [1, 6, 2])
    assert [(light["holder"], light["die"]) for light in game["lights"]] == [("Ada", 6), ("Bo", 4)]


def test_a_fixed_light_runs_only_while_lit(game):
    game.do("calamity off; light Bo magical; light Ada 45m; wait 20m; douse Ada; wait 2h; light Ada")
    assert (game["lights.1.remaining_seconds"], game["dark_odds"]) == (1500, [0] * 6)
    game.do("douse Bo")
    assert game["dark_odds"] == [0, 1, 1, 1, 1, 1]


def test_a_dropped_light_burns_on_and_lights_only_its_room(game):
    game.do("light Ada; pass Ada to Bo; move Hall; drop Bo")
    assert not game["dark"]
    assert "dark" in game.do("move Crypt")
    game.do("back; take Ada", [1, 2])
    assert (game["dark"], game["lights.0.holder"], game["lights.0.die"]) == (False, "Ada", 4)


@pytest.mark.parametrize("fate", ["dead", "away", "remove"])
def test_the_lights_of_one_who_goes_stay_in_the_room(game, fate):
    game.do(f"move Hall; light Ada; party {fate} Ada")
    assert (game["lights.0.holder"], game["lights.0.room"], game["dark"], game["order"]) == (None, "1", False, [["Bo"]])


def test_the_calamity_timer_by_hand(game):
    game.do("calamity 12; calamity -3; calamity +2; calamity roll", [8, 1])
    assert game["calamity.value"] == 2
    assert "Calamity:" in game.do("calamity -2")
    game.do("calamity off; leave; enter Barrow; wait 3h", [])
    assert game["calamity.odds"] == [0] * 6


def test_a_safe_rest_rolls_only_the_lights(game):
    assert game.takes("light Ada; rest safe", [5]) == 1800
    assert game.takes("douse Ada; rest long safe", []) == 8 * 3600


def test_marching_order(game):
    game.do("party add Zoë the Red; order bo + ada; order save; order Zoë the Red, Ada, Bo; leave; enter Barrow")
    game.do("light Ada; party rename Ada to Adah; party add Dee")
    assert (game["order"], game["lights.0.holder"]) == ([["Bo", "Adah"], ["Zoë the Red"], ["Dee"]], "Adah")
    game.do("party away Bo; order Dee; order save; party back Bo")
    assert game["order"] == [["Dee"], ["Adah", "Bo"], ["Zoë the Red"]]
    assert "twice" in game.refusal("order Bo, Bo")


def test_each_rank_springs_half_as_many_traps_as_the_one_ahead(game):
    game.do("party add Cy; party add Dee; order Ada + Dee, Bo, Cy")
    game.do("trap;" * 4200, [])
    sprung = Counter(entry.event.who for entry in game.log if entry.event.kind == "trap")
    assert [sprung[name] / 4200 for name in ("Ada", "Dee", "Bo", "Cy")] == approx(
        [2 / 7, 2 / 7, 2 / 7, 1 / 7], abs=0.02
    )


def test_corrections(game):
    told = game.do(
        "light Ada; rush Hall; rush Crypt; correct light Ada d8; correct room investigated; correct place Hall;"
        " correct check 5m"
    )
    assert told.count("Correction") == 4
    game.do("turn", [4, 4])
    assert (game["time"], game["room.name"], game["lights.0.die"], game["dungeons.0.rooms.1.state"]) == (
        "08:09",
        "Hall",
        8,
        "investigated",
    )


def test_setting_the_clock_passes_no_time():
    game = Game("timer 1h Bell; clock 23:53; wait")
    assert (game["day"], game["time"], game["elapsed_seconds"], game["timers.0.remaining_seconds"]) == (
        2,
        "00:03",
        600,
        3000,
    )


def test_timers():
    game = Game()
    game.do("timer 2d4m Reinforcements; timer every 1d4h Patrol; wait 3h", [3, 4, 1])
    assert (game["time"], game["unfinished_seconds"]) == ("08:07", 10380)
    game.do("continue", [2])
    assert (game["time"], game["timers"]) == ("09:00", [{"label": "Patrol", "remaining_seconds": 7200}])


def test_supplies(game):
    game.do("supply Torches 1; supply arrows d6; light Ada; douse Ada; light Ada; light Ada candle")
    assert "torches" in game.refusal("light Bo")
    game.do("use arrows; use arrows; supply oil +3; use oil", [2, 1])
    assert game["supplies"] == {"torches": 0, "arrows": 0, "oil": 2}
    assert "-5" in game.refusal("supply oil -5")


def test_a_stat_is_rolled_under(game):
    game.do("party set Ada mind=12")
    assert game.do("check mind", [12, 11]).splitlines() == [
        "Ada's Mind: 12 against 12, a success",
        "Bo's Mind: 11 against 10, a failure",
    ]
    assert "success" in game.do("check grit Bo advantage", [15, 3])


def test_an_unnamed_room_answers_to_its_heading():
    assert Game("enter A; move; move; move room 1")["room.key"] == "1"


def test_the_best_light_is_picked_up_first():
    game = Game("party add Ada; enter A; move; light Ada d4; drop Ada; light Ada d8; drop Ada")
    assert game.do("take Ada") == "Ada picks up the torch (d8)"
