from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawltracker.rules.refusal import Refusal
from tests.game import Game, lines

START = "party add Ada; party add Bo; party add Cy; enter Barrow; light Ada; move Hall"


@pytest.fixture
def game():
    return Game(START)


def test_two_groups_share_one_clock(game):
    game.do("split Bo, Cy")
    assert (game["order"], game["time"], game["dark"]) == ([["Bo"], ["Cy"]], "08:10", False)
    assert "In the dark: Bo and Cy" in game.do("move Crypt")
    assert game["groups"] == [
        {"members": ["Ada"], "room": "1", "dark": False, "behind_seconds": 600},
        {"members": ["Bo", "Cy"], "room": "2", "dark": True, "behind_seconds": 0},
    ]
    game.do("group Ada; move Well")
    assert (game["time"], game["room.state"], game["groups.0.behind_seconds"]) == ("08:20", "observed", 0)
    game.do("investigate", [5, 4])
    assert (game["time"], game["calamity.value"], game["groups.1.behind_seconds"]) == ("08:50", 16, 1800)
    game.do("group; move Hall; move Well", [])
    assert (game["time"], len(game["groups"]), game["dark"], len(game["order"])) == ("08:50", 1, False, 3)
    assert game["groups.0.behind_seconds"] == 0


def test_two_searches_cost_one_check(game):
    game.do("split Bo; investigate; group Ada; investigate", [5, 4])
    assert (game["time"], game.kinds.count("check")) == ("08:40", 1)


def test_only_what_is_left_over_moves_the_clock(game):
    game.do("calamity off; split Bo; move Crypt; group Ada; wait 25m")
    assert (game["time"], game["groups.1.behind_seconds"]) == ("08:35", 900)


def test_a_new_group_is_as_far_behind_as_the_one_it_left(game):
    game.do("split Ada; move Crypt; group Bo; split Cy")
    assert [group["behind_seconds"] for group in game["groups"]] == [600, 0, 600]


def test_an_interruption_stays_with_its_group(game):
    game.do("calamity off; split Bo; move Crypt; timer 5m Gas; investigate")
    game.do("group Ada")
    assert game["unfinished_seconds"] == 0
    game.do("turn; group Bo")
    assert game["unfinished_seconds"] == 1500
    game.do("continue")
    assert (game["room.state"], game["time"]) == ("investigated", "08:50")


def test_a_fight_stays_with_its_group_and_those_who_come_join_it(game):
    game.do("calamity off; split Bo; move Crypt; fight start; fight round; group Ada")
    assert game.state.clock.rounds is None
    game.do("move Crypt")
    assert (len(game["groups"]), game.state.clock.rounds) == (1, 1)


def test_the_last_light_of_another_group_stops_the_clock(game):
    told = game.do("calamity off; light Bo 15m; split Bo; move Crypt; group Ada; wait 1h")
    assert "In the dark: Bo" in told
    assert (game["time"], game["dark"], game["groups.1.dark"]) == ("08:25", False, True)


def test_a_death_that_empties_a_group_turns_to_the_oldest(game):
    game.do("light Bo; split Cy; group Ada; split Bo; move Crypt; party dead Bo")
    assert [group["members"] for group in game["groups"]] == [["Ada"], ["Cy"]]
    assert (game["room.name"], game["lights.1.room"], game["order"]) == ("Hall", "2", [["Ada"]])


def test_regrouping_and_leaving_take_everyone_at_no_cost(game):
    game.do("split Bo; move Crypt")
    assert game.takes("regroup") == 0
    assert (game["room.name"], game["order"]) == ("Crypt", [["Ada"], ["Bo"], ["Cy"]])
    game.do("split Cy; leave")
    assert game["groups"] == [{"members": ["Ada", "Bo", "Cy"], "room": None, "dark": False, "behind_seconds": 0}]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("split Ada, Bo, Cy", "whole group"),
        ("group", "together"),
        ("regroup", "together"),
        ("leave; split Bo", "dungeon"),
        ("split Bo; split Ada", "another group"),
        ("split Bo; move Crypt; pass Ada to Bo", "another room"),
        ("split Bo; move Crypt; room remove Hall", "move them out"),
    ],
)
def test_refusals(game, script, words):
    assert words in game.refusal(script)


SHUFFLES = lines("split Ada; split Bo; split Bo, Cy; split Dee; group; group Ada; group Dee; regroup")
WALKS = lines("rush Hall; rush Crypt; move Well; wait 7m; order Bo; order reset; fight start; fight round")


@given(st.lists(st.sampled_from(SHUFFLES + WALKS), max_size=40))
def test_splitting_and_rejoining_lose_no_member_or_light_and_take_no_time(commands):
    game = Game(
        "party add Ada; party add Bo; party add Cy; party add Dee; order save; enter Barrow; calamity off;"
        " light Ada magical; light Cy magical; move Hall; split Dee"
    )
    for command in commands:
        before = game.state.clock.elapsed
        with suppress(Refusal):
            game.do(command)
        groups = game["groups"]
        assert sorted(name for group in groups for name in group["members"]) == ["Ada", "Bo", "Cy", "Dee"]
        assert all(group["members"] for group in groups)
        assert [light["holder"] for light in game["lights"]] == ["Ada", "Cy"]
        assert sorted(name for rank in game["order"] for name in rank) in [sorted(each["members"]) for each in groups]
        assert command not in SHUFFLES or game.state.clock.elapsed == before
