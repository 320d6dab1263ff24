import pytest

from crawltracker.language.verbs.time import BUILT_IN_CALENDARS
from crawltracker.rules.refusal import Refusal
from crawltracker.settings.toml_files import built_in_calendars
from crawltracker.views.status import status
from tests.game import Game, new_campaign, play


def today(campaign):
    date = status(campaign.state)["date"]
    return date["day"], date["month"], date["year"]


def test_harptos_in_a_leap_year(cli):
    with new_campaign("calendar harptos; date 30 Flamerule 1492") as campaign:
        assert (status(campaign.state)["day"], today(campaign)) == (1, (30, "Flamerule", 1492))
        assert [today(play(campaign, "skip 1"))[1] for _ in range(3)] == ["Midsummer", "Shieldmeet", "Eleasis"]
        play(campaign, "tell The fair opens")
        with pytest.raises(Refusal, match="31 Eleasis"):
            play(campaign, "date 31 Eleasis 1492")
    for recap in (cli("export"), cli("export", "--players")):
        assert "1 Eleasis 1492" in recap and "Selûne" in recap


def test_the_date_turns_at_midnight_and_a_timer_ends_in_the_morning():
    with new_campaign("calendar greyhawk; date 28 Sunsebb 576; wait 15h59") as campaign:
        assert today(campaign) == (28, "Sunsebb", 576)
        assert today(play(campaign, "wait 1m")) == (1, "Needfest", 577)
        play(campaign, "timer until 1 Fireseek Rent")
        assert status(campaign.state)["timers"] == [{"label": "Rent", "remaining_seconds": 633600}]


def test_the_gm_sets_what_no_source_gives_and_can_undo_it():
    with new_campaign("calendar golarion") as campaign:
        assert status(campaign.state)["date"]["weekday"] is None
        date = status(play(campaign, "weekday toilday; moon full; skip 7").state)["date"]
        assert (date["weekday"], date["moons"]) == ("Toilday", {"Somal": "last quarter"})
        assert status(play(campaign, "calendar off").state)["date"] is None
        assert today(play(campaign, "undo; calendar golarion"))[0] == 8


def test_with_no_calendar_days_have_numbers():
    game = Game("timer until day 3 Rent")
    assert (game["date"], game["timers.0.remaining_seconds"]) == (None, 2 * 86400)
    assert "is past" in game.refusal("timer until day 1 Rent")
    assert "no calendar" in game.refusal("date 1 Hammer")


def test_the_calendars_on_offer_are_those_built_in():
    assert sorted(BUILT_IN_CALENDARS) == sorted(built_in_calendars())


def test_a_timer_that_is_set_for_a_day_follows_the_date_and_the_time_of_day():
    with new_campaign("calendar gregorian; date 1 March 1200; timer until 11 March Rent") as campaign:
        play(campaign, "timer until day 21 Fair; timer 30d Curse; date 6 March 1200; clock 20:00")
        days_left = [timer["remaining_seconds"] / 86400 for timer in status(campaign.state)["timers"]]
        assert days_left == [4.5, 19.5, 30]
        assert [timer.label for timer in play(campaign, "date 12 March 1200").state.timers] == ["Fair", "Curse"]


@pytest.mark.parametrize(
    ("typed", "label", "years"),
    [
        ("5 Mar 3000 gp due", "3000 gp due", 0),
        ("5 Mar 1250 gp due", "1250 gp due", 0),
        ("5 Mar 3000 orcs march", "3000 orcs march", 0),
        ("5 Mar 1202 Rent", "Rent", 2),
        ("5 Mar 1400, Comet", "Comet", 200),
    ],
)
def test_a_number_after_the_date_is_a_year_only_if_it_looks_like_one(typed, label, years):
    with new_campaign(f"calendar gregorian; date 1 March 1200; timer until {typed}") as campaign:
        (timer,) = campaign.state.timers
        assert (timer.label, round(timer.ends / 86400 / 365.25)) == (label, years)
