"""Playing the app under Pilot, and reading its screen as text."""

import asyncio

from textual import events

from crawltracker.ui.app import CrawlApp

NAMED = {
    "⏎": "enter", "⎋": "escape", "⇥": "tab", "↑": "up", "↓": "down", "←": "left", "→": "right",
    "⌫": "backspace", "⌦": "delete", " ": "space",
}  # fmt: skip


def key_event(key):
    """From one character, a symbol in NAMED, or a name such as ctrl+p."""
    name = NAMED.get(key, key)
    return events.Key(name, " " if name == "space" else name if len(name) == 1 else None)


class Sitting:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def state(self):
        return self.app.desk.state

    async def type(self, keys):
        for key in keys:
            await self.app.on_event(key_event(key))
        await self.pilot.pause()
        return self.text

    @property
    def rows(self):
        return [self.app.board.render_line(y).text for y in range(self.app.size.height)]

    @property
    def text(self):
        return "\n".join(self.rows)

    async def click(self, words):
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row)
        await self.app.on_event(events.MouseDown(None, row.index(words), y, 0, 0, 1, False, False, False))
        await self.pilot.pause()
        return self.text


def sit(campaign, evening, size=(120, 36)):
    """Run `evening(sitting)` against the app."""

    async def run():
        app = CrawlApp(campaign)
        async with app.run_test(size=size) as pilot:
            await evening(Sitting(pilot))
        app.desk.campaign.close()

    asyncio.run(run())
