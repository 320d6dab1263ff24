import pytest

from tests.game import Game


@pytest.mark.parametrize(
    ("script", "time"),
    [
        ("rush Crypt; move Well on-mark=yes", "08:20"),
        ("rush Crypt; move Well", "08:22"),
        ("fight 2; investigate on-mark=yes", "08:40"),
        ("fight start; fight round; move Well on-mark=yes", "08:20"),
        ("move Well on-mark=yes", "08:20"),
        ("rush Crypt; rush Well; go Hall on-mark=yes", "08:30"),
        ("rule times.move 5m; move Well on-mark=yes", "08:15"),
    ],
)
def test_a_key_absorbs_the_odd_minutes_and_a_command_does_not(script, time):
    assert Game(f"enter Barrow; calamity off; move Hall; {script}")["time"] == time


def test_a_round_is_as_long_as_the_rules_say():
    assert Game(rules="bx").takes("wait 6 rounds") == 60
    assert Game(rules="5e").takes("wait 6 rounds") == 36
    game = Game("timer every 2 rounds Drip; wait 1m; continue", rules="bx")
    assert game["elapsed_seconds"] == 40


def test_timers_of_one_name_must_be_told_apart():
    game = Game("timer 1h Bless; timer 5m bless")
    for command in ("timer cancel Bless", "timer edit Bless time=2m", "share timer Bless"):
        assert "'bless #1' (5 min left) and 'Bless #2' (1 h left)" in game.refusal(command)
    game.do("timer cancel Bless #2; timer edit Bless time=2m")
    assert game["timers"] == [{"label": "bless", "remaining_seconds": 120}]


def test_a_timer_takes_any_dice():
    assert Game().do("timer 3d6kh2m Gas", [1, 4, 5]) == "Timer Gas: 9 min"
