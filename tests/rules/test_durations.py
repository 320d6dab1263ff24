from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


@settings(max_examples=400)
@given(st.text("0123456789dD+-x%., hmsrt:", max_size=14) | st.text())
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        assert 1 <= parse_duration(text).seconds(lambda sides: sides) <= 365 * 86400
