import json

from tests.game import new_campaign, play
from tests.importers.files import donjon
from tests.ui.driving import evening, sit


def test_a_large_plan_pans_and_comes_back_to_the_party(tmp_path):
    async def steps(gm):
        assert "▐1▌" in await gm.type("M")
        start = gm.text
        assert await gm.type("hhh") == start
        screen = await gm.type("l" * 10)
        assert "▐1▌" not in screen
        assert "15?" in screen
        assert await gm.type("p") == start
        assert "3 · unvisited" in await gm.type("→→")

    (tmp_path / "gaol.json").write_text(json.dumps(donjon(40)), "utf-8")
    sit(
        play(new_campaign("party add Ada"), f"import {tmp_path / 'gaol.json'}; enter Long Gaol; move 1"),
        steps,
        (80, 24),
    )


@evening(None)
async def test_the_legend_the_overview_and_other_levels_are_one_key_away(gm):
    screen = await gm.type("M")
    assert "6 Ossuary (players' 4)" in screen
    assert "≈ ≈" in screen
    assert "portcullis" not in screen
    assert "portcullis" in await gm.type("?")
    assert "≈" not in await gm.type("o")
    assert "10 Casting pit" in await gm.type("o>")


@evening(None)
async def test_a_click_on_a_rooms_floor_opens_the_map_there(gm):
    assert "5 Quenching pool (players' 3)" in await gm.click("≈ ≈")
