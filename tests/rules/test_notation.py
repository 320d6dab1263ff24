from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crawltracker.rules.dice import parse_roll, roll_within
from crawltracker.rules.durations import fixed_seconds, parse_duration, spoken
from crawltracker.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "seconds"),
    {
        "10m": 600, "10 min": 600, "1h30": 5400, "2 h 30": 9000, "1h 5m": 3900, "1.5 hours": 5400, "1,5 H": 5400,
        "3 turns": 1800, "5 rounds": 30, "2 days": 172800, "2d": 172800, "1d 4h": 100800, "7": 420, "1:30": 5400,
        "0.001m": 1, "0.1h": 360, "365 days": 31536000,
    }.items(),
)  # fmt: skip
def test_durations_read_as_people_type_them(text, seconds):
    assert fixed_seconds(text) == seconds


@pytest.mark.parametrize(("text", "seconds"), [("2d4m", 480), ("1d4h", 14400), ("1d6+1 rounds", 42), ("d4", 240)])
def test_a_duration_may_be_rolled(text, seconds):
    assert parse_duration(text).seconds(lambda sides: sides) == seconds


@pytest.mark.parametrize("text", ["banana", "-10m", "0", "0m", "10m 1h", "5 5", "10m 3", "1,000 m", "1e9", "nan", "٣"])
def test_what_is_no_duration_is_quoted(text):
    with pytest.raises(Refusal, match=text):
        parse_duration(text)


@given(st.integers(1, 365 * 86400))
def test_a_spoken_duration_reads_back(seconds):
    assert fixed_seconds(spoken(seconds)) == seconds


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("2d6+1", 3, 13),
        ("D20", 1, 20),
        ("d%", 1, 100),
        ("2d6 x 10", 20, 120),
        ("d8 - d4 + 2", -1, 9),
        ("1000d10000", 1000, 10**7),
    ],
)
def test_rolls(text, low, high):
    assert (parse_roll(text).lowest, parse_roll(text).highest) == (low, high)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1001d6", "1,000"),
        ("600d6+600d4", "1,000"),
        ("d10001", "10,000"),
        ("0d6", "0d6"),
        ("d0", "d0"),
        ("2 d 6 6", "2 d 6 6"),
    ],
)
def test_bad_rolls_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_roll(text)


def test_dice_in_a_sentence_are_rolled_and_the_rest_is_left():
    assert roll_within("2d4+1 rats by road2d4, d0", lambda sides: sides) == "9 (2d4+1) rats by road2d4, d0"


@settings(max_examples=400)
@given(st.text("0123456789dD+-x%., hmsrt:", max_size=14) | st.text())
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        roll = parse_roll(text)
        assert roll.lowest <= roll.throw(lambda sides: 1)[0] <= roll.highest
    with suppress(Refusal):
        assert 1 <= parse_duration(text).seconds(lambda sides: sides) <= 365 * 86400
