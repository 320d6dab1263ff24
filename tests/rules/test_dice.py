from contextlib import suppress

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d
from pytest import approx

from crawltracker.rules.dice import parse_labelled, parse_roll, plain_die, roll_within
from crawltracker.rules.dice.chances import chance_of, distribution
from crawltracker.rules.refusal import Refusal


def thrown(text, *faces):
    left = list(faces)
    roll = parse_labelled(text)
    total, _ = roll.throw(lambda sides: left.pop(0))
    assert not left
    return roll.answer(total)


@pytest.mark.parametrize(
    ("text", "faces", "answer"),
    [
        ("4d6kh3", [2, 1, 6, 3], "11"),
        ("4d6dl1", [2, 1, 6, 3], "11"),
        ("2D20KL + 2", [12, 7], "9"),
        ("2d6!", [6, 2, 6, 1], "15"),
        ("2d6!kh1", [6, 5, 1], "7"),
        ("d66", [2, 6], "26"),
        ("d666", [1, 2, 3], "123"),
        (plain_die(66), [28], "28"),
        ("d00", [100], "100"),
        ("4dF+1", [1, 1, 2, 3], "0"),
        ("3d6 × 1,000", [1, 2, 3], "6000"),
        ("(d6+1)x10", [2], "30"),
        ("d6+1x10", [2], "30"),
        ("d6x10+5", [2], "25"),
        ("d8 − d4 – 1", [5, 2], "2"),
        ("1d6 + -1", [4], "3"),
        ("1d6+(-2) stab", [4], "2"),
        ("1d20 - -1 + -d4", [10, 3], "8"),
        ("2-in-6", [2], "yes"),
        ("2 in 6 the door gives", [3], "no"),
        ("d20+3 >= 15", [12], "15, success"),
        ("d20 dc 15 climbing", [14], "14, failure"),
        ("2d6<7", [3, 4], "7, failure"),
    ],
)
def test_notation(text, faces, answer):
    assert thrown(text, *faces) == answer


@pytest.mark.parametrize(
    ("text", "notation", "label"),
    [
        ("2d20kl1+5 Ada sneaks", "2d20kl1+5", "Ada sneaks"),
        ("2d6 + 1 xp for Bo", "2d6+1", "xp for Bo"),
        ("d6, 2 orcs", "d6", "2 orcs"),
        ("d8 # damage", "d8", "damage"),
        ("d8 - damage", "d8", "damage"),
        ("d6 dice", "d6", "dice"),
    ],
)
def test_a_label_may_follow(text, notation, label):
    roll = parse_labelled(text)
    assert (roll.text, roll.label) == (notation, label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1001d6", "1,000"),
        ("600d6+600d4", "1,000"),
        ("999999d6!", "1,000"),
        ("d10001", "10,000"),
        ("0d6", "nothing to roll"),
        ("d0", "nothing to roll"),
        ("d1!", "for ever"),
        ("2d6kh3", "rolls only 2"),
        ("2d6kh0", "no dice"),
        ("2d6dl2", "no dice"),
        ("7-in-6", "no chance"),
        ("2 d 6 6", "not a roll"),
        ("2d6 + fire", "not a roll"),
        ("2d6 1d4", "not a roll"),
        ("4d6 kh3", "not a roll"),
        ("2d6 / 2", "not a roll"),
    ],
)
def test_bad_rolls_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_labelled(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("4d6kh3", d(6).pool(4).highest(3).sum()),
        ("2d20kl1+5", d(20).pool(2).lowest(1).sum() + 5),
        ("5d8dh2", d(8).pool(5).lowest(3).sum()),
        ("2d6!", 2 @ d(6).explode(depth=25)),
        ("3d4!kh2", d(4).explode(depth=30).pool(3).highest(2).sum()),
        ("d66", 10 * d(6) + d(6)),
        ("d%", d(100)),
        ("4dF", 4 @ icepool.Die([-1, 0, 1])),
        ("2d6x10", (2 @ d(6)) * 10),
        ("d8+2d4-1", d(8) + 2 @ d(4) - 1),
        ("d8-d4", d(8) - d(4)),
    ],
)
def test_distributions_agree_with_icepool(text, expected):
    ours = distribution(parse_roll(text))
    for total in {*ours, *expected.outcomes()}:
        assert ours.get(total, 0) == approx(float(expected.probability(total)), abs=1e-14)
    assert parse_roll(text).lowest == expected.min_outcome()
    assert "!" in text or parse_roll(text).highest == expected.max_outcome()


@pytest.mark.parametrize(
    ("text", "chance"),
    [("2-in-6", 1 / 3), ("2d20kh1>=11", 0.75), ("2d6<=7", 7 / 12), ("d6!>6", 1 / 6), ("d4>0", 1), ("d4>4", 0)],
)
def test_the_chance_of_a_target(text, chance):
    assert chance_of(parse_roll(text)) == approx(chance)


@pytest.mark.parametrize("text", ["1000d10000>5", "1000d6kh500>5", "2d6"])
def test_no_chance_is_given_for_a_huge_roll_or_without_a_target(text):
    assert chance_of(parse_roll(text)) is None


@pytest.mark.parametrize(
    "marked",
    [
        "«9|2d4+1» rats by road2d4, d0",
        "«8|2d4» imps (AC 7 [12], HD 3d8, Att 1 × bite (1d6), SV D10 W11 P12 B13 S14) with «18|3d6» gp",
        "«4|1d4» imps: HD 2, Dam 1d8, Save D12, NA 2d4 (6d10), and «6|1d6» wolves",
        "Imp. Hit Points 7 (2d6). Scimitar. Melee Weapon Attack: +4 to hit. Hit: 5 (1d6 + 2) slashing damage.",
        "A bandit, 4 HP, 1 Armor, 12 STR, cleaver (d6+d6)",
        "A wolf, bite (1d6)",
        "Goblins («8|2d4»)",
        "«6|1d6» fire beetles, «4|D4» gnomes",
        "A dart: 1d6 damage, or 2d6 poison damage; asleep for «4|1d4» turns",
        "The roof falls for 2d6 points of damage. «4|1d4» rats flee to room D4",
        "«120|2d6x10»gp and «6000|1d6 × 1,000» sp",
        "«3|1d4–1» bats, «18|4d6kh3» coins, «66|d66» nails",
        "Asleep: «no|2-in-6»",
        "They number «12|2d6»!",
        "SV D10",
        "D12 W13 P14 B15 S16",
    ],
)
def test_amounts_in_a_result_are_rolled_and_stat_lines_are_left(marked):
    """«total|dice» marks what is rolled, with every die showing its top face."""
    pieces = [piece.split("|") for piece in marked.replace("»", "«").split("«")]
    text = "".join(piece[-1] for piece in pieces)
    expected = "".join(piece[0] if len(piece) == 1 else f"{piece[0]} ({piece[1]})" for piece in pieces)
    assert roll_within(text, lambda sides: sides) == expected


@settings(max_examples=400)
@given(st.text("0123456789dD+-x%!khlF()<>=, in", max_size=14) | st.text())
def test_any_text_is_read_or_refused(text):
    roll_within(text, lambda sides: 1)
    with suppress(Refusal):
        roll = parse_labelled(text)
        assert roll.lowest <= roll.throw(lambda sides: 1)[0] <= roll.highest
        assert parse_roll(roll.text) == roll._replace(label="")
