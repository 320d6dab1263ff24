"""Timers and lights count from the time of the group that starts them."""

import pytest

from tests.game import Game

MINUTE = 60


@pytest.fixture
def game():
    """Ada has 40 minutes in hand."""
    game = Game("party add Ada; party add Bo; enter Barrow; calamity off; move Hall")
    game.do("split Bo; move Crypt; investigate; group Ada")
    return game


def test_a_timer_and_a_light_have_run_since_the_groups_own_time(game):
    game.do("timer 1h Bless; light Ada 1h; light Bo 1h")
    assert game["timers.0.remaining_seconds"] == 20 * MINUTE
    assert [light["remaining_seconds"] for light in game["lights"]] == [20 * MINUTE, 60 * MINUTE]
    assert "Time is up: Bless" in game.do("wait 2h")
    assert game["elapsed_seconds"] == 70 * MINUTE


def test_a_light_that_is_doused_at_once_loses_nothing(game):
    game.do("light Ada 1h; douse Ada")
    assert game["lights.0.remaining_seconds"] == 60 * MINUTE


@pytest.mark.parametrize(("start", "end"), [("timer 10m Gas", "Time is up: Gas"), ("light Ada 10m", "dark")])
def test_what_is_shorter_than_the_time_in_hand_ends_within_it(game, start, end):
    game.do(start)
    assert (game["timers"] or game["lights"])[0]["remaining_seconds"] == 10 * MINUTE
    assert end not in game.do("group Bo; turn")
    assert end in game.do("group Ada; wait 30m")
    assert (game["groups.0.behind_seconds"], game["unfinished_seconds"]) == (40 * MINUTE, 20 * MINUTE)


def test_a_timer_that_everyone_has_passed_rings_when_the_groups_join(game):
    game.do("timer 10m Gas")
    assert "Time is up: Gas" in game.do("regroup")
    assert game["timers"] == []
