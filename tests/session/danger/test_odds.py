"""The odds that `status` gives, against icepool."""

import icepool
import pytest
from icepool import d
from pytest import approx

from tests.game import Game


def within(start, step, happened):
    """The chance within 1 to 6 steps, where `happened` is a state that is never left."""
    die = icepool.Die([start])
    chances = []
    for _ in range(6):
        die = die.map(lambda state: state if state == happened else step(state))
        chances.append(float(die.probability(happened)))
    return approx(chances, abs=1e-12)


@pytest.mark.parametrize("value", [1, 3, 6, 7, 12, 20])
def test_the_underclock(value):
    def check(clock):
        return d(6).explode(depth=6).map(lambda roll: -1 if roll > clock else (clock - roll) or 3)

    assert Game(f"enter Mine; calamity {value}", "underclock")["danger_odds"] == within(value, check, -1)


@pytest.mark.parametrize(("size", "dice"), [(6, 0), (6, 4), (2, 1)])
def test_a_pool(size, dice):
    def check(pool):
        return pool + 1 if pool + 1 < size else (size @ (d(6) == 1)).map(lambda ones: -1 if ones else 0)

    game = Game(f"enter Mine; rule pool.size {size}; pool {dice}", "tension")
    assert game["danger_odds"] == within(dice, check, -1)


@pytest.mark.parametrize("rules", ["bx", "hazard", "mausritter", "cairn", "shadowdark", "revolver-major"])
def test_a_check_die(rules):
    assert Game("enter Mine", rules)["danger_odds"] == within(0, lambda _: d(6).map(lambda face: -(face == 1)), -1)


def test_no_danger():
    assert Game("enter Mine", "5e")["danger_odds"] == [0] * 6


def test_two_mechanisms_at_once():
    def check(timer):
        countdown = d(8).explode(depth=3).map(lambda roll: max(timer - roll, 0))
        return icepool.map(lambda left, face: 0 if face == 1 else left, countdown, d(6))

    assert Game("enter Mine; rule encounters.on true")["danger_odds"] == within(20, check, 0)


@pytest.mark.parametrize("rolled", [False, True])
def test_darkness_under_a_hazard_die(rolled):
    def burn(die):
        below = {6: 4, 4: 0}[die]
        return d(die).map(lambda face: below if face <= 2 else die) if rolled else below

    game = Game(f"party add Ada; enter Mine; rule usage.rolled {rolled}; light Ada d6", "hazard")
    assert game["dark_odds"] == within(6, lambda die: d(6).map(lambda face: burn(die) if face == 3 else die), 0)


def test_darkness_under_a_countdown_that_burns_lights():
    def check(state):
        timer, die = divmod(state, 10)
        return d(4).map(lambda face: (timer - face) * 10 + die if face < timer else {6: 54, 4: 0}[die])

    game = Game(
        "party add Ada; rule calamity.outcome lights; rule calamity.start 5; rule calamity.die 4;"
        " rule calamity.repeat_on none; rule usage.rolled no; enter Mine; light Ada"
    )
    assert game["dark_odds"] == within(56, check, 0)
