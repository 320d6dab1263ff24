"""Gives each entry of the log its colour and its marks."""

import re

from textual.content import Content

from crawltracker.session.dungeon.events import Measured
from crawltracker.session.encounters.events import Hit
from crawltracker.session.events import Entry, Event, Weight
from crawltracker.session.harm.events import Attacked, DeathSaved, SavesRolled, Turned
from crawltracker.session.rewards.events import HaulChanged, LootCorrected, Looted
from crawltracker.session.tables.roller import ChanceAsked
from crawltracker.ui.widgets.text import line
from crawltracker.views.log import LogLine

_STYLES = {
    Weight.BOOKKEEPING: "$muted",
    Weight.REMINDER: "$caution",
    Weight.ASIDE: "$secret",
    Weight.ROUTINE: "$muted",
    Weight.PLAIN: "$foreground",
    Weight.TOLD: "$cold",
    Weight.GOOD: "$good",
    Weight.WARNING: "$caution",
    Weight.ALERT: "$caution bold",
    Weight.DANGER: "$danger bold",
}
# A recap leaves these out, but at the table they are what everyone is waiting to hear.
_RESULTS = (Attacked, ChanceAsked, DeathSaved, Hit, Measured, SavesRolled, Turned)
_ABOUT_LOOT = (HaulChanged, LootCorrected, Looted)
_NOTE_MARKS = {"note": "✎ ", "tell": "» "}


def is_routine(event: Event) -> bool:
    return event.weight in (Weight.ROUTINE, Weight.BOOKKEEPING) and not isinstance(event, _RESULTS)


def style_of(entry: Entry) -> str:
    return _STYLES[Weight.PLAIN if isinstance(entry.event, _RESULTS) else entry.event.weight]


def news(entry: Entry) -> Content:
    """Return the first line of an entry, in its colour."""
    return _styled(entry, entry.event.sentence().partition("\n")[0], style_of(entry))


def _styled(entry: Entry, text: str, style: str) -> Content:
    return loot_text(text, style) if isinstance(entry.event, _ABOUT_LOOT) else line((text, style))


def worded(logged: LogLine, text: str | None = None) -> Content:
    """Return a line's sentence, or `text` in its place, with its marks and in its colour."""
    marks = _NOTE_MARKS.get(logged.entry.event.kind, "") + ("★ " if logged.pinned else "")
    style = "$muted strike" if logged.struck else style_of(logged.entry)
    return _styled(logged.entry, marks + (logged.text if text is None else text), style)


def loot_text(text: str, style: str = "") -> Content:
    """Write loot for the GM to read. What was in square brackets, which the players never see, is in italics."""
    depth, parts = 0, []
    for part in re.split(r"([\[\]])", text):
        if part in ("[", "]"):
            depth = max(0, depth + (1 if part == "[" else -1))
        elif part:
            parts.append((part, "$secret italic" if depth else style))
    return line(*parts)
