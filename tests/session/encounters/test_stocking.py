"""With nothing prepared: stocked rooms, treasure types and wanderers, and what changes between visits."""

from random import Random
from statistics import mean

import pytest

from crawltracker.rules.loot import read_loot
from crawltracker.rules.monsters.bestiary import Bestiary
from crawltracker.rules.monsters.books.entries import data_file
from crawltracker.rules.monsters.prose import find_foes
from crawltracker.rules.stocking import creatures
from crawltracker.rules.stocking.treasure import Hoard
from crawltracker.session.encounters import sites
from crawltracker.session.rewards import treasure
from crawltracker.settings.toml_files import load_ruleset
from tests.game import Game

HALL = "party add Ada; enter Caves; rule encounters.on false; calamity off; move Hall"
GAMES = ("revolver", "bx", "5e", "shadowdark", "cairn", "mausritter")


def seeded_die():
    chance = Random(1)
    return lambda sides: chance.randint(1, sides)


@pytest.mark.parametrize("book", ["classic", "ascending", "srd", "cairn", "mausritter"])
def test_every_built_in_wanderer_has_its_numbers(book):
    die, bestiary = seeded_die(), Bestiary(book=book)
    met = {creatures.on_level(book, level, die) for level in range(1, 10) for _ in range(60)}
    met |= {
        creatures.in_terrain(book, land, die) for land in data_file("stocking")["terrain"]["srd"] for _ in range(30)
    }
    for text in met - {""}:
        bands = find_foes(text, bestiary, expected=True)
        assert [(band.how_many, bool(band.monster.hit_dice or band.monster.hp)) for band in bands] == [
            (text.split()[0], True)
        ], text


@pytest.mark.parametrize(("letter", "average"), [("A", 18_000), ("C", 1_000), ("I", 11_000), ("S", 5)])
def test_a_treasure_type_is_worth_what_the_book_says_on_average(letter, average):
    rules, die = load_ruleset("bx"), seeded_die()
    hoards = [", ".join(Hoard(rules, die, die).of_type(letter)) for _ in range(600)]
    worth = mean(sum(find.worth for find in read_loot(text, rules.coins.rates, die)) for text in hoards)
    assert worth == pytest.approx(average, rel=0.2)


@pytest.mark.parametrize("rules", GAMES)
def test_monsters_with_treasure(rules):
    game = Game(HALL, rules)
    assert "with treasure" in game.do("stock", [3, 3])
    assert game["encounter.foes.0.hp"] and treasure.offered(game.state)
    game.do("kill all; loot found")
    assert (" pips" in game.do("bank")) == (rules == "mausritter")


def test_rolling_again_replaces_only_what_was_rolled():
    game = Game(HALL, "bx")
    game.do("stock", [4, 6])
    assert game["encounter.reaction"] and "stock again" in game.refusal("stock")
    game.do("feature A well; stock again", [6, 2])
    room = game.state.room
    assert (game["encounter"], room.foes, room.features[0], len(room.features)) == (None, (), "A well", 2)
    assert [(secret.trap, bool(secret.loot)) for secret in room.secrets] == [(True, False), (False, True)]


def test_stocking_all_leaves_what_is_prepared_or_seen():
    game = Game(f"{HALL}; move Den; describe Straw.; room add Pit; room add Well")
    assert [line.split(":")[0] for line in game.do("stock all", []).splitlines()] == ["Stocked 3 Pit", "Stocked 4 Well"]


def test_the_beaten_offer_their_treasure_type_once():
    game = Game(f"{HALL}; foe 4 goblins; kill all; move Den; back", "bx")
    assert dict(game.state.sites["1/1"].spoils) == {"R": 4, "C": 1}
    game.do("loot type r", [])
    assert 4 <= game["haul.gp"] <= 24 and dict(game.state.sites["1/1"].spoils) == {"C": 1}


@pytest.mark.parametrize(
    ("rules", "away", "hp", "reaction"),
    [("bx", "town 1", 14, "friendly"), ("bx", "turn", 9, "friendly"), ("revolver", "town 7", 9, "")],
)
def test_foes_heal_and_remember(rules, away, hp, reaction):
    game = Game(f"{HALL}; move Den; foe Hide golem, HD 3, hp 14; reaction friendly; hit 1 5; back; leave", rules)
    game.do(f"{away}; enter Caves; move Hall; move Den")
    assert (game["encounter.foes.0.hp"], game["encounter.reaction"] or "") == (hp, reaction)


def test_restocking_is_offered_and_not_done_unasked():
    game = Game(HALL, "bx")
    game.do("; ".join(f"move Den {n}; foe orc; kill all" for n in "ABCDEFGHIJKL") + "; leave; town 2")
    rooms = game.state.rooms
    assert "cleared 12 rooms" in game.do("enter Caves") and game.state.rooms == rooms
    game.do("stock cleared")
    assert 0 < sum(bool(room.foes) for room in game.state.index.ordered()) < 12
    assert "No room" in game.refusal("stock cleared")


def test_an_encounter_on_a_5e_journey_suits_the_terrain():
    game = Game("party add Ada; stage 24 arctic; challenge 1 encounter; travel", "5e")
    arctic = ("Polar Bear", "Wolf", "Winter Wolf", "Ice Mephit", "Mammoth", "Saber-Toothed Tiger")
    assert game["encounter.foes.0.name"] in arctic


def test_finds_with_no_price_are_kept_when_the_haul_is_banked():
    game = Game("party add Ada; loot 50 gp, a sword [Sword +1]; bank")
    assert [loot.text for loot in game.state.purse.kept] == ["a sword [Sword +1]"]
    game.do("loot remove 2")
    assert game.state.purse.kept == ()


def test_each_level_wanders_by_its_own_table_and_an_export_keeps_that(cli, tmp_path):
    key = tmp_path / "key.md"
    table = "## Wandering monsters, level {}\n| d6 | Monster |\n|---|---|\n| 1-3 | 2 {kind} |\n| 4-6 | 3 {kind} |\n\n"
    rooms = "## Level 1\n### 1. Gate\nBars.\n## Level 2\n### 2. Crypt\nDust.\n"
    key.write_text(f"# Deeps\n{table.format(1, kind='orcs')}{table.format(2, kind='ghouls')}{rooms}")
    for name in ("First", "Second"):
        cli("new", name, "--rules", "bx")
        cli("import", key)
        assert "orcs" in cli("do", "rule encounters.on false", "enter Deeps", "move 1", "encounter")
        assert "ghouls" in cli("do", "move 2", "encounter")
        key = tmp_path / f"{name}.md"
        cli("export", "--dungeon", "Deeps", "-o", key)


@pytest.mark.parametrize(("rules", "dc"), [("5e", 12), ("bx", None)])
def test_a_stocked_trap_has_a_dc_in_games_that_use_them(rules, dc):
    game = Game(HALL, rules)
    game.do("stock", [6, 6])
    assert [secret.dc for secret in game.state.room.secrets] == [dc]


def test_foes_beaten_in_a_room_that_was_stocked_empty_offer_their_treasure():
    game = Game(HALL, "bx")
    game.do("stock", [1, 6])
    game.do("foe 3 ghouls; kill all")
    assert sites.site_at(game.state).spoils == (("B", 1),)


def test_neighbouring_rooms_get_different_dressing():
    game = Game("enter Caves; " + "".join(f"room add Cave {number};" for number in range(15)) + "stock all", "bx")
    assert len({room.features[0] for room in game.state.index.ordered()}) == 15
