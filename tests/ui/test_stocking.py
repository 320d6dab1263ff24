from tests.ui.driving import evening

HALL = "party add Ada hp=8; enter Caves; rule encounters.on false; move Hall"


@evening(HALL, rules="bx")
async def test_one_key_stocks_a_room_and_the_next_rolls_it_again(app):
    assert "stock it" in app.rows[-1]
    await app.type("G")
    first = app.state.room
    await app.type("G")
    assert first.features and app.state.room.features[0] != first.features[0]
    await app.type("u")
    assert app.state.room == first


@evening(f"{HALL}; foe 4 goblins; fight start; kill all; fight end", rules="bx")
async def test_the_loot_key_offers_the_treasure_of_the_beaten(app):
    assert "treasure type R for 4" in await app.type("$")
    await app.type("↓⏎")
    assert [loot.text.split()[1] for loot in app.state.loot.values()] == ["ep"]


@evening(f"{HALL}; loot 90 gp, a wand [of cold]; hit Ada 6; leave; bank; town 1", size=(80, 24), rules="bx")
async def test_town_has_a_view_of_its_own(app):
    for words in ("Town", "/8", "90 XP", "Bank 90 gp", "Kept a wand of cold"):
        assert words in app.text
    assert "Hex" not in app.text


@evening(f"{HALL}; move Den; back; foe orc room=Den", rules="bx")
async def test_the_banner_of_foes_goes_when_they_do(app):
    assert "▲ FOES" in await app.type(":move Den⏎")
    assert "▲ FOES" not in await app.type(":kill all⏎")
