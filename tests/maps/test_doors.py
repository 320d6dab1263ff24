import pytest

from crawltracker.session.dungeon import doors
from tests.game import Game
from tests.maps.playing import CELLAR, game_in


def at_a_door(rules, kind="stuck", member="Ada"):
    script = f"party add {member}; enter Caves; rule encounters.on false; rule calamity.on false; move Hall"
    return Game(f"{script}; exit Vault direction=e kind={kind}", rules)


def is_barred(game, key="2"):
    return doors.bars_the_way(game.state, game.state.room, game.state.room.exit_to(key))


@pytest.mark.parametrize(
    ("rules", "member", "command", "opens", "holds"),
    [
        ("bx", "Ada", "force Vault", 2, 3),
        ("bx", "Ada", "force Vault +2", 4, 5),
        ("revolver", "Ada brawn=14", "force Vault", 14, 15),
        ("5e", "Ada", "force Vault", 15, 14),
        ("5e", "Ada", "exit Vault dc=20; force Vault +3", 17, 16),
    ],
)
def test_forcing_takes_a_minute_and_the_games_own_roll(rules, member, command, opens, holds):
    game = at_a_door(rules, member=member)
    assert (game.takes(command, [holds]), is_barred(game)) == (60, True)
    assert (game.takes(command, [opens]), is_barred(game)) == (60, False)


def test_a_door_stays_open_on_both_sides_until_it_is_shut():
    game = at_a_door("bx", "locked")
    assert (game.takes("pick Vault failed"), is_barred(game)) == (600, True)
    assert game.takes("unlock Vault") == 0
    game.do("move Vault")
    assert not is_barred(game, "1")
    game.do("shut Hall; correct place Hall")
    assert is_barred(game)


def test_a_listener_hears_what_is_beyond_only_on_a_success():
    game = game_in(CELLAR, "move 7", "bx")
    assert "Rat" not in game.do("listen Store", [2])
    assert "rat" in game.do("listen Store", [1]).lower()


def test_one_door_is_open_and_trapped_for_every_exit_that_it_serves():
    game = game_in(CELLAR, "move 7")
    assert "Needle" in game.do("unlock 4")
    assert not is_barred(game, "3")
