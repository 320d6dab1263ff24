"""Selecting, clicking and the wheel."""

import pyperclip
from textual import events

from tests.ui.driving import DELVING, evening

LONG_ROOM = f"{DELVING}; " + "".join(f"feature Thing {number}; " for number in range(60))


@evening(f"{DELVING}; describe A cold and narrow hall.")
async def test_text_is_selected_by_dragging_and_copied(gm):
    x, y = gm.find("cold and narrow")
    await gm.mouse(events.MouseDown, x, y)
    await gm.mouse(events.MouseMove, x + 7, y)
    assert "ctrl+c copies" in await gm.mouse(events.MouseUp, x + 7, y)
    await gm.type(["ctrl+c"])
    assert (gm.app.clipboard, gm.game.dialog, gm.app.return_code) == ("cold and", None, None)


@evening()
async def test_a_click_places_the_cursor(gm):
    await gm.type("nBo badly")
    await gm.click("badly")
    await gm.type("lies ⏎")
    assert gm.game.campaign.log.notes([1])[0].text == "Bo lies badly"


@evening()
async def test_only_the_left_button_acts(gm):
    await gm.click("turn 10 min", button=2)
    await gm.click("turn 10 min", button=3)
    assert gm.state.clock.elapsed == 600
    await gm.click("turn 10 min")
    assert gm.state.clock.elapsed == 1200


@evening(LONG_ROOM)
async def test_the_wheel_scrolls_the_pane_under_it(gm):
    assert "detail Thing 0 " not in await gm.wheel("detail Thing 9", 2)
    assert gm.game.log_end is None
    assert "end returns" in await gm.wheel("Room log", -2)
    await gm.type("v")
    assert "detail Thing 0 " not in await gm.wheel("detail Thing 9", 3)


@evening(f"{DELVING}; describe {'Dust lies here. ' * 400} The-end")
async def test_the_wheel_reaches_the_end_of_a_text_of_many_screens(gm):
    assert "v shows all" in gm.text
    assert "The-end" in await gm.wheel("Dust lies", 100)


@evening()
async def test_copied_is_said_only_when_the_system_took_the_text(gm):
    def refuse(text):
        raise pyperclip.PyperclipException

    taken = []
    gm.monkeypatch.setattr(pyperclip, "copy", taken.append)
    await gm.type("nRats")
    assert "Copied" in await gm.type(["shift+home", "ctrl+c"])
    assert taken == ["Rats"]
    gm.monkeypatch.setattr(pyperclip, "copy", refuse)
    assert "if it allows that" in await gm.type(["ctrl+c"])
    assert "Copied" not in gm.text
