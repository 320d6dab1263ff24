from fractions import Fraction

import icepool
import pytest
from pytest import approx

from crawltracker.rules import odds
from crawltracker.rules.record import replace
from crawltracker.settings.toml_files import load_ruleset

RULES = load_ruleset("revolver")


def test_calamity_odds_are_the_published_ones():
    published = [5 / 512, 263 / 4096, 3697 / 16384, 2007 / 4096, 99205 / 131072, 480419 / 524288]
    assert [odds.countdown_within(RULES.calamity, 20, checks) for checks in range(1, 7)] == published


def test_a_calamity_takes_4_5638_checks_on_average():
    assert sum(1 - odds.countdown_within(RULES.calamity, 20, checks) for checks in range(99)) == approx(
        4.5638, abs=5e-5
    )


def test_a_torch_is_gone_as_published():
    assert [odds.gone_within(RULES.usage, 6, rolls) for rolls in (1, 2, 3, 4)] == approx([0, 1 / 6, 13 / 36, 115 / 216])


def test_usage_dice_last_as_long_as_the_black_hack_says():
    assert [odds.average_rolls(RULES.usage, die) for die in (4, 6, 8, 10, 12, 20)] == approx([2, 5, 9, 14, 20, 30])


@pytest.mark.parametrize(("die", "repeat"), [(8, (8,)), (6, (5, 6)), (10, ()), (4, (1,))])
@pytest.mark.parametrize("value", [1, 7, 8, 9, 20, 33])
def test_calamity_odds_agree_with_icepool(die, repeat, value):
    check = icepool.d(die).explode(repeat, depth=value).map(lambda total: min(total, value))
    expected = [float(((checks @ check) >= value).probability(True)) for checks in range(1, 7)]
    rules = replace(RULES.calamity, die=die, repeat_on=repeat)
    assert [odds.countdown_within(rules, value, checks) for checks in range(1, 7)] == approx(expected, abs=1e-12)


def _burn(die):
    return icepool.d(die).map(lambda face: {4: 0, 6: 4, 8: 6, 10: 8}[die] if face <= 2 else die) if die else 0


@pytest.mark.parametrize("dice", [[4], [6, 4], [10, 8, 6]])
def test_darkness_agrees_with_icepool(dice):
    for checks in range(1, 7):
        expected = Fraction(1)
        for die in dice:
            expected *= icepool.Die([die]).map(_burn, repeat=checks).probability(0)
        assert odds.all_gone(RULES.usage, dice, {checks: 1}) == approx(float(expected), abs=1e-12)


def test_darkness_agrees_with_icepool_when_a_repeat_rolls_the_lights_again():
    def check(timer, torch):
        def rolled(torch, face):
            return (20, torch) if face >= timer else check(timer - 8, torch) if face == 8 else (timer - face, torch)

        return icepool.map(rolled, icepool.Die([torch]).map(_burn), icepool.d8)

    after = icepool.Die([(18, 8)]).map(check, star=True, repeat=3)
    rules = replace(RULES.calamity, repeat_rolls_lights=True)
    assert odds.all_gone(RULES.usage, [8], odds.countdown_counts(rules, 18, 3, of_rolls=True)) == approx(
        float(after.marginals[1].probability(0)), abs=1e-12
    )


def test_a_percentage_is_certain_only_when_it_is_so():
    assert [odds.percent(chance) for chance in (0, 0.001, 0.125, 0.999, 1)] == ["0%", "<1%", "13%", ">99%", "100%"]
