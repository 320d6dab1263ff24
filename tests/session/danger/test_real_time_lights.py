from crawltracker.session import machine
from crawltracker.session.dice import Dice
from crawltracker.session.lights import burning
from crawltracker.session.state import Change
from tests.game import Game


def lit():
    return Game("party add Ada; rule encounters.on false; enter Mine; light Ada", "shadowdark")


def wall_clock_moves(game, seconds):
    command = machine.Command("", burning.follow_wall_clock, {"seconds": seconds})
    game.state = machine.run(game.state, command, Dice()).state


def test_it_burns_by_the_wall_clock_and_by_waits_and_rests_but_not_by_turns():
    game = lit()
    game.do("move; turn; investigate 3h; fight 9")
    assert game["lights.0.remaining_seconds"] == 3600
    wall_clock_moves(game, 100)
    game.do("wait 5m; rest 10m")
    assert game["lights.0.remaining_seconds"] == 2600
    assert (game.takes("wait 2h"), game["dark"]) == (2600, True)


def test_a_doused_one_keeps_its_time():
    game = lit()
    wall_clock_moves(game, 60)
    game.do("douse Ada")
    wall_clock_moves(game, 600)
    game.do("wait 1h; light Ada")
    wall_clock_moves(game, 40)
    assert game["lights.0.remaining_seconds"] == 3500


def test_undo_gives_no_time_back():
    game = lit()
    as_it_was = game.state.lights
    wall_clock_moves(game, 500)
    game.state = game.state.changed([Change("lights", "", as_it_was)])
    wall_clock_moves(game, 0)
    assert game["lights.0.remaining_seconds"] == 3100


def test_a_corrected_one_still_burns_in_real_time():
    game = lit()
    wall_clock_moves(game, 500)
    game.do("correct light Ada 20m; turn")
    wall_clock_moves(game, 200)
    assert game["lights.0.remaining_seconds"] == 1000
