"""Random keys, clicks and sizes on every screen: only clear refusals may come back."""

import os
import random
import re

import pytest
from rich.cells import cell_len
from textual import events

from crawltracker.campaign.demo import open_demo
from crawltracker.language.commands import parse
from crawltracker.ui import keymap
from crawltracker.ui.pane import Pane
from tests.game import COMMANDS, PREPARED, new_campaign
from tests.ui.driving import evening, key_event, sit

OPENERS = [keys for action in keymap.ACTIONS.values() for keys in action.keys.split()[:1] if keys != "q"]
KEYS = [
    *"⏎⏎⏎⏎⏎⏎⇥⇥↓↓↓↓↑↑←→⌫⌦  ", *"123456780aacdeefghlmnoprsstuuvwxxz[]<>+-/",
    "pageup", "pagedown", "home", "end", "ctrl+s", "shift+tab",
]  # fmt: skip
WORDS = [
    "Ada",
    "1",
    "2",
    "10m",
    "ne",
    "forest",
    "d6",
    "[/]",
    "[Trap]",
    "竜の巣",
    "é" * 70,
    "0",
    "-1",
    "yes",
    "1010",
    "*a* `b`",
    "\x1b[31m",
]
SIZES = [(120, 36), (80, 24), (200, 50), (56, 15), (100, 20), (20, 5)]
# Longer hunts: MONKEYS=200 python -m pytest tests/ui/test_monkey.py
SEEDS = range(int(os.environ.get("MONKEYS", 6)))


@pytest.mark.parametrize("seed", SEEDS)
def test_monkey(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    chance = random.Random(seed)
    start = [
        PREPARED,
        f"{PREPARED}; leave",
        f"{PREPARED}; dice manual",
        f"{PREPARED}; leave; stage remove 1; stage remove 1",
        "",
    ]
    campaign = open_demo(tmp_path) if seed % 3 == 0 else new_campaign(chance.choice(start))

    async def press_at_random(gm):
        game = gm.game
        for _ in range(120):
            dice = chance.random()
            if dice < 0.1 and not gm.app.editor:
                game.dialogs.clear()
                await gm.send(key_event(":"), events.Paste(chance.choice(COMMANDS)), key_event("⏎"))
            elif dice < 0.15 and not gm.app.editor:
                game.dialogs.clear()
                await gm.type(["ctrl+p", *["pagedown"] * chance.randrange(17), *"↓" * chance.randrange(10), "⏎"])
            elif game.dialog is None:
                await gm.type([chance.choice(OPENERS)])
            elif dice < 0.3 and game.dialog.entry is not None:
                await gm.send(events.Paste(chance.choice(WORDS)))
            else:
                await gm.type(["⎋"] if dice > 0.85 else chance.choices(KEYS, k=chance.randint(1, 5)))
            if gm.app.return_code is not None:
                return
            if chance.random() < 0.1:
                x, y = (chance.randrange(length) for length in gm.app.size)
                await gm.mouse(events.MouseDown, x, y)
                await gm.mouse(events.MouseUp, x, y)
            if chance.random() < 0.05:
                await gm.pilot.resize_terminal(*chance.choice(SIZES))
                await gm.send()
            check_the_screen(gm)

    sit(campaign, press_at_random)


def check_the_screen(gm):
    for row in gm.rows:
        assert row.replace("\u00a0", " ").isprintable() and cell_len(row) == gm.app.size.width, row
    assert not stale_panes(gm)


def stale_panes(gm):
    """The panes in view that differ from a new one of their kind, in their lines, their colours or their borders."""

    def looks(pane):
        return [(line.plain, line.spans) for line in (*pane.lines, *pane.edges())], pane.classes

    stale = set()
    for pane, region in gm.game.pane_regions.items():
        fresh = type(pane)(gm.game)
        if hasattr(pane, "scrolled_topic"):  # A room's long text is wrapped in full only once it has been scrolled.
            fresh.scrolled_topic = pane.scrolled_topic
        fresh.show_at(region.size)
        if looks(fresh) != looks(pane):
            stale.add(type(pane))
    return stale


# Each pane is in view before and after at least one of these commands that changes it.
TOUR = """
describe Dusty; move Crypt; describe Damp; correct place 1; correct place 2; light Cy; calamity 3; order Cy, Bo, Ada
foe 2 Orc, AC 6, HD 1, hp 5; hit 1 2; foe clear; loot 10 gp; split Bo; wait 1m; regroup
leave; loot 1 gp; xp 8; party add Dee; hex at 1010; loot 5 gp; supply rations 5; supply rations 9; hex key 1010 road
stage 30 forest; calendar greyhawk; travel
"""


@evening(size=(200, 50))
async def test_the_comparison_can_fail_for_every_pane(gm):
    gm.monkeypatch.setattr(Pane, "begin_frame", lambda pane: None)  # Now each keeps what it first drew.
    caught = set()
    for command in re.split(r"; |\n", TOUR.strip()):
        gm.game.play(parse(command, gm.state))
        gm.game.dismiss()
        gm.game.show_previously = True
        gm.app.update_view()
        await gm.send()
        caught |= stale_panes(gm)
    assert caught == {spec.make for subject in keymap.SUBJECTS for spec in subject.panes}
