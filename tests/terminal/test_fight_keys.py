"""How few keys a fight takes, each sent in one burst to a real terminal."""

from crawltracker.session.encounters import sites
from tests.game import new_campaign
from tests.terminal.terminal import CRAWLTRACKER, Terminal
from tests.terminal.test_terminal import saved

HALL = "party add Ada; enter Barrow; calamity off; light Ada magical; move Hall"


def played(script, first_words, keys):
    new_campaign(script).close()
    with Terminal(CRAWLTRACKER, (80, 24)) as app:
        app.wait_for(first_words)
        app.send(f"{keys}q")
        assert app.wait_for_the_end() == 0
    return saved()


def test_four_goblins_into_a_fight_and_a_hit_in_twelve_keys():
    state = played(HALL, "Room log", "F4 gob\rf2 5\r")
    goblins = sites.foes_at(state)
    assert (state.clock.rounds, len(goblins), goblins[1].hp) == (0, 4, max(0, goblins[1].max_hp - 5))


def test_five_keys_from_the_banner_and_one_for_morale():
    table = "tables add Vats results=3 Vat imp, HD 1 (4hp), ML 1; tables use Vats for encounters; encounter"
    state = played(f"{HALL}; {table}", "ENCOUNTER", "f2 5\rl")
    assert [(foe.state, foe.broken) for foe in sites.foes_at(state)] == [("up", True), ("dead", False), ("up", True)]
