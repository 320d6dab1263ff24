"""Gives each entry of the log its colour and its marks."""

from textual.content import Content

from crawltracker.session.events import Entry, Weight
from crawltracker.ui.widgets.text import line
from crawltracker.views.log import LogLine

_STYLES = {
    Weight.BOOKKEEPING: "$muted",
    Weight.REMINDER: "$caution",
    Weight.SECRET: "$secret",
    Weight.ROUTINE: "$muted",
    Weight.PLAIN: "$foreground",
    Weight.TOLD: "$cold",
    Weight.GOOD: "$good",
    Weight.WARNING: "$caution",
    Weight.ALERT: "$caution bold",
    Weight.DANGER: "$danger bold",
}
_NOTE_MARKS = {"note": "✎ ", "tell": "» "}


def style_of(entry: Entry) -> str:
    return _STYLES[entry.event.weight]


def worded(logged: LogLine, text: str | None = None) -> Content:
    """Return a line's sentence, or `text` in its place, with its marks and in its colour."""
    marks = _NOTE_MARKS.get(logged.entry.event.kind, "") + ("★ " if logged.pinned else "")
    style = "$muted strike" if logged.struck else style_of(logged.entry)
    return line((marks + (logged.text if text is None else text), style))
