import pytest

from crawltracker.views.players.log import may_be_seen
from tests.game import Game


@pytest.mark.parametrize(
    ("command", "dice", "says"),
    [
        ("roll 2d20kh1+1 Bo climbs", [4, 15], "Rolled 2d20kh1+1 (Bo climbs): 16 (4, 15)"),
        ("roll 1-in-6", [2], "Rolled 1-in-6: no (2; chance 17%)"),
        ("roll d20+2 >= 15", [13], "Rolled d20+2 >= 15: 15, success (13; chance 40%)"),
        ("roll d%", [0], "Rolled d%: 100 (100)"),
        ("chance 2d6>=9", [], "The chance of 2d6>=9 is 27.78%"),
    ],
)
def test_rolls(command, dice, says):
    assert Game().do(command, dice) == says


def test_players_see_only_a_shared_roll():
    game = Game("roll d6 Secret; roll d6 Open shared=yes")
    assert [entry.event.label for entry in game.log if may_be_seen(entry.event)] == ["Open"]
