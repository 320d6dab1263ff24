"""What happened in play stays with the thing that it happened to, however the key is edited."""

import pytest

from crawltracker.rules.pairing import likeness
from crawltracker.session.dungeon import secrets
from crawltracker.session.encounters import stock
from crawltracker.session.rewards import treasure
from tests.session.test_importing_again import Evening


@pytest.fixture
def game(tmp_path):
    return Evening(tmp_path)


def key(text):
    return f"# Mill\n## 1. Vats\n{text}\n## 2. Loft\nHides.\n"


def own_form(text):
    return f"# Dungeon: Mill\n## Room 1: Vats\n{text}\n## Room 2: Loft\n"


def played(game, before, script, after):
    game.imports(before)
    game.do(f"enter Mill; calamity off; move 1; {script}")
    game.imports(after)
    return game


def unfound(game):
    return secrets.unfound(game.state, "1", game.room("1"))


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("a comb", "a bone comb", True),
        ("a gold ring", "a ring of gold", True),
        ("Grave hound", "Barrow hounds", True),
        ("wolf", "2 grey wolves", True),
        ("a silver dager", "a silver dagger", True),
        ("a silver comb", "a silver dagger", False),
        ("Giant rat", "Giant spider", False),
        ("Rune of Fear", "Rune of Confusion", False),
        ("A ring under a loose flagstone", "A letter under a loose flagstone", False),
        ("Hidden treasure", "Hidden treasure", False),
    ],
)
def test_likeness_goes_by_what_a_text_is_about(one, other, is_same):
    assert bool(likeness(one, other)) == bool(likeness(other, one)) == is_same


@pytest.mark.parametrize(
    ("before", "after", "stays_found"),
    [
        ("Hidden treasure: 20 gp under a vat.", "Hidden treasure: 25 gp under the third vat.", True),
        ("Hidden treasure: 20 gp under a vat.", "Hidden treasure: beneath a tub lie 20 gp.", True),
        ("Hidden treasure: 20 gp under a vat.", "Hidden treasure: a crown worth 5000 gp, up the chimney.", False),
        ("Hidden treasure: 20 gp under a vat.", "Hidden treasure: a crown worth 5000 gp under a vat.", False),
        ("Hidden treasure: 20 gp under a vat.", "Hidden treasure: 500 gp up the chimney.", False),
        ("Trap: a dart from the wall, 1d4.", "Trap: a poisoned dart from the north wall, 1d6.", True),
        ("Trap: a dart from the wall, 1d4.", "Trap: the floor gives way, 1d6.", False),
        ("Secret: a letter in the desk.", "Secret: a lever behind the tapestry.", False),
    ],
)
def test_a_secret_stays_found_if_reworded_and_not_if_replaced(game, before, after, stays_found):
    played(game, key(f"Sour.\n\n{before}"), "investigate", key(f"Sour.\n\n{after}"))
    assert (len(game.room("1").secrets), not unfound(game)) == (1, stays_found)


def test_secrets_can_be_reordered_and_reworded_at_once(game):
    before = "Hidden treasure: 20 gp under a vat.\n\nHidden treasure: a ring worth 90 gp in the drain."
    after = "Hidden treasure: a jade ring worth 95 gp in the drain.\n\nHidden treasure: 30 gp under a vat."
    played(game, key(before), "reveal 1; loot found", key(after))
    assert treasure.offered(game.state) == []
    game.do("investigate; loot found")
    assert game["haul.gp"] == 115


def test_a_new_secret_holds_its_own_treasure(game):
    before, after = "Hidden treasure: 20 gp under a vat.", "Hidden treasure: 500 gp up the chimney."
    played(game, key(before), "investigate; loot found", key(after)).do("investigate; loot found")
    assert game["haul.gp"] == 520


@pytest.mark.parametrize(
    ("before", "after", "more"),
    [
        ("On a hook is a comb worth 40 gp.", "On a hook is a bone comb worth 45 gp.", 0),
        ("On a hook is a comb worth 40 gp.", "A comb worth 40 gp and a cup worth 5 gp lie here.", 5),
        ("On a hook is a comb worth 40 gp.", "On a hook is a dagger worth 40 gp.", 40),
        ("A chest holds 100 gp.", "The old chest holds 120 gp.", 0),
        ("A chest holds 100 gp.", "A sack holds 7 gp. The chest holds 100 gold pieces.", 7),
        ("A chest holds 100 gp.", "In the well lie 900 gp.", 900),
        ("A chest holds 100 gp.", "Hidden treasure: a chest holds 100 gp.", 0),
    ],
)
@pytest.mark.parametrize("in_the_app", [False, True])
def test_only_new_treasure_is_offered(game, before, after, more, in_the_app):
    played(game, key(before), "loot found", key(before if in_the_app else after))
    haul = game["haul.gp"]
    game.do(f"describe {after}; investigate" if in_the_app else "investigate")
    if treasure.offered(game.state):
        game.do("loot found")
    assert game["haul.gp"] - haul == more


def test_a_find_that_is_put_back_is_offered_in_its_new_words(game):
    played(game, key("A comb worth 40 gp."), "loot found", key("A bone comb worth 40 gp.")).do("loot remove 1")
    assert "bone comb" in treasure.offered(game.state)[0]


@pytest.mark.parametrize(
    ("after", "risen"),
    [
        ("- Foe: 2 Grave hound, AC 5, hp 7", []),
        ("- Foe: 3 Barrow hounds, AC 5, hp 8", []),
        ("- Foe: 2 Grave dog, AC 6, hp 7", []),
        ("- Foe: Ogre, hp 19\n- Foe: 2 Grave hound, AC 5, hp 7", ["Ogre"]),
        ("- Foe: 2 Grave hounds and 1 Ogre", ["Ogre"]),
        ("- Foe: 2 Grave hound, AC 6, hp 7\n- Foe: 1 Grave hound, hp 30", ["Grave hound"]),
        ("- Foe: Wight, hp 13", ["Wight"]),
    ],
)
def test_only_new_foes_are_met(game, after, risen):
    played(game, own_form("- Foe: 2 Grave hound, AC 6, hp 7"), "kill all; move 2", own_form(after))
    assert [band.monster.name for band in stock.unmet(game.state, "1", game.room("1"))] == risen
    game.do("move 1")
    assert len(game["encounter.foes"] if game["encounter"] else ()) == len(risen)


def test_foes_in_the_text_are_not_offered_twice(game):
    before, after = "2 goblins (HD 1, hp 4) doze here.", "3 fat goblins (HD 1, hp 5) snore here."
    assert not stock.offered(played(game, key(before), "foe from-text; kill all", key(after)).state)


def test_foes_that_the_text_named_do_not_rise_as_stock_in_a_room_already_entered(game):
    played(game, own_form("- Feature: Monster: 2 x Orc (cr 1/2)"), "move 2", own_form("- Foe: 2 x Orc (cr 1/2)"))
    assert not stock.unmet(game.state, "1", game.room("1"))


@pytest.mark.parametrize(
    ("after", "opened"),
    [
        ("north to 2 (locked), east to 2 (locked)", ["e"]),
        ("west to 2, east to 2 (locked, iron)", ["e"]),
        ("south to 2 (locked)", ["s"]),
        ("north to 2 (stuck)", []),
    ],
)
def test_a_door_stays_open_wherever_the_file_lists_it(game, after, opened):
    played(game, key("Exits: east to 2 (locked)"), "unlock 2", key(f"Exits: {after}"))
    for _ in range(2):
        ways = [way for way in game.room("1").exits if way.name in game.state.visit("1", "1").opened]
        assert [way.direction for way in ways] == opened
        assert [game.room("2").other_side("1", way).name for way in ways] == ["1"] * len(opened)
        game.imports(key(f"Exits: {after}"))


def test_a_new_secret_door_is_not_found_for_an_old_one(game):
    before, after = "Exits: east to 2 (secret)", "Exits: north to 2 (secret), east to 2 (secret)"
    assert [way.direction for way in unfound(played(game, key(before), "investigate", key(after)))] == ["n"]


def test_a_found_secret_that_becomes_an_exit_stays_found(game):
    before = "- Exit: 2, east\n- Secret: A secret door (north)"
    assert not unfound(
        played(game, own_form(before), "investigate", own_form("- Exit: 2, east\n- Exit: 2, north, secret"))
    )


def test_a_found_point_of_interest_stays_found_when_reworded(game):
    game.imports('0101 swamp "Hut"', "map.txt")
    game.do("hex at 0101; investigate")
    game.imports('0101 swamp "Old hut"', "map.txt")
    assert [(point.text, point.found) for point in game.state.hex("0101").points] == [("Old hut", True)]
