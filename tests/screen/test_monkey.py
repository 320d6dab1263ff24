"""Random keys, clicks and sizes on every screen: only clear refusals may come back."""

import os
import random

import pytest
from rich.cells import cell_len
from textual import events

from crawltracker.campaign.demo import open_demo
from crawltracker.ui import keymap
from crawltracker.ui.ink import width_of
from tests.game import COMMANDS, PREPARED, new_campaign
from tests.screen.driving import key_event, sit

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
# Longer hunts: MONKEYS=200 python -m pytest tests/screen/test_monkey.py
SEEDS = range(int(os.environ.get("MONKEYS", 8)))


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

    async def evening(sitting):
        app, desk = sitting.app, sitting.app.desk
        for _ in range(500):
            dice, size = chance.random(), chance.choice(SIZES)
            if dice < 0.04:
                desk.screens.clear()
                keys = [key_event(":"), events.Paste(chance.choice(COMMANDS)), key_event("⏎")]
            elif dice < 0.07:
                desk.screens.clear()
                keys = [
                    key_event("ctrl+p"),
                    *[key_event("pagedown")] * chance.randrange(17),
                    *[key_event("↓")] * chance.randrange(10),
                ]
            elif desk.screen is None:
                keys = [key_event(chance.choice(OPENERS))]
            elif dice < 0.3 and desk.screen.entry is not None:
                keys = [events.Paste(chance.choice(WORDS))]
            else:
                keys = [key_event("⎋" if dice > 0.9 else chance.choice(KEYS))]
            for key in keys:
                await app.on_event(key)
            if chance.random() < 0.08:
                await app.on_event(
                    events.MouseDown(None, chance.randrange(120), chance.randrange(36), 0, 0, 1, False, False, False)
                )
            rows, _ = app._layout.frame(*size)
            assert len(rows) == size[1] or size == (20, 5)
            for row in rows:
                text = "".join(span.text for span in row)
                assert text.isprintable() or "\u00a0" in text, text
                assert not text.startswith(("│", "╭", "╰")) or cell_len(text) == width_of(row) == size[0], text
            if app.return_code is not None:
                return

    sit(campaign, evening)
