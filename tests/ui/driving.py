"""Playing the app under Pilot, and reading its screen as text."""

import asyncio

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from crawltracker.campaign.demo import open_demo
from crawltracker.ui.app import CrawlApp
from tests.game import new_campaign

DELVING = "party add Ada; party add Bo; party add Cy; enter Barrow; light Ada; light Bo; move Hall"
NAMED = {
    "⏎": "enter", "⎋": "escape", "⇥": "tab", "↑": "up", "↓": "down", "←": "left", "→": "right",
    "⌫": "backspace", "⌦": "delete", " ": "space",
}  # fmt: skip


def key_event(key):
    """From one character, a symbol in NAMED, or a name such as ctrl+p."""
    name = NAMED.get(key, key)
    return events.Key(name, " " if name == "space" else name if len(name) == 1 else None)


class RunningApp:
    """Events go through the app's queue, as a terminal's do, and all those of one call arrive as one burst."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def game(self):
        return self.app.game

    @property
    def state(self):
        return self.game.state

    async def send(self, *burst):
        for event in burst:
            self.app.post_message(event)
        for _ in range(3):  # A click goes to a widget and back to the app, which then updates the widgets.
            drained = asyncio.Event()
            if self.app.return_code is not None or not self.app.call_later(drained.set):
                return ""
            await drained.wait()
            await self.pilot.pause(0)
        return self.text

    async def type(self, keys):
        return await self.send(*map(key_event, keys))

    async def open_review(self, path):
        """Import a file that is read in the background, and wait for its review."""
        await self.type(f"I{path}⏎")
        return await self.wait_for_work()

    async def wait_for_work(self):
        await self.app.workers.wait_for_complete()
        return await self.send()

    @property
    def rows(self):
        screen = self.app.screen
        rows = [[" "] * screen.size.width for _ in range(screen.size.height)]
        placed = [(screen.find_widget(each), each) for each in screen.query("*") if each.is_on_screen and each.region]
        for geometry, widget in sorted(placed, key=lambda pair: pair[0].order):
            x, top, width, height = geometry.region
            if widget.is_container:
                continue
            for y, strip in enumerate(widget.render_lines(Region(0, 0, width, height)), top):
                cells = [cell for character in strip.text for cell in (character, "")[: cell_len(character)]]
                if 0 <= y < len(rows):
                    rows[y][x : x + width] = cells
        return ["".join(row) for row in rows]

    @property
    def text(self):
        return "\n".join(self.rows)

    def find(self, words):
        assert words in self.text, self.text
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row)
        return cell_len(row[: row.index(words)]), y

    async def mouse(self, kind, x, y, button=1):
        return await self.send(kind(None, x, y, 0, 0, button, False, False, False))

    async def click(self, words, button=1):
        x, y = self.find(words)
        await self.mouse(events.MouseDown, x, y, button)
        return await self.mouse(events.MouseUp, x, y, button)

    async def wheel(self, words, notches):
        """Down if positive."""
        x, y = self.find(words)
        for _ in range(abs(notches)):
            await self.mouse(events.MouseScrollDown if notches > 0 else events.MouseScrollUp, x, y, 0)
        return self.text


def sit(campaign, play, size=(120, 36)):
    """Run `play(gm)` against the app."""

    async def run():
        app = CrawlApp(campaign)
        async with app.run_test(size=size) as pilot:
            gm = RunningApp(pilot)
            await gm.send()
            await play(gm)
        app.game.campaign.close()

    asyncio.run(run())


def evening(script=DELVING, size=(120, 36), **options):
    """Make a test of an evening on a new campaign, or with no script on the demo."""

    def decorate(play):
        def test(tmp_path, monkeypatch):
            monkeypatch.chdir(tmp_path)

            async def run(gm):
                gm.folder, gm.monkeypatch = tmp_path, monkeypatch
                await play(gm)

            sit(open_demo(tmp_path) if script is None else new_campaign(script, **options), run, size)

        return test

    return decorate
