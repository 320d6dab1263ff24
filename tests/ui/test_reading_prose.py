from crawltracker.views.status import status
from tests.ui.driving import DELVING, evening

TEXT = "Four orc sentries doze by two wolves. Each orc wears a torc worth 20 gp. The opals are worth 50 gp each."
DEN = f"{DELVING}; calamity off; describe {TEXT}"


@evening(DEN)
async def test_each_kind_of_foe_is_shown_with_its_words(gm):
    text = await gm.type("F")
    assert "4 orc sentries  “Four orc sentries doze" in text
    assert "2 wolves  “Four orc" in text


@evening(DEN)
async def test_each_find_is_shown_with_its_value_and_an_unclear_one_asks(gm):
    text = await gm.type("$")
    assert all(part in text for part in ("80 gp, 1 to value", "80 gp  “Each orc wears", "you give the value"))
    assert "What is it worth? [The opals" in await gm.type("⏎")
    await gm.type("150⏎")
    assert (status(gm.state)["haul"]["gp"], gm.game.dialogs) == (230, [])


@evening(DEN)
async def test_typed_loot_is_shown_find_by_find(gm):
    text = await gm.type("$3 gems worth 10, 50 and 100 gp, 10-40 gp")
    assert "160 gp, 1 to value" in text
    assert "What is it worth? 10-40 gp" in await gm.type("⏎")
