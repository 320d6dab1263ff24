import pytest

from crawltracker.settings.toml_files import built_in_rulesets
from crawltracker.ui import real_time
from crawltracker.ui.real_time import WallClock
from tests.game import new_campaign
from tests.ui.driving import DELVING, evening, sit

PANES = {
    "revolver": ["Calamity", "20 of 20"],
    "revolver-major": ["Encounters", "2 omen"],
    "bx": ["Wandering monsters", "encounter on 1", "17%"],
    "underclock": ["Underclock", "omen at 3"],
    "tension": ["Tension", "1 of 6", "67%"],
    "hazard": ["Hazard die", "2 fatigue", "3 lights"],
    "mausritter": ["Encounters", "2 omen"],
    "cairn": ["Dungeon events", "lingering", "1 check"],
    "shadowdark": ["Random encounters", "unsafe", "crawling round", "60:00"],
    "5e": ["Torches"],
}


@pytest.mark.parametrize("rules", built_in_rulesets())
def test_each_game_shows_its_own_words_and_nothing_that_does_not_apply(rules):
    async def play(gm):
        assert all(words in gm.text for words in PANES[rules]), gm.text
        await gm.type(";")
        offered = " ".join(row.label for row in gm.game.dialog.rows)
        assert ("countdown off" in offered) == (rules in ("revolver", "underclock"))
        assert ("level of danger" in offered) == (rules == "shadowdark")
        assert ("Pause torches" in offered) == (rules == "shadowdark")
        assert ("Make noise" in offered) == (rules != "5e")

    script = DELVING if rules == "tension" else DELVING.removesuffix("; move Hall")
    sit(new_campaign(script, rules=rules), play, (80, 24))


@evening(rules="shadowdark")
async def test_noise_is_one_key_and_the_level_of_danger_is_chosen_from_a_list(gm):
    assert "Noise: encounter die" in await gm.type("!")
    assert "check in 6 min" in await gm.type("⏎k2")
    assert "in the dark" in await gm.type("td1td2")


@evening()
async def test_the_countdown_can_be_switched_off_and_on_again(gm):
    assert "switches it on" in await gm.type("ko")
    assert "20 of 20" in await gm.type("ko")


@evening()
async def test_the_roller_gives_the_chance_recalls_and_shares(gm):
    assert "chance 27.8%" in await gm.type("d2d6>=9 Ada climbs")
    await gm.type("⏎dd8⏎dclimbs⇥⏎")
    rolls = [line.entry.event for line in gm.game.campaign.log.whole()][-3:]
    assert [(roll.dice, roll.shared) for roll in rolls] == [("2d6>=9", False), ("d8", False), ("2d6>=9", True)]
    assert "rolls only 2" in await gm.type("d2d6kh3⏎")
    assert gm.game.dialog.entry == "2d6kh3"


@evening(f"{DELVING}; dice manual; pool 5", rules="tension")
async def test_real_faces_of_one_roll_may_be_parted_by_spaces(gm):
    assert "tension rolls 2, 3, 4, 5, 6, 2" in await gm.type(" 2 3 4 5 6 2⏎")
    assert "11 (6, 3, 2)" in await gm.type("d2d6!⏎6 3 2⏎")
    assert "13 (1, 12)" in await gm.type("d2d20⏎1 12⏎")
    assert gm.state.clock.elapsed == 1200


@evening("")
async def test_the_first_launch_asks_which_game(gm):
    assert all(words in gm.text for words in ("Which game", "Shadowdark", "Cairn"))
    await gm.type("ose⏎Ada, Bo⏎Mine⏎⏎⏎")
    assert (gm.state.rules.name, gm.state.lights[0].seconds, gm.game.dialog) == ("bx", 3600, None)


@evening("")
async def test_typing_the_party_at_once_plays_the_default_game(gm):
    await gm.type("Ada, Bo⏎Mine⏎⏎⏎")
    assert (gm.state.rules.name, gm.state.dungeon.name, len(gm.state.party.members)) == ("revolver", "Mine", 2)


@evening("", rules="cairn")
async def test_a_campaign_made_for_a_game_is_not_asked_again(gm):
    assert "Who goes down" in gm.text


class Wall:
    """Stands in for the wall clock, once the app's own timer is out of the way."""

    def __init__(self, gm):
        self.gm, self.now = gm, 0
        gm.monkeypatch.setattr(real_time, "monotonic", lambda: self.now)

    async def passes(self, seconds, at_once=False):
        for step in [seconds] if at_once else [1] * seconds:
            self.now += step
            self.gm.game.service(WallClock).ticker.tick()
        self.gm.app.update_view()
        return await self.gm.send()


SHADOWDARK = {"script": "party add Ada; rule encounters.on no; enter Mine", "rules": "shadowdark"}


@evening(**SHADOWDARK)
async def test_a_real_time_torch_burns_outside_the_history(gm):
    wall = Wall(gm)
    await gm.type("t1 u")
    actions = gm.game.campaign.actions
    assert "59:29" in await wall.passes(31)
    assert (gm.state.lights[0].seconds, gm.game.campaign.actions) == (3570, actions)
    assert "59:29" in await gm.type("U")
    assert gm.state.clock.elapsed == 360


@evening(**SHADOWDARK)
async def test_it_does_not_burn_while_paused_or_asleep(gm):
    wall = Wall(gm)
    assert not gm.game.service(WallClock).ticker.is_running
    await gm.type("t1")
    assert "60:00" in await wall.passes(7200, at_once=True)
    await wall.passes(2)
    assert "PAUSED" in await gm.type("P")
    assert not gm.game.service(WallClock).ticker.is_running
    await wall.passes(100)
    await gm.type("P")
    assert "59:55" in await wall.passes(3)


@evening(**SHADOWDARK)
async def test_it_goes_out_with_a_banner_and_undo_can_pass_that(gm):
    wall = Wall(gm)
    await gm.type(":light Ada 10s real⏎")
    assert "last light" in await wall.passes(9)
    assert "DARKNESS" in await wall.passes(1)
    await gm.type("u")
    await wall.passes(3)
    assert "Undone: light Ada" in await gm.type("u")


@evening(**SHADOWDARK)
async def test_leaving_keeps_the_last_seconds_of_burning(gm):
    wall = Wall(gm)
    await gm.type("t1")
    await wall.passes(2)
    gm.game.service(WallClock).save_before_leaving()
    assert gm.state.lights[0].seconds == 3598
