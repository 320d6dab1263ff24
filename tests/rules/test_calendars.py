from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crawltracker.rules.calendars.dates import date_of, day_number, name_day, with_weekday
from crawltracker.rules.calendars.moons import PHASES, phases_on, with_phase
from crawltracker.rules.calendars.typed_dates import parse_date, split_coming_date
from crawltracker.rules.refusal import Refusal
from crawltracker.settings.toml_files import built_in_calendars, load_calendar

CALENDARS = {name: load_calendar(name) for name in built_in_calendars()}
OWN = """\
era = "AF"
weekdays = ["Ash", "Elm", "Oak"]
known_day = "Elm 1 Thaw 10"
leap_every = 3

[[months]]
name = "Thaw"
days = 10

[[months]]
name = "Fête"
days = 1
leap_days = 1
outside_week = true

[[months]]
name = "Long Dark"
days = 20
"""


def day(calendar, text):
    return parse_date(CALENDARS[calendar], text, 1)


@given(st.sampled_from(sorted(CALENDARS)), st.integers(-1_000_000, 3_000_000))
def test_a_day_and_its_date_convert_both_ways(name, number):
    calendar = CALENDARS[name]
    date = date_of(calendar, number)
    assert day_number(calendar, date.year, date.month, date.day) == number
    assert parse_date(calendar, name_day(calendar, number, weekday=True), 1) == number
    assert parse_date(calendar, name_day(calendar, number, year=False), number) == number


@given(st.dates())
def test_gregorian_agrees_with_python(date):
    ours = date_of(CALENDARS["gregorian"], date.toordinal())
    assert ours == (date.year, f"{date:%B}", date.day, f"{date:%A}")
    assert day("gregorian", date.isoformat()) == date.toordinal()


@pytest.mark.parametrize(
    ("name", "year", "days"),
    [
        ("harptos", 1491, 365), ("harptos", 1492, 366), ("greyhawk", 576, 364), ("dolmenwood", 1089, 352),
        ("golarion", 4700, 366), ("golarion", 4701, 365),
    ],
)  # fmt: skip
def test_the_length_of_a_year(name, year, days):
    first = CALENDARS[name].months[0].name
    assert day(name, f"1 {first} {year + 1}") - day(name, f"1 {first} {year}") == days


@pytest.mark.parametrize(
    ("name", "today", "tomorrow"),
    [
        ("harptos", "30 Flamerule 1492", "Midsummer 1492 DR"),
        ("harptos", "Midsummer 1492", "Shieldmeet 1492 DR"),
        ("harptos", "midsummer 1491DR", "First-day 1 Eleasis 1491 DR"),
        ("harptos", "the Feast of the Moon, 1491", "First-day 1 Nightal 1491 DR"),
        ("harptos", "Flamerule 9th, 1491 DR", "Tenth-day 10 Flamerule 1491 DR"),
        ("greyhawk", "28 Sunsebb 576", "Starday 1 Needfest 577 CY"),
        ("greyhawk", "the 3rd of readyreat 576", "Godsday 4 Ready'reat 576 CY"),
        ("dolmenwood", "28 Grim 1089", "29 Grimvold 1089"),
        ("dolmenwood", "30 Grimvold 1089", "Colly 1 Lymewald 1089"),
        ("golarion", "28 Calistril 4724", "29 Calistril 4724 AR"),
    ],
)
def test_the_next_day(name, today, tomorrow):
    assert name_day(CALENDARS[name], day(name, today) + 1, weekday=True) == tomorrow


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("31 Eleasis 1492", "no 31 Eleasis"),
        ("Shieldmeet 1491", "not a leap year"),
        ("3 Flamrule", "Flamerule"),
        ("3 Ele", "Eleasis or Eleint"),
        ("Hammer", "which day"),
        ("12", "not a date"),
        ("1 Hammer 1492 or so", "not a date"),
        ("1 Hammer 99999999", "limit"),
    ],
)
def test_a_wrong_date_names_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        day("harptos", text)


@given(st.lists(st.sampled_from(["1", "30", "0", "the", "of", "Hammer", "Midsummer", "DR", ",", "First-day", "-4"])))
def test_any_words_are_read_or_refused(words):
    with suppress(Refusal):
        number, _ = split_coming_date(CALENDARS["harptos"], " ".join(words), 400)
        assert date_of(CALENDARS["harptos"], number).month in words


@pytest.mark.parametrize(
    ("text", "date", "rest"),
    [
        ("1 Hammer Rent", "1 Hammer 1494", "Rent"),
        ("1 Uktar 50 gp due", "1 Uktar 1493", "50 gp due"),
        ("Shieldmeet The games", "Shieldmeet 1496", "The games"),
        ("2 Ches 1500 DR Comet", "2 Ches 1500", "Comet"),
    ],
)
def test_a_coming_date_is_the_next_such_day(text, date, rest):
    assert split_coming_date(CALENDARS["harptos"], text, day("harptos", "5 Ches 1493")) == (day("harptos", date), rest)


@pytest.mark.parametrize(
    ("name", "date", "phases"),
    [
        ("harptos", "1 Hammer 1492", ["full"]),
        ("harptos", "2 Hammer 1492", ["waning gibbous"]),
        ("greyhawk", "4 Richfest 591", ["full", "full"]),
        ("greyhawk", "25 Fireseek 576", ["new", "waning crescent"]),
        ("greyhawk", "15 Readying 576", ["waning gibbous", "new"]),
        ("gregorian", "11 August 1999", ["new"]),  # The day of a total eclipse of the sun.
        ("golarion", "1 Rova 4725", []),
    ],
)
def test_moons(name, date, phases):
    assert [phase.name for phase in phases_on(CALENDARS[name], day(name, date))] == phases


@given(st.integers(1, 2_000_000), st.sampled_from(list(PHASES)), st.sampled_from(CALENDARS["golarion"].weekdays))
def test_the_gm_sets_todays_weekday_and_moon(today, phase, weekday):
    calendar = with_phase(with_weekday(CALENDARS["golarion"], today, weekday.lower()), today, phase)
    assert date_of(calendar, today).weekday == date_of(calendar, today + 700).weekday == weekday
    assert phases_on(calendar, today)[0].name == phases_on(calendar, today + 59)[0].name == phase


@pytest.mark.parametrize("saved", [OWN.encode(), OWN.replace("\n", "\r\n").replace("days", "Days").encode("utf-16")])
def test_a_calendar_of_ones_own(tmp_path, saved):
    (tmp_path / "vale.toml").write_bytes(saved)
    calendar = load_calendar(str(tmp_path / "vale.toml"))
    start = parse_date(calendar, "10 thaw 10", 1)
    assert [name_day(calendar, start + days, weekday=True) for days in range(3)] == [
        "Elm 10 Thaw 10 AF",
        "1 Fête 10 AF",
        "Oak 1 Long Dark 10 AF",
    ]
    assert date_of(calendar, parse_date(calendar, "2 fete 12", 1)) == (12, "Fête", 2, None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("days = 20", "days = 0", "line 18: Long Dark has no days"),
        ("days = 20", 'days = "many"', "line 18: days of month 3 cannot be 'many': it must be a whole number"),
        ("days = 20", "dyas = 20", "line 18: There is no setting 'dyas'; did you mean 'days'"),
        ("Long Dark", "thaw", "line 16: Two months"),
        ("leap_every = 3", "", "line 13: Fête has leap_days"),
        ("Elm 1 Thaw", "Elm 11 Thaw", "line 3: There is no 11 Thaw"),
        ('"Oak"]', '\n"Ash"]', "line 3: Two weekdays"),
        ("leap_every = 3", "leap_every = 3\nmoons = [\n{days = 9},\n{days = 0}]", "line 7: days of moon 2"),
    ],
)
def test_a_wrong_calendar_names_the_line_and_the_cause(tmp_path, old, new, cause):
    (tmp_path / "vale.toml").write_text(OWN.replace(old, new), "utf-8")
    with pytest.raises(Refusal, match=cause):
        load_calendar(str(tmp_path / "vale.toml"))
