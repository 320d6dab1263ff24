"""The app is killed at random moments. Whatever had reached the screen must be in the file."""

import os
import random
import re
import signal
import sqlite3
import time
from contextlib import closing

from crawltracker.campaign.campaign import Campaign
from tests.game import new_campaign
from tests.terminal.terminal import CRAWLTRACKER, Terminal

# The long version: KILLS=200 python -m pytest tests/terminal/test_kills.py
KILLS = int(os.environ.get("KILLS", 6))


def shown(text):
    day, hours, minutes = map(int, re.search(r"Day (\d+) · (\d\d):(\d\d)", text).groups())
    return (day - 1) * 86400 + (hours - 8) * 3600 + minutes * 60


def test_no_shown_action_is_lost():
    chance, saved = random.Random(1), 0
    with new_campaign("party add Ada; enter Barrow; light Ada magical; move") as campaign:
        path = campaign.path
    for kill in range(KILLS):
        with Terminal(CRAWLTRACKER) as app:
            before = shown(app.wait_for("Room log"))
            assert before >= saved
            app.settle()
            if kill % 2:  # At the instant that the first byte of a change is painted.
                app.send(" ")
                assert app.read(30)
            else:  # Somewhere in a burst of saves.
                app.send(" i" * 40)
                time.sleep(chance.uniform(0, 0.12))
            app.process.send_signal(signal.SIGKILL)
            app.wait_for_the_end()
            seen = shown(app.text)
        with Campaign(path) as campaign, closing(sqlite3.connect(path)) as database:
            saved = campaign.state.clock.elapsed
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert saved >= seen and (saved > before or not kill % 2)
