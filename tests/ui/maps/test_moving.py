import pytest

from tests.game import new_campaign, play
from tests.maps.playing import CELLAR
from tests.ui.driving import evening, sit

QUIET = "party add Ada; party add Bo; rule calamity.on false; rule encounters.on false; enter Barrow; light Ada 9h"
HALL = f"{QUIET}; move Hall"


def cellar(tmp_path, script, rules="bx"):
    (tmp_path / "cellar.md").write_text(CELLAR, "utf-8")
    return play(new_campaign(QUIET, rules=rules), f"leave; import {tmp_path / 'cellar.md'}; enter Cellar; {script}")


def exits(gm):
    return [(way.to, way.direction, way.kind) for way in gm.state.room.exits]


@pytest.mark.parametrize("size", [(120, 36), (80, 24), (160, 60)])
def test_an_arrow_picks_an_exit_on_a_map_that_stays_in_view(tmp_path, size):
    async def steps(gm):
        screen = await gm.type("m→")
        assert "▐7▌" in screen
        assert "▸ e 3 Pool" in screen
        assert "▸ e 4 Store" in await gm.type("→")
        assert "•" in gm.text
        await gm.type("⏎")
        assert gm.state.room.key == "4"

    sit(cellar(tmp_path, "move 7; reveal Needle; unlock 3"), steps, size)


@evening(f"{HALL}; move Crypt; move Well")
async def test_an_exit_with_no_direction_lies_where_the_map_shows_it(gm):
    await gm.type("m←⏎")
    assert gm.state.room.name == "Crypt"


@evening(HALL)
async def test_an_arrow_toward_no_exit_says_so_and_enter_makes_one(gm):
    assert "No exit leads north" in await gm.type("m↑")
    await gm.type("⏎")
    assert exits(gm) == [("1", "s", "open")]


def test_in_prep_an_arrow_toward_no_exit_makes_nothing(tmp_path):
    async def steps(gm):
        assert "No exit leads north" in await gm.type("m↑⏎")
        assert (gm.state.room.key, len(gm.state.index.rooms)) == ("7", 4)

    sit(cellar(tmp_path, "move 7"), steps)


@evening(f"{HALL}; room add Ossuary; room add Well")
async def test_a_way_and_a_known_room_never_make_a_second(gm):
    await gm.type("me Ossuary⏎")
    assert (gm.state.room.key, exits(gm)) == ("2", [("1", "w", "open")])
    await gm.type("mw 1⏎mn 3⏎")
    assert (gm.state.room.name, len(gm.state.index.rooms)) == ("Well", 3)


@evening(HALL)
async def test_doors_are_noted_together_and_named_on_entering(gm):
    await gm.type("D→↑k<⏎")
    assert exits(gm) == [("2", "e", "door"), ("3", "n", "locked"), ("4", "up", "stairs")]
    await gm.type("me Crypt⏎")
    assert (gm.state.room.title, len(gm.state.index.rooms)) == ("2 Crypt", 4)
    await gm.type("uuu")
    assert exits(gm) == []


@evening(HALL)
async def test_escape_notes_nothing(gm):
    await gm.type("D→↓⎋")
    assert exits(gm) == []


@evening(f"{HALL}; move Crypt; move Well; leave; enter Barrow")
async def test_on_coming_back_the_entrance_is_first_and_a_deep_room_has_its_route(gm):
    screen = await gm.type("m")
    assert "▸ 1 Hall" in screen
    assert "3 rooms, in by 1 · 30 min" in screen
    before = gm.state.clock.elapsed
    await gm.type("Well⏎")
    assert (gm.state.room.name, gm.state.clock.elapsed - before) == ("Well", 1800)


@evening(f"{HALL}; exit Vault direction=e kind=stuck; rule encounters.on true; dice manual", rules="bx")
async def test_a_stuck_door_is_forced_with_real_dice_and_a_failure_offers_noise(gm):
    assert "Go through anyway" in await gm.type("m→⏎")
    screen = await gm.type("⇥+f4⏎")
    assert "Bo fails to force" in screen
    assert "Roll for noise" in screen
    assert gm.state.room.name == "Hall"
    assert "Roll for noise" not in await gm.type("f3⏎")
    await gm.type("⏎6⏎")
    assert gm.state.room.name == "Vault"


@evening(f"{HALL}; exit Vault direction=e kind=locked")
async def test_the_gm_says_whether_a_lock_was_picked(gm):
    assert "fails to pick" in await gm.type("D→pn")
    await gm.type("py⏎")
    assert gm.state.room.name == "Vault"


def test_a_trap_on_a_door_is_shown_before_anything_opens_it(tmp_path):
    async def steps(gm):
        assert "Trap, not found: Needle" in await gm.type("D→o")
        assert gm.state.visit(gm.state.delve.dungeon, "7").opened == ()

    sit(cellar(tmp_path, "move 7"), steps)


@evening(f"{HALL}; exit Vault kind=locked; move Crypt; move Well")
async def test_a_route_stops_at_a_locked_door(gm):
    assert "Force it" in await gm.type("mVault⏎")
    assert gm.state.room.name == "Hall"
    await gm.type("g")
    assert gm.state.room.name == "Vault"


TWO_WAYS = f"{HALL}; exit Vault direction=e kind=locked; exit Vault direction=n kind=door new=yes"


@evening(TWO_WAYS)
async def test_each_exit_to_one_room_has_its_own_row(gm):
    assert "▸ e 2 Vault (locked)" in await gm.type("m→")
    assert "Force it" in await gm.type("⏎")
    await gm.type("o⏎")
    assert gm.state.visit("1", "2").walked == ("1",)
    await gm.type("bm↑⏎")
    assert gm.state.visit("1", "2").walked == ("1", "1 #2")


@evening(TWO_WAYS)
async def test_the_door_list_changes_only_the_selected_exit(gm):
    await gm.type("D→k")
    assert exits(gm) == [("2", "e", "stuck"), ("2", "n", "door")]
    await gm.type("x")
    assert exits(gm) == [("2", "n", "door")]


@pytest.mark.parametrize("keys", ["b", "mout⏎"])
def test_a_door_shut_behind_the_party_is_asked_about(keys):
    async def steps(gm):
        assert "Force it" in await gm.type(keys)
        assert gm.state.room.name == "Crypt"

    sit(new_campaign(f"{HALL}; move Crypt; exit Hall kind=stuck"), steps)
