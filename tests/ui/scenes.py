"""Moments of play to look at, for the snapshots and the screenshots."""

import asyncio
from typing import NamedTuple

from crawltracker.campaign.demo import open_demo
from crawltracker.campaign.follower import Follower
from crawltracker.ui.app import CrawlApp
from crawltracker.ui.players.app import PlayersApp
from tests.game import new_campaign, play
from tests.importers.pdf.adventure import write_adventure
from tests.ui.driving import RunningApp

PARTY = "party add Ada survival=3; party add Bo; party add Cy; party add Mule mount; order Ada + Cy, Bo"
HEXES = (
    f"{PARTY}; supply rations 22; supply torches 6; hex key 1010 road name=Ferry; hex key 1411 difficult name=Fen;"
    " point 1411 A drowned chapel hidden=yes; hex key 1312 difficult; dungeon add The Bellfounder's Barrow hex=1310;"
    " hex ne road; hex se road; hex se; investigate; hustle on; hex n"
)
JOURNEY = (
    f"{PARTY}; supply food 40; supply water 60; stage 60 grassland road pace=fast start=Ferry to=Last Inn;"
    " stage 30 forest off-path to=Charcoal camp; stage 27 mountain pace=normal to=The barrow;"
    " challenge 1 other A toll at the bridge; challenge 2 encounter Wolves; challenge 3 obstacle Rockfall mile=20"
)
DEEPER = "investigate; share room text; share calamity; move 7; tell The hum stops"


class Scene(NamedTuple):
    script: str = ""
    keys: str = ""
    demo: bool = True
    players: bool = False
    adventure: bool = False  # It begins in the review of our own PDF.
    size: tuple[int, int] = (120, 36)

    def campaign(self, folder):
        return play(open_demo(folder), self.script) if self.demo else new_campaign(self.script, "The Marches", seed=4)

    def app(self, campaign):
        return PlayersApp(Follower(campaign.path)) if self.players else CrawlApp(campaign)

    def screenshot(self, folder):
        """The screen as SVG, once the keys have been pressed."""

        async def reach(campaign):
            async with self.app(campaign).run_test(size=self.size) as pilot:
                gm = RunningApp(pilot)
                if self.adventure:
                    write_adventure(folder / "adventure.pdf")
                    await gm.open_review(folder / "adventure.pdf")
                await gm.type(self.keys)
                return pilot.app.export_screenshot()

        with self.campaign(folder) as campaign:
            return asyncio.run(reach(campaign))


SCENES = {
    "delve": Scene(),
    "calamity": Scene("calamity 1", "i", size=(80, 24)),
    "fight": Scene("move 7; foe 3 giant rats", "f2 3⏎"),
    "hexes": Scene(HEXES, "⏎", demo=False),
    "planner": Scene(JOURNEY, "j↓↓", demo=False, size=(120, 24)),
    "review": Scene(PARTY, "↓↓↓↓", demo=False, adventure=True, size=(120, 30)),
    "players": Scene(DEEPER, players=True),
}
