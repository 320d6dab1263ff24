"""The recap: the log as Markdown, by game night and room, without the bookkeeping."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

from crawltracker.rules.durations import DAY, MINUTE, roughly
from crawltracker.rules.text import capitalised, plural
from crawltracker.session.danger.events import CalamityStruck
from crawltracker.session.dungeon.events import Found, Left, Moved
from crawltracker.session.encounters.events import Fought, Met
from crawltracker.session.events import Event, Weight
from crawltracker.session.notes import Noted
from crawltracker.session.time.moments import name_day
from crawltracker.session.wilderness.events import Arrived, Discovered
from crawltracker.views.log import Places, dungeon_title, night_title, place_title
from crawltracker.views.log_rows import ELAPSED, EVENT, MARKS, NIGHT, WHERE, Row, Where, for_each_event, times_of_day

_MARKUP = re.compile(r"[\\`*_\[\]<>|~$#]|&(?=#?\w+;)|==|%%")


def literal(text: str) -> str:
    """Text that Markdown, Obsidian's included, shows as it was typed."""
    return _MARKUP.sub(lambda found: "".join(f"\\{mark}" for mark in found[0]), " ".join(text.split()))


def markdown(title: str, places: Places, rows: list[Row], nights: dict[int, int], with_texts: bool = False) -> str:
    """`nights` is when each game night began, with the game time that had elapsed by its end.

    `with_texts` quotes each room's text, the first time that the recap comes to it.
    """
    order = {night: number for number, night in enumerate(sorted(nights), 1)}
    starts = dict(zip(order, (0, *(nights[night] for night in order)), strict=False))
    items = for_each_event(rows, _item)
    worth_telling = [row for row in rows if items[id(row[EVENT])] and "struck" not in row[MARKS]]
    writer = _Writer(places, items, with_texts)
    blocks = [f"# {literal(title)}"]
    for night, group in groupby(worth_telling, key=itemgetter(NIGHT)):
        told = list(group)
        blocks += [f"## Game night {order[night]} · {night_title(night)}", _tally(told, nights[night] - starts[night])]
        blocks += writer.by_place(told, nights[night])
    return "\n\n".join(blocks if len(blocks) > 1 else [*blocks, "Nothing has happened yet."]) + "\n"


def _tally(rows: list[Row], seconds: int) -> str:
    kinds = Counter([type(row[EVENT]) for row in rows])
    counts = (
        (len({where[:2] for _, _, _, where, event, _ in rows if type(event) is Moved}), "room", ""),
        (kinds[Arrived], "hex", "hexes"),
        (kinds[Found] + kinds[Discovered], "find", ""),
        (kinds[CalamityStruck], "calamity", "calamities"),
        (kinds[Met], "encounter", ""),
        (kinds[Fought], "fight", ""),
    )
    return " · ".join([f"{roughly(seconds)} of game time", *(plural(*count) for count in counts if count[0])])


class _Writer:
    def __init__(self, places: Places, items: dict[int, str], with_texts: bool) -> None:
        self._places, self._items = places, items
        self._texts_to_quote = {
            (dungeon, key): room.description
            for dungeon, index in (places.rooms.items() if with_texts else ())
            for key, room in index.rooms.items()
        }
        self._place_title = cache(lambda dungeon, place: literal(place_title(places, dungeon, place)))
        self._roughly = cache(roughly)

    def by_place(self, rows: list[Row], ended: int) -> Iterator[str]:
        stays = [list(stay) for _, stay in groupby(rows, key=itemgetter(WHERE))]
        under: str | None = ""  # The dungeon of the last heading. None is outside, and "" is before the first.
        today, times = None, times_of_day()
        for stay, until in zip(stays, (*(stay[0][ELAPSED] for stay in stays[1:]), ended), strict=True):
            dungeon, place, group = stay[0][WHERE]
            lines, left = [], None
            for _, at, elapsed, _, event, _ in stay:
                stamp = times[at % DAY // MINUTE]
                if at // DAY != today:
                    today = at // DAY
                    stamp = f"{literal(name_day(self._places.dating, at, in_full=True))}, {stamp}"
                if left is None and type(event) is Left:
                    left = elapsed
                lines.append(f"- {stamp} · {self._items[id(event)]}")
            mustering = under == "" and not dungeon and place and place not in self._places.hexes
            if dungeon != under and not mustering:
                under = dungeon
                yield f"### {literal(capitalised(dungeon_title(self._places, dungeon))) if dungeon else 'Outside'}"
            if (place or group) and not mustering:
                yield self._heading(stay[0][WHERE], (until if left is None else left) - stay[0][ELAPSED])
                if text := self._texts_to_quote.pop((dungeon or "", place or ""), ""):
                    yield f"> “{literal(text)}”"
            yield "\n".join(lines)

    def _heading(self, where: Where, seconds: int) -> str:
        dungeon, place, group = where
        heading = f"#### {self._place_title(dungeon, place)}"
        if group:  # The clock's time is not a group's, so it is not given.
            return f"{heading} · {literal(group)}"
        return f"{heading} · {self._roughly(seconds)}" if seconds > 0 else heading


def _item(event: Event) -> str:
    """Empty for an event that a recap leaves out."""
    if not event.weight.in_recap:
        return ""
    text = literal(event.sentence())
    if event.weight in (Weight.DANGER, Weight.GOOD):
        head, colon, rest = text.partition(":")
        return f"**{head}**{colon}{rest}"
    return f"GM note: {text}" if isinstance(event, Noted) else text
