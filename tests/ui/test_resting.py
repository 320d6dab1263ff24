from tests.ui.driving import evening


@evening("party add Ada hp=20; party add Bo hp=9; party add Cy hp=7; enter Barrow; hit Ada 12; hit Cy 3", rules="5e")
async def test_a_short_rest_asks_what_each_regained_and_is_one_step(app):
    assert "how many hit points" in await app.type("Zs")
    await app.type("5⏎9⏎")
    assert [member.hp for member in app.state.party.members] == [13, 9, 7]
    await app.type("u")
    assert ([member.hp for member in app.state.party.members], app.state.clock.elapsed) == ([8, 9, 4], 0)


@evening("party add Ada; party add Dee hireling loyalty=12; enter Barrow; leave", rules="bx")
async def test_loyalty_is_offered_after_a_delve(app):
    assert "loyalty of Dee" in app.rows[-1]
    assert "Dee stays" in await app.type("L")
    assert "loyalty of Dee" not in app.rows[-1]


@evening("party add Ada; party add Bo; enter Barrow; light Ada; wait 1m; light Bo none", rules="shadowdark")
async def test_a_light_shares_anothers_timer(app):
    await app.type("ts12")
    assert app.state.lights[-1].seconds == app.state.lights[0].seconds < 3600
