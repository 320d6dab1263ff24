"""Where the panes go, and how much of the screen a key touches."""

import random
import re
from pathlib import Path

import pytest
from rich.color import ColorSystem
from textual.app import App
from textual.color import Color
from textual.screen import ModalScreen
from textual.widgets import Input

import crawltracker.ui
from crawltracker.ui.party.order_pane import OrderPane
from crawltracker.ui.widgets.painter import Painter
from crawltracker.ui.widgets.text import fit, line
from tests.game import new_campaign
from tests.ui.driving import DELVING, evening, key_event, sit


@pytest.mark.parametrize(("size", "lines"), [((120, 36), 26), ((80, 24), 10), ((100, 40), 28)])
def test_a_long_room_takes_the_space_that_others_do_not_need(size, lines):
    features = "".join(f"feature Thing {number}; " for number in range(lines))

    async def look(gm):
        assert all(f"detail Thing {number} " in gm.text for number in range(lines))
        assert "shows all" not in gm.text and "Room log" in gm.text

    sit(new_campaign(f"{DELVING}; move Crypt; {features}"), look, size)


@evening(f"{DELVING}; calamity off")
async def test_a_plain_turn_lays_nothing_out_and_leaves_other_panes_alone(gm):
    layouts = []
    gm.app.screen.screen_layout_refresh_signal.subscribe(gm.app, layouts.append, immediate=True)
    order = gm.app.query_one(OrderPane)
    gm.monkeypatch.setattr(order, "_repaint", None)
    assert "08:20" in await gm.type(" ")
    assert not layouts
    await gm.type("n")
    assert layouts


@evening()
async def test_a_field_can_be_told_from_the_background_at_256_colours(gm):
    for name in ("torchlight", "textual-dark", "textual-light", "nord"):
        gm.app.theme = name
        variables = gm.app.get_css_variables()
        colours = (Color.parse(variables[each]).rich_color for each in ("field", "background"))
        assert len({colour.downgrade(ColorSystem.EIGHT_BIT).number for colour in colours}) == 2, name


@evening()
async def test_no_private_name_of_textuals_is_used_or_overridden_but_its_parser(gm):
    theirs = {name for each in (App(), Input(), ModalScreen()) for name in dir(each)}
    source = "\n".join(path.read_text("utf-8") for path in Path(crawltracker.ui.__file__).parent.rglob("*.py"))
    ours = set(re.findall(r"(?:\.|    def )(_[a-z]\w*)", source))
    assert (ours & theirs, re.findall(r"textual[.\w]*\._\w+", source)) == (set(), ["textual._xterm_parser"])


@evening()
async def test_a_row_is_painted_in_the_styles_that_textual_would_give_it(gm):
    chance, widget = random.Random(1), gm.app.play_screen.header
    for _ in range(300):
        parts = [("ab漢 "[: chance.randrange(5)], chance.choice(("", "bold", "$flame reverse"))) for _ in range(4)]
        content, width = line(*parts).stylize(chance.choice(("", "", "italic")), 1, 4), chance.randrange(1, 16)
        theirs = fit(content, width).render(widget.visual_style, end="")
        ours = Painter(widget).segments(content, width)
        expected = [(character, style.rich_style) for text, style in theirs for character in text]
        assert [(character, each.style) for each in ours for character in each.text] == expected


@evening()
async def test_no_control_code_reaches_the_terminal(gm):
    segments = Painter(gm.app.play_screen.header).segments(line("a\x1b[2J\r\tb"), 10)
    assert "".join(each.text for each in segments) == "a [2J  b  "


@evening(f"{DELVING}; describe {'Dust and bones. ' * 900}The last words; secret A loose flagstone")
async def test_a_very_long_room_shows_its_secrets_first_and_can_be_read_to_the_end(gm):
    assert "A loose flagstone" in gm.text
    assert "↓ more" in await gm.type("v")
    assert re.search(r"↓ \d+ more", await gm.type("↓"))
    text = await gm.send(key_event("end"))
    assert "The last words" in text and "A loose flagstone" in text
