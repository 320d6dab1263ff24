"""The treasure that beaten monsters leave on offer."""

import pytest

from crawltracker.rules.stocking.treasure import types_of
from crawltracker.session.encounters import sites
from tests.game import Game


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("R (C)", (["R"], ["C"], 1, 0)),
        ("V × 3", (["V"], [], 3, 0)),
        ("C + 1,000gp", ([], ["C"], 1, 1000)),
        ("Q, R each; D, K in lair", (["Q", "R"], ["D", "K"], 1, 0)),
        ("A golden egg", ([], [], 1, 0)),
    ],
)
def test_a_stat_line_gives_its_types(written, read):
    assert types_of(written) == read


def test_an_ogres_lair_has_its_thousand_gold_once():
    game = Game("party add Ada; enter Barrow; move Den; foe 2 ogres; kill all", "bx")
    game.do("loot type C; loot type C", [100] * 12)
    assert game["haul.gp"] == 1000


def test_spoils_outside_a_room_are_offered_until_the_party_moves_on():
    game = Game("party add Ada; enter Barrow; foe 3 goblins; kill all", "bx")
    place = sites.key_here(game.state)
    assert ("R", 3) in sites.site_at(game.state).spoils
    game.do("move Hall")
    assert not sites.site_at(game.state, place).spoils


def test_a_special_room_asks_for_no_treasure_die():
    assert "special" in Game("party add Ada; enter Barrow; move Hall", "bx").do("stock", [5])
