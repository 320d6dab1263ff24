import pytest

from tests.game import new_campaign, play
from tests.maps.playing import CELLAR
from tests.ui.driving import evening, sit

QUIET = "party add Ada; party add Bo; rule calamity.on false; rule encounters.on false; enter Barrow; light Ada 9h"
HALL = f"{QUIET}; move Hall"


def cellar(tmp_path, script, rules="bx"):
    (tmp_path / "cellar.md").write_text(CELLAR, "utf-8")
    return play(new_campaign(QUIET, rules=rules), f"leave; import {tmp_path / 'cellar.md'}; enter Cellar; {script}")


def exits(sitting):
    return [(way.to, way.direction, way.kind) for way in sitting.state.room.exits]


@pytest.mark.parametrize("size", [(120, 36), (80, 24), (160, 60)])
def test_an_arrow_picks_an_exit_on_a_map_that_stays_in_view(tmp_path, size):
    async def steps(sitting):
        screen = await sitting.type("m→")
        assert "▐7▌" in screen
        assert "▸ e 3 Pool" in screen
        assert "▸ e 4 Store" in await sitting.type("→")
        assert "•" in sitting.text
        await sitting.type("⏎")
        assert sitting.state.room.key == "4"

    sit(cellar(tmp_path, "move 7; investigate; unlock 3"), steps, size)


@evening(f"{HALL}; move Crypt; move Well")
async def test_an_exit_with_no_direction_lies_where_the_map_shows_it(sitting):
    await sitting.type("m←⏎")
    assert sitting.state.room.name == "Crypt"


@evening(HALL)
async def test_an_arrow_toward_no_exit_says_so_and_enter_makes_one(sitting):
    assert "No exit leads north" in await sitting.type("m↑")
    await sitting.type("⏎")
    assert exits(sitting) == [("1", "s", "open")]


def test_in_prep_an_arrow_toward_no_exit_makes_nothing(tmp_path):
    async def steps(sitting):
        assert "No exit leads north" in await sitting.type("m↑⏎")
        assert (sitting.state.room.key, len(sitting.state.index.rooms)) == ("7", 4)

    sit(cellar(tmp_path, "move 7"), steps)


@evening(f"{HALL}; room add Ossuary; room add Well")
async def test_a_way_and_a_known_room_never_make_a_second(sitting):
    await sitting.type("me Ossuary⏎")
    assert (sitting.state.room.key, exits(sitting)) == ("2", [("1", "w", "open")])
    await sitting.type("mw 1⏎mn 3⏎")
    assert (sitting.state.room.name, len(sitting.state.index.rooms)) == ("Well", 3)


@evening(HALL)
async def test_doors_are_noted_together_and_named_on_entering(sitting):
    await sitting.type("D→↑k<⏎")
    assert exits(sitting) == [("2", "e", "door"), ("3", "n", "locked"), ("4", "up", "stairs")]
    await sitting.type("me Crypt⏎")
    assert (sitting.state.room.title, len(sitting.state.index.rooms)) == ("2 Crypt", 4)
    await sitting.type("uuu")
    assert exits(sitting) == []


@evening(HALL)
async def test_escape_notes_nothing(sitting):
    await sitting.type("D→↓⎋")
    assert exits(sitting) == []


@evening(f"{HALL}; move Crypt; move Well; leave; enter Barrow")
async def test_on_coming_back_the_entrance_is_first_and_a_deep_room_has_its_route(sitting):
    screen = await sitting.type("m")
    assert "▸ 1 Hall" in screen
    assert "3 rooms, in by 1 · 30 min" in screen
    before = sitting.state.clock.elapsed
    await sitting.type("Well⏎")
    assert (sitting.state.room.name, sitting.state.clock.elapsed - before) == ("Well", 1800)


@evening(f"{HALL}; exit Vault direction=e kind=stuck; rule encounters.on true; dice manual", rules="bx")
async def test_a_stuck_door_is_forced_with_real_dice_and_a_failure_offers_noise(sitting):
    assert "Go through anyway" in await sitting.type("m→⏎")
    screen = await sitting.type("⇥+f4⏎")
    assert "Bo fails to force" in screen
    assert "Roll for noise" in screen
    assert sitting.state.room.name == "Hall"
    assert "Roll for noise" not in await sitting.type("f3⏎")
    await sitting.type("⏎6⏎")
    assert sitting.state.room.name == "Vault"


@evening(f"{HALL}; exit Vault direction=e kind=locked")
async def test_the_gm_says_whether_a_lock_was_picked(sitting):
    assert "fails to pick" in await sitting.type("D→pn")
    await sitting.type("py⏎")
    assert sitting.state.room.name == "Vault"


def test_a_trap_on_a_door_is_shown_before_anything_opens_it(tmp_path):
    async def steps(sitting):
        assert "Trap, not found: Needle" in await sitting.type("D→o")
        assert sitting.state.visit(sitting.state.delve.dungeon, "7").opened == ()

    sit(cellar(tmp_path, "move 7"), steps)


@evening(f"{HALL}; exit Vault kind=locked; move Crypt; move Well")
async def test_a_route_stops_at_a_locked_door(sitting):
    assert "Force it" in await sitting.type("mVault⏎")
    assert sitting.state.room.name == "Hall"
    await sitting.type("g")
    assert sitting.state.room.name == "Vault"
