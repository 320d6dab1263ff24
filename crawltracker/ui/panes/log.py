"""The Room log pane. It reads and draws only the lines that are in view."""

from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise

from crawltracker.language.sentences import sentence
from crawltracker.rules.durations import MINUTE, day_of, time_of
from crawltracker.session.state import State
from crawltracker.ui.desk import Desk
from crawltracker.ui.ink import Line, Span, Target, centred, hint, line, muted, spread, toned, wrap
from crawltracker.ui.panes.pane import Pane
from crawltracker.ui.tones import tone_of
from crawltracker.views.log import LogLine, night_title, place_title

# These get one line here, to keep the log calm.
_IN_THE_ROOM_PANE = ("noticed", "observed")


@lru_cache(maxsize=512)
def _wrapped(stamp: str, text: str, tone: str, click: Target | None, width: int) -> list[Line]:
    return wrap(Span(text, tone, click), width, Span(stamp, "faint"))


def worded(logged: LogLine) -> Span:
    marks = {"note": "✎ ", "tell": "» "}.get(logged.entry.kind, "") + "★ " * logged.pinned
    return Span(marks + logged.text, "muted strike" if logged.struck else tone_of(logged.entry))


def _entry_lines(logged: LogLine, earlier: LogLine | None, width: int) -> list[Line]:
    entry, (text, tone, _) = logged.entry, worded(logged)
    if entry.kind == "moved":  # The heading above it names the room.
        text = sentence(replace(entry, facts=entry.facts | {"room": ""}))
    stamp = time_of(entry.at)
    if earlier and earlier.entry.at // MINUTE == entry.at // MINUTE and earlier.where == logged.where:
        stamp = " " * len(stamp)
    if entry.kind in _IN_THE_ROOM_PANE:
        return [line(Span(f" {stamp} ", "faint"), Span(text, tone))]
    return _wrapped(f" {stamp} ", text, tone, ("note", logged.note) if logged.note else None, width)


def _heading(state: State, logged: LogLine, width: int) -> Line:
    dungeon, place = logged.where
    known = dungeon and place and place in state.plan_of(dungeon).rooms
    standing = muted(state.visit(dungeon, place or "").standing if known else "")
    click = ("room", place) if known and place and dungeon == state.delve.dungeon else None
    return toned(spread(Span(place_title(state, dungeon, place), "bold"), standing, width), "", click)


def pane(desk: Desk, width: int, height: int, title: str) -> Pane:
    state, log = desk.state, desk.campaign.log
    rows: list[Line] = []  # From the bottom up.
    nowhere = not state.hexes and not state.dungeons
    for logged, earlier in pairwise(chain(log.backwards(desk.log_end or log.length, page=height + 1), [None])):
        assert logged
        rows += reversed(_entry_lines(logged, earlier, width))
        if len(rows) >= height:
            break
        new_night = earlier is not None and earlier.night != logged.night
        if (
            (earlier is None or new_night or earlier.where != logged.where)
            and not nowhere
            and (logged.entry.dungeon or state.hexes)
        ):
            rows.append(_heading(state, logged, width))
        if earlier and day_of(earlier.entry.at) != day_of(logged.entry.at):
            rows.append(centred(Span(f"── Day {day_of(logged.entry.at)} ──", "faint"), width))
        if new_night:
            rows.append(centred(Span(f"══ Game night, {night_title(logged.night)} ══", "cold"), width))
    rows.reverse()
    if desk.log_end is None and state.room is None and (state.delve.dungeon or title == "Room log"):
        action, advice = ("move", "moves into the first room") if state.delve.dungeon else ("enter", "enters a dungeon")
        rows += [(), hint(desk.key(action), advice)]
    tag = hint("end", "returns") if desk.log_end else line()
    return Pane(title, rows[-height:], tag)
