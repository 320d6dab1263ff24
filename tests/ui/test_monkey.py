"""Random keys, clicks and sizes on every screen: only clear refusals may come back."""

import os
import random

import pytest
from rich.cells import cell_len
from textual import events

from crawltracker.campaign.demo import open_demo
from crawltracker.ui import keymap
from crawltracker.ui.pane import FillingPane
from tests.game import COMMANDS, PREPARED, new_campaign
from tests.ui.driving import key_event, sit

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

    async def evening(gm):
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

    sit(campaign, evening)


def check_the_screen(gm):
    """No border is broken, and no pane shows an old state because its `view` leaves something out."""
    for row in gm.rows:
        assert row.replace("\u00a0", " ").isprintable() and cell_len(row) == gm.app.size.width, row
    for pane, region in gm.game.pane_regions.items():
        if isinstance(pane, FillingPane):
            fresh = pane.content_at(region.size)
        else:
            fresh = pane.draw(region.width - 4)
        shown = [line.plain for line in pane.lines]
        assert shown in ([line.plain for line in fresh.lines], [line.plain for line in fresh.brief]), pane
