"""What players may see of danger, lights and dice."""

from crawltracker.session.danger.events import CalamityStruck, Check
from crawltracker.session.events import Entry, Event
from crawltracker.session.lights import events as lights
from crawltracker.session.state import State
from crawltracker.session.tables.roller import Rolled
from crawltracker.views.players.listing import retold, shown

_LIGHT = ("holder", "light", "die", "seconds", "real")

shown(CalamityStruck)
shown(lights.BurntDown, "lights")
shown(lights.Dark, "who", "blind")
shown(lights.Lit, *_LIGHT, "again")
shown(lights.Passed, *_LIGHT, "to")
for _event in (lights.Doused, lights.SetDown, lights.Taken, lights.Discarded, lights.BurntOut):
    shown(_event, *_LIGHT)


@retold(Check, when=lambda check: bool(check.lights))
def _check(check: Check, entry: Entry, state: State) -> Event | None:
    return Check(lights=check.lights)


@retold(Rolled, when=lambda rolled: rolled.shared)
def _rolled(rolled: Rolled, entry: Entry, state: State) -> Event | None:
    return rolled
